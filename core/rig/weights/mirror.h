#pragma once

#include "core/rig/weights/paint_surface.h"

namespace cw::weights {

/// For each bone, the one that is its like on the other side of x = 0, or itself.
[[nodiscard]] std::vector<int> twinsOf(const Skeleton& skeleton);

/// Gives one side the other's weights. Where the sides differ in shape, as at a sword in one hand, the weights stay.
[[nodiscard]] std::vector<Coat> mirroredCoats(const PaintSurface& surface, const Skin& skin, const Skeleton& skeleton,
                                              bool isToLeft);

}  // namespace cw::weights
