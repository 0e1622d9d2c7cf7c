#pragma once

#include "core/pixel/grid/edges.h"

namespace cw {

constexpr double leastPitch = 2;  // px

struct PitchProposal {
    std::array<double, 2> pitches{};  ///< px across and down
    /// 1 if neighbouring edges are always a whole number of cells apart, and 0 if no more often than by chance.
    double regularity = 0;
    double luck = 0;  ///< the regularity that a painting with as many edges may reach
    int level = 0;    ///< the one that shows it best

    [[nodiscard]] bool isSure() const { return regularity > luck; }
    [[nodiscard]] double pitch() const { return (pitches[0] + pitches[1]) / 2; }
};

/// The pitches that suit both axes better than those around them, the likeliest first. Only edges within a few cells
/// of each other are compared, so the cells may wander, and parts of a figure may lie on grids of their own.
[[nodiscard]] std::vector<PitchProposal> proposePitches(const std::vector<EdgeLevel>& levels, const Job& job);

}  // namespace cw
