#pragma once

#include <QString>

#include <optional>

/// What an animation's name says of how to judge it.
namespace cw::check {

/// Whether `name` has one of `words`, which spaces separate, in any letter case and with or without a number after it.
[[nodiscard]] bool hasAnyWord(const QString& name, const QString& words);

/// What stands before the action, as "hero_v03_" in "hero_v03_walk_e". Empty if the name has no usual action.
[[nodiscard]] std::optional<QString> prefixOf(const QString& name);

/// Whether the action is light or smoke, by its name.
[[nodiscard]] bool soundsLikeEffect(const QString& action);
/// Whether the action may flash or fade.
[[nodiscard]] bool changesColour(const QString& action);

/// Whether it names a direction such as "nne". No facing says that exactly, so it is like no other animation's.
[[nodiscard]] bool facesBetween(const QString& name);

/// For a sheet that does not say: whether the name is that of something which a game plays once.
[[nodiscard]] bool soundsLikeOneShot(const QString& name);

}  // namespace cw::check
