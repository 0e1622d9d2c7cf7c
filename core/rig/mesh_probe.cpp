#include "core/rig/mesh_probe.h"

#include "core/rig/triangle_tree.h"

#include <limits>

namespace cw {
namespace {

template <class Item> std::span<const Item> spanOf(const QList<Item>& list) {
    return {list.constData(), size_t(list.size())};
}

/// QVector3D::normalized() gives up on short vectors, such as the normal of a small triangle.
QVector3D unit(QVector3D vector) {
    const float length = vector.length();
    return length > 0 ? vector / length : vector;
}

}  // namespace

MeshProbe::MeshProbe(const Mesh& resting)
    : m_resting(resting.positions), m_positions(resting.positions), m_triangles(resting.triangles),
      m_tree(std::make_shared<TriangleTree>(spanOf(m_positions), spanOf(m_triangles))) {}

MeshProbe MeshProbe::posed(const QList<QVector3D>& positions) const {
    if (!m_tree || positions.size() != m_resting.size()) return *this;
    auto tree = std::make_shared<TriangleTree>(*m_tree);
    tree->refit(spanOf(positions), spanOf(m_triangles));
    MeshProbe probe = *this;
    probe.m_positions = positions;
    probe.m_tree = std::move(tree);
    return probe;
}

std::optional<MeshHit> MeshProbe::hit(QVector3D origin, QVector3D direction) const {
    if (!m_tree || direction.isNull()) return {};
    direction = unit(direction);
    TriangleSpot first;
    m_tree->cross(origin, direction, std::numeric_limits<float>::max(),
                  [&](const TriangleSpot& spot, bool) { return (first = spot).distance; });
    if (first.triangle < 0) return {};

    const Triangle corners = m_triangles[first.triangle];
    const auto placeIn = [&](const QList<QVector3D>& points) {
        return points[corners[0]] * first.shares.x() + points[corners[1]] * first.shares.y() +
               points[corners[2]] * first.shares.z();
    };
    const QVector3D corner = m_positions[corners[0]];
    const QVector3D normal =
        unit(QVector3D::crossProduct(m_positions[corners[1]] - corner, m_positions[corners[2]] - corner));
    return MeshHit{.point = placeIn(m_positions),
                   .restPoint = placeIn(m_resting),
                   .normal = QVector3D::dotProduct(normal, direction) > 0 ? -normal : normal,
                   .distance = first.distance,
                   .triangle = first.triangle,
                   .corners = corners,
                   .shares = first.shares};
}

int strongestBoneAt(const MeshHit& hit, const Skin& skin) {
    if (qsizetype(std::ranges::max(hit.corners)) >= skin.size()) return -1;
    int strongest = -1;
    float most = 0;
    for (const std::uint32_t vertex : hit.corners)
        for (const int bone : skin[vertex].bones) {
            float share = 0;
            for (int corner = 0; corner < 3; ++corner)
                share += hit.shares[corner] * skin[hit.corners[corner]].shareOf(bone);
            if (share <= most) continue;
            most = share;
            strongest = bone;
        }
    return strongest;
}

}  // namespace cw
