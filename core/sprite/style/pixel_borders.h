#pragma once

#include "core/sprite/resample.h"

#include <vector>

namespace cw::pixels {

/// A point at which a cut-out's colour changes, measured in the sprite's pixels from its origin.
struct Border {
    float across = 0, along = 0;
    float strength = 0;  ///< those of a plain edge sum to 1 over the length of a pixel
    bool darkens = false;
};

struct Borders {
    std::vector<Border> upright, level;  ///< `across` is x for the first, and y for the second

    Borders(const Patch& cutout, QPointF origin, double scale);

    /// How well they keep to `rate` cells in a pixel. It compares only with other rates.
    [[nodiscard]] double beat(double rate) const;
    /// How plainly they fall a pixel apart: about 1 for a painting, and from 2 for pixel art of about this size.
    [[nodiscard]] double regularity() const;
    /// The zoom, within `leeway` of 1, at which the most of them fall a whole number of pixels apart.
    [[nodiscard]] double bestZoom(double leeway) const;
    /// How far most of them lie beyond a whole number, from -0.5 to 0.5. The level ones are taken at the feet.
    [[nodiscard]] QPointF phase() const;
    /// Moves the two sides of a thin line a pixel apart, so that it is drawn to a pixel's middle and not to its edge.
    void widenLines();
};

}  // namespace cw::pixels
