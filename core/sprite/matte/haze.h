#pragma once

#include "core/sprite/matte/masks.h"
#include "core/sprite/matte/plate.h"

/// What is faint around a figure is mostly the video's doing and not the character's. In all of these,
/// `strongestNear` is the plate's greatest distance within ringingReach.
namespace cw {

constexpr int ringingReach = 3;  ///< px that a codec's ripples spread from an edge

/// Levels from the backdrop up to which a stretch may be nothing but a blotch. A key colour is chosen to be far from
/// the character, so more can be given up.
[[nodiscard]] int hazeLimit(const Plate& plate);

/// Adds to `bare` the blotches and ghosts that video models leave, but not pale cloth.
void addHaze(const Plate& plate, const cv::Mat1b& strongestNear, float figureHeight, cv::Mat1b& bare);

/// Moves the last few pixels along the outline to the right side of `bare`.
void tidyFringe(const Plate& plate, const cv::Mat1b& strongestNear, cv::Mat1b& bare);

}  // namespace cw
