#pragma once

#include <opencv2/core/mat.hpp>

/// The pictures on a cushion. They are opaque all over, so that no filter can pick up a backdrop.
namespace cw::lifting {

/// The dark line that is drawn round a figure.
struct Ink {
    float width = 0;     ///< px; 0 if there is none
    float lightest = 0;  ///< the brightest channel of its pixels stays below this
};

[[nodiscard]] Ink inkOf(const cv::Mat4b& picture, const cv::Mat1b& mask);

/// The pixels of `seen`, with their colours carried on outwards. The outline and `fringe` px of the edge are painted
/// over, since the rim would stretch them into a band down the figure's side.
[[nodiscard]] cv::Mat4b frontPaint(const cv::Mat4b& picture, const cv::Mat1b& seen, const Ink& ink, float fringe);

/// A back with no face on it: `front`, but for `faced`, which gets the plain colours of the `rim` round it.
/// They go across more readily than down, as belts, hems and hairlines do.
[[nodiscard]] cv::Mat4b backPaint(const cv::Mat4b& front, const cv::Mat1b& rim, const cv::Mat1b& faced, const Ink& ink);

/// A cut-out of the figure from behind, mirrored and bent to fill `mask`, which is its silhouette from the front.
[[nodiscard]] cv::Mat4b fittedBack(const cv::Mat4b& back, const cv::Mat1b& mask);

}  // namespace cw::lifting
