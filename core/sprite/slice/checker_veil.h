#pragma once

#include "core/sprite/slice/checker.h"

namespace cw {

/// The glows, thin capes and shadows through which the squares show, with their own colour and alpha; clear elsewhere.
/// `pixels` and `bare` are of the part `area` of the sheet, and `body` is the figure's box in that.
[[nodiscard]] cv::Mat4b veilsOver(const Checker& checker, const cv::Rect& area, const cv::Mat4b& pixels,
                                  const cv::Mat1b& bare, const cv::Rect& body);

}  // namespace cw
