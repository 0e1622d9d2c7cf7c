#pragma once

#include "core/base/job.h"
#include "core/pixel/style.h"
#include "core/sprite/resample.h"

#include <memory>

/// From cut-outs to the frames of a true pixel-art sprite.
namespace cw {

/// As resampled(), for pixel art: it follows the cut-out's own cells where it has any of about that size, and keeps
/// thin lines where it has none. It depends on this frame alone. Colours are not limited yet, nor is alpha hard.
[[nodiscard]] Patch atNativeSize(const Patch& cutout, QPointF origin, double scale);

/// How one frame of an animation was brought to native size, for the others to follow.
struct PixelGuide;
/// Null if there is nothing to follow.
[[nodiscard]] std::shared_ptr<const PixelGuide> pixelGuideOf(const Patch& cutout, QPointF origin, double scale);
/// Parts that the guide has too get the same pixels as there, wherever they have moved. The guide may be null.
[[nodiscard]] Patch atNativeSize(const Patch& cutout, QPointF origin, double scale, const PixelGuide* guide);

/// The palette for frames that atNativeSize() gave, such as those of a whole move set. It has the `locked` colours,
/// and what the options' outline needs.
[[nodiscard]] Colours spritePalette(const QList<Patch>& frames, const StyleOptions& options, const Colours& locked,
                                    const Job& job);

/// Frames that atNativeSize() gave, in playing order: hard, in `palette`, tidy, outlined, and still wherever nothing
/// moves, also across the seam if it `loops`. Each keeps its place. The palette is not empty.
[[nodiscard]] QList<Patch> asPixelArt(const QList<Patch>& frames, bool loops, const StyleOptions& options,
                                      const Colours& palette, const Job& job);

}  // namespace cw
