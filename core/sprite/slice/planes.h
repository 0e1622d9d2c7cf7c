#pragma once

#include "core/sprite/matte/masks.h"

namespace cw {

/// The greatest of blue, green and red.
[[nodiscard]] cv::Mat1b strongestChannel(const cv::Mat4b& picture);

/// Levels by which two colours differ in the channel where they differ most.
[[nodiscard]] int levelsApart(const cv::Vec4b& one, const cv::Vec4b& other);

/// Channel by channel.
[[nodiscard]] cv::Vec4b medianColour(const std::vector<cv::Vec4b>& colours);

/// The level that `share` of the plane's pixels lie below, judged on a sample.
[[nodiscard]] int sampledQuantile(const cv::Mat1b& plane, double share);

/// The part of `region` that lies in `area`, as a mask of that area.
[[nodiscard]] cv::Mat1b maskOf(const Region& region, const cv::Rect& area);

/// `mask` with all that it encloses, but for holes of more than `largest` px.
[[nodiscard]] cv::Mat1b filled(const cv::Mat1b& mask, int largest);

[[nodiscard]] inline cv::Point middleOf(const cv::Rect& box) {
    return {box.x + box.width / 2, box.y + box.height / 2};
}

/// The px between two boxes, across and down; less than zero where they overlap.
[[nodiscard]] inline cv::Point gapBetween(const cv::Rect& one, const cv::Rect& other) {
    return {std::max(one.x, other.x) - std::min(one.br().x, other.br().x),
            std::max(one.y, other.y) - std::min(one.br().y, other.br().y)};
}

/// The smaller as a share of the greater.
[[nodiscard]] inline double ratioOf(double one, double other) {
    return std::min(one, other) / std::max({one, other, 1e-9});
}

}  // namespace cw
