#pragma once

#include "core/pixel/grid/grid.h"

#include <optional>

/// What can be told from pictures whose colours are exact, with no blur or noise.
namespace cw {

constexpr int largestNativeSide = 640;  // px of a scene or sheet that is commonly drawn at 1x

/// The coarsest even grid, of a whole or fractional pitch, whose every cell is of one colour in each picture.
[[nodiscard]] std::optional<Grid> findCrispGrid(const QList<QImage>& pictures, const Job& job);

/// Whether it seems drawn pixel by pixel: few colours, in flat patches with hard edges.
[[nodiscard]] bool looksNative(const QImage& picture);

}  // namespace cw
