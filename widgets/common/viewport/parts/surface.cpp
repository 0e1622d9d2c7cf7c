#include "widgets/common/viewport/parts/surface.h"

namespace cw::viewing {

bool Surface::isOf(const Shape& shape, const Mesh& mesh) {
    return shape.positions == mesh.positions && shape.triangles == mesh.triangles;
}

void Surface::follow(const Scene& scene) {
    m_wanted = scene;
    if (!isBusy()) build();
}

void Surface::build() {
    const Scene& scene = m_wanted;
    const Shape shape{scene.mesh.positions, scene.mesh.triangles, scene.moves.isEmpty() ? Skin() : scene.skin,
                      scene.moves};
    const bool isSameMesh = isOf(m_built, scene.mesh);
    if (isSameMesh && shape.moves == m_built.moves && shape.skin == m_built.skin) return;
    m_runner.start(
        {},
        [scene, isSameMesh, kept = m_resting](const Job&) {
            const MeshProbe resting = isSameMesh ? kept : MeshProbe(scene.mesh);
            return std::pair(resting, scene.isPosed()
                                          ? resting.posed(deformed(scene.mesh, scene.skin, scene.moves).positions)
                                          : resting);
        },
        [this, shape](const std::pair<MeshProbe, MeshProbe>& probes) {
            m_built = shape;
            std::tie(m_resting, m_shown) = probes;
            build();
            m_ready();
        });
}

std::optional<SurfaceSpot> Surface::spotAt(const Scene& scene, const Vantage& vantage, QPointF place) const {
    if (!isOf(m_built, scene.mesh)) return {};
    const QVector3D through = vantage.pointAt(place, vantage.target), sight = vantage.sightThrough(through);
    const QVector3D origin = vantage.isPerspective ? vantage.target - vantage.forward() * vantage.distance()
                                                   : through - sight * scene.reach();
    const std::optional<MeshHit> hit = m_shown.hit(origin, sight);
    if (!hit) return {};
    return SurfaceSpot{hit->point, hit->normal, hit->restPoint, strongestBoneAt(*hit, scene.skin)};
}

}  // namespace cw::viewing
