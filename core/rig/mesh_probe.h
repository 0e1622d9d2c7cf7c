#pragma once

#include "core/rig/skin.h"

#include <memory>
#include <optional>

namespace cw {

class TriangleTree;

/// A place on a mesh's surface.
struct MeshHit {
    QVector3D point{};
    QVector3D restPoint{};  ///< the same place on the resting surface
    QVector3D normal{};     ///< the triangle's, of unit length, on the side that the ray came from
    float distance = 0;     ///< from the ray's origin
    int triangle = -1;
    Triangle corners{};
    QVector3D shares{};  ///< of the three corners; they sum to one
};

/// Finds what lies under the pointer on a resting or posed mesh. Copies share their data, and any thread may ask.
class MeshProbe {
public:
    MeshProbe() = default;  ///< it hits nothing
    explicit MeshProbe(const Mesh& resting);

    /// For the positions of deformed(). It is several times quicker than a new probe.
    [[nodiscard]] MeshProbe posed(const QList<QVector3D>& positions) const;

    /// The first surface that the ray meets, from either side. `direction` may have any length.
    [[nodiscard]] std::optional<MeshHit> hit(QVector3D origin, QVector3D direction) const;

private:
    QList<QVector3D> m_resting, m_positions;
    QList<Triangle> m_triangles;
    std::shared_ptr<const TriangleTree> m_tree;
};

/// The bone with the largest share at a hit, or -1 if the mesh has no skin.
[[nodiscard]] int strongestBoneAt(const MeshHit& hit, const Skin& skin);

}  // namespace cw
