#include "core/ops/generate/clips_end_frame.h"

#include <QColor>

#include <cmath>
#include <span>

namespace cw {
namespace {

double areaOf(const QImage& cutout) {
    double area = 0;
    for (int y = 0; y < cutout.height(); ++y)
        for (const QRgb pixel : std::span(reinterpret_cast<const QRgb*>(cutout.constScanLine(y)), cutout.width()))
            area += qAlpha(pixel);
    return area;
}

/// How many px of `last` make one of `first`. A figure that lies down loses its height, but keeps its area.
double zoomBetween(const StillFigure& first, const StillFigure& last, bool mayBeEqual) {
    constexpr double mostByPose = 1.25;  // times; limbs that hide each other change the measure by less
    const double zoom = std::sqrt(areaOf(last.cutout) / areaOf(first.cutout));
    return mayBeEqual && std::max(zoom, 1 / zoom) < mostByPose ? 1 : zoom;
}

/// About the point between its feet.
QRectF boxOf(const StillFigure& figure, double zoom) {
    const QSizeF size = QSizeF(figure.cutout.size()) / zoom;
    return {QPointF(-size.width() / 2, -figure.soles / zoom), size};
}

QMarginsF roomWithin(const QRectF& stage, const QRectF& box) {
    return QMarginsF(box.left() - stage.left(), box.top() - stage.top(), stage.right() - box.right(),
                     stage.bottom() - box.bottom()) /
           box.height();
}

}  // namespace

StillPair prepareAlike(const StillFigure& first, const StillFigure& last, bool areAlike, StillPlan plan) {
    const QRectF firstBox = boxOf(first, 1);
    const QRectF lastBox = boxOf(last, zoomBetween(first, last, areAlike || plan.isPixelArt || first.isPixelArt));
    const QRectF stage = firstBox.marginsAdded(plan.room * firstBox.height()) | lastBox;
    plan.room = roomWithin(stage, firstBox);
    const PreparedStill start = prepareStill(first, plan);

    // A colour that only the end frame has must not be the backdrop's, unless the artist has chosen that.
    if (plan.options.key == "auto" && last.colouring.holds(start.key))
        for (const KeyColour& key : keyColours())
            if (!first.colouring.holds(key.rgb) && !last.colouring.holds(key.rgb)) {
                plan.options.key = key.name;
                return prepareAlike(first, last, areAlike, plan);
            }
    plan.options.key = QColor(start.key).name();
    plan.room = roomWithin(stage, lastBox);
    plan.isMirrored = false;
    return {start, prepareStill(last, plan)};
}

}  // namespace cw
