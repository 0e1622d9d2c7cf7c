#pragma once

#include "core/rig/markers/legs.h"

namespace cw::physique {

/// An arm in the front view as two straight pieces. Its root is near the shoulder, and its bend need not be the elbow.
struct ArmLine {
    QVector2D root{}, bend{}, tip{};
    float merit = 0;  ///< about the length of arm that is plain to see
};

/// The left and the right arm. One that cannot be made out is the other's mirror image, or else a guess.
[[nodiscard]] std::array<ArmLine, 2> findArms(const FrontView& view, const LegTraces& legs, const Job& job);

}  // namespace cw::physique
