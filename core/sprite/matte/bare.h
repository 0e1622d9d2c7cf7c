#pragma once

#include "core/sprite/matte/gaps.h"

namespace cw {

/// The mask of pixels that show only backdrop: all around the figure, and in its gaps, but not the parts of the
/// figure that merely have the backdrop's colour. `opensNearby` may be empty.
[[nodiscard]] cv::Mat1b findBare(const Plate& plate, float figureHeight, const OpensNearby& opensNearby);

}  // namespace cw
