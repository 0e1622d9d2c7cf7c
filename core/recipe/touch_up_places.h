#pragma once

#include "core/recipe/recipe.h"

/// How source px, sheet px and the pixels of layers lie on each other. The recipe has a track.
namespace cw {

/// How a frame is put on the sheet. One with paint of its own on the final pixels keeps the placement that it was
/// painted with, so that the pixels under the paint stay the same, and follows the track by whole pixels.
struct Footing {
    Placement placement;
    QPoint shift;  ///< sheet px

    bool operator==(const Footing&) const = default;
};

[[nodiscard]] Footing footingOf(const Recipe& recipe, int frame);

/// Within one frame. Sheet px count from the pivot, before the nudge and the mirror.
[[nodiscard]] QTransform spaceToSpace(const Recipe& recipe, int frame, Layer::Space from, Layer::Space to);
/// From sheet px to those of the cell as it is shown, which also count from the pivot.
[[nodiscard]] QTransform sheetToCell(const Recipe& recipe, QPoint nudge);
/// To the same place on the steadied character in another frame.
[[nodiscard]] QTransform frameToFrame(const Recipe& recipe, Layer::Space space, int from, int to);

[[nodiscard]] inline bool showsOn(const Layer& layer, int frame) {
    return layer.isOnAllFrames || layer.frame == frame;
}
/// From the places that the layer holds to those of a frame that it shows on, in the layer's space.
[[nodiscard]] QTransform layerToFrame(const Recipe& recipe, const Layer& layer, int frame);

/// How far paint may go: the picture, and a margin in which to mend what its edge has cut off.
[[nodiscard]] QRect paintableArea(const Recipe& recipe, Layer::Space space, int frame, QSize frameSize);

}  // namespace cw
