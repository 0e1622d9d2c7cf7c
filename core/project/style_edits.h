#pragma once

#include "core/project/project.h"

/// Edits of the bible and the liveries. Each leaves every recipe's style as they say.
namespace cw {

/// What the bible and its character's livery make of an animation.
[[nodiscard]] Style styleOf(const StyleBible& bible, const Livery& livery, const Recipe& recipe);
/// Gives each recipe its style.
[[nodiscard]] Project inStyle(Project project);

/// Whether a palette that was made for the one no longer suits the other.
[[nodiscard]] bool asksForOtherPalette(const StyleOptions& before, const StyleOptions& after);
/// The light always has a value. An artist who has written more than a switch into the bible has seen it there.
[[nodiscard]] bool hasChosenLight(const StyleBible& bible);

/// Characters that stop being pixel art get back the height that they had. With another number of colours, or
/// another reserve, or an outline that they have no dark colour for, their own palettes are emptied of all but the
/// locks, to be made anew when they are next dressed.
[[nodiscard]] Project withBible(Project project, const StyleBible& bible);
[[nodiscard]] Project withLivery(Project project, const QString& characterId, const Livery& livery);
/// A character that has no animation left forgets its native height and its still, for its next one to tell. Its
/// palette stays, since the artist may have made it.
[[nodiscard]] Project withLiveryShed(Project project, const QString& characterId);

/// The palette that a character's pixel art is in: the bible's, or if that is empty, its own.
[[nodiscard]] Palette paletteInUse(const Project& project, const QString& characterId);
/// Replaces that one. A variant's swaps pass to the colours that take the place of its own.
[[nodiscard]] Project withPalette(Project project, const QString& characterId, const Palette& palette);
/// The same for a character's own.
[[nodiscard]] Livery withOwnPalette(Livery livery, const Palette& palette);
/// Makes the character's own palette the bible's, or the bible's its own.
[[nodiscard]] Project withPaletteShared(Project project, const QString& characterId, bool isShared);

}  // namespace cw
