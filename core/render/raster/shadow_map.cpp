#include "core/render/raster/shadow_map.h"

#include "core/render/raster/wide.h"

namespace cw::raster {
namespace {

constexpr float leastTexel = 2;    // px; a finer shadow is only noise on a sprite
constexpr float mostTexels = 200;  // along the figure
constexpr int margin = 2;          // texels
constexpr int steps = 64;          // between two texels

QMatrix4x4 withRows(QVector3D first, QVector3D second, QVector3D third) {
    QMatrix4x4 matrix;
    matrix.setRow(0, first.toVector4D());
    matrix.setRow(1, second.toVector4D());
    matrix.setRow(2, third.toVector4D());
    return matrix;
}

/// Of the four texels from `upper` and `lower` on, at a place between them in steps. It is 0 to steps² * sampleCount.
CW_WIDE int shadeIn(const Samples* upper, const Samples* lower, int across, int down, std::int32_t depth) {
    const int lowerRight = across * down, upperRight = across * steps - lowerRight,
              lowerLeft = down * steps - lowerRight, upperLeft = steps * steps - lowerRight - upperRight - lowerLeft;
    int shade = 0;
    CW_LANES
    for (int sample = 0; sample < sampleCount; ++sample)
        shade +=
            (-int(upper[0].depths[sample] > depth) & upperLeft) + (-int(upper[1].depths[sample] > depth) & upperRight) +
            (-int(lower[0].depths[sample] > depth) & lowerLeft) + (-int(lower[1].depths[sample] > depth) & lowerRight);
    return shade;
}

}  // namespace

ShadowMap::ShadowMap(const Mesh& mesh, const Coats& coats, const QMatrix4x4& toScreen, QVector3D towardsLight,
                     float side)
    : m_texel(std::max(leastTexel, side / mostTexels)),
      m_across(unit(QVector3D::crossProduct({0, 1, 0}, towardsLight)) / m_texel),
      m_down(QVector3D::crossProduct(towardsLight, m_across)), m_along(towardsLight / m_texel),
      m_projection(mesh.positions, withRows(m_across, m_down, m_along) * toScreen, margin) {
    m_grid.cover(m_projection.box.width(), 0, m_projection.box.height());
    const std::vector<Corner>& corners = m_projection.corners;
    for (int index = 0; index < mesh.triangles.size(); ++index) {
        const auto [a, b, c] = mesh.triangles[index];
        const Material& material = coats.on(index).material;
        if (material.alpha == Material::Alpha::Opaque &&
            (coats.showsBack[index] || doubleArea(corners[a], corners[b], corners[c]) < 0))
            m_grid.fill(corners[a], corners[b], corners[c], 0);
    }
}

float ShadowMap::lightAt(QVector3D place, QVector3D normal) const {
    constexpr float lift = 1.5F,
                    lead = 0.7F;  // texels, off the surface and towards the light, or it would shade itself
    place += normal * (lift * m_texel);
    const float x = QVector3D::dotProduct(place, m_across) - float(m_projection.box.left()) - 0.5F;
    const float y = QVector3D::dotProduct(place, m_down) - float(m_projection.box.top()) - 0.5F;
    if (!(x >= 0 && y >= 0 && x < float(m_grid.width() - 1) && y < float(m_grid.height() - 1))) return 1;
    const float depth =
        (QVector3D::dotProduct(place, m_along) + lead - m_projection.farthest) / m_projection.pixelsPerDepth;
    const int column = int(x * steps), row = int(y * steps);
    const int shade =
        shadeIn(&m_grid.at(column / steps, row / steps), &m_grid.at(column / steps, row / steps + 1), column % steps,
                row % steps, greatestDepth / 2 + int(std::clamp(depth, 0.F, float(greatestDepth))));
    return 1 - float(shade) / (steps * steps * sampleCount);
}

}  // namespace cw::raster
