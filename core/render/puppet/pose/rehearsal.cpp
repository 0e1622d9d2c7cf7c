#include "core/render/puppet/pose/rehearsal.h"

#include "core/motion/mocap/footfalls.h"

namespace cw::puppet {
namespace {

using enum BoneRole;

/// In a T-pose, with a bone for each role, in their order. Its legs are 1 long, and its ankles at y = 0.
const Skeleton& usualSkeleton() {
    static const Skeleton usual = [] {
        Skeleton skeleton;
        const auto addRun = [&](int parent, float sign, std::initializer_list<QVector3D> joints) {
            const QVector3D flip(sign, 1, 1);
            for (auto joint = joints.begin(); joint + 1 != joints.end(); ++joint) {
                const int role = int(skeleton.bones.size());
                skeleton.bones.append({wordFor(BoneRole(role)), parent, joint[0] * flip, joint[1] * flip});
                parent = role;
            }
        };
        addRun(-1, 1, {{0, 1.06F, 0}, {0, 1.2F, 0}, {0, 1.42F, 0}, {0, 1.68F, 0}, {0, 1.78F, 0}, {0, 2.02F, 0}});
        for (const float sign : {1.F, -1.F}) {
            addRun(int(Chest), sign,
                   {{0.06F, 1.62F, 0}, {0.21F, 1.62F, 0}, {0.55F, 1.62F, 0}, {0.85F, 1.62F, 0}, {1.05F, 1.62F, 0}});
            const QVector3D ankle(0.11F, 0, 0), ball = ankle + mocap::usualBall;
            addRun(int(Hips), sign, {{0.11F, 1, 0}, {0.11F, 0.5F, 0}, ankle, ball, ball + QVector3D(0, 0, 0.07F)});
        }
        return skeleton;
    }();
    return usual;
}

Glimpse glimpseOf(const SkeletonPose& pose) {
    const QList<QMatrix4x4> places = placesOf(usualSkeleton(), pose);
    const auto jointOf = [&](BoneRole role) { return places[int(role)].column(3).toVector3D(); };
    const auto turnOf = [&](BoneRole role) {
        return QQuaternion::fromRotationMatrix(places[int(role)].toGenericMatrix<3, 3>());
    };
    Glimpse glimpse{(jointOf(LeftThigh) + jointOf(RightThigh)) / 2, turnOf(Hips), turnOf(Chest), turnOf(Head)};
    for (int side = 0; side < 2; ++side) {
        const QVector3D elbow = jointOf(onSide(LeftForearm, side));
        glimpse.sides[side] = {(elbow - jointOf(onSide(LeftUpperArm, side))).normalized(),
                               (jointOf(onSide(LeftHand, side)) - elbow).normalized(), jointOf(onSide(LeftShin, side)),
                               jointOf(onSide(LeftFoot, side)), turnOf(onSide(LeftFoot, side))};
    }
    return glimpse;
}

}  // namespace

Rehearsal::Rehearsal(const Routine& routine, MotionRecipe recipe, const Job& job) {
    BoneMap map;
    for (int role = 0; role < boneRoleCount; ++role) map[size_t(role)] = role;
    recipe.hasRootMotion = false;
    m_played = Performer({.skeleton = usualSkeleton()}, map).play(routine, recipe, job);
    for (const SkeletonPose& pose : std::as_const(m_played.clip.poses)) m_glimpses.push_back(glimpseOf(pose));
}

int Rehearsal::leadingArm() const {
    constexpr float farMore = 1.3F, leastLift = 0.8F;  // 0 is hanging, and 1 level
    std::array<float, 2> lifts{};
    for (const Glimpse& glimpse : m_glimpses)
        for (int side = 0; side < 2; ++side) lifts[side] = std::max(lifts[side], 1 + glimpse.sides[side].upperArm.y());
    const int side = lifts[1] > lifts[0] ? 1 : 0;
    return lifts[side] > std::max(leastLift, farMore * lifts[1 - side]) ? side : -1;
}

Glimpse Rehearsal::at(double share) const {
    return glimpseOf(poseAt(m_played.clip, share * m_played.clip.seconds()));
}

}  // namespace cw::puppet
