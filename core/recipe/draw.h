#pragma once

#include "core/recipe/cutouts.h"
#include "core/recipe/recipe.h"

namespace cw {

/// A frame with all that lies below the paint of one space.
struct Unpainted {
    Patch picture;
    QList<QPolygonF> pins;  ///< where each pin lies, in source px; empty for one that was not found
};

/// At source size, the cut-out with its pins. On the sheet, that with its paint, steadied and scaled.
[[nodiscard]] Unpainted drawUnpainted(const Cutouts& cutouts, const Recipe& recipe, Layer::Space space, int frame,
                                      const Patch& cutout, const Job& job);

/// `picture` under the layers of one space that show on `frame`. Quick enough to follow the pointer.
/// Throws Error if they make it larger than a picture may be.
[[nodiscard]] Patch drawLayers(const Recipe& recipe, Layer::Space space, int frame, Patch picture);

/// The cut-out of `frame`, touched up. On the sheet it lies about the pivot, before the nudge and the mirror.
[[nodiscard]] Patch drawFrame(const Cutouts& cutouts, const Recipe& recipe, int frame, const Patch& cutout,
                              const Job& job, Layer::Space space = Layer::Space::Sheet);

}  // namespace cw
