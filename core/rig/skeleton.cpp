#include "core/rig/skeleton.h"

#include <algorithm>

namespace cw {

int Skeleton::find(const QString& name) const {
    const auto found = std::ranges::find(bones, name, &Bone::name);
    return found == bones.end() ? -1 : int(found - bones.begin());
}

SkeletonPose restPoseOf(const Skeleton& skeleton) {
    SkeletonPose pose;
    for (const Bone& bone : skeleton.bones) {
        const Bone parent = skeleton.bones.value(bone.parent);
        const QQuaternion intoParent = parent.axes.conjugated();
        pose.append({(intoParent * bone.axes).normalized(), intoParent.rotatedVector(bone.head - parent.head)});
    }
    return pose;
}

QList<QMatrix4x4> placesOf(const Skeleton& skeleton, const SkeletonPose& pose) {
    QList<QMatrix4x4> places;
    places.reserve(pose.size());
    for (qsizetype bone = 0; bone < pose.size(); ++bone) {
        QMatrix4x4 place = places.value(skeleton.bones[bone].parent);
        place.translate(pose[bone].translation);
        place.rotate(pose[bone].rotation);
        place.scale(pose[bone].scale);
        places.append(place);
    }
    return places;
}

QList<QMatrix4x4> movesOf(const Skeleton& skeleton, const SkeletonPose& pose) {
    QList<QMatrix4x4> moves = placesOf(skeleton, pose);
    for (qsizetype bone = 0; bone < moves.size(); ++bone) {
        moves[bone].rotate(skeleton.bones[bone].axes.conjugated());
        moves[bone].translate(-skeleton.bones[bone].head);
    }
    return moves;
}

}  // namespace cw
