#pragma once

#include "core/base/job.h"
#include "core/pixel/style.h"
#include "core/sprite/resample.h"

namespace cw {

/// What a colour lock holds frames to: the main colours of a cut-out still.
[[nodiscard]] Colours coloursOfStill(const QImage& still, const Job& job);

/// One frame on the sheet with the style's colour lock, line weight and grain. `zoom` is the sheet's px to one of those
/// that the style's lengths are given in.
[[nodiscard]] Patch asPainted(const Patch& frame, const Style& style, double zoom);

}  // namespace cw
