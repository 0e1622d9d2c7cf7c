#pragma once

#include "core/sprite/matte/masks.h"
#include "core/sprite/matte/scene.h"

namespace cw {

/// The figure in one frame of a busy scene, as found on a small copy.
struct Tracing {
    Region figure;   ///< in px of the copy
    int factor = 1;  ///< source px to each of those
};

/// Makes `cutout`, which comes in as the scene's extent, clear round the figure. The outline is sought anew at full
/// size, and its pixels are unmixed against the scenery beside them. `tolerance` runs from -1 to 1.
void cutAlong(const Tracing& tracing, const Scene& scene, float tolerance, cv::Mat4b& cutout);

}  // namespace cw
