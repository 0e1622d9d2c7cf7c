#pragma once

#include "core/render/lift/membrane.h"

namespace cw::lifting {

/// A membrane that is blown up alike to the front and the back. Its space is the picture's px, with z to the viewer.
struct Cushion {
    Membrane membrane{};
    std::vector<float> heights{};        ///< of each point; 0 on the rim alone
    std::vector<cv::Point3f> normals{};  ///< of the front; on the rim they lie in the picture's plane
};

/// The height is the root of the solution to Poisson's equation (Dvoroznak et al. 2020), so a strip becomes a round
/// tube. `plumpness` is each pixel's depth over that tube's. `mask` has a clear border.
[[nodiscard]] Cushion inflated(const cv::Mat1b& mask, const cv::Mat1f& plumpness);

/// One value for each point, as a picture of `size` that is 0 outside the cushion.
[[nodiscard]] cv::Mat1f chartOf(const Cushion& cushion, const std::vector<float>& values, cv::Size size);

/// Each pixel's distance from the nearest one outside `mask`, in px.
[[nodiscard]] cv::Mat1f depthOf(const cv::Mat1b& mask);

}  // namespace cw::lifting
