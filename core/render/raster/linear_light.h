#pragma once

#include "core/pixel/srgb.h"

#include <QRgb>
#include <QVector3D>
#include <QVector4D>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace cw::raster {

/// Between sRGB's levels and light, by tables. Each level comes back as itself.
class LinearLight {
public:
    [[nodiscard]] static const LinearLight& tables() {
        static const LinearLight tables;
        return tables;
    }

    /// Alpha is not multiplied in.
    [[nodiscard]] QVector4D of(QRgb colour) const {
        return {m_light[qRed(colour)], m_light[qGreen(colour)], m_light[qBlue(colour)],
                float(qAlpha(colour)) * (1.F / 255)};
    }
    [[nodiscard]] QRgb encoded(QVector3D light, float alpha) const {
        return qRgba(levelOf(light.x()), levelOf(light.y()), levelOf(light.z()), stepOf(alpha, 255));
    }

    /// The nearest of `most` even steps from 0 to 1. What is not a number gives 0.
    [[nodiscard]] static int stepOf(float share, int most) {
        return int(std::min(std::max(0.F, share), 1.F) * float(2 * most) + 1) >> 1;
    }

private:
    static constexpr int steps = 8191;  // two and a half for each of the darkest levels

    LinearLight() {
        for (size_t level = 0; level < m_light.size(); ++level) m_light[level] = linearOf(double(level) / 255);
        for (int step = 0; step <= steps; ++step) m_levels[step] = std::uint8_t(srgbLevelOf(float(step) / steps));
    }
    [[nodiscard]] int levelOf(float light) const { return m_levels[stepOf(light, steps)]; }

    std::array<float, 256> m_light{};
    std::array<std::uint8_t, steps + 1> m_levels{};
};

/// Qt's own guards against overflow at several times the cost. A vector of no length points at the viewer.
[[nodiscard]] inline QVector3D unit(QVector3D vector) {
    constexpr float least = 1e-30F;
    const float squared = vector.lengthSquared();
    const bool hasLength = squared > least;
    const QVector3D scaled = vector * (1 / std::sqrt(hasLength ? squared : 1));
    return {hasLength ? scaled.x() : 0, hasLength ? scaled.y() : 0, hasLength ? scaled.z() : 1};
}

}  // namespace cw::raster
