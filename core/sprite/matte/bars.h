#pragma once

#include <opencv2/core/mat.hpp>

namespace cw {

/// The part of a BGRA picture inside any black, white or clear bars, less the line that a bar's edge blurs.
[[nodiscard]] cv::Rect areaInsideBars(const cv::Mat4b& picture);

}  // namespace cw
