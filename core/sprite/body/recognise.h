#pragma once

#include "core/base/job.h"
#include "core/sprite/body/parts.h"

#include <deque>

namespace cw {

/// The rungs of parts the size of a head, of half a body, and of a whole one.
constexpr int headRung = 8, halfBodyRung = 12, wholeBodyRung = 16;

/// Unrelated parts, or one part from two sides, never fit as well as this. Redrawn ones come to about 0.4, and the
/// very same drawing to about 0.1.
constexpr double mostMisfit = 0.62;

/// The parts of `known` that truly show in `others`, each where it fits best, and the best first. At most `effort`
/// rough sightings are followed up.
[[nodiscard]] std::vector<PartSighting> recognise(const std::deque<Portrait>& known, const std::deque<Portrait>& others,
                                                  const PartSearch& search, int effort, const Job& job);

/// How far a sighting is to be believed beside others: a close fit outweighs many loose ones.
[[nodiscard]] double trustIn(const PartSighting& sighting);

}  // namespace cw
