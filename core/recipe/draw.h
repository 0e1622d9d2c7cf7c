#pragma once

#include "core/recipe/cutouts.h"
#include "core/recipe/recipe.h"

namespace cw {

/// The cut-out of `frame` on the sheet: about the pivot, before the nudge and the mirror.
[[nodiscard]] Patch drawFrame(const Cutouts& cutouts, const Recipe& recipe, int frame, const Patch& cutout,
                              const Job& job);

}  // namespace cw
