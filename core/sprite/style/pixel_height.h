#pragma once

#include "core/sprite/resample.h"

namespace cw {

/// Px of a cell, if the cut-out is clean pixel art at its own size or enlarged exactly; else 0.
[[nodiscard]] int exactCellOf(const Patch& cutout);

/// For art that looks like pixel art but keeps no grid: the native height, as a round number, at which its outline is
/// about one pixel thick. It is 0 if the outline is faint, or too thin or thick to tell. `span` is its height in px.
[[nodiscard]] int heightByOutline(const Patch& cutout, double span);

}  // namespace cw
