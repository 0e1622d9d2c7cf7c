#include "core/pixel/palette_edits.h"

#include "core/pixel/oklab.h"

#include <algorithm>
#include <limits>
#include <numbers>

namespace cw {
namespace {

constexpr QRgb opaque = 0xff000000U;
constexpr float greyChroma = 0.025F;  // below it, a colour's hue is mostly noise
// A ramp's colours may differ this much in one of these, or less in both. Skin and red cloth differ in both.
constexpr float rampTurn = 0.5F;        // radians of hue
constexpr float rampSaturation = 2.5F;  // times

float chromaOf(const Oklab& colour) {
    return std::hypot(colour.a, colour.b);
}

float hueOf(const Oklab& colour) {
    return std::atan2(colour.b, colour.a);
}

/// Below 1 for two shades of one material.
float rampDistance(const Oklab& one, const Oklab& other) {
    const bool isGrey = chromaOf(one) < greyChroma, isOtherGrey = chromaOf(other) < greyChroma;
    if (isGrey || isOtherGrey) return isGrey == isOtherGrey ? 0 : std::numeric_limits<float>::infinity();
    const float turn = std::remainder(hueOf(one) - hueOf(other), 2 * std::numbers::pi_v<float>);
    const float saturation = chromaOf(one) * other.l / (chromaOf(other) * one.l);
    return std::hypot(turn / rampTurn, std::log(saturation) / std::log(rampSaturation));
}

/// Gives up chroma where sRGB lacks the colour, since clipping would change its lightness and hue.
QRgb withinGamut(float lightness, float chroma, float hue) {
    constexpr float unseen = 0.01F, step = 0.94F;
    for (;; chroma *= step) {
        const Oklab wanted{lightness, chroma * std::cos(hue), chroma * std::sin(hue)};
        const QRgb got = toRgb(wanted);
        if (chroma < unseen || (toOklab(got) - wanted).length() < unseen) return got;
    }
}

/// The colour that is to `target` what `colour` is to `lead`.
QRgb following(const Oklab& colour, const Oklab& lead, const Oklab& target) {
    // Shadows share the room below the target and lights that above it, so their order never changes.
    const float lightness = colour.l < lead.l   ? target.l * colour.l / lead.l
                            : colour.l > lead.l ? 1 - (1 - target.l) * (1 - colour.l) / (1 - lead.l)
                                                : target.l;
    if (chromaOf(lead) < greyChroma) {
        const float depth = std::min(1.F, lightness / std::max(target.l, greyChroma));
        return withinGamut(lightness, chromaOf(target) * depth, hueOf(target));
    }
    return withinGamut(lightness, chromaOf(colour) * chromaOf(target) / chromaOf(lead),
                       hueOf(colour) + hueOf(target) - hueOf(lead));
}

QRgb colourAfter(const Colours& colours, int after) {
    constexpr float shade = 0.1F, palest = 0.85F;  // lightness
    if (colours.isEmpty()) return qRgb(128, 128, 128);
    const Oklab before = toOklab(colours[after]);
    if (after + 1 < colours.size())
        if (const Oklab next = toOklab(colours[after + 1]); rampDistance(before, next) < 1)
            return toRgb(0.5F * (before + next));
    return withinGamut(before.l + (before.l < palest ? shade : -shade), chromaOf(before), hueOf(before));
}

}  // namespace

Palette withColourChanged(Palette palette, QRgb from, QRgb to) {
    to |= opaque;
    if (palette.colours.contains(to)) return palette;
    for (Colours* colours : {&palette.colours, &palette.locked}) std::ranges::replace(*colours, from, to);
    return palette;
}

Palette withColourAdded(Palette palette, int after) {
    if (palette.colours.size() >= largestPalette) return palette;
    if (after < 0 || after >= palette.colours.size()) after = int(palette.colours.size()) - 1;
    const QRgb wanted = colourAfter(palette.colours, after);
    // The lowest bits of blue come first, as they show least. There are more of them than a palette has places.
    QRgb difference = 0;
    while (palette.colours.contains(wanted ^ difference)) ++difference;
    palette.colours.insert(after + 1, wanted ^ difference);
    return palette;
}

Palette withoutColours(Palette palette, const Colours& removed) {
    for (Colours* colours : {&palette.colours, &palette.locked})
        colours->removeIf([&](QRgb colour) { return removed.contains(colour); });
    return palette;
}

Palette withLocks(Palette palette, const Colours& chosen, bool isLocked) {
    Colours locked = palette.colours;
    locked.removeIf(
        [&](QRgb colour) { return chosen.contains(colour) ? !isLocked : !palette.locked.contains(colour); });
    palette.locked = locked;
    return palette;
}

Palette withColours(Palette palette, const Colours& colours) {
    palette.colours = colours;
    palette.locked.removeIf([&](QRgb colour) { return !colours.contains(colour); });
    return palette;
}

QRgb nearestOf(const Colours& palette, QRgb colour) {
    const auto distance = [wanted = toOklab(colour)](QRgb each) { return (toOklab(each) - wanted).squaredLength(); };
    return std::ranges::min(palette, {}, distance);
}

QRgb mostVividOf(const Colours& palette) {
    return std::ranges::max(palette, {}, [](QRgb colour) { return chromaOf(toOklab(colour)); });
}

Colours rampOf(const Colours& palette, QRgb colour) {
    const auto distance = [](QRgb one, QRgb other) { return rampDistance(toOklab(one), toOklab(other)); };
    Colours ramp, others;
    for (const QRgb each : palette) (distance(colour, each) < 1 ? ramp : others).append(each);
    // The reach may end in the midst of a neighbouring ramp, whose colours are then far nearer to each other.
    ramp.removeIf([&](QRgb each) {
        const float reach = distance(colour, each) / 2;
        return std::ranges::any_of(others, [&](QRgb other) { return distance(each, other) < reach; });
    });
    return ramp;
}

Variant recoloured(Variant variant, const Colours& chosen, QRgb lead, QRgb target) {
    target |= opaque;
    for (const QRgb colour : chosen) {
        const QRgb to = target == lead   ? colour
                        : colour == lead ? target
                                         : following(toOklab(colour), toOklab(lead), toOklab(target));
        if (to == colour)
            variant.swaps.remove(colour);
        else
            variant.swaps.insert(colour, to);
    }
    return variant;
}

}  // namespace cw
