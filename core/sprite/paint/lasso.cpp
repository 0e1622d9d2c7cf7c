#include "core/sprite/paint/lasso.h"

#include "core/sprite/paint/paint.h"
#include "core/sprite/paint/shapes.h"
#include "core/sprite/paint/warp.h"

namespace cw {
namespace {

/// In straight alpha, so that a pixel that lands on nothing keeps its exact colour.
QRgb over(QRgb top, QRgb bottom) {
    if (qAlpha(top) == 0) return bottom;
    if (qAlpha(top) == 255 || qAlpha(bottom) == 0) return top;
    const int above = qAlpha(top) * 255, below = qAlpha(bottom) * (255 - qAlpha(top)), total = above + below;
    const auto mix = [&](int (*channel)(QRgb)) {
        return (channel(top) * above + channel(bottom) * below + total / 2) / total;
    };
    return qRgba(mix(qRed), mix(qGreen), mix(qBlue), (total + 127) / 255);
}

}  // namespace

QTransform LassoMove::transform() const {
    const QPointF centre = middle();
    return QTransform::fromTranslate(-centre.x(), -centre.y()) * QTransform().rotate(degrees) *
           QTransform::fromTranslate(centre.x() + shift.x(), centre.y() + shift.y());
}

Patch lassoPaint(const Patch& picture, const LassoMove& move, Turning turning) {
    const Patch hole = outlinePaint(move.outline, erasingPaint, picture.box());
    if (hole.picture.isNull()) return {};
    Patch lifted{onCanvas(picture, hole.box()), hole.place};
    for (int y = 0; y < hole.picture.height(); ++y) {
        const auto* inside = reinterpret_cast<const QRgb*>(hole.picture.constScanLine(y));
        auto* pixels = reinterpret_cast<QRgb*>(lifted.picture.scanLine(y));
        for (int x = 0; x < hole.picture.width(); ++x) pixels[x] = inside[x] == noPaint ? 0 : pixels[x];
    }
    const QTransform transform = move.transform();
    const QRect landing = transform.mapRect(QRectF(hole.box())).toAlignedRect().adjusted(-1, -1, 1, 1);
    const bool isSmooth = turning == Turning::Smooth && std::fmod(move.degrees, 90) != 0;
    const Patch carried = isSmooth ? smoothMapped(lifted, transform, landing) : nearestMapped(lifted, transform);

    const QRect area = hole.box() | carried.box();
    Patch after = painted({onCanvas(picture, area), area.topLeft()}, hole);
    const QPoint corner = carried.place - area.topLeft();
    for (int y = 0; y < carried.picture.height(); ++y) {
        const auto* top = reinterpret_cast<const QRgb*>(carried.picture.constScanLine(y));
        QRgb* pixels = reinterpret_cast<QRgb*>(after.picture.scanLine(corner.y() + y)) + corner.x();
        for (int x = 0; x < carried.picture.width(); ++x) pixels[x] = over(top[x], pixels[x]);
    }
    return paintBetween(picture, after);
}

}  // namespace cw
