#pragma once

#include "core/motion/mocap/performance.h"
#include "core/motion/mocap/series.h"

namespace cw::mocap {

/// A usual foot's heel and ball, from its ankle, in legs.
constexpr QVector3D usualHeel(0, -0.09F, -0.05F), usualBall(0, -0.09F, 0.16F);

/// Takes out the tilt that a foot has when it bears weight, which comes of a rest pose whose feet are not flat.
void levelSoles(Performance& performance);
/// Shifts it up or down until the feet stand on the ground.
void setOnGround(Performance& performance);
/// If the feet slide by under a body that stays, lets the body travel instead.
void leaveTreadmill(Performance& performance);

/// When the foot on this side stands on the ground.
[[nodiscard]] std::vector<Run> footfallsOf(const Performance& performance, int side);

}  // namespace cw::mocap
