#pragma once

#include "core/sprite/resample.h"

#include <opencv2/core.hpp>

#include <vector>

namespace cw {

/// The borders between a cut-out's colours, measured in the sprite's pixels from its origin.
struct CellBorders {
    struct Border {
        float across = 0, along = 0;
        float strength = 0;  ///< up to 1
    };
    std::vector<Border> upright, level;  ///< `across` is x for the first, and y for the second

    CellBorders(const Patch& cutout, QPointF origin, double scale);

    /// Whether they fall a pixel apart, as those of pixel art at about this size do.
    [[nodiscard]] bool showCells() const;
    /// How far most of them lie beyond a whole number, from -0.5 to 0.5.
    [[nodiscard]] QPointF phase() const;
    /// For each pixel of `box`, the way from its middle to that of the cell which it should show. A part that has moved
    /// off the grid is followed as a whole, and a row that must be dropped or doubled is taken where it shows least.
    [[nodiscard]] cv::Mat2f offsetsIn(const QRect& box) const;
};

}  // namespace cw
