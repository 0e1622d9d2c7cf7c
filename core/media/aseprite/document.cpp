#include "core/media/aseprite/document.h"

#include "core/base/size_limits.h"
#include "core/media/aseprite/format.h"
#include "core/media/aseprite/stamps.h"
#include "core/media/cursor.h"

#include <QDir>
#include <QFile>

namespace cw::ase {
namespace {

constexpr int deepestGroup = 32;       // each level may take a canvas of its own
constexpr int mostInflation = 1032;    // times; zlib cannot pack anything tighter
constexpr int indexedColours = 256;    // a pixel can name no more
constexpr qint64 farthest = 100'000;   // px; a slice further off marks nothing on any canvas
constexpr int unstatedDuration = 100;  // ms

/// The specification's types.
struct Fields : Cursor {
    int byte() { return int(littleEndian(1)); }
    int word() { return int(littleEndian(2)); }
    quint32 doubleWord() { return quint32(littleEndian(4)); }
    int signedWord() { return qint16(word()); }
    int coordinate() { return int(std::clamp<qint64>(qint32(doubleWord()), -farthest, farthest)); }
    QPoint point() { return QPoint{coordinate(), coordinate()}; }
    QSize size() { return QSize{word(), word()}; }
    QString text() {
        const std::string_view bytes = take(word());
        return QString::fromUtf8(bytes.data(), qsizetype(bytes.size()));
    }
};

class Parser {
public:
    Parser(const QString& path, std::string_view bytes) : m_bytes(bytes) { m_document.path = path; }

    Document parse() {
        Fields file{{m_document.path, m_bytes, refusal::cutOff}};
        for (int count = readHeader({file.part(fileHeaderBytes)}); count > 0; --count) {
            const quint32 length = Fields(file).doubleWord();
            readFrame({{m_document.path, file.take(length), refusal::damaged}});
        }
        if (m_statedLength > m_bytes.size()) throw refusal::cutOff(m_document.path);
        for (const Layer& layer : std::as_const(m_document.layers)) {
            if (!layer.isShown || layer.kind != Layer::Kind::Tilemap) continue;
            require(m_document.tilesets.contains(layer.tileset));
            if (!m_document.tilesets[layer.tileset].block) refuse(QObject::tr("tiles from another file"), layer);
        }
        return withSlicesOnTheirCels(m_document);
    }

private:
    void require(bool isSound) const {
        if (!isSound) throw refusal::damaged(m_document.path);
    }

    [[noreturn]] void refuse(const QString& what, const Layer& layer) const {
        throw refusal::unknownFeature(m_document.path, QObject::tr("%1 in the layer \"%2\"").arg(what, layer.name));
    }

    /// Returns the number of frames.
    int readHeader(Fields header) {
        m_statedLength = header.doubleWord();
        require(header.word() == fileMark);
        m_frameCount = header.word();
        m_document.size = header.size();
        const int depth = header.word();
        m_flags = header.doubleWord();
        m_usualDuration = header.word();
        header.take(8);
        m_document.clearIndex = header.byte();
        header.take(5);
        const int across = header.byte(), down = header.byte();
        if (m_frameCount == 0) throw refusal::noFrames(m_document.path);
        require(!m_document.size.isEmpty() && (depth == 8 || depth == 16 || depth == 32));
        refusal::checkLimits(m_document.path, m_document.size, m_frameCount);
        // A frame takes 16 bytes of the file, however large the canvas that must be drawn for it.
        constexpr qint64 mostDrawn = 4'000'000'000;  // px
        if (qint64(m_frameCount) * m_document.size.width() * m_document.size.height() > mostDrawn)
            throw Error(QDir::toNativeSeparators(m_document.path),
                        QObject::tr("Its frames together are over the limit of %1 pixels.").arg(mostDrawn),
                        QObject::tr("Trim its canvas, or split it into several files."));
        m_document.pixelBytes = depth / 8;
        m_document.composesGroups = (m_flags & GroupsAreComposed) != 0;
        m_document.hasSquarePixels = across == down || across == 0 || down == 0;
        return m_frameCount;
    }

    void readFrame(Fields frame) {
        frame.take(4);
        require(frame.word() == frameMark);
        const int shortCount = frame.word(), stated = frame.word();
        frame.take(2);
        const quint32 longCount = frame.doubleWord();
        const int duration = stated > 0 ? stated : (m_usualDuration > 0 ? m_usualDuration : unstatedDuration);
        m_document.frames.append(Page{std::chrono::milliseconds(duration)});
        for (quint32 count = longCount > 0 ? longCount : shortCount; count > 0; --count) {
            const quint32 length = frame.doubleWord();
            const int kind = frame.word();
            require(length >= chunkHeaderBytes);
            readChunk(kind, {frame.part(length - chunkHeaderBytes)});
        }
        m_document.frames.last().palette = m_palette;
        m_described = {};
    }

