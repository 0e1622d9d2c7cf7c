#pragma once

#include "core/sprite/action.h"
#include "core/sprite/action/footage.h"

namespace cw {

struct Pick {
    int sourceFrame = 0;
    Time duration{};

    bool operator==(const Pick&) const = default;
};

struct PickOptions {
    int count = 0;   ///< cells; 0 chooses 6 to 12
    double fps = 0;  ///< equal durations at this rate; 0 keeps each pick for as long as the clip does
};

/// Sharp, distinct, uncut poses of the action in playing order. Their durations add up to the action's own, unless
/// both a count and a rate are given. More cells than the clip has frames repeat some.
[[nodiscard]] QList<Pick> pickFrames(const Footage& footage, const Action& action, const PickOptions& options);

}  // namespace cw
