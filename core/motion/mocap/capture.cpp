#include "core/motion/mocap/capture.h"

#include "core/motion/mocap/footfalls.h"
#include "core/motion/mocap/physique.h"

namespace cw::mocap {
namespace {

using enum BoneRole;

/// Each bone's mean over the clip, which for a walk or a run is a straighter stand than any of its frames.
SkeletonPose meanPoseOf(const MotionClip& clip, qsizetype step) {
    SkeletonPose mean = clip.poses.first();
    float count = 1;
    for (qsizetype frame = step; frame < clip.poses.size(); frame += step)
        mean = blended(mean, clip.poses[frame], 1 / ++count);
    return mean;
}

/// The skeleton in a pose that stands straight. Some files rest in a frame of their motion, and some with every bone
/// along one axis: then the clip has to supply it.
Skeleton referenceOf(const Skeleton& skeleton, const BoneMap& map, const MotionClip& clip) {
    constexpr float goodEnough = 35;  // degrees of slouch
    constexpr qsizetype mostTried = 200;
    Skeleton best = skeleton;
    float least = slouchOf(physiqueOf(skeleton, map));
    if (least < goodEnough) return best;
    const auto consider = [&](const SkeletonPose& pose) {
        const Skeleton candidate = restingIn(skeleton, pose);
        if (const float slouch = slouchOf(physiqueOf(candidate, map)); slouch < least) {
            least = slouch;
            best = candidate;
        }
    };
    const qsizetype step = clip.poses.size() / mostTried + 1;
    consider(meanPoseOf(clip, step));
    for (qsizetype frame = 0; frame < clip.poses.size(); frame += step) consider(clip.poses[frame]);
    return best;
}

/// In the file's own axes.
Moment momentOf(const Skeleton& now, const Skeleton& reference, const Physique& physique) {
    const BoneMap& map = physique.map;
    Moment moment;
    ByRole<QQuaternion>& turns = moment.turns;
    for (int role = 0; role < boneRoleCount; ++role)
        if (const int bone = map[role]; bone >= 0)
            turns[role] =
                now.bones[bone].axes * reference.bones[bone].axes.conjugated() * physique.stand * physique.turns[role];
    const auto standIn = [&](BoneRole role, const QQuaternion& turn) {
        if (map[role] < 0) turns[role] = turn;
    };
    const auto joint = [&](BoneRole role) { return now.bones[map[role]].head; };
    standIn(Chest, turns[Hips]);
    standIn(Spine, QQuaternion::slerp(turns[Hips], turns[Chest], 0.5F));
    standIn(Head, turns[map[Neck] < 0 ? Chest : Neck]);
    standIn(Neck, QQuaternion::slerp(turns[Chest], turns[Head], 0.5F));
    const QVector3D seat = (joint(LeftThigh) + joint(RightThigh)) / 2;
    moment.seat = seat / physique.leg;
    for (int side = 0; side < 2; ++side) {
        // Joints that slide, and feet that hang from the root, leave a bone's rotation short of the whole truth.
        for (const BoneRole left : {LeftUpperArm, LeftForearm, LeftThigh, LeftShin}) {
            const BoneRole role = onSide(left, side), next = BoneRole(int(role) + 1);
            if (map[next] >= 0)
                turns[role] = aimed(turns[role], left < LeftThigh ? armAxis(side) : legAxis, joint(next) - joint(role));
        }
        standIn(onSide(LeftCollar, side), turns[Chest]);
        standIn(onSide(LeftHand, side), turns[onSide(LeftForearm, side)]);
        standIn(onSide(LeftToes, side), turns[onSide(LeftFoot, side)]);
        moment.ankles[side] = (joint(onSide(LeftFoot, side)) - seat) / physique.leg;
    }
    return moment;
}

float gripOf(const Skeleton& now, const Skeleton& reference, const std::vector<Knuckle>& knuckles, int side) {
    const auto moveOf = [&](int bone) { return now.bones[bone].axes * reference.bones[bone].axes.conjugated(); };
    float bent = 0, shut = 0;
    int count = 0;
    for (const Knuckle& knuckle : knuckles) {
        if (knuckle.side != side || knuckle.isThumb) continue;
        const QQuaternion own = moveOf(now.bones[knuckle.bone].parent).conjugated() * moveOf(knuckle.bone);
        bent += knuckle.resting + dot(vectorOf(own), knuckle.axis);
        shut += knuckle.shut;
        ++count;
    }
    // Captures with one joint for all the fingers have only noise in it.
    return count > 1 ? std::clamp(bent / shut, 0.0F, 1.0F) : easyGrip;
}

/// The share of the frames in which the body is upright if `up` is up.
double uprightShare(const Performance& performance, QVector3D up) {
    constexpr float mostLean = 40;  // degrees
    return double(std::ranges::count_if(performance.moments,
                                        [&](const Moment& moment) {
                                            const QVector3D legs = -(moment.ankles[0] + moment.ankles[1]) / 2;
                                            return angleBetween(legs + moment.turns[Spine] * upward, up) < mostLean;
                                        })) /
           double(performance.moments.size());
}

/// A root's rotation may stand the rest pose up along another axis, so the motion has the last word. Y is by far the
/// most usual: a body that is never upright along it may be swimming, unless its feet are on another axis's ground.
QVector3D upOf(const Performance& performance, QVector3D restUp) {
    constexpr float groundBand = 0.4F;  // legs
    const double alongY = uprightShare(performance, upward);
    if (restUp != upward && uprightShare(performance, restUp) > alongY) return restUp;
    if (alongY > 0) return upward;
    const Moment& first = performance.moments.front();
    for (const QVector3D axis : {forward, -forward, leftward, -leftward, -upward})
        if (uprightShare(performance, axis) > 0.5 && std::abs(dot(first.seat + first.ankles[0], axis)) < groundBand)
            return axis;
    return restUp;
}

}  // namespace

Performance captured(const Skeleton& skeleton, const BoneMap& map, const MotionClip& clip, const Job& job) {
    constexpr float anyAngle = 55;  // degrees; no direction is further from an axis
    const Skeleton reference = referenceOf(skeleton, map, clip);
    const Physique physique = physiqueOf(reference, map);
    const std::vector<Knuckle> knuckles = knucklesOf(reference, physique);
    Performance performance{clip.fps};
    performance.moments.reserve(clip.poses.size());
    for (const SkeletonPose& pose : clip.poses) {
        job.checkpoint(double(performance.moments.size()) / double(clip.poses.size()));
        const Skeleton now = restingIn(skeleton, pose);
        Moment& moment = performance.moments.emplace_back(momentOf(now, reference, physique));
        for (int side = 0; side < 2; ++side) moment.grips[side] = gripOf(now, reference, knuckles, side);
    }
    const QVector3D up = upOf(performance, snapped(physique.stand * upward, anyAngle));
    const QQuaternion upright = standing(up, snapped(across(physique.stand * leftward, up), anyAngle)).conjugated();
    for (Moment& moment : performance.moments) moment = turned(moment, upright);
    levelSoles(performance);
    setOnGround(performance);
    leaveTreadmill(performance);
    return performance;
}

}  // namespace cw::mocap
