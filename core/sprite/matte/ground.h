#pragma once

#include "core/sprite/matte/masks.h"
#include "core/sprite/matte/plate.h"

namespace cw {

/// How light `colour` is, as a share of `backdrop`.
[[nodiscard]] float toneAgainst(Ycc colour, Ycc backdrop);

/// The rows of a plate in which a ground shadow can lie, in their own coordinates.
struct Ground {
    const Plate& plate;
    cv::Rect area;
    float figureHeight;
    int soles;       ///< the row below the figure's lowest point
    cv::Mat1b bare;  ///< as light as the backdrop
    cv::Mat1b dim;   ///< the backdrop's colour, darkened

    /// How light the pixel is, as a share of the backdrop.
    [[nodiscard]] float toneAt(cv::Point at) const;
    /// The tone of the region's darkest part.
    [[nodiscard]] float toneOf(const Region& region) const;
    /// Whether the backdrop shows here, or the picture has ended below.
    [[nodiscard]] bool isOpen(cv::Point at) const;
};

/// The part of `extent` in which the shadow of the figure `body` can lie.
[[nodiscard]] cv::Rect shadowZone(const cv::Rect& body, const cv::Rect& extent);

/// `body` is the figure's box in the plate.
[[nodiscard]] Ground groundUnder(const Plate& plate, const cv::Rect& body);

}  // namespace cw
