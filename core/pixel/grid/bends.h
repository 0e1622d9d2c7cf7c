#pragma once

#include "core/pixel/grid/edges.h"
#include "core/pixel/grid/grid.h"

namespace cw {

/// Grid::shifts for straight cuts: how far the edges around each cell lie from them.
[[nodiscard]] std::vector<QPointF> findShifts(const EdgeLevel& level, const Grid& grid);

}  // namespace cw
