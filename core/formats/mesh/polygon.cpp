#include "core/formats/mesh/polygon.h"

#include <algorithm>
#include <vector>

namespace cw::scene {

void addPolygon(Mesh& mesh, std::span<const std::uint32_t> corners) {
    if (corners.size() < 3) return;
    if (corners.size() == 3) return mesh.triangles.append({corners[0], corners[1], corners[2]});
    const QVector3D* points = mesh.positions.constData();
    const auto areaOf = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        return QVector3D::crossProduct(points[b] - points[a], points[c] - points[a]);
    };
    QVector3D normal;
    for (size_t corner = 2; corner < corners.size(); ++corner)
        normal += areaOf(corners[0], corners[corner - 1], corners[corner]);
    const auto turnOf = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        return QVector3D::dotProduct(areaOf(a, b, c), normal);
    };

    // Ears are cut off one by one. That takes cubic time at worst, so a larger face, which is a disc, gets a fan.
    constexpr size_t mostCorners = 512;
    std::vector<std::uint32_t> ring(corners.begin(), corners.end());
    for (size_t tip = 1, tried = 0; ring.size() > 3 && ring.size() <= mostCorners && tried < ring.size();) {
        tip %= ring.size();
        const std::uint32_t a = ring[(tip + ring.size() - 1) % ring.size()], b = ring[tip],
                            c = ring[(tip + 1) % ring.size()];
        const auto isInside = [&](std::uint32_t other) {
            return points[other] != points[a] && points[other] != points[b] && points[other] != points[c] &&
                   turnOf(a, b, other) >= 0 && turnOf(b, c, other) >= 0 && turnOf(c, a, other) >= 0;
        };
        if (turnOf(a, b, c) > 0 && std::ranges::none_of(ring, isInside)) {
            mesh.triangles.append({a, b, c});
            ring.erase(ring.begin() + qsizetype(tip));
            tried = 0;
        } else {
            ++tip;
            ++tried;
        }
    }
    for (size_t corner = 2; corner < ring.size(); ++corner)
        mesh.triangles.append({ring[0], ring[corner - 1], ring[corner]});
}

}  // namespace cw::scene
