#pragma once

#include "core/sprite/matte/plate.h"

/// The artist's fine settings. Each works on what the automatic matte has decided, so that more of a setting always
/// gives more of its effect. `tolerance` runs from -1 to 1.
namespace cw {

/// Moves the line between `bare` and the figure towards stronger colours, or towards fainter ones.
void shiftBare(const Plate& plate, float tolerance, cv::Mat1b& bare);

/// Thins what is translucent in `cutout`, or thickens it.
void shiftAlpha(float tolerance, cv::Mat4b& cutout);

/// Takes the colours of `cutout` back towards those of its `source`, by `share` (0 to 1).
void restoreTint(float share, const cv::Mat4b& source, cv::Mat4b& cutout);

/// Moves the outline out by `steps` px, in its own colour, or in. Its softness stays.
void moveOutline(int steps, cv::Mat4b& cutout);

}  // namespace cw
