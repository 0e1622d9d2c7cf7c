#include "core/formats/tiled_map/map_reader.h"

#include "core/base/error.h"
#include "core/base/size_limits.h"
#include "core/formats/tiled_map/map_document.h"
#include "core/media/clip.h"
#include "core/story/scene/scene_edits.h"

#include <QDir>
#include <QJsonArray>
#include <QPainter>

#include <map>

namespace cw {
namespace tiled {
namespace {

// The bits above a tile's number. The fourth turns hexagons.
constexpr quint32 flippedAcross = 1U << 31, flippedDown = 1U << 30, transposed = 1U << 29, numberBits = (1U << 28) - 1;
constexpr qint64 mostPixels = qint64(1) << 26;  // in all of a map's planes
constexpr double farthest = 500'000;            // px

int wholeOf(const QJsonValue& value, double usual = 0) {
    return qRound(std::clamp(value.toDouble(usual), -farthest, farthest));
}

QString besideFile(const QString& file, const QJsonValue& name) {
    return QDir::cleanPath(QFileInfo(file).dir().absoluteFilePath(name.toString().replace('\\', '/')));
}

/// The "image" of a tileset, a tile or a layer that `file` holds.
QImage pictureOf(const QJsonObject& owner, const QString& file) {
    QImage picture = Clip(besideFile(file, owner["image"]), 0).frame(0).picture();
    if (const QColor key = QColor::fromString(owner["transparentcolor"].toString()); key.isValid())
        for (int y = 0; y < picture.height(); ++y)
            std::ranges::replace(std::span(reinterpret_cast<QRgb*>(picture.scanLine(y)), size_t(picture.width())),
                                 key.rgb(), QRgb());
    return picture;
}

/// Its pictures are read when a tile is first asked for, so one that the map does not use may be missing.
class Tileset {
public:
    Tileset(const QJsonObject& entry, const QString& file)
        : m_file(entry.contains("source") ? besideFile(file, entry["source"]) : file),
          m_json(entry.contains("source") ? readDocument(m_file) : entry),
          m_size(wholeOf(m_json["tilewidth"]), wholeOf(m_json["tileheight"])) {
        for (const QJsonValue tile : m_json["tiles"].toArray()) m_tiles.insert(tile["id"].toInt(), tile.toObject());
    }

    [[nodiscard]] QPoint offset() const {
        return {wholeOf(m_json["tileoffset"]["x"]), wholeOf(m_json["tileoffset"]["y"])};
    }
    [[nodiscard]] QString alignment() const { return m_json["objectalignment"].toString(); }
    [[nodiscard]] bool isAnimated(int number) const { return m_tiles.value(number).contains("animation"); }

    /// Columns and rows; none for a collection of pictures.
    QSize extent() {
        if (m_json["image"].toString().isEmpty() || m_size.isEmpty()) return {0, 0};
        if (m_sheet.isNull()) m_sheet = pictureOf(m_json, m_file);
        const auto count = [&](int whole, int side) {
            return std::max(0, (whole - margin() + spacing()) / (side + spacing()));
        };
        return {count(m_sheet.width(), m_size.width()), count(m_sheet.height(), m_size.height())};
    }

    /// Null if it has no such tile.
    QImage tile(int number) {
        if (const QSize cells = extent(); !cells.isEmpty()) {
            if (number / cells.width() >= cells.height()) return {};
            return m_sheet.copy(margin() + number % cells.width() * (m_size.width() + spacing()),
                                margin() + number / cells.width() * (m_size.height() + spacing()), m_size.width(),
                                m_size.height());
        }
        const QJsonObject own = m_tiles.value(number);
        if (own["image"].toString().isEmpty()) return {};
        const QImage picture = pictureOf(own, m_file);
        const QRect part(wholeOf(own["x"]), wholeOf(own["y"]), wholeOf(own["width"], picture.width()),
                         wholeOf(own["height"], picture.height()));
        return picture.copy(part & picture.rect());
    }

private:
    [[nodiscard]] int margin() const { return std::max(0, wholeOf(m_json["margin"])); }
    [[nodiscard]] int spacing() const { return std::max(0, wholeOf(m_json["spacing"])); }

