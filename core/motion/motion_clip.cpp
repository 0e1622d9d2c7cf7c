#include "core/motion/motion_clip.h"

#include <algorithm>

namespace cw {

SkeletonPose blended(const SkeletonPose& from, const SkeletonPose& to, float share) {
    SkeletonPose pose;
    pose.reserve(from.size());
    for (qsizetype bone = 0; bone < from.size(); ++bone)
        pose.append({QQuaternion::slerp(from[bone].rotation, to[bone].rotation, share).normalized(),
                     from[bone].translation + (to[bone].translation - from[bone].translation) * share,
                     from[bone].scale + (to[bone].scale - from[bone].scale) * share});
    return pose;
}

SkeletonPose poseAt(const MotionClip& clip, double seconds) {
    const qsizetype last = clip.poses.size() - 1;
    const double place = std::clamp(seconds * clip.fps, 0.0, double(last));
    const auto before = qsizetype(place);
    return blended(clip.poses[before], clip.poses[std::min(before + 1, last)], float(place - double(before)));
}

}  // namespace cw
