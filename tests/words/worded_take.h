#pragma once

#include "core/formats/mesh/fbx_writer.h"
#include "tests/motions/made_rig.h"

#include <QHash>

namespace cw::test {

/// A preset as HY-Motion lays a take out: SMPL-H's 52 joints under the pelvis, with no axes of their own, a T-pose
/// whose pelvis rests below the origin, and fingers that stay curled. It covers ground, and stops in mid-stride.
inline RiggedMesh wordedTake(const QString& preset, int frames) {
    static const QHash<QString, QString> names{{"Hips", "Pelvis"},   {"Spine", "Spine1"},    {"Spine1", "Spine2"},
                                               {"Spine2", "Spine3"}, {"Shoulder", "Collar"}, {"Arm", "Shoulder"},
                                               {"ForeArm", "Elbow"}, {"Hand", "Wrist"},      {"UpLeg", "Hip"},
                                               {"Leg", "Knee"},      {"Foot", "Ankle"},      {"ToeBase", "Foot"}};
    RiggedMesh take = motions::takeOf(preset, 0, frames - 1);
    QList<Bone>& bones = take.skeleton.bones;
    MotionClip& clip = take.clips.first();
    clip.name = "SMPLH_Animation";
    bones.removeFirst();
    for (SkeletonPose& pose : clip.poses) pose.removeFirst();
    for (Influence& influence : take.skin) --influence.bones[0];
    const QVector3D drop = QVector3D(0, -0.19F, 0.03F) - bones.first().head;
    for (QVector3D& position : take.mesh.positions) position += drop;
    for (Bone& bone : bones) {
        const QString side = bone.name.startsWith("Left") ? "L_" : bone.name.startsWith("Right") ? "R_" : "";
        bone.name.remove("Left").remove("Right");
        bone = {side + names.value(bone.name, bone.name), bone.parent - 1, bone.head + drop, bone.tail + drop};
    }
    for (const auto& [side, out] : {std::pair{"L_", 1.0F}, {"R_", -1.0F}})
        for (const auto& [finger, ahead] :
             {std::pair{"Index", 0.03F}, {"Middle", 0.01F}, {"Pinky", -0.03F}, {"Ring", -0.01F}, {"Thumb", 0.05F}}) {
            int parent = take.skeleton.find(QString(side) + "Wrist");
            for (int joint = 1; joint <= 3; ++joint) {
                const QVector3D offset = joint == 1 ? QVector3D(out * 0.09F, 0, ahead) : QVector3D(out * 0.03F, 0, 0);
                const QVector3D head = bones[parent].head + offset;
                bones.append({side + QString(finger) + QString::number(joint), parent, head, head});
                parent = int(bones.size()) - 1;
                for (SkeletonPose& pose : clip.poses)
                    pose.append({QQuaternion::fromAxisAndAngle(0, 0, 1, -out * 20), offset});
            }
        }
    return take;
}

inline QByteArray wordedFbx(const QString& preset = "walk", int frames = 90) {
    return fbxOf(wordedTake(preset, frames), Job());
}

/// In degrees, from one extreme of the bone's turn to the other.
inline float swingOf(const Skeleton& skeleton, const MotionClip& clip, BoneRole role) {
    const int bone = mapBones(skeleton)[role];
    float widest = 0;
    for (const SkeletonPose& one : clip.poses)
        for (const SkeletonPose& other : clip.poses)
            widest = std::max(widest, mocap::turnBetween(one[bone].rotation, other[bone].rotation).length());
    return widest;
}

}  // namespace cw::test
