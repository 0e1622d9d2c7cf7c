#pragma once

#include "core/sprite/glimpse.h"

namespace cw {

/// A figure's shape and colours with its place and size taken out, so that equal poses compare equal.
struct Pose {
    cv::Mat4b thumbnail;  ///< premultiplied; empty if the frame has no figure
    cv::Point2d centre;   ///< source px, of its mass
    cv::Point2d feet;     ///< source px; the middle of its lowest part
    double radius = 0;    ///< source px; the root mean square distance of its mass from the centre
    float sharpness = 0;  ///< falls when motion smears the figure; only for comparing frames of one clip
    double mass = 0;      ///< the sum of the thumbnail's alpha levels

    [[nodiscard]] bool isEmpty() const { return thumbnail.empty(); }
};

[[nodiscard]] Pose poseOf(const Glimpse& glimpse);

/// How widely the lowest part of the figure is spread from side to side, in its own units.
[[nodiscard]] double legSpread(const Pose& pose);

/// 0 for the same pose, about 0.2 for opposite halves of a stride, and 1 against an empty frame.
[[nodiscard]] float poseDistance(const Pose& one, const Pose& other);

}  // namespace cw
