#pragma once

#include "core/sprite/body/match.h"
#include "core/sprite/body/physique.h"
#include "core/sprite/body/recognise.h"

namespace cw {

/// Parts of one animation's body that show in another's.
struct BodyLikeness {
    const Physique& known;
    const Physique& own;
    const std::vector<PartSighting>& sightings;  ///< at least one, the best first
};

/// What they say, together, of the two bodies' sizes and of their places from side to side.
[[nodiscard]] BodyMatch matchOf(const BodyLikeness& likeness);

}  // namespace cw
