#pragma once

#include "core/sprite/action.h"
#include "core/sprite/action/footage.h"

namespace cw {

/// Sharp, distinct, uncut poses of the action in playing order. Their durations add up to the action's own, unless
/// both a count and a rate are given. More cells than the clip has frames repeat some.
[[nodiscard]] QList<Pick> pickFrames(const Footage& footage, const Action& action, const PickOptions& options);

/// Appends the picks between the two ends in reverse, without their events. Each step back takes as long as it did out.
void addWayBack(QList<Pick>& picks);

}  // namespace cw
