#pragma once

#include "core/motion/mocap/performance.h"

namespace cw::mocap {

/// A humanoid skeleton's rest pose, measured against the T-pose of Moment.
struct Physique {
    BoneMap map{};
    QQuaternion stand{};          ///< from Y up and facing +Z to the skeleton's own space
    ByRole<QVector3D> joints{};   ///< with `stand` taken out; a wrist is guessed if it has no bone
    ByRole<QQuaternion> turns{};  ///< the rest pose, as Moment::turns would hold it
    float leg = 1;                ///< thigh plus shin

    [[nodiscard]] QVector3D middleOf(BoneRole left) const { return (joints[left] + joints[onSide(left, 1)]) / 2; }
    [[nodiscard]] QVector3D seat() const { return middleOf(BoneRole::LeftThigh); }
};

/// A joint of a finger.
struct Knuckle {
    int bone = 0, side = 0;
    QVector3D axis{};             ///< about which it closes, in the skeleton's own space
    float resting = 0, shut = 0;  ///< degrees by which it is bent at rest, and in a fist
    bool isThumb = false;
};

/// The skeleton as if `pose` were its rest pose.
[[nodiscard]] Skeleton restingIn(Skeleton skeleton, const SkeletonPose& pose);

/// `map` has no missing roles.
[[nodiscard]] Physique physiqueOf(const Skeleton& skeleton, const BoneMap& map);

/// Fingers are known by their names, since what else hangs from a hand may carry a prop.
[[nodiscard]] std::vector<Knuckle> knucklesOf(const Skeleton& skeleton, const Physique& physique);

/// How far, in degrees, the rest pose is from standing straight and alike on both sides. The arms may be at any height.
[[nodiscard]] float slouchOf(const Physique& physique);

}  // namespace cw::mocap
