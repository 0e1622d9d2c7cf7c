#pragma once

#include "core/pixel/palette/palette.h"
#include "core/sprite/consistency/slide.h"

/// A picture's colours, loosely: light and shade on one colour count as that colour.
namespace cw::consistency {

struct Tint {
    Oklab colour{};
    float share = 0;  ///< of the picture
};
/// The commonest first.
using Tints = std::vector<Tint>;

[[nodiscard]] Tints tintsOf(const Slide& slide);
/// In equal shares.
[[nodiscard]] Tints tintsOf(const Colours& palette);

/// Whether it is further than `reach` from every shade of every one of `known`, and from black and white.
[[nodiscard]] bool isForeign(const Oklab& colour, const Tints& known, float reach);
[[nodiscard]] Tints foreignTo(const Tints& known, Tints tints, float reach);
[[nodiscard]] double shareOf(const Tints& tints);

[[nodiscard]] inline float chromaOf(const Oklab& colour) {
    return std::hypot(colour.a, colour.b);
}
/// The chroma that the most vivid `share` of the picture reaches.
[[nodiscard]] float chromaOfTop(Tints tints, double share);

/// Translated, as "dark green".
[[nodiscard]] QString colourInWords(const Oklab& colour);

}  // namespace cw::consistency
