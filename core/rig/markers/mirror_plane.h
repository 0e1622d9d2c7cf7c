#pragma once

#include "core/rig/mesh.h"

#include <vector>

namespace cw::standing {

struct SurfacePoint {
    QVector3D place, normal;
};

struct MirrorPlane {
    QVector3D normal{1, 0, 0};
    float offset = 0;    ///< along `normal`
    float likeness = 0;  ///< of the two halves, 0 to 1
};

/// Points spread evenly over a mesh, in a space where its box is centred and its longest side is 1.
class SurfaceCloud {
public:
    explicit SurfaceCloud(const Mesh& mesh);

    /// In no spatial order, so the first few stand for all. Empty if the mesh has no area.
    [[nodiscard]] const std::vector<SurfacePoint>& points() const { return m_points; }
    [[nodiscard]] QVector3D inMeshSpace(QVector3D place) const { return m_middle + place * m_size; }

    /// The best of the planes that have this normal.
    [[nodiscard]] MirrorPlane mirrorAcross(QVector3D normal) const;
    /// The best of the planes that stand about upright, if `up` is up.
    [[nodiscard]] MirrorPlane mirrorAround(QVector3D up) const;

private:
    void scatter(const Mesh& mesh, const Bounds& box);
    void fillGrid();
    [[nodiscard]] MirrorPlane rated(QVector3D normal, float offset, int probes) const;
    [[nodiscard]] MirrorPlane slid(QVector3D normal, int steps, int probes) const;

    QVector3D m_middle;
    float m_size = 1;
    QVector3D m_centroid;
    std::vector<SurfacePoint> m_points;
    std::vector<int> m_nearest;  // for each cell of a grid, a point near its middle, or -1
};

}  // namespace cw::standing
