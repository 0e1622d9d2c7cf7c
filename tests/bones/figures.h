#pragma once

#include "core/rig/bones/anatomy.h"
#include "tests/support/catch.h"
#include "tests/support/meshes/made_creature.h"
#include "tests/support/meshes/made_humanoid.h"

#include <QSet>

#include <algorithm>
#include <cmath>
#include <random>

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

/// As another program might have saved it: numbers for names, and any axes.
inline Skeleton foreign(Skeleton skeleton, const QQuaternion& turn, float scale) {
    std::mt19937 random(3);
    const auto angle = [&] { return float(random() % 360); };
    int number = 0;
    for (Bone& bone : skeleton.bones) {
        bone.name = "joint" + QString::number(number++);
        bone.head = turn.rotatedVector(bone.head) * scale;
        bone.tail = turn.rotatedVector(bone.tail) * scale;
        bone.axes = QQuaternion::fromEulerAngles(QVector3D{angle(), angle(), angle()});
    }
    return skeleton;
}

/// Any tree, with a few telling names.
inline Skeleton randomSkeleton(unsigned seed) {
    const QStringList names{"LeftArm", "RightUpLeg", "LeftUpLeg", "LeftShoulder", "Tail1", "LeftLegA1", "twist"};
    std::mt19937 random(seed);
    const auto place = [&] { return QVector3D{float(random() % 5) - 2, float(random() % 5), float(random() % 3)}; };
    Skeleton skeleton;
    for (unsigned bone = 0; bone <= seed % 24; ++bone) {
        const QString name = names.value(qsizetype(random() % 40), "joint");
        skeleton.bones.append({skeleton.find(name) < 0 ? name : name + QString::number(bone),
                               int(random() % 2 == 0 ? bone : random() % (bone + 1)) - 1, place(), place(),
                               QQuaternion(), random() % 6 > 0});
    }
    return skeleton;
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
