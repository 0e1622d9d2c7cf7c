#pragma once

#include "core/recipe/cutouts.h"
#include "core/recipe/recipe.h"

namespace cw {

/// The recipe with its track and stride measured anew, from its action, basis, anchor and lift.
/// Throws Error if the basis shows no character.
[[nodiscard]] Recipe withNewTrack(const Cutouts& cutouts, Recipe recipe, const Job& job);

/// The frames of a one-shot in which the character is off the ground, and the one in which it is highest.
struct Flight {
    FrameRange range;
    int peak = 0;
};

/// Empty if the character never leaves the ground. `track` places the frames of `range`, with the lift kept.
[[nodiscard]] std::optional<Flight> findFlight(const Study& study, FrameRange range, const QList<Placement>& track);

}  // namespace cw
