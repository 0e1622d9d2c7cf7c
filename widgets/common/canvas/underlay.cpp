#include "widgets/common/canvas/underlay.h"

#include "widgets/common/theme.h"

#include <QPainter>

namespace cw {
namespace {

QBrush checker(int side) {
    QImage tile(2 * side, 2 * side, QImage::Format_RGB32);
    tile.fill(colours().checkerDark);
    QPainter painter(&tile);
    for (const int corner : {0, side}) painter.fillRect(corner, corner, side, side, colours().checkerLight);
    painter.end();
    return tile;
}

}  // namespace

void Underlay::paint(QPainter& painter, const Lens& lens, const QTransform& toArt) const {
    constexpr int checkerSide = 12;  // logical px
    QBrush brush = colour;
    if (!picture.isNull()) {
        const QPointF middle = QPoint(picture.width() / 2, picture.height() / 2);
        brush = picture;
        brush.setTransform(QTransform::fromTranslate(-middle.x(), -middle.y()) * toArt * lens.toScreen());
    } else if (!colour.isValid()) {
        brush = checker(lens.logical(checkerSide));
    }
    painter.fillRect(lens.area.adjusted(-1, -1, 1, 1), brush);
}

QColor Underlay::contrast() const {
    constexpr int samples = 8;  // a side
    QColor seen = colour.isValid() ? colour : colours().checkerDark;
    if (!picture.isNull())
        seen = picture.scaled(samples, samples).scaled(1, 1, {}, Qt::SmoothTransformation).pixelColor(0, 0);
    return qGray(seen.rgb()) < 110 ? QColor(0xe4e6eb) : QColor(0x101114);
}

}  // namespace cw
