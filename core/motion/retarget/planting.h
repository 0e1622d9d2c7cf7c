#pragma once

#include "core/base/job.h"
#include "core/motion/retarget/bulk.h"

namespace cw::mocap {

/// The performance with its seat in the character's own space and unit, and its legs bent so that a planted foot
/// rolls over its own sole without sliding and no foot is in the ground. If it `keepsPace`, its speed is also fitted
/// to the character's steps.
[[nodiscard]] Performance planted(Performance performance, const Marionette& marionette, const Bulk& bulk,
                                  bool keepsPace, const Job& job);

/// Turns a thigh and its shin so that the ankle is at `reach` from the hip, or as near as it can be. The knee goes on
/// pointing the same way.
void bendLeg(QQuaternion& thigh, QQuaternion& shin, float thighLength, float shinLength, QVector3D reach);

}  // namespace cw::mocap