    QString m_file;
    const QJsonObject m_json;
    QSize m_size;
    QHash<int, QJsonObject> m_tiles;
    QImage m_sheet;
};

/// What a layer has from its groups, and then from itself.
struct Look {
    QPointF offset{};
    QPointF parallax{1, 1};
    std::array<double, 4> tint{1, 1, 1, 1};  // red, green, blue and alpha
    bool isShown = true;

    [[nodiscard]] Look with(const QJsonObject& layer) const {
        QColor own = QColor::fromString(layer["tintcolor"].toString());
        if (!own.isValid()) own = Qt::white;
        const double opacity = std::clamp(layer["opacity"].toDouble(1), 0.0, 1.0);
        return {offset + QPoint(wholeOf(layer["offsetx"]), wholeOf(layer["offsety"])),
                {parallax.x() * layer["parallaxx"].toDouble(1), parallax.y() * layer["parallaxy"].toDouble(1)},
                {tint[0] * own.redF(), tint[1] * own.greenF(), tint[2] * own.blueF(), tint[3] * own.alphaF() * opacity},
                isShown && layer["visible"].toBool(true)};
    }

    [[nodiscard]] QImage tinted(QImage picture) const {
        if (tint == Look().tint) return picture;
        for (int y = 0; y < picture.height(); ++y)
            for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(picture.scanLine(y)), size_t(picture.width())))
                pixel = qRgba(qRound(qRed(pixel) * tint[0]), qRound(qGreen(pixel) * tint[1]),
                              qRound(qBlue(pixel) * tint[2]), qRound(qAlpha(pixel) * tint[3]));
        return picture;
    }
};

/// A tile that is drawn into a layer's picture.
struct Stamp {
    QImage picture;
    QTransform place;
    double order = 0;
};

struct FilledCell {
    QPoint place;
    quint32 tile;
};

class MapReader {
public:
    MapReader(const QString& path, QSize screen, const Job& job)
        : m_path(path), m_map(readDocument(path)), m_screen(screen), m_job(job),
          m_tile(wholeOf(m_map["tilewidth"]), wholeOf(m_map["tileheight"])) {}

    TiledMap read() {
        const QString orientation = m_map["orientation"].toString();
        if (orientation.isEmpty() || m_tile.isEmpty() || std::max(m_tile.width(), m_tile.height()) > limits::clipSide)
            throw refusal(QObject::tr("It is not a Tiled map."), QObject::tr("Choose a .tmx or .tmj file."));
        if (orientation != "orthogonal" && !isIsometric())
            throw refusal(
                QObject::tr("Its grid is %1, and only orthogonal and isometric maps are read.").arg(orientation),
                QObject::tr("In Tiled, choose File > Export As Image, and import that picture."));
        for (const QJsonValue entry : m_map["tilesets"].toArray())
            m_tilesets.try_emplace(quint32(entry["firstgid"].toInteger(1)), entry.toObject(), m_path);
        if (const QColor colour = QColor::fromString(m_map["backgroundcolor"].toString()); colour.isValid())
            m_result.backdrop = colour.rgb();
        addLayers(m_map, {});
        if (m_result.planes.isEmpty())
            throw refusal(QObject::tr("It has no tiles or pictures."),
                          QObject::tr("Paint some in Tiled, and save it."));
        m_result.notes.removeDuplicates();
        return m_result;
    }

private:
    struct Tile {
        QImage picture;  // flipped; null if no tileset has it
        QPoint offset;
        QString alignment;
    };

    [[nodiscard]] bool isIsometric() const { return m_map["orientation"] == "isometric"; }

    [[nodiscard]] Error refusal(const QString& cause, const QString& remedy) const {
        return {QDir::toNativeSeparators(m_path), cause, remedy};
    }

    [[nodiscard]] Error tooLarge(const QJsonObject& layer) const {
        return refusal(QObject::tr("With the layer \"%1\" it is too large.").arg(layer["name"].toString()),
                       QObject::tr("In Tiled, crop a copy of the map to what the shot shows."));
    }

    QImage newPicture(QSizeF size, const QJsonObject& layer) {
        if (std::max(size.width(), size.height()) > limits::pictureSide) throw tooLarge(layer);
        m_pixels += qint64(size.width() * size.height());
        if (m_pixels > mostPixels) throw tooLarge(layer);
        QImage picture(size.toSize(), QImage::Format_ARGB32);
        picture.fill(0);
        return picture;
    }

