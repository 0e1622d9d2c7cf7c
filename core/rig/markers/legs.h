#pragma once

#include "core/rig/markers/front_view.h"

namespace cw::physique {

/// The legs, as far up as they can be told apart.
struct LegTraces {
    /// For the left and the right: a point of its axis for each row of voxels from the floor, up to the fork.
    std::array<QList<QVector3D>, 2> axes{};
    /// The height at which the body is as thick between the legs as in them. That is about the hips' height in
    /// trousers, and just above the hem in a skirt.
    float fork = 0;
};

struct LegJoints {
    QVector3D hip, knee, ankle;
};

[[nodiscard]] LegTraces traceLegs(const FrontView& view);
/// On the middle line, between the hips. `armLength` is from shoulder to wrist.
[[nodiscard]] QVector3D seatOf(const FrontView& view, const LegTraces& legs, float shoulderHeight, float armLength);
/// `side` is 0 for the left.
[[nodiscard]] LegJoints legJointsOf(const FrontView& view, const LegTraces& legs, int side, QVector3D seat);

}  // namespace cw::physique
