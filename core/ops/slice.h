#pragma once

#include "core/ops/spritify.h"
#include "core/recipe/cutouts.h"
#include "core/recipe/recipe.h"

namespace cw {

/// The poses of a sheet as frames of one size, in reading order and aligned with each other, ready to be studied as a
/// clip. Empty if the picture is one figure, or no sheet at all. One figure on a painted checkerboard gives one frame.
[[nodiscard]] QList<QImage> sliceSheet(const QImage& sheet, const Job& job);

/// Loops all the frames that sliceSheet() made, where it put them. `height` is the character's, in sheet px.
[[nodiscard]] Recipe proposeForSlices(const Cutouts& cutouts, int height, const Job& job);

/// The whole job, from a ragged sheet to a clean one with one animation. A single figure gives one frame.
SpritifyResult slice(const QString& input, const QString& folder, const SpritifyOptions& options, const Job& job);

}  // namespace cw
