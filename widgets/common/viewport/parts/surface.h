#pragma once

#include "core/rig/mesh_probe.h"
#include "widgets/common/job_runner.h"
#include "widgets/common/viewport/drawing/scene.h"
#include "widgets/common/viewport/tools/view_tool.h"

namespace cw::viewing {

/// Finds places on the mesh as it is shown. Its probes are built on another thread. Meanwhile the last pose of the same
/// mesh answers.
class Surface {
public:
    /// `ready` is called whenever a new probe has come.
    explicit Surface(std::function<void()> ready) : m_ready(std::move(ready)) {}

    void follow(const Scene& scene);
    [[nodiscard]] bool isBusy() const { return m_runner.isBusy(); }
    /// `scene` is the one on view.
    [[nodiscard]] std::optional<SurfaceSpot> spotAt(const Scene& scene, const Vantage& vantage, QPointF place) const;

private:
    /// All that a probe depends on.
    struct Shape {
        QList<QVector3D> positions{};
        QList<Triangle> triangles{};
        Skin skin{};
        QList<QMatrix4x4> moves{};
    };

    [[nodiscard]] static bool isOf(const Shape& shape, const Mesh& mesh);
    void build();

    std::function<void()> m_ready;
    Scene m_wanted;
    Shape m_built;
    MeshProbe m_resting, m_shown;
    JobRunner m_runner;
};

}  // namespace cw::viewing
