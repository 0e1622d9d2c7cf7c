#pragma once

#include "core/rig/bones/anatomy.h"
#include "tests/support/catch.h"
#include "tests/support/meshes/made_creature.h"
#include "tests/support/meshes/made_humanoid.h"

#include <QSet>

#include <algorithm>
#include <cmath>

namespace cw::test {

/// A made mesh with what its skeleton is built from.
struct Specimen {
    Solid solid;
    Anatomy anatomy;

    [[nodiscard]] Skeleton skeleton() const { return skeletonOf(anatomy, solid); }
};

/// With its markers where its joints truly are, and no chains.
inline Specimen personOf(const MadeHumanoid& made) {
    return {Solid(made.mesh, Job()), {BodyPlan::Humanoid, made.joints}};
}

inline Specimen proposedFor(const Mesh& mesh, std::optional<BodyPlan> plan = {}, const Markers& given = {}) {
    const Solid solid(mesh, Job());
    return {solid, proposeAnatomy(solid, plan, given, Job())};
}

inline Bone boneOf(const Skeleton& skeleton, const QString& name) {
    CAPTURE(name);
    REQUIRE(skeleton.find(name) >= 0);
    return skeleton.bones[skeleton.find(name)];
}

inline QString parentOf(const Skeleton& skeleton, const QString& name) {
    return skeleton.bones.value(boneOf(skeleton, name).parent).name;
}

inline QStringList chainNamesOf(const Anatomy& anatomy) {
    QStringList names;
    for (const Chain& chain : anatomy.chains) names.append(chain.name);
    return names;
}

inline QVector3D mirrorImageOf(QVector3D point) {
    return point * QVector3D(-1, 1, 1);
}

/// What weights, viewport and file writers all rely on.
inline void checkSound(const Skeleton& skeleton) {
    REQUIRE(!skeleton.bones.isEmpty());
    QSet<QString> names;
    for (int index = 0; index < skeleton.bones.size(); ++index) {
        const Bone& bone = skeleton.bones[index];
        CAPTURE(bone.name);
        names.insert(bone.name);
        CHECK(bone.parent < index);
        CHECK((bone.parent < 0) == (index == 0));
        CHECK(bone.axes.rotatedVector({0, 1, 0}).distanceToPoint((bone.tail - bone.head).normalized()) < 0.01F);
    }
    CHECK(names.size() == skeleton.bones.size());
}

}  // namespace cw::test
