#pragma once

#include "core/base/job.h"
#include "core/motion/retarget/bulk.h"

namespace cw::mocap {

// These take moments whose seat is in the character's own space and unit.

/// Swings hanging arms outwards by `degrees`, or inwards if that is negative.
void spaceArms(Performance& performance, float degrees);

/// Swings each arm at its shoulder, smoothly and no further than need be, out of the trunk, the head and the ground.
void clearArms(Performance& performance, const Marionette& marionette, const Bulk& bulk, const Job& job);

/// Bows or raises the head, as far as a neck can, until it is out of the ground.
void clearHead(Performance& performance, const Marionette& marionette, const Bulk& bulk);

/// How far the trunk above the seat, or a knee, is below the ground; negative if it is above.
[[nodiscard]] float sinkingOf(const std::vector<Placing>& placings, const Marionette& marionette, const Bulk& bulk);

}  // namespace cw::mocap
