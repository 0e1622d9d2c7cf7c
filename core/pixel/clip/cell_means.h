#pragma once

#include "core/pixel/grid/grid.h"

namespace cw {

/// The plain mean of each cell of a Format_ARGB32 picture, as Format_ARGB32_Premultiplied. Unlike a cell's chosen
/// colour it changes little when the picture changes little, and so tells noise from motion.
[[nodiscard]] QImage cellMeans(const QImage& picture, const Grid& grid);

}  // namespace cw
