#pragma once

#include "core/sprite/matte/plate.h"

namespace cw {

/// Hair, fur and whiskers are thinner than the clip's blur, so no pixel of a strand shows its solid colour, and no
/// pixel between two shows the backdrop. Each tuft is given one colour, from its densest part, and its pixels in
/// `cutout` get the share of that colour that they hold.
void unmixStrands(const Plate& plate, const cv::Mat1b& bare, float figureHeight, cv::Mat4b& cutout);

}  // namespace cw
