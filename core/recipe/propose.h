#pragma once

#include "core/recipe/cutouts.h"
#include "core/recipe/recipe.h"

/// The recipes that take analysis to make. Those that need none are in edits.h.
namespace cw {

/// `height` is the character's height in the sheet, in px.
[[nodiscard]] Recipe proposeRecipe(const Cutouts& cutouts, const Action& action, const PickOptions& picking, int height,
                                   const Job& job);

}  // namespace cw
