#pragma once

#include "core/sprite/resample.h"

namespace cw {

/// A cut-out from a white backdrop, without the scraps of it that are left in crevices, as between an arm and the body.
/// A soft sprite hides them, but in pixel art each is a white pixel that twinkles. `span` is the figure's height in px.
[[nodiscard]] Patch withoutWhitePockets(const Patch& cutout, double span);

}  // namespace cw
