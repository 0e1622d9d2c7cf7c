#pragma once

#include "core/sprite/resample.h"

#include <QPolygon>

/// The paint that the drawing tools lay down. None of it has soft edges.
namespace cw {

/// A round brush `size` px across, taken through the pixels `points` in lines with no gap and no doubled pixel.
/// Nothing outside `bounds` is painted.
[[nodiscard]] Patch strokePaint(const QPolygon& points, int size, QRgb paint, const QRect& bounds);

/// The pixels whose centres lie within `outline`.
[[nodiscard]] Patch outlinePaint(const QPolygonF& outline, QRgb paint, const QRect& bounds);

struct Fill {
    QPoint seed{};
    int tolerance = 0;  ///< levels by which a channel may differ from the seed's
    QRgb paint = 0;
};

/// The pixels that are like the seed and joined to it by their sides. Empty space ends at the picture's box.
[[nodiscard]] Patch fillPaint(const Patch& picture, const Fill& fill);

/// The same fill on another frame: its patch of `colour` that lies most under `model`. Null if it has none of about
/// that size.
[[nodiscard]] Patch matchingFillPaint(const Patch& picture, const Fill& fill, QRgb colour, const Patch& model);

}  // namespace cw
