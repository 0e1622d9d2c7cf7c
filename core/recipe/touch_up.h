#pragma once

#include "core/recipe/recipe.h"
#include "core/sprite/resample.h"

/// Edits to a recipe's paint that need no picture. Paint is as in core/sprite/paint/paint.h, and the recipe has a
/// track.
namespace cw {

/// Where paint goes. Its places are as `frame` is now drawn: in source px, or in sheet px from the pivot before the
/// nudge and the mirror.
struct PaintTarget {
    Layer::Space space = Layer::Space::Sheet;
    int frame = 0;
    bool isOnAllFrames = false;

    bool operator==(const PaintTarget&) const = default;
};

/// A layer that would put `paint` on the target as the recipe now stands.
[[nodiscard]] Layer layerFor(const Recipe& recipe, const PaintTarget& target, const Patch& paint);
/// Puts the layer on top, as part of an earlier one where that looks the same.
[[nodiscard]] Recipe withLayer(Recipe recipe, const Layer& layer);
[[nodiscard]] Recipe withPaint(const Recipe& recipe, const PaintTarget& target, const Patch& paint);

/// Uncovers the frame wherever `mask` paints, whatever the size at which it was painted over. Paint that is on all
/// frames comes off only for a target of all frames.
[[nodiscard]] Recipe withPaintTakenOff(Recipe recipe, const PaintTarget& target, const Patch& mask);
/// Without the paint that is the frame's own.
[[nodiscard]] Recipe withoutPaintOn(Recipe recipe, int frame);

/// Whether paint that now fits the final pixels exactly would have to be scaled.
[[nodiscard]] bool resizeSpoilsPaint(const Recipe& recipe, int newHeight);
/// The source frames that have paint of their own, rising.
[[nodiscard]] QList<int> touchedFrames(const Recipe& recipe);

}  // namespace cw
