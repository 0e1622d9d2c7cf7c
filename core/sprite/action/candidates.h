#pragma once

#include "core/sprite/action.h"
#include "core/sprite/action/footage.h"

namespace cw {

/// What a clip offers.
struct Candidates {
    QList<Action> actions;  ///< best first; never empty
    std::vector<FrameRange> stretches;
};

[[nodiscard]] Candidates findCandidates(const Footage& footage);
/// The best that loops, or that plays once, or else the best of all.
[[nodiscard]] Action actionAmong(const Footage& footage, const Candidates& candidates, std::optional<bool> loops);

}  // namespace cw
