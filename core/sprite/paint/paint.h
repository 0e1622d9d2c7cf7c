#pragma once

#include "core/base/size_limits.h"
#include "core/sprite/resample.h"

/// Paint is a Patch whose pixels replace those below it, but for two values that stand for no change and for a hole.
namespace cw {

constexpr QRgb noPaint = 0;
constexpr QRgb erasingPaint = 0x00ff00ff;

/// The paint that makes a pixel `colour`.
[[nodiscard]] constexpr QRgb paintOf(QRgb colour) {
    return qAlpha(colour) == 0 ? erasingPaint : colour;
}

[[nodiscard]] inline bool fitsOnePicture(const QRectF& area) {
    return area.width() <= limits::pictureSide && area.height() <= limits::pictureSide;
}

/// Clear outside the patch.
[[nodiscard]] QRgb pixelAt(const Patch& patch, QPoint point);

/// The smallest part that holds all the paint; null if there is none.
[[nodiscard]] Patch croppedPaint(const Patch& paint);

/// One cropped patch that paints as the two do in turn.
[[nodiscard]] Patch mergedPaint(const Patch& below, const Patch& above);

/// `paint`, cropped, less the pixels that `mask` paints.
[[nodiscard]] Patch paintWithout(const Patch& paint, const Patch& mask);

/// Paint or a picture, taken through `transform` without any blending.
[[nodiscard]] Patch nearestMapped(const Patch& patch, const QTransform& transform);

/// `picture` with the paint on it, grown to hold it.
[[nodiscard]] Patch painted(const Patch& picture, const Patch& paint);

/// The cropped paint that makes `before` look like `after` within the box of `after`.
[[nodiscard]] Patch paintBetween(const Patch& before, const Patch& after);

}  // namespace cw
