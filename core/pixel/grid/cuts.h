#pragma once

#include "core/pixel/grid/edges.h"

namespace cw {

/// The lines between the cells of one axis.
struct AxisCuts {
    double pitch = 0;            ///< px of a usual cell
    std::vector<double> cuts{};  ///< px, rising from 0 to the extent, or nearly where a sliver of a cell is left out
};

[[nodiscard]] AxisCuts evenCuts(int extent, int count);

/// Cuts on the edges, about `pitch` px apart, across `extent` px. Where no edge shows they are evenly spaced.
[[nodiscard]] AxisCuts placeCuts(const std::vector<EdgeStrip>& strips, int extent, double pitch);

/// The same for edges that only roughly follow a grid: the cells hold to `pitch`.
[[nodiscard]] AxisCuts placeSteadyCuts(const std::vector<EdgeStrip>& strips, int extent, double pitch);

/// The same with exactly `count` cells. If `pitch` gives another count that the blank stretches cannot make up, the
/// cuts are even ones, each drawn to an edge nearby.
[[nodiscard]] AxisCuts placeCountedCuts(const std::vector<EdgeStrip>& strips, int extent, double pitch, int count);

}  // namespace cw
