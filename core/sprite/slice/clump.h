#pragma once

#include "core/sprite/slice/shape.h"

namespace cw {

/// A shape with the measures on which it is parted.
struct Clump {
    Clump(const Page& page, const Shape& shape);

    /// One shape for each band. None if they would meet anywhere that is thicker than `thickestJoin` of a trunk.
    [[nodiscard]] std::vector<Shape> partedBy(const Page& page, const std::vector<cv::Rect>& bands,
                                              double thickestJoin) const;

    cv::Rect area;
    cv::Mat1b whole, depth;
    /// By thickness, trunks stand out from the limbs and capes between them; by coverage, thin figures do.
    cv::Mat1f thickness, coverage;
};

/// Bands, side by side or stacked, that each hold enough of `weights` to be a pose.
[[nodiscard]] std::vector<cv::Rect> bandsOf(const cv::Mat1f& weights, bool areStacked);

}  // namespace cw
