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

struct BackPlan {
    cv::Mat1b faced{};    ///< is painted over
    cv::Mat1b rim{};      ///< lends its colours to what lies near, and to its row, as a hem or a hairline goes round
    cv::Mat1b clothes{};  ///< lends its main colour to its row, so that bare arms at the rim leave no bare back
};

/// `front` with flat colours in place of its face.
[[nodiscard]] cv::Mat4b backPaint(const cv::Mat4b& front, const BackPlan& plan, const Ink& ink);

/// A cut-out of the figure from behind, mirrored and bent to fill `mask`, which is its silhouette from the front.
[[nodiscard]] cv::Mat4b fittedBack(const cv::Mat4b& back, const cv::Mat1b& mask);

}  // namespace cw::lifting