    std::map<quint32, Tileset>::iterator tilesetOf(quint32 tile) {
        const auto after = m_tilesets.upper_bound(tile & numberBits);
        return after == m_tilesets.begin() ? m_tilesets.end() : std::prev(after);
    }

    Tile tileOf(Tileset& tileset, quint32 first, quint32 tile) {
        const int number = int((tile & numberBits) - first);
        QImage picture = tileset.tile(number);
        if (tile & transposed) picture = picture.transformed(QTransform(0, 1, 1, 0, 0, 0));
        picture =
            picture.transformed(QTransform::fromScale(tile & flippedAcross ? -1 : 1, tile & flippedDown ? -1 : 1));
        if (tileset.isAnimated(number)) m_result.notes.append(QObject::tr("Animated tiles stand still."));
        return {picture.convertToFormat(QImage::Format_ARGB32), tileset.offset(), tileset.alignment()};
    }

    const Tile& tileOf(quint32 tile) {
        const auto [entry, isNew] = m_tiles.try_emplace(tile);
        if (const auto tileset = tilesetOf(tile); isNew && tileset != m_tilesets.end())
            entry->second = tileOf(tileset->second, tileset->first, tile);
        if (isNew && entry->second.picture.isNull())
            m_result.notes.append(QObject::tr("Tiles that no tileset has were left out."));
        return entry->second;
    }

    void addLayers(const QJsonObject& group, const Look& outer) {
        for (const QJsonValue each : group["layers"].toArray()) {
            const QJsonObject layer = each.toObject();
            const Look look = outer.with(layer);
            m_job.checkpoint(0);
            if (layer["type"] == "group") addLayers(layer, look);
            if (layer["type"] == "tilelayer") addTiles(layer, look);
            if (layer["type"] == "objectgroup") addObjects(layer, look);
            if (layer["type"] == "imagelayer" && !layer["image"].toString().isEmpty()) addPicture(layer, look);
        }
    }

    void add(const QJsonObject& json, const Look& look, const QImage& picture, QPoint corner, SceneLayer layer = {}) {
        constexpr double mostParallax = 100;
        layer.name = json["name"].toString();
        layer.parallax = std::clamp(look.parallax.x(), -mostParallax, mostParallax);
        layer.isLevel = look.parallax.y() != look.parallax.x() && look.parallax.y() == 1;
        if (look.parallax.y() != look.parallax.x() && !layer.isLevel)
            m_result.notes.append(QObject::tr("\"%1\" has its sideways parallax up and down too.").arg(layer.name));
        // Tiled puts a plane at its own place when the middle of the view is on the map's parallax origin.
        const QPointF away(m_screen.width() / 2.0 - wholeOf(m_map["parallaxoriginx"]),
                           m_screen.height() / 2.0 - wholeOf(m_map["parallaxoriginy"]));
        const QPointF place =
            look.offset + corner +
            QPointF(away.x() * (1 - layer.parallax), layer.isLevel ? 0 : away.y() * (1 - layer.parallax));
        layer.keys = {{.place = {wholeOf(place.x()), wholeOf(place.y())}, .isShown = look.isShown}};
        m_result.planes.append({layer, look.tinted(picture)});
    }

    void addPicture(const QJsonObject& layer, const Look& look) {
        if (layer["repeaty"].toBool())
            m_result.notes.append(QObject::tr("\"%1\" does not repeat up and down.").arg(layer["name"].toString()));
        const QImage picture = pictureOf(layer, m_path);
        m_pixels += qint64(picture.width()) * picture.height();
        if (m_pixels > mostPixels) throw tooLarge(layer);
        add(layer, look, picture, {wholeOf(layer["x"]), wholeOf(layer["y"])}, {.repeats = layer["repeatx"].toBool()});
    }

