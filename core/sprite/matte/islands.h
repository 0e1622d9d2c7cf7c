#pragma once

#include "core/sprite/matte/masks.h"
#include "core/sprite/matte/plate.h"

namespace cw {

/// The separate shapes that stand out from the backdrop, sorted by what they are.
struct Islands {
    Region body;                 ///< the largest; empty if there is no shape at all
    std::vector<Region> kept;    ///< sparks, projectiles, loose strands
    std::vector<Region> strays;  ///< specks and corner marks
};

/// `picture` is the whole picture's rectangle (inside any bars) in the coordinates of `shapes`.
/// Given a `plate`, a tiny shape is a spark only if it has the colour of the part of the body that it flies from.
[[nodiscard]] Islands sortIslands(const cv::Mat1b& shapes, const cv::Rect& picture, const Plate* plate = nullptr);

}  // namespace cw
