#pragma once

#include "core/rig/bones/path.h"
#include "core/rig/markers/solid.h"

namespace cw::armature {

/// Takes a solid's measure along straight lines, in a bounded number of steps.
class Gauge {
public:
    explicit Gauge(Solid solid);

    [[nodiscard]] const Solid& solid() const { return m_solid; }
    [[nodiscard]] const Bounds& bounds() const { return m_bounds; }
    /// The longest side of the bounds; never 0.
    [[nodiscard]] float size() const { return m_size; }
    /// Whether a skeleton can be built on `point`: it is a number, and not absurdly far away.
    [[nodiscard]] bool isUsable(QVector3D point) const;

    [[nodiscard]] float depthAt(QVector3D point) const { return m_solid.depthAt(point); }
    /// How far along `direction` the first stretch of solid ends, at most `most`. It may begin up to `gap` away; if
    /// none does, 0.
    [[nodiscard]] float reach(QVector3D from, QVector3D direction, float most, float gap = 0) const;
    /// The deepest point within `most` either way along `direction`; of equals, the nearest.
    [[nodiscard]] QVector3D deepest(QVector3D from, QVector3D direction, float most) const;
    /// The middle of the stretch of solid that holds `from`, which is looked for `most` either way.
    [[nodiscard]] QVector3D centred(QVector3D from, QVector3D direction, float most) const;
    /// `point`, moved along `direction` only as far as it takes to lie well inside, and at most by `most`.
    [[nodiscard]] QVector3D buried(QVector3D point, QVector3D direction, float most) const;

private:
    [[nodiscard]] int stepsOver(float length) const;

    Solid m_solid;
    Bounds m_bounds;
    float m_size = 1;
};

}  // namespace cw::armature
