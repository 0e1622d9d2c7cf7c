#pragma once

#include <opencv2/core.hpp>

namespace cw {

/// For each pixel of `now`, the step to where it was in `before`. Both are small and of one size.
[[nodiscard]] cv::Mat2f flowBack(const cv::Mat1b& now, const cv::Mat1b& before);

}  // namespace cw
