#pragma once

#include "core/sprite/matte/bare.h"
#include "core/sprite/matte/matte.h"
#include "core/sprite/matte/rulings.h"
#include "core/sprite/matte/traced.h"
#include "core/sprite/resample.h"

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
    CutoutOptions options;
    std::vector<Ruling> rulings;
    Tracing tracing;  ///< for a traced scene
};

/// The scene's extent, widened to hold all that options and rulings add.
[[nodiscard]] cv::Rect extentToCut(const Scene& scene, const Guidance& guidance);

/// The larger part of keying a figure, which no option and no hint changes.
struct KeyDraft {
    QImage picture;  ///< of the scene's extent
    Plate plate;     ///< with the shadow in its backdrop
    cv::Mat1b bare;
    int ink = 0;  ///< see inkLimit()
};

[[nodiscard]] bool needsDraft(const Scene& scene, const Guidance& guidance);
[[nodiscard]] KeyDraft draftOf(const Frame& frame, const Scene& scene, const MatteTraits& traits,
                               const OpensNearby& opensNearby);

/// The figure, on the frame's canvas: straight alpha, and zero in clear pixels. `draft` is null unless needsDraft().
[[nodiscard]] Patch cutOut(const Frame& frame, const Scene& scene, const Guidance& guidance, const KeyDraft* draft);

}  // namespace cw
