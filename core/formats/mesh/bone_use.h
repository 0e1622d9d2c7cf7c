#pragma once

#include "core/motion/rigged_mesh.h"

namespace cw::scene {

/// What a file must say of a bone, besides its place and its rotation in each clip.
struct BoneUse {
    bool isJoint = false;  ///< it belongs to the skin
    /// In any clip. What one clip changes, every clip keys, or an engine would carry it over into the next.
    bool shifts = false, scales = false;
};

[[nodiscard]] inline QList<BoneUse> boneUsesOf(const RiggedMesh& content) {
    constexpr float rounding = 2e-6F;  // of a length; a clip that was read holds the rest pose no more exactly
    QList<BoneUse> uses;
    float size = 0;
    for (const Bone& bone : content.skeleton.bones) {
        uses.append(BoneUse{bone.deforms});
        size = std::max(size, bone.head.length());
    }
    for (const Influence& influence : content.skin)
        for (int place = 0; place < Influence::most; ++place)
            if (influence.shares[place] > 0) uses[influence.bones[place]].isJoint = true;
    const SkeletonPose rest = restPoseOf(content.skeleton);
    for (const MotionClip& clip : content.clips)
        for (const SkeletonPose& pose : clip.poses)
            for (qsizetype bone = 0; bone < rest.size(); ++bone) {
                uses[bone].shifts |= (pose[bone].translation - rest[bone].translation).length() > rounding * size;
                uses[bone].scales |= (pose[bone].scale - rest[bone].scale).length() > rounding;
            }
    return uses;
}

}  // namespace cw::scene
