#pragma once

#include "core/sprite/matte/plate.h"

namespace cw {

/// A stretch through which the backdrop shows: a glow, smoke or a thin cape. All its colours lie on one line from
/// the backdrop's colour to its own, where the shading of a solid thing runs towards black.
struct Veil {
    cv::Rect box;
    cv::Mat1b mask;   ///< of `box`; generous, so each pixel must still be tested against the line
    Ycc direction;    ///< unit
    float reach = 0;  ///< levels along `direction` at which it would be solid
};

[[nodiscard]] std::vector<Veil> findVeils(const Plate& plate, const cv::Mat1b& bare, float figureHeight);

/// The share of the subject's outline at which it fades into the backdrop, as light does and no solid thing.
[[nodiscard]] float fadingShare(const Plate& plate);

/// Gives the veil's pixels in `cutout` (straight-alpha BGRA, the plate's size) their alpha and their own colour.
void paintVeil(const Plate& plate, const Veil& veil, cv::Mat4b& cutout);

}  // namespace cw
