#include "core/render/raster/shadow_map.h"

#include "core/base/wide.h"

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
int shadeIn(const Samples* upper, const Samples* lower, int across, int down, std::int32_t depth) {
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
    std::vector<int> casters(size_t(mesh.triangles.size()));
    size_t count = 0;
    for (int index = 0; index < mesh.triangles.size(); ++index) {
        const auto [a, b, c] = mesh.triangles[index];
        casters[count] = index;
        count += size_t(coats.on(index).material.alpha == Material::Alpha::Opaque) &
                 (coats.showsBack[index] | size_t(doubleArea(corners[a], corners[b], corners[c]) < 0));
    }
    m_grid.fillEach(corners, mesh.triangles, {casters.data(), count});
}

CW_WIDE void ShadowMap::lightAt(const Vectors& places, const Vectors& normals, int count, Floats& shares) const {
    // In texels, off the surface and towards the light, or it would shade itself.
    constexpr float lift = 1.5F, lead = 0.7F;
    const float left = float(m_projection.box.left()) + 0.5F, top = float(m_projection.box.top()) + 0.5F;
    const auto lastColumn = float(m_grid.width() - 1), lastRow = float(m_grid.height() - 1);
    std::array<int, batchSize> columns, rows, depths;
    for (int index = 0; index < count; ++index) {
        const QVector3D normal = normals.at(index), place = places.at(index) + normal * (lift * m_texel);
        const float x = QVector3D::dotProduct(place, m_across) - left, y = QVector3D::dotProduct(place, m_down) - top;
        const float depth =
            (QVector3D::dotProduct(place, m_along) + lead - m_projection.farthest) / m_projection.pixelsPerDepth;
        const float inFront = depth > 0 ? depth : 0;
        // Any other place is taken to the map's corner, which is empty.
        const int mayBeShaded = int(x >= 0) & int(y >= 0) & int(x < lastColumn) & int(y < lastRow) &
                                int(QVector3D::dotProduct(normal, m_along) > 0);
        columns[index] = int((mayBeShaded != 0 ? x : 0) * steps);
        rows[index] = int((mayBeShaded != 0 ? y : 0) * steps);
        depths[index] = greatestDepth / 2 + int(inFront < float(greatestDepth) ? inFront : float(greatestDepth));
    }
    for (int index = 0; index < count; ++index) {
        const auto column = unsigned(columns[index]), row = unsigned(rows[index]);
        const Samples* upper = &m_grid.at(int(column / steps), int(row / steps));
        const int shade = shadeIn(upper, upper + m_grid.width(), int(column % steps), int(row % steps), depths[index]);
        shares[index] = 1 - float(shade) / (steps * steps * sampleCount);
    }
}

}  // namespace cw::raster
