#include "core/pixel/oklab.h"

#include <algorithm>
#include <array>

namespace cw {
namespace {

float linearOf(double encoded) {
    return float(encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4));
}

int levelOf(float linear) {
    const float encoded = linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
    return int(std::lround(255 * std::clamp(encoded, 0.F, 1.F)));
}

}  // namespace

Oklab toOklab(QRgb colour) {
    static const auto linear = [] {
        std::array<float, 256> table{};
        for (int level = 0; level < 256; ++level) table[level] = linearOf(level / 255.0);
        return table;
    }();
    const float red = linear[qRed(colour)], green = linear[qGreen(colour)], blue = linear[qBlue(colour)];
    const float l = std::cbrt(0.4122214708F * red + 0.5363325363F * green + 0.0514459929F * blue);
    const float m = std::cbrt(0.2119034982F * red + 0.6806995451F * green + 0.1073969566F * blue);
    const float s = std::cbrt(0.0883024619F * red + 0.2817188376F * green + 0.6299787005F * blue);
    return {0.2104542553F * l + 0.7936177850F * m - 0.0040720468F * s,
            1.9779984951F * l - 2.4285922050F * m + 0.4505937099F * s,
            0.0259040371F * l + 0.7827717662F * m - 0.8086757660F * s};
}

QRgb toRgb(const Oklab& colour) {
    const auto cubed = [](float value) { return value * value * value; };
    const float l = cubed(colour.l + 0.3963377774F * colour.a + 0.2158037573F * colour.b);
    const float m = cubed(colour.l - 0.1055613458F * colour.a - 0.0638541728F * colour.b);
    const float s = cubed(colour.l - 0.0894841775F * colour.a - 1.2914855480F * colour.b);
    return qRgb(levelOf(4.0767416621F * l - 3.3077115913F * m + 0.2309699292F * s),
                levelOf(-1.2684380046F * l + 2.6097574011F * m - 0.3413193965F * s),
                levelOf(-0.0041960863F * l - 0.7034186147F * m + 1.7076147010F * s));
}

}  // namespace cw