    void addTiles(const QJsonObject& layer, const Look& look) {
        const bool isEndless = layer.contains("chunks");
        std::vector<FilledCell> cells;
        QRect whole;
        bool isRegular = !isIsometric();
        for (const QJsonValue chunk : isEndless ? layer["chunks"].toArray() : QJsonArray{layer}) {
            const QRect area(wholeOf(chunk["x"]), wholeOf(chunk["y"]), wholeOf(chunk["width"]),
                             wholeOf(chunk["height"]));
            if (area.isEmpty() || (m_map["infinite"].toBool() && !isEndless)) continue;
            whole |= area;
            if (whole.width() > limits::pictureSide || qint64(whole.width()) * whole.height() > mostGridCells)
                throw tooLarge(layer);
            int index = 0;
            for (const quint32 tile : cellsOf(chunk["data"], layer, qsizetype(area.width()) * area.height(), m_path)) {
                const QPoint place = area.topLeft() + QPoint(index % area.width(), index / area.width());
                ++index;
                if ((tile & numberBits) == 0) continue;
                const Tile& found = tileOf(tile);
                if (found.picture.isNull()) continue;
                isRegular &= found.picture.size() == m_tile && found.offset.isNull();
                cells.push_back({place, tile});
            }
            if (std::ssize(cells) > mostGridCells) throw tooLarge(layer);
        }
        if (cells.empty()) return;
        if (isRegular) return addGrid(layer, look, cells, whole);

        const QString order = m_map["renderorder"].toString();
        const QPointF step(order.startsWith("left") ? -1 : 1, (order.endsWith("up") ? -1 : 1) * whole.width());
        QList<Stamp> stamps;
        for (const auto& [place, number] : cells) {
            const Tile& tile = tileOf(number);
            // A tile stands on its cell's bottom left corner.
            const QPointF top = cornerOf(place);
            const QPointF foot = top + QPointF(isIsometric() ? -m_tile.width() / 2 : 0, m_tile.height()) + tile.offset;
            stamps.append({tile.picture, QTransform::fromTranslate(foot.x(), foot.y() - tile.picture.height()),
                           isIsometric() ? top.y() * 4 * farthest + top.x() : QPointF::dotProduct(place, step)});
        }
        addStamps(layer, look, stamps);
    }

    /// Of a cell, or a place in cells: the top corner, if the grid is isometric.
    [[nodiscard]] QPointF cornerOf(QPointF cell) const {
        if (!isIsometric()) return {cell.x() * m_tile.width(), cell.y() * m_tile.height()};
        return {(cell.x() - cell.y() + wholeOf(m_map["height"])) * m_tile.width() / 2,
                (cell.x() + cell.y()) * m_tile.height() / 2};
    }

    /// Its picture starts with the whole tileset of its first tile, as that is laid out, so that painting can go on.
    /// Flipped tiles and those of other tilesets follow.
    void addGrid(const QJsonObject& json, const Look& look, const std::vector<FilledCell>& cells, const QRect& whole) {
        constexpr int usualColumns = 16, mostSpareTiles = 4096;
        auto& [first, tileset] = *tilesetOf(cells.front().tile);
        const QSize own = tileset.extent();
        const int kept = own.width() * own.height() > mostSpareTiles ? 0 : own.width() * own.height();
        QList<quint32> tiles;
        QHash<quint32, int> numbers;
        const auto numberOf = [&](quint32 tile) {
            if (!numbers.contains(tile)) {
                numbers.insert(tile, int(tiles.size()));
                tiles.append(tile);
            }
            return numbers.value(tile);
        };
        for (int number = 0; number < kept; ++number) numberOf(first + quint32(number));
        SceneLayer layer{.kind = SceneLayer::Kind::Tiles};
        layer.grid = {m_tile, whole.width(), QList<int>(qsizetype(whole.width()) * whole.height(), -1)};
        for (const auto& [place, tile] : cells)
            layer.grid.cells[(place.y() - whole.y()) * whole.width() + place.x() - whole.x()] = numberOf(tile);

        const int columns = kept > 0 ? own.width() : std::max(usualColumns, int(std::sqrt(tiles.size())));
        const qsizetype rows = (tiles.size() - 1) / columns + 1;
        QImage picture = newPicture({double(columns) * m_tile.width(), double(rows) * m_tile.height()}, json);
        for (int number = 0; number < tiles.size(); ++number) {
            const QImage tile = number < kept ? tileset.tile(number) : tileOf(tiles[number]).picture;
            if (tile.size() != m_tile) continue;
            const QPoint at = tileArea(picture.size(), m_tile, number).topLeft();
            for (int y = 0; y < tile.height(); ++y)
                std::copy_n(reinterpret_cast<const QRgb*>(tile.constScanLine(y)), tile.width(),
                            reinterpret_cast<QRgb*>(picture.scanLine(at.y() + y)) + at.x());
        }
        const QPointF corner = cornerOf(whole.topLeft());
        add(json, look, picture, {wholeOf(corner.x()), wholeOf(corner.y())}, layer);
    }

