#pragma once

#include "core/sprite/matte/plate.h"

namespace cw {

constexpr int deepestMix = 6;  ///< px; the blur of a clip that was enlarged from a quarter of its size

/// On black, an ink outline is so faint beside its fill that it passes for the foot of the fill's own edge. Returns the
/// distance that such an outline stays under, or 255 if the figure has none.
[[nodiscard]] int inkLimit(const Plate& plate, const cv::Mat1b& bare);

/// Gives the pixels along the outline of `cutout` their alpha and their own colour. `cutout` is BGRA of the plate's
/// size, and comes in clear where `bare` is set and solid elsewhere. `ink` is the inkLimit().
void unmixEdges(const Plate& plate, const cv::Mat1b& bare, int ink, cv::Mat4b& cutout);
inline void unmixEdges(const Plate& plate, const cv::Mat1b& bare, cv::Mat4b& cutout) {
    unmixEdges(plate, bare, inkLimit(plate, bare), cutout);
}

/// Where the outline runs between like colours there is nothing to unmix, so it is given a plain soft edge.
/// This is done in `zone`, a mask of the part `area`. `picture` is the plate's source.
void featherFaintEdges(const Plate& plate, const cv::Mat1b& bare, const cv::Mat4b& picture, const cv::Rect& area,
                       const cv::Mat1b& zone, cv::Mat4b& cutout);

}  // namespace cw
