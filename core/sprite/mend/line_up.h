#pragma once

#include "core/sprite/resample.h"

namespace cw {

/// Where a redrawn figure belongs on the canvas of the one that it replaces.
struct LineUp {
    QPointF origin{};  ///< with `scale`, as resampled() takes them
    double scale = 1;
    bool isSure = false;  ///< if not, too little is alike, and it only has the same bulk and centre
};

/// Goes by the parts that are alike in both, whatever the others show and however the colours have shifted. Both are
/// cut-outs that show something.
[[nodiscard]] LineUp lineUp(const Patch& redrawn, const Patch& original);

}  // namespace cw
