#include "core/sprite/style/pixel_colours.h"

#include <algorithm>

namespace cw::pixels {

Oklab asSeen(const Oklab& colour) {
    constexpr float toe = 0.25F;                  // lightness below which steps count for less
    constexpr float hueWeight = 3, vivid = 0.2F;  // the latter is the chroma at which that weight is halved
    const float brightness = colour.l / (colour.l + toe) * (1 + toe);
    const float weight = hueWeight * brightness / (1 + std::sqrt(colour.a * colour.a + colour.b * colour.b) / vivid);
    return {colour.l * brightness, weight * colour.a, weight * colour.b};
}

float blendOf(const Oklab& colour, const std::array<const Oklab*, 4>& sides) {
    constexpr float inLine = 0.85F;  // a cosine
    float blend = 0, ridge = 0;      // both squared
    for (const int side : {0, 2}) {
        if (!sides[side] || !sides[side + 1]) continue;
        const Oklab one = *sides[side] - colour, other = *sides[side + 1] - colour;
        const float alignment = one.l * other.l + one.a * other.a + one.b * other.b;
        const float nearer = std::min(one.squaredLength(), other.squaredLength());
        if (alignment >= 0)
            ridge = std::max(ridge, nearer);
        else if (alignment * alignment > inLine * inLine * one.squaredLength() * other.squaredLength())
            blend = std::max(blend, nearer);
    }
    return blend > ridge ? std::sqrt(blend - ridge) : 0;
}

}  // namespace cw::pixels
