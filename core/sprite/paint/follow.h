#pragma once

#include "core/sprite/resample.h"

#include <QPolygonF>

#include <optional>

namespace cw {

/// Finds the region `outline` of the cut-out `from` in the cut-out `onto`, to a fraction of a pixel, turned and zoomed.
/// It looks up to `reach` px from where `guess` puts it. Empty if nothing there looks like it.
[[nodiscard]] std::optional<QTransform> followRegion(const Patch& from, const QPolygonF& outline, const Patch& onto,
                                                     const QTransform& guess, double reach);

}  // namespace cw
