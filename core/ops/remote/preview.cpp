#include "core/ops/remote/preview.h"

#include "core/formats/mesh/mesh_reader.h"
#include "core/media/clip.h"
#include "core/media/file_kind.h"
#include "core/media/png.h"
#include "core/ops/film/projector.h"
#include "core/project/recoverable.h"
#include "core/project/store.h"
#include "core/render/bake/baker.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QPainter>
#include <QRegularExpression>
#include <QSet>

namespace cw::ops {
namespace {

constexpr int mostPanes = 8;
constexpr int longestSide = 1024;    // px; models that see take about this much before they shrink it
constexpr int foldedSide = 640;      // px; a sheet is so full that a larger one would double the time of an answer
constexpr int smallestSide = 512;    // px, to which pixel art is enlarged at least
constexpr QRgb ground = 0xff8c8c94;  // shows both dark and light fringes

/// At most `mostPanes` places, evenly among `count`.
std::vector<int> spreadOver(int count) {
    std::vector<int> places;
    for (int pane = 0; pane < std::min(count, mostPanes); ++pane)
        places.push_back(pane * count / std::min(count, mostPanes));
    return places;
}

QList<QImage> panesOfModel(const QString& path) {
    constexpr int side = 256, margin = 8;  // px
    const Job job;
    const RiggedMesh model = readMeshFile(path, MeshNeed::Whole, job).content;
    const Baker baker(model, {}, job);
    const StagedClip clip = baker.stage(model.clips.value(0), {}, job);
    const QList<double> moments = momentsOf(clip, clip.isStill() ? 1 : mostPanes);
    QList<QMatrix4x4> views;
    for (const float turn : clip.isStill() ? QList<float>{0, 45, 90, 180} : QList<float>{60})
        views.append(screenFrom({turn, 10}, 1));
    QRectF box;
    for (const QRectF& reach : baker.reach(clip, moments, views, job)) box |= reach;
    for (QMatrix4x4& view : views)
        view = fittedInto(QRectF(margin, margin, side - 2 * margin, side - 2 * margin), box, view);
    QList<QImage> panes;
    for (const QList<Rastered>& view : baker.draw(clip, moments, views, {}, job))
        for (const Rastered& drawn : view) {
            QImage& pane = panes.emplace_back(side, side, QImage::Format_ARGB32);
            pane.fill(Qt::transparent);
            QPainter(&pane).drawImage(drawn.colours.place, drawn.colours.picture);
        }
    return panes;
}

QList<QImage> panesOfClip(const QString& path, bool wantsOne) {
    constexpr qsizetype cacheBytes = 16 << 20;  // each frame is read once
    const Clip clip(path, cacheBytes);
    QList<QImage> panes;
    for (const int number : spreadOver(wantsOne ? 1 : clip.frameCount())) panes.append(clip.frame(number).picture());
    return panes;
}

QList<QImage> panesOfStoryboard(const QString& folder) {
    const auto store = std::make_shared<const Store>(folder, Opening::ToRead);
    const Film film = Projector(store).film(store->contents().project).forgiving();
    const QList<StoryShot>& shots = film.board().shots;
    QList<QImage> panes;
    for (const int shot : spreadOver(int(shots.size())))
        panes.append(film.shotPicture(shot, shots[shot].frames / 2, film.board().nativeSize));
    return panes;
}

/// A sheet in one long row would shrink to a thread, so it is cut into several, where it is clearest.
QList<QImage> rowsOf(const QImage& strip) {
    constexpr double wantedShape = 2.5;  // of the rows together, width to height
    const int rows = std::min(mostPanes, qRound(std::sqrt(strip.width() / (wantedShape * strip.height()))));
    if (rows < 2) return {strip};
    const auto inkAt = [&](int x) {
        int ink = 0;
        for (int y = 0; y < strip.height(); ++y) ink += qAlpha(strip.pixel(x, y));
        return ink;
    };
    QList<QImage> panes;
    for (int row = 1, left = 0; row <= rows; ++row) {
        const int even = strip.width() * row / rows;
        int right = even;
        for (int step = 1; row < rows && step < strip.height() && inkAt(right) > 0; ++step)
            right = std::min({right, even - step, even + step}, [&](int a, int b) { return inkAt(a) < inkAt(b); });
        panes.append(strip.copy(left, 0, right - left, strip.height()));
        left = right;
    }
    return panes;
}

/// A sheet's normals, its double size and its single frames would only take room from it.
void dropCompanions(QStringList& pictures) {
    static const QRegularExpression mark("(@2x|_n)+(?=\\.png$)");
    const QSet<QString> all(pictures.begin(), pictures.end());
    const QString folder = QFileInfo(pictures.value(0)).path();
    pictures.removeIf([&](const QString& path) { return QFileInfo(path).path() != folder; });
    pictures.removeIf(
        [&](const QString& path) { return path.contains(mark) && all.contains(QString(path).remove(mark)); });
}

/// What is still shows more than what moves beside it: a sheet, than the GIF of one of its animations.
QList<QImage> panesOf(const QStringList& paths) {
    QStringList pictures, clips, models;
    for (const QString& path : paths) {
        if (isProject(path)) return panesOfStoryboard(path);
        if (!QFileInfo(path).isFile()) continue;
        const FileKind kind = kindOfFile(path);
        if (isMeshPath(path))
            models.append(path);
        else if (kind == FileKind::Png || kind == FileKind::Jpeg || kind == FileKind::Bmp)
            pictures.append(path);
        else if (kind != FileKind::Unknown && kind != FileKind::Sound)
            clips.append(path);
    }
    if (!models.isEmpty()) return panesOfModel(models.first());
    dropCompanions(pictures);
    const QStringList& chosen = pictures.isEmpty() ? clips : pictures;
    QList<QImage> panes;
    for (const int place : spreadOver(int(chosen.size()))) panes += panesOfClip(chosen[place], chosen.size() > 1);
    return panes;
}

QImage laidOut(const QList<QImage>& given) {
    const QList<QImage> panes = given.size() == 1 ? rowsOf(given.first()) : given;
    const int most = panes.size() > given.size() ? foldedSide : longestSide;
    constexpr int mostColumns = 4, widestShape = 4;  // width to height
    QSize cell(1, 1);
    for (const QImage& pane : panes) cell = cell.expandedTo(pane.size());
    const int count = int(panes.size());
    int columns = std::min(count, mostColumns);
    const auto rowCount = [&] { return (count + columns - 1) / columns; };
    while (columns > 1 && cell.width() * columns > widestShape * cell.height() * rowCount()) --columns;
    const int rows = rowCount();
    const int side = std::max(cell.width() * columns, cell.height() * rows);
    const double scale = side > most ? double(most) / side : std::ceil(double(smallestSide) / side);
    cell = (cell * scale).expandedTo({1, 1});
    QImage sheet(cell.width() * columns, cell.height() * rows, QImage::Format_RGB32);
    sheet.fill(ground);
    QPainter painter(&sheet);
    for (int index = 0; index < count; ++index)
        painter.drawImage(index % columns * cell.width(), index / columns * cell.height(),
                          panes[index].scaled((panes[index].size() * scale).expandedTo({1, 1}), Qt::IgnoreAspectRatio,
                                              scale < 1 ? Qt::SmoothTransformation : Qt::FastTransformation));
    painter.end();
    sheet.reinterpretAsFormat(QImage::Format_ARGB32);
    return sheet;
}

}  // namespace

QByteArray previewOf(const QJsonObject& job) {
    QStringList made;
    for (const QJsonValue asset : job["assets"].toArray()) made.append(asset["path"].toString());
    for (const QStringList& paths : {made, job["about"].toVariant().toStringList()}) try {
            if (const QList<QImage> panes = panesOf(paths); !panes.isEmpty())
                return encodePng(laidOut(panes), PngEffort::Fast);
        } catch (const std::exception&) {
            continue;  // a file that was changed since, or a model with no shape, takes nothing from the result
        }
    return {};
}

}  // namespace cw::ops
