#include "core/render/rasteriser.h"

#include "core/render/raster/band_painter.h"

#include <limits>

namespace cw {
namespace {

using namespace raster;

QImage clearPicture(QSize size) {
    QImage picture(size, QImage::Format_ARGB32);
    if (picture.isNull()) throw std::bad_alloc();
    picture.fill(0);
    return picture;
}

/// For each band of `rows`, the triangles that may show in it or within `reach` px of it.
std::vector<std::vector<int>> dealt(const Mesh& mesh, const Coats& coats, const Projection& projection, int rows,
                                    int reach) {
    const int count = (projection.box.height() + rows - 1) / rows;
    std::vector<std::vector<int>> bands(count);
    std::vector<int> bandOfRow(projection.box.height() + reach + 1);
    for (int row = 0; row < std::ssize(bandOfRow); ++row) bandOfRow[row] = std::min(row / rows, count - 1);
    const std::vector<Corner>& corners = projection.corners;
    for (int index = 0; index < mesh.triangles.size(); ++index) {
        const auto [a, b, c] = mesh.triangles[index];
        if (!coats.showsBack[index] && doubleArea(corners[a], corners[b], corners[c]) >= 0) continue;
        const int top = leastOf(corners[a].y, corners[b].y, corners[c].y),
                  bottom = mostOf(corners[a].y, corners[b].y, corners[c].y);
        for (int band = bandOfRow[top / subpixels - reach]; band <= bandOfRow[bottom / subpixels + reach]; ++band)
            bands[band].push_back(index);
    }
    return bands;
}

}  // namespace

Rasteriser::Rasteriser(const Mesh& mesh, const Job& job) : m_coats(std::make_shared<const Coats>(mesh, job)) {}

QStringList Rasteriser::notes() const {
    return m_coats->notes;
}

Rastered Rasteriser::draw(const Mesh& posed, const QMatrix4x4& toScreen, const RasterLook& look, const Job& job) const {
    constexpr int bandPixels = 6000, leastRows = 24;  // their samples stay in a core's own cache
    if (posed.triangles.isEmpty()) return {};
    const Projection projection(posed.positions, toScreen, 2 * look.outline);
    const QRect box = projection.box;
    const int rows = std::max(leastRows, bandPixels / box.width());
    const std::vector<std::vector<int>> bands = dealt(posed, *m_coats, projection, rows, look.outline);

    QImage colours = clearPicture(box.size()), normals = look.wantsNormals ? clearPicture(box.size()) : QImage();
    BandPainter painter(posed, *m_coats, projection, toScreen, look);
    for (int band = 0; band < std::ssize(bands); ++band) {
        job.checkpoint(double(band) / double(bands.size()));
        if (!bands[band].empty())
            painter.paint(bands[band], band * rows, std::min((band + 1) * rows, box.height()), colours, normals);
    }
    return {trimmed({colours, box.topLeft()}), look.wantsNormals ? trimmed({normals, box.topLeft()}) : Patch()};
}

QMatrix4x4 screenFrom(ViewAngle angle, float pixelsPerMetre) {
    QMatrix4x4 matrix;
    matrix.scale(pixelsPerMetre, -pixelsPerMetre, pixelsPerMetre);
    matrix.rotate(angle.pitch, 1, 0, 0);
    matrix.rotate(angle.turn, 0, 1, 0);
    return matrix;
}

QRectF boxOnScreen(const QList<QVector3D>& points, const QMatrix4x4& toScreen) {
    if (points.isEmpty()) return {};
    const QVector4D across = toScreen.row(0), down = toScreen.row(1);
    float left = std::numeric_limits<float>::infinity(), top = left, right = -left, bottom = -left;
    for (const QVector3D point : points) {
        const float x = QVector4D::dotProduct(across, {point, 1}), y = QVector4D::dotProduct(down, {point, 1});
        left = std::min(left, x);
        right = std::max(right, x);
        top = std::min(top, y);
        bottom = std::max(bottom, y);
    }
    return {QPointF(left, top), QPointF(right, bottom)};
}

QMatrix4x4 fittedInto(const QRectF& room, const QRectF& box, const QMatrix4x4& toScreen) {
    const double fullness = std::max(box.width() / room.width(), box.height() / room.height());
    QMatrix4x4 fit;
    fit.translate(QVector3D(room.center()));
    if (fullness > 0) fit.scale(float(1 / fullness));
    fit.translate(-QVector3D(box.center()));
    return fit * toScreen;
}

QImage pictureOfMesh(const Mesh& mesh, ViewAngle angle, QSize size, const Job& job, const RasterLook& look) {
    constexpr double marginShare = 0.04;  // of the shorter side
    const QRect whole(QPoint(), size);
    const double shorter = std::min(size.width(), size.height());
    const double margin = std::min(marginShare * shorter + look.outline, shorter / 4);
    QMatrix4x4 view = screenFrom(angle, 1);
    view.translate(-boundsOf(mesh.positions).middle());
    const QMatrix4x4 toScreen =
        fittedInto(QRectF(whole).adjusted(margin, margin, -margin, -margin), boxOnScreen(mesh.positions, view), view);
    return onCanvas(Rasteriser(mesh, job.part(0, 0.5)).draw(mesh, toScreen, look, job.part(0.5, 1)).colours, whole);
}

}  // namespace cw
