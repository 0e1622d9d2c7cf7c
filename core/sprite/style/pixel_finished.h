#pragma once

#include "core/pixel/palette/palette.h"
#include "core/sprite/resample.h"

#include <optional>

namespace cw {

/// The colours of frames that are true pixel art as they stand: with hard alpha, and no more than a palette holds.
[[nodiscard]] std::optional<Colours> coloursIfFinished(const QList<Patch>& frames);

}  // namespace cw
