#pragma once

#include "core/pixel/oklab.h"

#include <cstdint>

namespace cw::palettes {

/// For each of some colours.
struct Nearest {
    std::vector<std::uint8_t> entries;
    std::vector<float> distances;
    std::vector<float> runnersUp;  ///< distances to the second nearest, if they were asked for
};

/// `palette` has 1 to 256 entries. Of two that are as near, the earlier wins.
[[nodiscard]] Nearest nearestOf(const OklabList& colours, const OklabList& palette);
[[nodiscard]] Nearest nearestTwoOf(const OklabList& colours, const OklabList& palette);

}  // namespace cw::palettes
