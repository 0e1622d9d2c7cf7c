#pragma once

#include "core/pixel/oklab.h"

#include <QImage>

#include <opencv2/core.hpp>

namespace cw::consistency {

/// One picture as the measures see it: trimmed, with enlarged pixel art back at its own size, and no larger than they
/// need. It has a clear px all round.
struct Slide {
    cv::Mat3f colours{};  ///< Oklab
    cv::Mat1b solid{};
    QRect box{};            ///< the part of the picture that it shows, without the clear px
    double scale = 1;       ///< the picture's px to one of its own
    int block = 1;          ///< the side of the squares that the picture is made of
    double faintShare = 0;  ///< of its visible px
    bool isHard = true;     ///< hardly any px of the picture is partly clear

    [[nodiscard]] bool isEmpty() const { return solid.empty(); }
    /// Its own px are those of pixel art, so that each one is meant.
    [[nodiscard]] bool isCrisp() const { return isHard && scale == block; }
    [[nodiscard]] int side() const { return std::max(solid.rows, solid.cols) - 2; }
    [[nodiscard]] Oklab at(cv::Point place) const { return {colours(place)[0], colours(place)[1], colours(place)[2]}; }
    [[nodiscard]] float lightness(cv::Point place) const { return colours(place)[0]; }
};

/// `picture` is straight-alpha Format_ARGB32.
[[nodiscard]] Slide slideOf(const QImage& picture);

/// A mask of the slide's px as one of the picture's, which has `size`.
[[nodiscard]] cv::Mat1b onPicture(const cv::Mat1b& mask, const Slide& slide, QSize size);

/// Each px is the mean of those that it covers, by their alpha.
[[nodiscard]] QImage averaged(const QImage& picture, QSize size);

}  // namespace cw::consistency
