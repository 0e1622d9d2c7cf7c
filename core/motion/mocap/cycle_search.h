#pragma once

#include "core/base/job.h"
#include "core/motion/mocap/performance.h"

#include <optional>

namespace cw::mocap {

/// The part of a take that makes the best loop.
struct CycleChoice {
    int first = 0;
    int last = 0;            ///< where the first comes again; it may be one past the take's end
    bool isHalf = false;     ///< one step, whose mirror image makes the other
    bool isOneShot = false;  ///< the take does one thing once
};

/// By the last word that tells, so that "JumpIdle" loops and "RunningJump" does not.
[[nodiscard]] std::optional<bool> loopsByName(const QString& name);

/// `name` settles what the motion cannot: a punch and a bob on the spot both end as they began.
[[nodiscard]] CycleChoice findCycle(const Performance& performance, const QString& name, const Job& job);

/// The stride of a walk or run that sets out from a stand or comes to one. Its ends may match, but a loop of the whole
/// would stop each time round.
[[nodiscard]] std::optional<CycleChoice> strideBetweenStands(const Performance& performance, const Job& job);

/// For a one-shot that must loop: the cycle that is best repeated by the one after it. If nothing repeats it stays a
/// one-shot, of which a short one is whole and a long one is cut at its best seam.
[[nodiscard]] CycleChoice forceCycle(const Performance& performance, const Job& job);

}  // namespace cw::mocap
