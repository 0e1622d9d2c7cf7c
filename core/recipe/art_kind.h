#pragma once

#include "core/recipe/recipe.h"

/// The two kinds of drawn source. Neither is cut out, steadied or fitted.
namespace cw {

/// Frames of a 3D model, which was held on the spot as they were drawn. They have yet to be styled.
[[nodiscard]] inline bool isBaked(const Recipe& recipe) {
    return recipe.isDrawn && recipe.anchor != Anchor::None;
}

/// An artist's own frames, which keep their colours.
[[nodiscard]] inline bool isFinishedArt(const Recipe& recipe) {
    return recipe.isDrawn && !isBaked(recipe);
}

}  // namespace cw
