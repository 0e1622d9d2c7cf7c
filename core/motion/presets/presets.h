#pragma once

#include "core/motion/routine.h"

namespace cw {

/// Of the built-in motions, such as "sit-down": the loops, then the one-shots.
[[nodiscard]] QStringList presetNames();
/// The preset that `word` means, whatever its capitals and spaces; empty if there is none.
[[nodiscard]] QString presetCalled(const QString& word);

/// `name` is one of presetNames().
[[nodiscard]] Routine presetRoutine(const QString& name, const MotionRecipe& recipe);
/// The same for the artist's own file in the presets' format. Throws Error, about `path`.
[[nodiscard]] Routine keyedRoutine(const QString& path, const MotionRecipe& recipe);

}  // namespace cw
