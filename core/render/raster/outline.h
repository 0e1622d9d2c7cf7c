#pragma once

#include "core/render/raster/sample_grid.h"

namespace cw::raster {

/// Set in the owner of a sample that lies in the line round that triangle.
constexpr std::int32_t inkBit = 1 << 30;

/// Draws a line on whatever lies well behind something within its width.
class Outliner {
public:
    /// `gap` is the least step in depth that gets a line, below half of greatestDepth.
    Outliner(int width, std::int32_t gap, int gridWidth);

    /// `pixel` is in a grid, and at least the line's width from its sides.
    [[nodiscard]] Samples inked(const Samples* pixel) const;

private:
    std::int32_t m_gap;
    std::vector<int> m_steps;  // to one of each opposite pair of neighbours
};

/// Gives all samples of each pixel to one triangle, or to none if less than half is covered.
void harden(SampleGrid& grid);

}  // namespace cw::raster
