#pragma once

#include "core/rig/skeleton.h"

#include <optional>

namespace cw {

/// A skeleton's poses at a steady rate.
struct MotionClip {
    QString name{};
    double fps = 30;
    QList<SkeletonPose> poses{};  ///< the first is at time 0 and the last at the end, so a loop holds its first twice
    bool loops = false;
    std::optional<double> strideSpeed{};  ///< m a second at which a walk or run that plays in place covers ground

    [[nodiscard]] double seconds() const { return double(poses.size() - 1) / fps; }
    bool operator==(const MotionClip&) const = default;
};

/// Each bone `share` (0 to 1) of the way from `from` to `to`.
[[nodiscard]] SkeletonPose blended(const SkeletonPose& from, const SkeletonPose& to, float share);
/// Before its start and after its end a clip stands still.
[[nodiscard]] SkeletonPose poseAt(const MotionClip& clip, double seconds);

}  // namespace cw
