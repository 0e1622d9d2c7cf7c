#pragma once

#include "core/sprite/matte/plate.h"

/// Fire, magic and smoke have no outline. Each pixel gets the least alpha that can show its colour.
namespace cw {

/// Fills `cutout` with what the plate adds to its backdrop. On black, that makes brightness the alpha.
void unmixEffect(const Plate& plate, cv::Mat4b& cutout);

/// Makes the dark parts of a finished `cutout` translucent, as if it had been filmed on black.
void fadeByBrightness(cv::Mat4b& cutout);

}  // namespace cw
