#pragma once

#include "core/project/bible.h"
#include "core/project/guise.h"
#include "core/sprite/direction.h"

/// What image models are told, in English.
namespace cw {

/// For a first picture. With `hasReferences` it is an instruction to redraw the subject of those. The bible's
/// own sentences are still to follow, and it says nothing against them.
[[nodiscard]] QString guisePrompt(const GuiseOptions& options, bool hasReferences, const StyleBible& bible = {});
[[nodiscard]] QString guiseNegative(const GuiseOptions& options);

/// For an edit model that is given the approved picture on a backdrop of the colour `keyName`.
[[nodiscard]] QString viewPrompt(const GuiseOptions& options, Direction facing, const QString& keyName);
/// For a model that is given the angles as numbers, which words about the camera would only contradict.
[[nodiscard]] QString turnPrompt(const GuiseOptions& options, const QString& keyName);

/// In degrees, as in Wish.
[[nodiscard]] double yawOf(Direction facing);
[[nodiscard]] double pitchOf(const QString& elevation);

}  // namespace cw
