#pragma once

#include "core/pixel/style.h"
#include "core/render/bake/bake_options.h"
#include "core/render/rasteriser.h"
#include "core/sprite/direction.h"

/// What a bake's options come to.
namespace cw {

/// One of the directions of a bake.
struct Compass {
    QString word;       ///< such as "ne" or "nne"
    Direction nearest;  ///< of two that are as near, the diagonal
    ViewAngle angle;

    [[nodiscard]] bool isBetween() const { return word != wordOf(nearest); }
};

/// Anticlockwise from the first. Throws UsageError for a number of directions that no compass has.
[[nodiscard]] QList<Compass> compassOf(const BakeOptions& options);
/// What the options leave open is chosen to suit the style.
[[nodiscard]] RasterLook lookOf(const BakeOptions& options, const StyleOptions& style);

}  // namespace cw