    /// With what its template gives it. The tile is null for a shape, which only the game sees.
    std::pair<QJsonObject, Tile> resolved(QJsonObject object) {
        const bool hasOwnTile = object.contains("gid");
        Tile tile = hasOwnTile ? tileOf(quint32(object.value("gid").toInteger())) : Tile();
        if (!object.contains("template")) return {object, tile};
        const QString file = besideFile(m_path, object.value("template"));
        if (!m_templates.contains(file)) {
            const QJsonObject model = readDocument(file), base = model["object"].toObject();
            Tile own;
            if (base.contains("gid")) {
                Tileset tileset(model["tileset"].toObject(), file);
                own = tileOf(tileset, quint32(model["tileset"]["firstgid"].toInteger(1)),
                             quint32(base["gid"].toInteger()));
            }
            m_templates.insert(file, {base, own});
        }
        const auto [base, own] = m_templates.value(file);
        for (const QString& key : base.keys())
            if (!object.contains(key)) object[key] = base[key];
        return {object, hasOwnTile ? tile : own};
    }

    void addObjects(const QJsonObject& layer, const Look& look) {
        QList<Stamp> stamps;
        for (const QJsonValue each : layer["objects"].toArray()) {
            const auto [object, tile] = resolved(each.toObject());
            if (object.contains("text")) m_result.notes.append(QObject::tr("Text objects were left out."));
            if (tile.picture.isNull() || !object["visible"].toBool(true)) continue;
            const QSizeF own = tile.picture.size();
            QSizeF size(object["width"].toDouble(), object["height"].toDouble());
            if (size.isEmpty()) size = own;
            QPointF at(object["x"].toDouble(), object["y"].toDouble());
            if (isIsometric()) at = cornerOf(at / m_tile.height());
            QString alignment = tile.alignment;
            if (alignment.isEmpty() || alignment == "unspecified") alignment = isIsometric() ? "bottom" : "bottomleft";
            const double across = alignment.endsWith("left") ? 0 : alignment.endsWith("right") ? 1 : 0.5;
            const double down = alignment.startsWith("top") ? 0 : alignment.startsWith("bottom") ? 1 : 0.5;
            QTransform place = QTransform::fromTranslate(at.x(), at.y());
            place.rotate(object["rotation"].toDouble()).translate(-across * size.width(), -down * size.height());
            place.scale(size.width() / own.width(), size.height() / own.height());
            stamps.append({tile.picture, place.translate(tile.offset.x(), tile.offset.y()),
                           layer["draworder"] == "index" ? 0 : at.y()});
        }
        if (!stamps.isEmpty()) addStamps(layer, look, stamps);
    }

    void addStamps(const QJsonObject& layer, const Look& look, QList<Stamp> stamps) {
        std::ranges::stable_sort(stamps, {}, &Stamp::order);
        QRectF reach;
        for (const Stamp& stamp : std::as_const(stamps)) reach |= stamp.place.mapRect(QRectF(stamp.picture.rect()));
        if (!QRectF(-farthest, -farthest, 2 * farthest, 2 * farthest).contains(reach)) throw tooLarge(layer);
        const QRect box = reach.toAlignedRect();
        QImage picture = newPicture(box.size(), layer);
        QPainter painter(&picture);
        for (const Stamp& stamp : std::as_const(stamps)) {
            m_job.checkpoint(0);
            painter.setTransform(stamp.place * QTransform::fromTranslate(-box.x(), -box.y()));
            painter.drawImage(0, 0, stamp.picture);
        }
        painter.end();
        add(layer, look, picture, box.topLeft());
    }

    QString m_path;
    const QJsonObject m_map;
    QSize m_screen;
    const Job& m_job;
    QSize m_tile;
    std::map<quint32, Tileset> m_tilesets;  // by the number of their first tile
    std::map<quint32, Tile> m_tiles;
    QHash<QString, std::pair<QJsonObject, Tile>> m_templates;
    qint64 m_pixels = 0;
    TiledMap m_result;
};

}  // namespace
}  // namespace tiled

bool isTiledMap(const QString& path) {
    return QStringList{"tmx", "tmj", "json", "xml"}.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

TiledMap readTiledMap(const QString& path, QSize screen, const Job& job) {
    return tiled::MapReader(path, screen, job).read();
}

}  // namespace cw
