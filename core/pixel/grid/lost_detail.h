#pragma once

#include "core/pixel/grid/grid.h"

namespace cw {

/// The clear contrasts inside the middles of cells, over those between neighbouring cells: about 0 if the cells redraw
/// the picture, and towards 1 if they are tiles, frames or chance.
[[nodiscard]] double lostDetail(const QImage& picture, const Grid& grid);

}  // namespace cw
