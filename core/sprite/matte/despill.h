#pragma once

#include "core/sprite/matte/plate.h"

namespace cw {

constexpr uchar deepestSpill = 10;  ///< px from the backdrop; colours further in are the figure's own

/// Takes the backdrop's tint off the rim of `cutout`, where bounced light and the codec's blurred chroma put it.
/// Only the backdrop's own chroma is taken, only near an edge, and never more than the colour further in has, so red
/// on magenta stays red and green clothes on green stay green.
void despill(const Plate& plate, const cv::Mat1b& depth, cv::Mat4b& cutout);

}  // namespace cw
