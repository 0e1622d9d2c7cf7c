#pragma once

#include "core/pixel/oklab.h"

#include <array>

namespace cw::pixels {

/// The colour in a space whose distances tell how wrong one ink looks in place of another. Beside Oklab's, a wrong hue
/// counts for more, since a wrong lightness passes for shading, and steps among near blacks or vivid colours for less.
[[nodiscard]] Oklab asSeen(const Oklab& colour);

/// In Oklab, how plainly a pixel is a mix of those on two sides of it: its distance from the nearer. It is 0 for a line
/// or dot. `sides` are left, right, above and below, and null where it is clear.
[[nodiscard]] float blendOf(const Oklab& colour, const std::array<const Oklab*, 4>& sides);

}  // namespace cw::pixels
