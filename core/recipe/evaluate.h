#pragma once

#include "core/recipe/cutouts.h"
#include "core/recipe/recipe.h"

namespace cw {

/// Cuts out, touches up, steadies and scales the recipe's picks, of which there is at least one. The animation has no
/// name yet.
[[nodiscard]] Animation evaluate(const Cutouts& cutouts, const Recipe& recipe, const Job& job);

}  // namespace cw
