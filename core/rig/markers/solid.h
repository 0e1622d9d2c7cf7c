#pragma once

#include "core/rig/markers/voxels.h"

#include <memory>
#include <optional>

namespace cw {

/// The room that a mesh takes up, with its cavities filled and its small gaps closed. Copies share their data, and any
/// thread may ask.
class Solid {
public:
    Solid(const Mesh& mesh, const Job& job);

    /// Specks that float well clear of the mesh do not count.
    [[nodiscard]] Bounds bounds() const { return m_bounds; }
    [[nodiscard]] const Voxels& voxels() const { return *m_voxels; }
    /// How far inside the surface `point` lies; 0 outside.
    [[nodiscard]] float depthAt(QVector3D point) const { return m_voxels->depthAt(point); }
    /// The middle of the limb that the line through `point` along `sight` crosses nearest to `point`, if it crosses
    /// any. In a trunk or a head, only the place along the line changes.
    [[nodiscard]] std::optional<QVector3D> limbCentre(QVector3D point, QVector3D sight) const;
    /// The point of that line that lies deepest in the solid, if it crosses any.
    [[nodiscard]] std::optional<QVector3D> deepestAlong(QVector3D point, QVector3D sight) const;

private:
    Bounds m_bounds;
    std::shared_ptr<const Voxels> m_voxels;
};

}  // namespace cw
