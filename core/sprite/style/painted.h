#pragma once

#include "core/pixel/style.h"
#include "core/sprite/resample.h"

namespace cw {

/// One frame on the sheet with the style's colour lock, line weight and grain. `zoom` is the sheet's px to one of those
/// that the style's lengths are given in.
[[nodiscard]] Patch asPainted(const Patch& frame, const Style& style, double zoom);

}  // namespace cw
