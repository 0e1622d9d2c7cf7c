#pragma once

#include "core/sprite/consistency/slide.h"

#include <QPointF>

/// Where the light comes from. A lit part is brighter at one end than at the other in the same stuff, whatever its own
/// colour is, so each stretch of one stuff along a row has a vote.
namespace cw::consistency {

struct Shading {
    double lean = 0;       ///< from -1 if all votes say left, to 1 if all say right
    double certainty = 0;  ///< how far the parts of the figure agree, in standard errors
    double depth = 0;      ///< lightness between the ends of a usual stretch; a flat figure has none

    /// -1 if it is plainly lit from the left, 1 if from the right, and 0 if that cannot be told.
    [[nodiscard]] int side() const;
};

/// Of some frames of one animation, or of one picture.
[[nodiscard]] Shading shadingOf(const std::vector<Slide>& slides);

/// The bright ends of the stretches that are lit from `side`.
[[nodiscard]] cv::Mat1b litFrom(const Slide& slide, int side);

}  // namespace cw::consistency
