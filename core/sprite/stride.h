#pragma once

#include "core/sprite/steady.h"

#include <map>
#include <optional>

namespace cw {

/// The speed at which the planted foot slides back under the steadied figure, in steadied source px a second, or
/// nothing if no foot does. `glimpses` and `views` cover `range`.
[[nodiscard]] std::optional<double> strideSpeed(const Footage& footage, FrameRange range,
                                                const std::map<int, Glimpse>& glimpses, const std::vector<View>& views);

}  // namespace cw
