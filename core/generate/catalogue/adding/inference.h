#pragma once

#include "core/generate/catalogue/model.h"

/// What the names and values of a strange model's fields suggest.
namespace cw {

/// Whether `pattern`, in which case does not count, is found in `text`.
[[nodiscard]] bool mentions(const QString& text, const char* pattern);

/// Gives each role to the control that is likeliest to play it. The medium must be known.
void inferRoles(Model& model);
/// From its roles and `words`, which are its id or whatever else names its parts.
[[nodiscard]] Use inferUse(const Model& model, const QString& words);
/// Turns presets that are the model's own defaults into the cheap ones that suit sprites.
void cheapen(Model& model);

/// Makes a count of frames a duration. Most video models take a multiple of 4 or 8, plus one, as `usual` shows.
void countInFrames(Control& control, double framesPerSecond, int usual);

}  // namespace cw
