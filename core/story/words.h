#pragma once

#include "core/base/fields.h"
#include "core/story/story.h"

#include <span>

/// What a shot's beats, framings and camera moves are called, in the order of their values.
namespace cw {

[[nodiscard]] std::span<const Choice> beatChoices();
[[nodiscard]] std::span<const Choice> framingChoices();
[[nodiscard]] std::span<const Choice> cameraMoveChoices();

/// For files and programs.
[[nodiscard]] QStringList wordsOf(std::span<const Choice> choices);
/// Translated.
[[nodiscard]] QStringList labelsOf(std::span<const Choice> choices);

}  // namespace cw
