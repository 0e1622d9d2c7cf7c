#pragma once

#include "core/recipe/cutouts.h"
#include "core/recipe/touch_up.h"
#include "core/sprite/paint/lasso.h"
#include "core/sprite/paint/shapes.h"

/// The tools whose paint depends on the picture. On all frames, each frame of the range gets its own.
namespace cw {

[[nodiscard]] Recipe withFill(const Cutouts& cutouts, const Recipe& recipe, const PaintTarget& target, const Fill& fill,
                              const Job& job);

[[nodiscard]] Recipe withLassoMove(const Cutouts& cutouts, const Recipe& recipe, const PaintTarget& target,
                                   const LassoMove& move, const Job& job);

/// Final pixels are never blended.
[[nodiscard]] inline Turning turningIn(Layer::Space space) {
    return space == Layer::Space::Sheet ? Turning::Nearest : Turning::Smooth;
}

}  // namespace cw
