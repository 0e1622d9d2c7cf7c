#pragma once

#include "core/base/job.h"
#include "core/motion/mocap/performance.h"
#include "core/motion/motion_clip.h"

namespace cw::mocap {

/// What a clip does, free of its skeleton, unit and up axis. A walk on the spot is set walking. `map` has no missing
/// roles.
[[nodiscard]] Performance captured(const Skeleton& skeleton, const BoneMap& map, const MotionClip& clip,
                                   const Job& job);

}  // namespace cw::mocap
