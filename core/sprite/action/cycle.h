#pragma once

#include "core/sprite/action/footage.h"

namespace cw {

struct Cycle {
    std::vector<FrameRange> ranges;  ///< single cycles, best seam first; empty if nothing repeats
    float mismatch = 1;  ///< how far poses one period apart differ, as a share of how far poses within a period do
};

/// The period at which a stretch best repeats, in whole strides, and the best places to cut it.
[[nodiscard]] Cycle findCycle(const Footage& footage, FrameRange stretch);

}  // namespace cw
