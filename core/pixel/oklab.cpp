#include "core/pixel/oklab.h"

#include "core/pixel/srgb.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace cw {
namespace {

const std::array<float, 256>& linearLevels() {
    static const auto linear = [] {
        std::array<float, 256> table{};
        for (int level = 0; level < 256; ++level) table[level] = linearOf(level / 255.0);
        return table;
    }();
    return linear;
}

/// For 0 to 1, within a few units of the last place. Newton's method on the inverse root needs no division and no
/// branch, and a third of the exponent starts it within 4%.
inline float cubeRoot(float value) {
    constexpr std::int32_t bias = 0x54a23000;
    constexpr float third = 1.F / 3;
    const float part = third * value;
    auto inverse = std::bit_cast<float>(bias - std::int32_t(third * float(std::bit_cast<std::int32_t>(value))));
    for (int step = 0; step < 3; ++step) inverse *= 4 * third - (part * inverse) * (inverse * inverse);
    return value * inverse * inverse;
}

/// The fourth is idle, and lets one vector instruction do for the three.
using Cones = std::array<float, 4>;
constexpr Cones conesOfRed{0.4122214708F, 0.2119034982F, 0.0883024619F},
    conesOfGreen{0.5363325363F, 0.6806995451F, 0.2817188376F}, conesOfBlue{0.0514459929F, 0.1073969566F, 0.6299787005F};

inline float response(size_t cone, float red, float green, float blue) {
    return cubeRoot(conesOfRed[cone] * red + conesOfGreen[cone] * green + conesOfBlue[cone] * blue);
}

inline Oklab fromResponses(float l, float m, float s) {
    return {0.2104542553F * l + 0.7936177850F * m - 0.0040720468F * s,
            1.9779984951F * l - 2.4285922050F * m + 0.4505937099F * s,
            0.0259040371F * l + 0.7827717662F * m - 0.8086757660F * s};
}

}  // namespace

Oklab toOklab(QRgb colour) {
    const auto& linear = linearLevels();
    const float red = linear[qRed(colour)], green = linear[qGreen(colour)], blue = linear[qBlue(colour)];
    Cones cones{};
    for (size_t cone = 0; cone < cones.size(); ++cone) cones[cone] = response(cone, red, green, blue);
    return fromResponses(cones[0], cones[1], cones[2]);
}

OklabList toOklab(std::span<const QRgb> colours) {
    const auto& linear = linearLevels();
    const size_t count = colours.size();
    OklabList list{std::vector<float>(count), std::vector<float>(count), std::vector<float>(count)};
    float *l = list.l.data(), *a = list.a.data(), *b = list.b.data();
    for (size_t at = 0; at < count; ++at) {
        l[at] = linear[qRed(colours[at])];
        a[at] = linear[qGreen(colours[at])];
        b[at] = linear[qBlue(colours[at])];
    }
    for (size_t at = 0; at < count; ++at) {
        const float red = l[at], green = a[at], blue = b[at];
        const Oklab colour =
            fromResponses(response(0, red, green, blue), response(1, red, green, blue), response(2, red, green, blue));
        l[at] = colour.l;
        a[at] = colour.a;
        b[at] = colour.b;
    }
    return list;
}

QRgb toRgb(const Oklab& colour) {
    const auto cubed = [](float value) { return value * value * value; };
    const float l = cubed(colour.l + 0.3963377774F * colour.a + 0.2158037573F * colour.b);
    const float m = cubed(colour.l - 0.1055613458F * colour.a - 0.0638541728F * colour.b);
    const float s = cubed(colour.l - 0.0894841775F * colour.a - 1.2914855480F * colour.b);
    return qRgb(srgbLevelOf(4.0767416621F * l - 3.3077115913F * m + 0.2309699292F * s),
                srgbLevelOf(-1.2684380046F * l + 2.6097574011F * m - 0.3413193965F * s),
                srgbLevelOf(-0.0041960863F * l - 0.7034186147F * m + 1.7076147010F * s));
}

}  // namespace cw
