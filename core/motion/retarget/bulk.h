#pragma once

#include "core/motion/retarget/marionette.h"
#include "core/motion/rigged_mesh.h"

namespace cw::mocap {

/// A part of the body at rest, as a stack of level ellipses.
struct Girth {
    struct Ring {
        QVector3D centre{};
        float halfWidth = 0, halfDepth = 0;
        int bone = 0;  ///< the one that carries it
    };

    float bottom = 0, spacing = 1;
    std::vector<Ring> rings{};  ///< from the bottom up
    std::vector<int> bones{};   ///< all that carry a ring
};

/// A foot that stands flat and points along +Z, from its ankle.
struct Sole {
    std::vector<QVector3D> outline{};  ///< the points on which it can come to rest
    float depth = 0;                   ///< of the ground below the ankle
    float innerWidth = 0;              ///< towards the other foot
    QVector3D ball{};                  ///< the toes' joint
    float toeLength = 0;               ///< 0 if the foot does not bend
};

/// A vertex at rest.
struct SkinPoint {
    QVector3D place{};
    Influence influence{};
};

/// The room that a character's skin takes up, in the space of Physique::joints.
struct Bulk {
    Girth trunk{}, head{};  ///< the trunk is with the thighs; both are empty for a skeleton without a mesh
    std::array<Sole, 2> soles{};
    std::array<std::vector<SkinPoint>, 2> treads{};  ///< enough of each foot's skin to tell where it touches
    float ground = 0, height = 0;
    float armRadius = 0;
};

[[nodiscard]] Bulk bulkOf(const RiggedMesh& rig, const Marionette& marionette);

}  // namespace cw::mocap
