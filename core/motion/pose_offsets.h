#pragma once

#include "core/motion/motion_clip.h"
#include "core/motion/pose_key.h"

namespace cw {

/// The part of its source that a clip shows. A share runs from 0 at the clip's first pose to 1 at its last.
struct ClipSpan {
    double from = 0, to = 0;  ///< s
    bool loops = false;
    double lead = 0;  ///< the share of a loop that has been moved to its end

    [[nodiscard]] double timeAt(double share) const;
    /// None if the clip does not show that time.
    [[nodiscard]] std::optional<double> shareAt(double time) const;
    bool operator==(const ClipSpan&) const = default;
};

/// Eased from key to key, and level before the first and after the last. In a loop the last key leads round to the
/// first, and keys that it does not show are passed over.
[[nodiscard]] QVector3D offsetAt(const QList<PoseKey>& keys, const ClipSpan& span, double time);
/// Keys of a bone that the skeleton lacks do nothing.
[[nodiscard]] SkeletonPose withOffsets(SkeletonPose pose, const Skeleton& skeleton, const PoseOffsets& offsets,
                                       const ClipSpan& span, double time);
[[nodiscard]] MotionClip withOffsets(MotionClip clip, const Skeleton& skeleton, const PoseOffsets& offsets,
                                     const ClipSpan& span);

/// The offset that a bone, which has `degrees` in `pose`, needs to turn further by `turn` in the mesh's space.
[[nodiscard]] QVector3D offsetTurned(const Skeleton& skeleton, const SkeletonPose& pose, int bone, QVector3D degrees,
                                     const QQuaternion& turn);

/// It replaces the bone's keys that are less than `reach` s away.
[[nodiscard]] PoseOffsets withKey(PoseOffsets offsets, const QString& bone, const PoseKey& key, double reach);
[[nodiscard]] PoseOffsets withoutKey(PoseOffsets offsets, const QString& bone, double time, double reach);
/// Each bone's keys go to its twin.
[[nodiscard]] PoseOffsets mirroredOffsets(const PoseOffsets& offsets, const Skeleton& skeleton);

}  // namespace cw