    void readChunk(int kind, const Fields& chunk) {
        if (kind == UserDataChunk) return readUserData(chunk);
        if (kind != CelExtraChunk) m_described = {};
        if (kind == LayerChunk) readLayer(chunk);
        if (kind == CelChunk) readCel(chunk);
        if (kind == TagsChunk) readTags(chunk);
        if (kind == SliceChunk) readSlice(chunk);
        if (kind == TilesetChunk) readTileset(chunk);
        if (kind == PaletteChunk) readPalette(chunk);
        if ((kind == OldPaletteChunk || kind == SixBitPaletteChunk) && !m_hasNewPalette)
            readOldPalette(chunk, kind == SixBitPaletteChunk);
    }

    void readUserData(Fields chunk) {
        const QString text = (chunk.doubleWord() & HasText) != 0 ? chunk.text() : QString();
        if (m_described.cel) {
            Cel& cel = m_document.frames.last().cels[*m_described.cel];
            cel.userText = text;
            cel.stamp = stampIn(chunk.rest());
        }
        if (std::exchange(m_described.isSlice, false)) m_document.slices.last().stamp = stampIn(chunk.rest());
        if (m_described.tag && *m_described.tag < m_document.tags.size())
            m_document.tags[(*m_described.tag)++].userText = text;
        m_described.cel = {};
    }

    void readLayer(Fields chunk) {
        const int flags = chunk.word(), kind = chunk.word(), level = chunk.word();
        chunk.take(4);
        const int blend = chunk.word(), opacity = chunk.byte();
        chunk.take(3);
        Layer layer{chunk.text(), Layer::Kind(std::min(kind, int(Layer::Kind::Tilemap)))};
        if (kind == int(Layer::Kind::Tilemap)) layer.tileset = chunk.doubleWord();
        require(level <= m_openGroups.size() && m_document.layers.size() <= largestWord);
        if (level > deepestGroup) refuse(QObject::tr("groups more than %1 deep").arg(deepestGroup), layer);
        m_openGroups.resize(level);
        layer.group = level > 0 ? m_openGroups.last() : -1;
        layer.order = m_layerCounts[m_document.composesGroups ? layer.group : -1]++;
        layer.isShown =
            (flags & (Visible | Reference)) == Visible && (level == 0 || m_document.layers[layer.group].isShown);
        layer.isBackground = (flags & Background) != 0;
        if (layer.isShown && kind != int(layer.kind)) refuse(QObject::tr("layer type %1").arg(kind), layer);
        if (layer.isShown && !layer.isBackground && (layer.kind != Layer::Kind::Group || m_document.composesGroups)) {
            if (blend > int(Blend::Divide)) refuse(QObject::tr("blend mode %1").arg(blend), layer);
            layer.blend = Blend(blend);
            if ((m_flags & LayersHaveOpacity) != 0) layer.opacity = opacity;
        }
        if (layer.kind == Layer::Kind::Group) m_openGroups.append(int(m_document.layers.size()));
        m_document.layers.append(layer);
    }

    /// `bytes` hold a picture of `width` x `height`, at `unit` bytes each when it is unpacked.
    [[nodiscard]] Block blockOf(std::string_view bytes, qint64 width, qint64 height, int unit, bool isPacked) const {
        constexpr qint64 mostPixels = qint64(limits::pictureSide) * limits::pictureSide;
        if (width * height > mostPixels)
            refusal::checkLimits(m_document.path, {int(width), int(std::min<qint64>(height, INT_MAX))}, 1);
        require(width * height * unit <= qint64(bytes.size()) * (isPacked ? mostInflation : 1));
        return {bytes.data() - m_bytes.data(), qint64(bytes.size()), isPacked};
    }

    void readCel(Fields chunk) {
        const int index = chunk.word();
        require(index < m_document.layers.size());
        const Layer& layer = m_document.layers.at(index);
        if (!layer.isShown && layer.kind != Layer::Kind::Picture) return;
        const QPoint place{chunk.signedWord(), chunk.signedWord()};
        const int opacity = chunk.byte(), kind = chunk.word(), zIndex = chunk.signedWord();
        chunk.take(5);
        if (kind > TilemapCel) refuse(QObject::tr("cel type %1").arg(kind), layer);
        Cel cel;
        if (kind == LinkedCel) {
            const int frame = chunk.word();
            require(frame < m_document.frames.size() - 1);
            cel = m_document.frames.at(frame).cels.value(index);
        } else {
            require(layer.kind == (kind == TilemapCel ? Layer::Kind::Tilemap : Layer::Kind::Picture));
            cel.size = chunk.size();
            if (kind == TilemapCel) cel.tiles = readTileCoding(chunk);
            const std::string_view bytes = chunk.rest();
            // A hidden cel's faults do no harm. A sound one can be shown later, as a bake's normals are.
            const bool isSound = kind == PackedCel &&
                                 std::max(cel.size.width(), cel.size.height()) <= limits::clipSide &&
                                 qint64(cel.size.width()) * cel.size.height() * m_document.pixelBytes <=
                                     qint64(bytes.size()) * mostInflation;
            if (layer.isShown || isSound)
                cel.block = blockOf(bytes, cel.size.width(), cel.size.height(),
                                    kind == TilemapCel ? cel.tiles.bytes : m_document.pixelBytes, kind != RawCel);
        }
        cel.place = place;
        cel.opacity = opacity;
        cel.zIndex = zIndex;
        m_document.frames.last().cels[index] = cel;
        m_described.cel = index;
    }

