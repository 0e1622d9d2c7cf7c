#pragma once

#include "core/sprite/matte/plate.h"

namespace cw {

/// Makes translucent the parts of `cutout` that hold more of the key colour than anything deep in the figure does:
/// a smeared limb, the thick of a tuft, or a gap too small to show the key pure. Green clothes on green raise that
/// bar, and so stay solid. `depth` is the distance in px from bare backdrop.
void unmixKeyBleed(const Plate& plate, const cv::Mat1b& depth, cv::Mat4b& cutout);

}  // namespace cw
