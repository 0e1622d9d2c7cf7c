#pragma once

#include "core/sprite/style/pixel_borders.h"

#include <opencv2/core.hpp>

namespace cw::pixels {

/// What another frame proposes for each pixel of a box. Empty if there is none.
struct Leads {
    cv::Mat2f offsets;    ///< that would show the same spots of the drawing
    cv::Mat2f inherited;  ///< those that the other frame had at these spots
    cv::Mat1f trust;      ///< from 0 to 1
};

/// For each pixel of `box`, the way from its middle to the spot that it should show, so that borders fall between
/// pixels. A part that lies off the grid is followed as a whole, and a row that must be dropped or doubled is taken
/// where that shows least.
[[nodiscard]] cv::Mat2f offsetsFor(const Borders& borders, const QRect& box, const Leads& leads, bool hasCells);

}  // namespace cw::pixels
