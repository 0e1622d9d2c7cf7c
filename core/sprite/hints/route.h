#pragma once

#include "core/base/job.h"
#include "core/sprite/pose.h"

namespace cw {

/// For each frame, the one before it on the safest way there from frame `start`. The way goes from frame to frame,
/// but leaps between like poses, so that errors do not add up over the cycles of a long clip.
[[nodiscard]] std::vector<int> routesFrom(int start, const std::vector<Pose>& poses, const Job& job);

}  // namespace cw
