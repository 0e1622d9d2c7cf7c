#pragma once

#include "core/rig/bones/anatomy.h"
#include "core/rig/weights/binder.h"
#include "tests/support/catch.h"
#include "tests/support/meshes/made_humanoid.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

namespace cw::test {

using Region = std::function<bool(QVector3D)>;

inline Region within(float radius, QVector3D middle) {
    return [=](QVector3D point) { return point.distanceToPoint(middle) < radius; };
}

/// A mesh with a skeleton and its solved weights.
struct BoundFigure {
    Mesh mesh;
    Skeleton skeleton;
    Skin skin;

    BoundFigure(Mesh shape, Skeleton bones)
        : mesh(std::move(shape)), skeleton(std::move(bones)), skin(Binder(mesh, Job()).solve(skeleton, Job())) {}

    [[nodiscard]] int bone(const QString& name) const {
        CAPTURE(name);
        REQUIRE(skeleton.find(name) >= 0);
        return skeleton.find(name);
    }
    [[nodiscard]] QVector3D along(const QString& name, float share) const {
        const Bone& own = skeleton.bones[bone(name)];
        return own.head + (own.tail - own.head) * share;
    }

    /// There must be some.
    [[nodiscard]] QList<int> verticesIn(const Region& region) const {
        QList<int> vertices;
        for (int vertex = 0; vertex < mesh.positions.size(); ++vertex)
            if (region(mesh.positions[vertex])) vertices.append(vertex);
        REQUIRE(!vertices.isEmpty());
        return vertices;
    }
    [[nodiscard]] int vertexNear(QVector3D point) const {
        const auto distance = [&](QVector3D position) { return (position - point).lengthSquared(); };
        return int(std::ranges::min_element(mesh.positions, {}, distance) - mesh.positions.begin());
    }
    [[nodiscard]] float shareAt(int vertex, const QString& name) const { return skin[vertex].shareOf(bone(name)); }

    /// The positions when one bone is turned about its joint, by degrees round an axis of the mesh's space.
    [[nodiscard]] QList<QVector3D> turned(const QString& name, QVector3D axis, float angle) const {
        SkeletonPose pose = restPoseOf(skeleton);
        const QVector3D ownAxis = skeleton.bones[bone(name)].axes.conjugated().rotatedVector(axis);
        pose[bone(name)].rotation *= QQuaternion::fromAxisAndAngle(ownAxis, angle);
        return deformed(mesh, skin, movesOf(skeleton, pose)).positions;
    }
    /// How far, in m, any vertex of `region` has gone.
    [[nodiscard]] float mostMoved(const QList<QVector3D>& posed, const Region& region) const {
        float most = 0;
        for (const int vertex : verticesIn(region))
            most = std::max(most, posed[vertex].distanceToPoint(mesh.positions[vertex]));
        return most;
    }
};

/// With its markers where its joints truly are.
inline Skeleton skeletonIn(const MadeHumanoid& made) {
    return skeletonOf({BodyPlan::Humanoid, made.joints}, Solid(made.mesh, Job()));
}

inline BoundFigure boundPerson(const Physique& physique = {}, const MeshMaking& making = {}) {
    const MadeHumanoid made = makeHumanoid(physique, making);
    return {made.mesh, skeletonIn(made)};
}

/// A grown-up in a T-pose, 1.8 m tall.
inline const BoundFigure& plainPerson() {
    static const BoundFigure figure = boundPerson();
    return figure;
}

/// The share that changes hands, from 0 to 1.
inline float differenceOf(const Influence& a, const Influence& b) {
    float common = 0;
    for (int place = 0; place < Influence::most; ++place)
        common += std::min(a.shares[place], b.shareOf(a.bones[place]));
    return 1 - common;
}

inline float widestDifference(const Skin& a, const Skin& b) {
    float widest = 0;
    for (qsizetype vertex = 0; vertex < std::min(a.size(), b.size()); ++vertex)
        widest = std::max(widest, differenceOf(a[vertex], b[vertex]));
    return widest;
}

inline bool isSound(const Influence& influence, const Skeleton& skeleton) {
    float sum = 0;
    for (int place = 0; place < Influence::most; ++place) {
        const int bone = influence.bones[place];
        const float share = influence.shares[place];
        sum += share;
        if (share == 0 && bone == 0) continue;
        if (!(share > 0) || bone >= skeleton.bones.size() || !skeleton.bones[bone].deforms) return false;
        if (influence.shareOf(bone) != share || (place > 0 && share > influence.shares[place - 1])) return false;
    }
    return std::abs(sum - 1) < 1e-5F;
}

/// What engines rely on: every vertex has weights that sum to one, and no seam can open.
inline void checkSound(const BoundFigure& figure) {
    REQUIRE(figure.skin.size() == figure.mesh.positions.size());
    std::map<std::array<float, 3>, Influence> atPlace;
    int unsound = 0, cracks = 0;
    for (qsizetype vertex = 0; vertex < figure.skin.size(); ++vertex) {
        const QVector3D point = figure.mesh.positions[vertex];
        const Influence& own = figure.skin[vertex];
        unsound += !isSound(own, figure.skeleton);
        cracks += atPlace.try_emplace({point.x(), point.y(), point.z()}, own).first->second != own;
    }
    CHECK(unsound == 0);
    CHECK(cracks == 0);
}

}  // namespace cw::test
