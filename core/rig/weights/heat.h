#pragma once

#include "core/rig/skin.h"
#include "core/rig/weights/rods.h"

namespace cw::weights {

/// The heat that one node takes straight from the skeleton.
struct Warmth {
    Influence from{};
    float flow = 0;  ///< its conductance to those bones
};

/// How a node of the coarsest net stands to the skeleton.
struct Exposure {
    static constexpr int mostRivals = 6;

    struct Rival {
        int rod;
        float toll;  ///< times its remoteness
    };

    Warmth warmth{};
    float firmness = 1;                      ///< times the flow that its remoteness alone would give
    int rod = 0;                             ///< the nearest that it sees, or else the nearest
    float distance = 0;                      ///< to that rod
    bool isShaded = false;                   ///< it takes no heat to speak of
    bool isVeiled = false;                   ///< other pieces alone hide the nearest rod
    bool isWorn = false;                     ///< its piece lies mostly over others
    int covered = -1;                        ///< a node of the layer that lies between it and the rod
    std::array<Rival, mostRivals> rivals{};  ///< the rods that may be nearest to some part of its patch
    int rivalCount = 0;
};

[[nodiscard]] std::vector<Exposure> exposuresOf(const Pyramid& body, const std::vector<Rod>& rods, Crew& crew,
                                                const Job& job);

/// For a node of a finer net that lies in the patch of `exposure`.
[[nodiscard]] Warmth warmthOf(const Node& node, const Exposure& exposure, const std::vector<Rod>& rods);

}  // namespace cw::weights
