#pragma once

#include "core/sprite/matte/ground.h"

#include <optional>

namespace cw {

/// How dark a hard-edged ground shadow is, as a share of the backdrop's luma, if this frame shows one beyond doubt.
/// `body` is the figure's box in the plate.
[[nodiscard]] std::optional<float> hardShadowTone(const Plate& plate, const cv::Rect& body);

/// Paints the ground shadow into the plate's backdrop, so that later stages see feet against a darker backdrop.
/// A stub of a hard shadow looks like a grey shoe, and goes only if other frames have given its `hardTone`.
void absorbShadow(Plate& plate, const cv::Rect& body, std::optional<float> hardTone);

/// The alpha of the black that has darkened the plate's backdrop from `unshaded`.
[[nodiscard]] cv::Mat1b shadeIn(const Plate& plate, const Planes& unshaded);

/// Lays `cutout` over black of alpha `shade`. No pixel passes half solid by this, which is where the figure's size
/// and footing are measured.
void putShadeUnder(const cv::Mat1b& shade, cv::Mat4b& cutout);

}  // namespace cw
