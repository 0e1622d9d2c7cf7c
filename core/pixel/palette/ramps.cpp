#include "core/pixel/oklab.h"
#include "core/pixel/palette/making.h"

#include <algorithm>
#include <numbers>

namespace cw {
namespace {

constexpr float fullTurn = 2 * std::numbers::pi_v<float>;

struct Tone {
    QRgb colour = 0;
    float lightness = 0;
    float hue = 0;  ///< radians on from crimson
};

void appendRamp(std::span<Tone> ramp, Colours& colours) {
    std::ranges::sort(ramp, {}, [](const Tone& tone) { return std::pair(tone.lightness, tone.colour); });
    for (const Tone& tone : ramp) colours.append(tone.colour);
}

/// Artists shift the hue along a ramp, so fixed sectors would cut through ramps. The cut falls in the widest gap.
void appendRamps(std::span<Tone> byHue, Colours& colours) {
    constexpr float widestRamp = fullTurn * 50 / 360;
    if (byHue.empty()) return;
    if (byHue.back().hue - byHue.front().hue <= widestRamp) {
        appendRamp(byHue, colours);
        return;
    }
    size_t cut = 1;
    for (size_t at = 2; at < byHue.size(); ++at)
        if (byHue[at].hue - byHue[at - 1].hue > byHue[cut].hue - byHue[cut - 1].hue) cut = at;
    appendRamps(byHue.first(cut), colours);
    appendRamps(byHue.subspan(cut), colours);
}

}  // namespace

Colours inRamps(Colours colours) {
    constexpr float greyest = 0.03F;  // chroma; slate and ivory still pass for greys
    constexpr float crimson = -fullTurn * 10 / 360;
    std::vector<Tone> greys, others;
    for (const QRgb colour : colours) {
        const Oklab place = toOklab(colour);
        const float hue = std::fmod(std::atan2(place.b, place.a) - crimson + fullTurn, fullTurn);
        (std::hypot(place.a, place.b) < greyest ? greys : others).push_back({colour, place.l, hue});
    }
    std::ranges::sort(others, {}, [](const Tone& tone) { return std::pair(tone.hue, tone.colour); });
    colours.clear();
    appendRamp(greys, colours);
    appendRamps(others, colours);
    return colours;
}

}  // namespace cw
