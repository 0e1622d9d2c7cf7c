#pragma once

#include "core/sprite/resample.h"

namespace cw {

/// `redrawn` without the cast, contrast and gamma by which it differs from `original`, on whose canvas it lies. They
/// are judged where the two show the same thing, so a part that was given another colour keeps that.
[[nodiscard]] Patch withColoursOf(const Patch& redrawn, const Patch& original);

}  // namespace cw
