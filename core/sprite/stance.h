#pragma once

#include "core/sprite/resample.h"

#include <optional>

namespace cw {

/// How a cut-out figure stands, on its canvas. Only the body counts: no spark, glow or loose hair.
struct Stance {
    double top = 0;
    double soles = 0;       ///< the lower edge of its lowest row
    double feetMiddle = 0;  ///< halfway between its outermost feet
};

/// Empty if nothing is visible.
[[nodiscard]] std::optional<Stance> stanceOf(const Patch& cutout);

}  // namespace cw
