#pragma once

#include "core/sprite/resample.h"

#include <QPolygonF>

namespace cw {

/// The part `area` of a picture's canvas after `transform`, filtered for a change of place and angle, not of size.
[[nodiscard]] Patch smoothMapped(const Patch& picture, const QTransform& transform, const QRect& area);

/// `onto` with the region `outline` of `from` in place of its own at `transform`, fading out towards the outline.
[[nodiscard]] Patch withRegion(const Patch& onto, const Patch& from, const QPolygonF& outline,
                               const QTransform& transform);

}  // namespace cw
