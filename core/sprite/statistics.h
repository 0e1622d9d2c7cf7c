#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace cw {

/// The value that `share` (0 to 1) of the values lie below; zero if there are none.
template <class Value> [[nodiscard]] Value quantile(std::vector<Value> values, double share) {
    if (values.empty()) return {};
    const auto place = values.begin() + std::lround(share * double(values.size() - 1));
    std::nth_element(values.begin(), place, values.end());
    return *place;
}

template <class Value> [[nodiscard]] Value median(std::vector<Value> values) {
    return quantile(std::move(values), 0.5);
}

/// 0 at `from`, 1 at `to`, and held there beyond them.
[[nodiscard]] inline float ramp(float value, float from, float to) {
    return std::clamp((value - from) / (to - from), 0.F, 1.F);
}

}  // namespace cw
