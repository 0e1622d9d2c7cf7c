#include "core/recipe/draw.h"

namespace cw {

Patch drawFrame(const Cutouts&, const Recipe& recipe, int frame, const Patch& cutout, const Job&) {
    const Placement& placement = recipe.placementOf(frame);
    return resampled(cutout, placement.pivot, placement.scaleAt(recipe.height));
}

}  // namespace cw
