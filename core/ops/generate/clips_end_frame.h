#pragma once

#include "core/ops/generate/stills.h"

namespace cw {

/// The first and last pictures of a clip.
struct StillPair {
    PreparedStill first, last;
};

/// Both on one backdrop and one ground line, at one scale that leaves room for both. `last` is never mirrored.
/// `areAlike` says that they come from pictures of one size.
[[nodiscard]] StillPair prepareAlike(const StillFigure& first, const StillFigure& last, bool areAlike, StillPlan plan);

}  // namespace cw
