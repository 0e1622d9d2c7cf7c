#pragma once

#include <QImage>

#include <opencv2/core.hpp>

namespace cw::reduction {

/// A picture a few times as fine as the pixels that it is to become, with its thin features told from its fills.
struct Samples {
    int side = 0;       ///< samples to the side of a pixel
    cv::Mat3f colour;   ///< straight blue, green and red, in levels
    cv::Mat1b alpha;    ///< like the four below, in levels
    cv::Mat1b dark;     ///< by how much a thin line or dot is darker than what lies on both its sides
    cv::Mat1b light;    ///< or lighter
    cv::Mat1b contour;  ///< as `dark`, of the line that runs round the figure, which `dark` leaves out
    cv::Mat1b thin;     ///< the alpha of parts that are narrower than a pixel
    cv::Mat1b shore;    ///< set on the figure's outermost samples
};

/// `pixels` is a part of the result that reduced() gives for the same arguments. Where it reaches beyond that result,
/// the border repeats.
[[nodiscard]] Samples samplesOf(const QImage& picture, const QRectF& area, QSize size, const QRect& pixels);

}  // namespace cw::reduction
