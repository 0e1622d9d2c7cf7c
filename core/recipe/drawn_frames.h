#pragma once

#include "core/recipe/cutouts.h"
#include "core/recipe/recipe.h"

#include <map>

/// The half of evaluation that needs the clip. The recipe has a track.
namespace cw {

struct PixelGuide;

/// A frame with all that lies below the paint of one space.
struct Unpainted {
    Patch picture;
    QList<QPolygonF> pins;  ///< where each pin lies, in source px; empty for one that was not found
};

/// What the frames of pixel art follow, so that a part keeps its pixels: the first of the range. Else null.
[[nodiscard]] std::shared_ptr<const PixelGuide> guideFor(const Cutouts& cutouts, const Recipe& recipe, const Job& job);

/// At source size, the cut-out with its pins. On the sheet, that with its paint, steadied and scaled.
[[nodiscard]] Unpainted drawUnstyled(const Cutouts& cutouts, const Recipe& recipe, Layer::Space space, int frame,
                                     const Patch& cutout, const PixelGuide* guide, const Job& job);

/// `picture` under the layers of one space that show on `frame`. Quick enough to follow the pointer.
/// Throws Error if they make it larger than a picture may be.
[[nodiscard]] Patch drawLayers(const Recipe& recipe, Layer::Space space, int frame, Patch picture);

/// Whether it is finished art at its own size or a whole multiple of it, and so is not filtered.
[[nodiscard]] bool keepsItsPixels(const Recipe& recipe);

struct DrawnFrame {
    Patch patch;  ///< about the pivot, before the nudge and the mirror
    bool isCutOff = false;
};
/// By source frame.
using DrawnFrames = std::map<int, DrawnFrame>;

/// The recipe without all that has no bearing on what drawUnstyled() gives.
[[nodiscard]] Recipe drawingPart(const Recipe& recipe);
[[nodiscard]] bool holdsPicks(const DrawnFrames& frames, const Recipe& recipe);
/// Makes `frames` hold just the recipe's picks, unstyled on the sheet, and draws those that it lacks.
void drawFrames(const Cutouts& cutouts, const Recipe& recipe, DrawnFrames& frames, const Job& job);

}  // namespace cw
