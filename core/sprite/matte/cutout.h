#pragma once

#include "core/sprite/matte/bare.h"
#include "core/sprite/matte/matte.h"
#include "core/sprite/matte/rulings.h"
#include "core/sprite/matte/traced.h"

#include <optional>

namespace cw {

/// What one frame suggests, or the whole clip agrees, about how to cut it. Settled for a clip, so nothing flickers.
struct MatteTraits {
    std::optional<float> hardShadowTone;  ///< see absorbShadow()
    bool isLight = false;                 ///< an effect on black, whose brightness is its alpha
};

/// What this one frame suggests.
[[nodiscard]] MatteTraits traitsOf(const Frame& frame, const Scene& scene);

/// All that decides a frame's cut-out, beyond what the frame shows.
struct Guidance {
    MatteTraits traits;
    OpensNearby opensNearby;
    CutoutOptions options;
    std::vector<Ruling> rulings;
    Tracing tracing;  ///< for a traced scene
};

/// The scene's extent, widened to hold all that options and rulings add.
[[nodiscard]] cv::Rect extentToCut(const Scene& scene, const Guidance& guidance);

/// The scene's extent with the figure cut out: straight alpha, and zero in clear pixels.
[[nodiscard]] QImage cutOut(const Frame& frame, const Scene& scene, const Guidance& guidance);

}  // namespace cw
