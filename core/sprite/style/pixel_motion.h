#pragma once

#include "core/sprite/resample.h"

#include <opencv2/core.hpp>

namespace cw {

/// Where each pixel of a frame was in the frame before, given that parts move by whole pixels.
struct PixelTrail {
    cv::Mat_<cv::Vec2s> shift;  ///< from its place on the canvas to the earlier one
    cv::Mat1b change;           ///< levels by which its neighbourhood differs from there, on average
};

/// Neither is null. The planes have the size of `frame`.
[[nodiscard]] PixelTrail trailOf(const Patch& frame, const Patch& earlier);

}  // namespace cw
