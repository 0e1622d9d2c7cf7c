#pragma once

#include "core/base/job.h"
#include "core/pixel/palette/palette.h"

#include <QImage>

/// Pictures are straight-alpha Format_ARGB32, and a pixel counts by its alpha.
namespace cw {

/// At most `count` colours, `kept` among them, that redraw the pictures with the least error in Oklab. They are ordered
/// in ramps from dark to light. With a `count` of 0, as few as pixel art of them needs, chosen as below.
[[nodiscard]] Colours makePalette(const QList<QImage>& pictures, int count, const Colours& kept, const Job& job);

/// The same for art that is to be drawn in it, such as a sprite. It gives up a little of that error to spend no entry
/// on noise or on near blacks, and more on hues and accents, so it may well have fewer than `count`.
[[nodiscard]] Colours makeDistinctPalette(const QList<QImage>& pictures, int count, const Colours& kept,
                                          const Job& job);

/// `colours`, followed by those that the pictures plainly have and it lacks, up to `most` in all.
[[nodiscard]] Colours extendedPalette(const Colours& colours, const QList<QImage>& pictures, int most, const Job& job);

/// For artists' eyes: greys, then each hue, from dark to light.
[[nodiscard]] Colours inRamps(Colours colours);

/// Black and white if `isReserved`, and the `locked` colours.
[[nodiscard]] Colours keptColours(const Colours& locked, bool isReserved);

}  // namespace cw
