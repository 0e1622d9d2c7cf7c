#pragma once

#include "core/motion/mocap/cycle_search.h"

namespace cw::mocap {

/// The cycle at `fps`, `speed` times as fast, going straight, and closed in pose and velocity.
[[nodiscard]] Performance loopOf(const Performance& take, const CycleChoice& cycle, double fps, double speed);

/// Turns it to face +Z. One that travels ahead, back, sideways or on a diagonal then does so exactly.
void faceForward(Performance& performance);

}  // namespace cw::mocap
