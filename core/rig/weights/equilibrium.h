#pragma once

#include "core/rig/weights/heat.h"

namespace cw::weights {

struct NodeShare {
    int node;
    float share;
};

/// One bone's weight, at the nodes where it has any to speak of.
using Glow = std::vector<NodeShare>;

constexpr float faintestShare = 0.01F;  // well below the least that a vertex keeps

/// For each bone, the temperatures at which the net settles when that bone is at 1 and all others are at 0.
[[nodiscard]] std::vector<Glow> equilibriumOf(const Rows<Link>& links, const std::vector<Warmth>& warmths,
                                              int boneCount, const Job& job);

}  // namespace cw::weights
