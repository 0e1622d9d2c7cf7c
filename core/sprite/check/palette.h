#pragma once

#include <opencv2/core.hpp>

#include <vector>

namespace cw::check {

struct Swatch {
    cv::Vec3f colour;  ///< brightness and two colour differences, in levels
    float share = 0;
};

/// A figure's main colours, the commonest first.
using Palette = std::vector<Swatch>;

/// Of the px that are `counted`.
[[nodiscard]] Palette paletteOf(const cv::Mat4b& pixels, const cv::Mat1b& counted);

/// In the levels of a swatch.
[[nodiscard]] double brightnessOf(const Palette& palette);

/// The levels by which the colours of `from` must move, on average, to be found in `to`. Colours that `to` adds, such
/// as those of an effect, cost nothing, and nor does a part that is half hidden.
[[nodiscard]] double colourShift(const Palette& from, const Palette& to);

}  // namespace cw::check
