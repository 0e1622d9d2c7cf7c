#pragma once

#include <opencv2/core/mat.hpp>

#include <optional>

/// A drawing on paper, photographed or scanned.
namespace cw::figure {

/// What a small copy of the picture shows.
struct PaperDrawing {
    cv::Mat3f paper;     ///< the colour that bare paper has at each place, in a still smaller picture
    cv::Mat1b marks;     ///< the figure's lines and colouring
    cv::Mat1b filled;    ///< those, and the paper inside them
    float faintest = 0;  ///< the least share of the light that a mark takes
    /// The light is uneven and the paper has a grain, or the figure is hollow: either way a key would fail on it.
    bool defeatsKey = false;
};

/// Empty if the backdrop is not the colour of paper, or nothing is drawn on it.
[[nodiscard]] std::optional<PaperDrawing> readPaper(const cv::Mat4b& picture);

/// Replaces `picture` with the figure alone, as it would look on white paper in even light.
void liftOffPaper(const PaperDrawing& drawing, cv::Mat4b& picture);

/// `marks` and the paper that they enclose, but for the spaces between limbs.
[[nodiscard]] cv::Mat1b withHollowsFilled(const cv::Mat1b& marks);

}  // namespace cw::figure
