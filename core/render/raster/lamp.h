#pragma once

#include "core/render/raster/linear_light.h"

#include <QPoint>

/// How light falls on a surface. Vectors are on the screen: x to the right, y down, z towards the viewer.
namespace cw::raster {

/// From 0 to 1 as `value` passes `edge`, within `blur`. With no blur there is nothing in between.
[[nodiscard]] inline float stepAt(float edge, float value, float blur) {
    return blur > 0 ? std::clamp((value - edge) / blur + 0.5F, 0.F, 1.F) : float(value >= edge);
}

/// By value, which a loop can do eight at a time.
[[nodiscard]] inline float larger(float one, float other) {
    return one < other ? other : one;
}

class Lamp {
public:
    explicit Lamp(QPoint side)
        : m_towards(unit({0.62F * float(side.x()), 0.72F * float(side.y()) - 0.08F, 1})),
          m_halfway(unit(m_towards + QVector3D(0, 0, 1))), m_rim(unit({side.x() > 0 ? -1.F : 1.F, -0.35F, 0})) {}

    [[nodiscard]] QVector3D towards() const { return m_towards; }

    /// `reach` is the share of the key light that no shadow takes.
    [[nodiscard]] QVector3D lit(QVector3D colour, QVector3D normal, float reach, float gloss) const {
        // A surface that faces the viewer has nearly its own colour. Light is warm and shade is cool.
        constexpr QVector3D key(0.86F, 0.81F, 0.72F), sky(0.42F, 0.45F, 0.54F), ground(0.21F, 0.19F, 0.21F),
            rimLight(0.75F, 0.85F, 1.05F);
        constexpr float rimSheen = 0.06F;  // so that even black has an edge
        const float facing = larger(0, QVector3D::dotProduct(normal, m_towards)) * reach;
        const float grazing = 1 - larger(0, normal.z());
        const float rim = grazing * grazing * larger(0, QVector3D::dotProduct(normal, m_rim));
        const QVector3D around = ground + (sky - ground) * (0.5F - 0.5F * normal.y());
        const float shine = gloss * reach * highlightAt(normal) + rimSheen * rim;
        return withShoulder(colour * (around + key * facing + rimLight * rim) + QVector3D(shine, shine, shine));
    }

    /// `blur` is how much the normal's share towards the light changes across a pixel; the steps are that soft.
    [[nodiscard]] QVector3D toon(QVector3D colour, QVector3D normal, float reach, float blur) const {
        constexpr float shadeBelow = 0.3F, highlightAbove = 0.93F;  // cosines
        constexpr QVector3D shade(0.5F, 0.47F, 0.62F), highlight(1.22F, 1.2F, 1.12F), sheen(0.02F, 0.02F, 0.018F);
        const float facing = QVector3D::dotProduct(normal, m_towards);
        const auto past = [&](float edge) { return stepAt(edge, facing, blur); };
        const QVector3D bright = colour + (colour * highlight + sheen - colour) * past(highlightAbove);
        return colour * shade + (bright - colour * shade) * std::min(past(shadeBelow), reach);
    }

    /// A line takes a trace of the colour that it goes round.
    [[nodiscard]] static QVector3D ink(QVector3D colour) { return QVector3D(0.008F, 0.006F, 0.012F) + colour * 0.035F; }

private:
    [[nodiscard]] float highlightAt(QVector3D normal) const {
        const float strength = larger(0, QVector3D::dotProduct(normal, m_halfway));
        const auto squared = [](float value) { return value * value; };
        return squared(squared(squared(squared(squared(strength)))));  // some 25 degrees wide
    }

    /// Bright colours near white gently and keep their hue, where clipping would flatten them.
    [[nodiscard]] static QVector3D withShoulder(QVector3D light) {
        constexpr float knee = 0.8F;
        const float brightest = larger(larger(light.x(), light.y()), light.z()), over = (brightest - knee) / (1 - knee);
        return light * (over > 0 ? (knee + (1 - knee) * over / (1 + over)) / brightest : 1);
    }

    QVector3D m_towards, m_halfway, m_rim;
};

}  // namespace cw::raster
