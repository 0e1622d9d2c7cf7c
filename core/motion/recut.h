#pragma once

#include "core/motion/motion_recipe.h"
#include "core/motion/pose_offsets.h"

namespace cw {

struct RecutClip {
    MotionClip clip{};
    ClipSpan span{};
    QVector3D velocity{};    ///< at which it covers ground
    bool isOneShot = false;  ///< it does one thing once, even if it has been made to loop
};

/// Trims, times, mirrors and loops a clip on its own skeleton, of any build. With root motion and all else as usual,
/// its poses stay as they are, but a cycle is closed: by less than a degree, or by one more frame. Throws Error if the
/// trim leaves nothing.
[[nodiscard]] RecutClip recut(const MotionClip& clip, const Skeleton& skeleton, const MotionRecipe& recipe);

}  // namespace cw
