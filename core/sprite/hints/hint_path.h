#pragma once

#include "core/sprite/matte/matte.h"

#include <opencv2/core.hpp>

namespace cw {

/// Where a hint's brush went, within a picture. Any points and any radius are safe.
class HintPath {
public:
    /// `area` is the picture, in source px.
    HintPath(const Hint& hint, const cv::Rect& area);

    /// The pixels along its middle, in order; none if it lies off the picture.
    [[nodiscard]] const std::vector<cv::Point>& pixels() const { return m_pixels; }
    /// A hand that shakes on a click does not make a stroke.
    [[nodiscard]] bool isClick() const;
    /// Source px; holds all that it covers.
    [[nodiscard]] cv::Rect box() const;
    /// What it covers of the source rectangle `part`, as a mask that is `factor` times smaller.
    [[nodiscard]] cv::Mat1b cover(const cv::Rect& part, int factor = 1) const;

private:
    std::vector<cv::Point> m_pixels;
    int m_radius = 0;
};

}  // namespace cw
