#pragma once

#include <opencv2/core/mat.hpp>

#include <vector>

namespace cw {

/// px; on a sheet of this size, anything thicker is not a line.
[[nodiscard]] int thickestRule(cv::Size sheet);

/// Takes grid lines, cell borders and ground lines out of `ink`, but not what crosses them, nor a staff or a blade.
/// Where one is drawn over a pose, `sheet` is mended. Returns their boxes.
std::vector<cv::Rect> eraseRules(cv::Mat4b& sheet, cv::Mat1b& ink);

}  // namespace cw
