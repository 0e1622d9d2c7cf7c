#pragma once

#include "core/render/raster/coats.h"
#include "core/render/raster/projection.h"

namespace cw::raster {

/// The mesh as the light sees it. Only opaque materials cast shadows.
class ShadowMap {
public:
    /// `towardsLight` is of unit length, on the screen, and not straight up or down. `side` is the figure's, in px.
    ShadowMap(const Mesh& mesh, const Coats& coats, const QMatrix4x4& toScreen, QVector3D towardsLight, float side);

    /// The share of the light that reaches the first `count` places on the screen, on surfaces with those normals.
    void lightAt(const Vectors& places, const Vectors& normals, int count, Floats& shares) const;
    /// The px across which that changes from 0 to 1.
    [[nodiscard]] float softness() const { return m_texel; }

private:
    float m_texel;  // px
    QVector3D m_across, m_down, m_along;
    Projection m_projection;
    SampleGrid m_grid;
};

}  // namespace cw::raster
