#pragma once

#include "core/base/job.h"
#include "core/rig/mesh.h"

#include <memory>
#include <optional>

namespace cw {

/// The room that a mesh takes up, with its cavities filled and its small gaps closed. Copies share their data, and any
/// thread may ask.
class Solid {
public:
    Solid(const Mesh& mesh, const Job& job);

    [[nodiscard]] Bounds bounds() const;
    /// How far inside the surface `point` lies; 0 outside.
    [[nodiscard]] float depthAt(QVector3D point) const;
    /// The middle of the limb that the line through `point` along `sight` crosses nearest to `point`, if it crosses
    /// any.
    [[nodiscard]] std::optional<QVector3D> limbCentre(QVector3D point, QVector3D sight) const;

private:
    struct Voxels;
    std::shared_ptr<const Voxels> m_voxels;
};

}  // namespace cw