    TileCoding readTileCoding(Fields& chunk) const {
        const int bits = chunk.word();
        require(bits == 8 || bits == 16 || bits == 32);
        const TileCoding coding{bits / 8, chunk.doubleWord(), chunk.doubleWord(), chunk.doubleWord(),
                                chunk.doubleWord()};
        chunk.take(10);
        return coding;
    }

    void readTileset(Fields chunk) {
        constexpr quint32 isLinked = 1, holdsTiles = 2, startsEmpty = 4;
        const quint32 id = chunk.doubleWord(), flags = chunk.doubleWord(), count = chunk.doubleWord();
        Tileset tileset{chunk.size(), count, (flags & startsEmpty) != 0};
        require(!tileset.tileSize.isEmpty() && count <= INT_MAX / quint32(tileset.tileSize.height()));
        chunk.take(16);
        std::ignore = chunk.text();
        if ((flags & isLinked) != 0) chunk.take(8);
        if ((flags & holdsTiles) != 0)
            tileset.block = blockOf(chunk.take(chunk.doubleWord()), tileset.tileSize.width(),
                                    tileset.count * tileset.tileSize.height(), m_document.pixelBytes, true);
        m_document.tilesets[id] = tileset;
    }

    void readTags(Fields chunk) {
        constexpr int reverses = 1, bounces = 2;
        m_described.tag = m_document.tags.size();
        int count = chunk.word();
        for (chunk.take(8); count > 0; --count) {
            const int first = chunk.word(), last = chunk.word(), direction = chunk.byte(), passes = chunk.word();
            chunk.take(10);
            require(first <= last && direction <= (reverses | bounces));
            // A tag can outlast the frames that were deleted under it.
            m_document.tags.append({chunk.text(), std::min(first, m_frameCount - 1), std::min(last, m_frameCount - 1),
                                    (direction & reverses) != 0, (direction & bounces) != 0, passes});
        }
    }

    void readSlice(Fields chunk) {
        quint32 count = chunk.doubleWord();
        const quint32 flags = chunk.doubleWord();
        chunk.take(4);
        Slice slice{chunk.text()};
        for (; count > 0; --count) {
            const quint32 frame = chunk.doubleWord();
            const QPoint corner = chunk.point(), size = chunk.point();
            Slice::Key key{QRect(corner, QSize(size.x(), size.y()))};
            if ((flags & HasCentre) != 0) chunk.take(16);
            if ((flags & HasPivot) != 0) key.pivot = corner + chunk.point();
            if (frame < quint32(m_frameCount)) slice.keys[int(frame)] = key.box.isEmpty() ? Slice::Key() : key;
        }
        slice.hasPivot = (flags & HasPivot) != 0;
        m_document.slices.append(slice);
        m_described.isSlice = true;
    }

    void readPalette(Fields chunk) {
        constexpr int hasName = 1;
        m_hasNewPalette = true;
        chunk.take(4);
        const qint64 first = chunk.doubleWord(), last = chunk.doubleWord();
        chunk.take(8);
        for (qint64 index = first; index <= last; ++index) {
            const int flags = chunk.word(), red = chunk.byte(), green = chunk.byte(), blue = chunk.byte();
            const QRgb colour = qRgba(red, green, blue, chunk.byte());
            if ((flags & hasName) != 0) std::ignore = chunk.text();
            if (index < indexedColours) m_palette[index] = colour;
        }
    }

    void readOldPalette(Fields chunk, bool hasSixBits) {
        const auto level = [&] {
            const int value = chunk.byte();
            return hasSixBits ? value << 2 | value >> 4 : value;
        };
        for (int packets = chunk.word(), index = 0; packets > 0; --packets) {
            index += chunk.byte();
            const int stated = chunk.byte();
            for (int count = stated == 0 ? indexedColours : stated; count > 0; --count, ++index) {
                const int red = level(), green = level(), blue = level();
                if (index < indexedColours) m_palette[index] = qRgb(red, green, blue);
            }
        }
    }

    std::string_view m_bytes;
    Document m_document;
    quint32 m_statedLength = 0, m_flags = 0;
    int m_frameCount = 0, m_usualDuration = 0;
    QList<int> m_openGroups;
    QMap<int, int> m_layerCounts;  // by the group that they are composed in
    QList<QRgb> m_palette = QList<QRgb>(indexedColours, 0);
    bool m_hasNewPalette = false;
    /// What the next user data belongs to.
    struct {
        std::optional<int> cel;
        std::optional<qsizetype> tag;
        bool isSlice = false;
    } m_described;
};

}  // namespace

Document readDocument(const QString& path) {
    QFile file(path);
    const uchar* mapped = file.open(QIODevice::ReadOnly) ? file.map(0, file.size()) : nullptr;
    if (!mapped) throw refusal::unreadable(path, file.errorString());
    return Parser(path, {reinterpret_cast<const char*>(mapped), size_t(file.size())}).parse();
}

}  // namespace cw::ase
