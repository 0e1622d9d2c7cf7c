#pragma once

#include "core/sprite/action/footage.h"

namespace cw {

/// The parts of a clip between cuts, turns and frames with no figure, in order. There is at least one.
[[nodiscard]] std::vector<FrameRange> findStretches(const Footage& footage);

}  // namespace cw
