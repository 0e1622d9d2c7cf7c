#include "widgets/export/look.h"

#include "widgets/common/canvas/drawing.h"

#include <QWidget>
#include <QtMath>

namespace cw {
namespace {

constexpr QRgb sky = 0x8fb4d1, turf = 0x6a9a58, darkTurf = 0x46733f, soil = 0x6b5442, darkSoil = 0x5e4939;
constexpr QRgb paving = 0x7d9470, darkPaving = 0x728967;
constexpr int tileSide = 16, turfDepth = 4;  // art px

/// Fills `band`, in screen px, with a chequer of tiles that is fixed to the art.
void fillTiles(QPainter& painter, const Lens& lens, const QRect& band, QSize tile, QRgb light, QRgb dark) {
    painter.fillRect(band, QColor(light));
    const QSize side = (tile * lens.zoom).expandedTo({1, 1});
    const QPoint corner = band.topLeft() - lens.origin;
    const int firstColumn = qFloor(double(corner.x()) / side.width());
    for (int row = qFloor(double(corner.y()) / side.height()); row * side.height() < corner.y() + band.height(); ++row)
        for (int column = firstColumn + ((firstColumn + row) & 1); column * side.width() < corner.x() + band.width();
             column += 2)
            painter.fillRect(QRect(lens.origin + QPoint(column * side.width(), row * side.height()), side) & band,
                             QColor(dark));
}

}  // namespace

Lens Look::lensFor(const QWidget& widget, QPoint origin) const {
    const double ratio = widget.devicePixelRatioF();
    return {double(zoom), origin, {{}, widget.size() * ratio}, ratio};
}

QColor Look::contrast() const {
    return (hasGround ? Underlay{QColor(sky)} : underlay).contrast();
}

void drawBackdrop(QPainter& painter, const Lens& lens, const Look& look, GroundSeen seen) {
    if (!look.hasGround) return look.underlay.paint(painter, lens);
    const QRect all = lens.area.adjusted(-1, -1, 1, 1);
    if (seen == GroundSeen::FromAbove) return fillTiles(painter, lens, all, {tileSide, tileSide}, paving, darkPaving);
    const QRect below = all & QRect(QPoint(all.left(), lens.origin.y()), QPoint(all.right(), all.bottom()));
    painter.fillRect(all, QColor(sky));
    if (lens.origin.y() > all.bottom()) return;
    fillTiles(painter, lens, below, {tileSide, tileSide}, soil, darkSoil);
    const QRect top(all.left(), lens.origin.y(), all.width(), qCeil(turfDepth * lens.zoom));
    fillTiles(painter, lens, top & all, {tileSide / 2, tileSide}, turf, darkTurf);
}

void drawCell(QPainter& painter, const Lens& lens, const Look& look, const QImage& picture, QPoint pivot, QPoint place,
              double opacity) {
    const QPoint corner = place - pivot;
    drawArt(painter, lens, picture, QTransform::fromTranslate(corner.x(), corner.y()),
            {.opacity = opacity, .light = look.tint, .swaps = look.swaps});
}

}  // namespace cw
