#pragma once

#include "core/sprite/resample.h"

namespace cw {

/// For art that looks like pixel art but keeps no grid: the native height, as a round number, at which its outline is
/// about one pixel thick. It is 0 if the outline is faint, or too thin or thick to tell. `span` is its height in px.
[[nodiscard]] int heightByOutline(const Patch& cutout, double span);

}  // namespace cw
