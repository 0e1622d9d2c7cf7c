#pragma once

#include <algorithm>
#include <cmath>

namespace cw {

/// The light, from 0 to 1, that an sRGB value from 0 to 1 stands for.
[[nodiscard]] inline float linearOf(double encoded) {
    return float(encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4));
}

/// The nearest sRGB level, from 0 to 255.
[[nodiscard]] inline int srgbLevelOf(float linear) {
    const float encoded = linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
    return int(std::lround(255 * std::clamp(encoded, 0.F, 1.F)));
}

}  // namespace cw
