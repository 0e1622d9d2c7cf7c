#pragma once

#include "core/media/clip.h"

#include <vector>

namespace cw {

/// The first frame of each shot, from 0 on. A cut is a change far greater than those around it, so fast motion, a fade
/// and animation that holds its poses are none.
[[nodiscard]] std::vector<int> shotStarts(const Clip& clip, const Job& job);

}  // namespace cw
