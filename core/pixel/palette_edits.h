#pragma once

#include "core/pixel/palette/palette.h"

/// What an artist does to a palette or a variant by hand. Each leaves the colours opaque and distinct.
namespace cw {

/// `to` takes the place and the lock of `from`. Nothing changes if the palette has `to` already.
[[nodiscard]] Palette withColourChanged(Palette palette, QRgb from, QRgb to);
/// One more colour after place `after`: between its neighbours if they are of one ramp, or else a shade of the one
/// before. Nothing changes if the palette is full.
[[nodiscard]] Palette withColourAdded(Palette palette, int after);
[[nodiscard]] Palette withoutColours(Palette palette, const Colours& removed);
[[nodiscard]] Palette withLocks(Palette palette, const Colours& chosen, bool isLocked);
/// Other colours, such as a file's. Those that were locked and are among them stay locked.
[[nodiscard]] Palette withColours(Palette palette, const Colours& colours);

/// In Oklab. The palette is not empty.
[[nodiscard]] QRgb nearestOf(const Colours& palette, QRgb colour);
/// The palette is not empty.
[[nodiscard]] QRgb mostVividOf(const Colours& palette);
/// The shades of the material that `colour` is one of, itself included, in the palette's order.
[[nodiscard]] Colours rampOf(const Colours& palette, QRgb colour);

/// `lead` becomes `target`, and the other `chosen` colours follow it so that they stay its lights and shadows.
[[nodiscard]] Variant recoloured(Variant variant, const Colours& chosen, QRgb lead, QRgb target);

}  // namespace cw
