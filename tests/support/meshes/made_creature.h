#pragma once

#include "tests/support/meshes/capsules.h"

namespace cw::test {

/// Lengths are shares of the trunk's, which is 1 m.
struct Breed {
    int pairs = 2;  ///< of legs
    bool sprawls = false;
    float legLength = 0.7F, legRadius = 0.05F;
    float girth = 0.2F;                      ///< the trunk's radius
    float neckLength = 0.4F, neckRise = 40;  ///< and degrees
    float headRadius = 0.13F;
    float tailLength = 0.6F;  ///< 0 for none
    float stride = 0;         ///< how far diagonal feet stand ahead of their hips, and the others behind
    bool hasEars = false;
};

struct MadeCreature {
    Mesh mesh{};              ///< in the rig's space
    QList<QVector3D> feet{};  ///< left and right, from front to back
    QVector3D nose{}, tailTip{};
    QList<Capsule> capsules{};
};

/// A seed gives the same on every platform.
[[nodiscard]] Breed randomBreed(unsigned seed);
[[nodiscard]] MadeCreature makeCreature(const Breed& breed = {}, const MeshMaking& making = {});

}  // namespace cw::test
