#pragma once

#include "core/sprite/resample.h"

#include <vector>

namespace cw {

/// For each pose, the point of the sheet that is to lie on the same spot in every frame: on the ground, under the
/// body. `cutouts` lie on the sheet, in reading order, and none is empty; `rows` gives the row of each.
[[nodiscard]] std::vector<QPoint> footingsOf(const std::vector<Patch>& cutouts, const std::vector<int>& rows);

}  // namespace cw
