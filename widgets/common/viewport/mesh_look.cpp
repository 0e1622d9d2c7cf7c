#include "widgets/common/viewport/mesh_look.h"

#include "core/pixel/oklab.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace cw {

QColor heatColour(float share) {
    constexpr std::array<QRgb, 5> stops{0x2c3f9e, 0x22b2d6, 0x46cc58, 0xf2d838, 0xec3a2c};
    const float place = std::clamp(share, 0.F, 1.F) * (stops.size() - 1);
    const size_t before = std::min(size_t(place), stops.size() - 2);
    const auto mixed = [&](int (*channel)(QRgb)) {
        return qRound(
            std::lerp(float(channel(stops[before])), float(channel(stops[before + 1])), place - float(before)));
    };
    return {mixed(qRed), mixed(qGreen), mixed(qBlue)};
}

QColor boneColour(int bone) {
    constexpr float goldenAngle = 2.39996F;  // radians
    constexpr float chroma = 0.125F;         // as much as every hue can have, and quiet enough under markers
    // Hues come round again after 5, 8 and 13 bones, and these then differ in lightness.
    constexpr std::array lightnesses{0.77F, 0.85F, 0.69F};
    const int index = std::max(bone, 0);
    const float hue = 0.6F + float(index) * goldenAngle;
    return toRgb({lightnesses[size_t(index) % lightnesses.size()], chroma * std::cos(hue), chroma * std::sin(hue)});
}

QColor axisColour(int axis) {
    constexpr std::array<QRgb, 3> axes{0xe5606a, 0x7dbb4a, 0x5494ea};
    return axes[size_t(axis)];
}

}  // namespace cw
