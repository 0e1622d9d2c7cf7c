#pragma once

#include "core/sprite/slice/checker.h"

namespace cw {

/// The pixels that show only the checkerboard: around the poses and in their gaps, but not their white and grey parts.
[[nodiscard]] cv::Mat1b bareChecker(const cv::Mat4b& sheet, const Checker& checker);

/// Makes `pixels`, the part `area` of the sheet, a straight-alpha cut-out. `bare` is of that part, and `body` is the
/// figure's box in it.
void cutFromChecker(const Checker& checker, const cv::Rect& area, const cv::Rect& body, cv::Mat1b bare,
                    cv::Mat4b& pixels);

}  // namespace cw
