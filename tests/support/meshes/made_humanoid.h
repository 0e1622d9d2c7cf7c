#pragma once

#include "core/rig/rig_recipe.h"
#include "tests/support/meshes/capsules.h"

namespace cw::test {

/// Degrees by which the arms hang below level.
constexpr float tPose = 0, aPose = 45, armsDown = 80;

struct Physique {
    float height = 1.8F;  ///< m
    float heads = 7;      ///< the height in heads: 2.5 is a chibi and 9 is lanky
    float girth = 1;      ///< 0.75 is thin and 1.6 is fat
    float armDrop = tPose;
    float armLength = 1, legLength = 1;  ///< shares of what is usual for so many heads
    float legSpread = 3;                 ///< degrees
    bool hasSkirt = false, hasTail = false, hasEars = false, hasHat = false;
    bool hasStaff = false;  ///< upright, in the right hand
};

struct MadeHumanoid {
    Mesh mesh{};       ///< in the rig's space
    Markers joints{};  ///< all fifteen markers, where they truly are
    QList<Capsule> capsules{};
};

/// Any proportions, pose and extras. A seed gives the same on every platform.
[[nodiscard]] Physique randomPhysique(unsigned seed);
[[nodiscard]] MadeHumanoid makeHumanoid(const Physique& physique = {}, const MeshMaking& making = {});

}  // namespace cw::test
