#include "widgets/common/viewport/mesh_look.h"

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
    constexpr double goldenTurn = 0.381966;
    // Hues come round again after 8, 13 and 21 bones, so neither list's length divides more than one of those.
    constexpr std::array saturations{0.72F, 0.48F, 0.85F};
    constexpr std::array values{0.95F, 0.80F};
    const auto index = size_t(std::max(bone, 0));
    return QColor::fromHsvF(float(std::fmod(0.03 + double(index) * goldenTurn, 1)),
                            saturations[index % saturations.size()], values[index % values.size()])
        .toRgb();
}

QColor axisColour(int axis) {
    constexpr std::array<QRgb, 3> axes{0xe5606a, 0x7dbb4a, 0x5494ea};
    return axes[size_t(axis)];
}

}  // namespace cw
