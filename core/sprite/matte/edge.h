#pragma once

#include "core/sprite/matte/plate.h"

namespace cw {

/// Gives the pixels along the outline of `cutout` their alpha and their own colour. `cutout` is BGRA of the plate's
/// size, and comes in clear where `bare` is set and solid elsewhere.
void unmixEdges(const Plate& plate, const cv::Mat1b& bare, cv::Mat4b& cutout);

}  // namespace cw
