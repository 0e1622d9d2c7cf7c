#pragma once

#include "core/sprite/resample.h"

#include <opencv2/core/mat.hpp>

namespace cw {

/// The part of `picture` that a mask shows in white, with the scenery's colour taken out of its edge. The mask may be
/// of another size, and as rough as lossy video leaves it. Pixels inside its rim keep exactly their colour.
[[nodiscard]] Patch cutByMask(const QImage& picture, const cv::Mat1b& mask);

/// The mask of the picture `from`, moved along with the figure to where that is in `to`.
[[nodiscard]] cv::Mat1b carriedMask(const cv::Mat1b& mask, const QImage& from, const QImage& to);

}  // namespace cw
