#pragma once

#include "core/sprite/resample.h"

namespace cw {

/// With its thin dark lines, the rim's among them, wider by `weight` px, or narrower if that is negative. Broad dark
/// areas keep their shape. `zoom` is the frame's px to one of those that lengths are given in.
[[nodiscard]] Patch withLineWeight(const Patch& frame, double weight, double zoom);

}  // namespace cw
