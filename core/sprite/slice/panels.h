#pragma once

#include <opencv2/core/mat.hpp>

#include <vector>

namespace cw {

/// The rectangles of plain colour on which the poses of `sheet` (solid BGRA) are drawn: its cells if they lie on a
/// page of another colour, and otherwise the whole of it. Cells that only a thin line parts count as one.
[[nodiscard]] std::vector<cv::Rect> findPanels(const cv::Mat4b& sheet);

}  // namespace cw
