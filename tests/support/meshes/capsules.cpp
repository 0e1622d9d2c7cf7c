#include "tests/support/meshes/capsules.h"

#include <QHash>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace cw::test {
namespace {

constexpr float farAway = 1e9F;

float distanceTo(const Capsule& capsule, QVector3D point) {
    const QVector3D along = capsule.to - capsule.from;
    const float share = std::clamp(
        QVector3D::dotProduct(point - capsule.from, along) / std::max(along.lengthSquared(), 1e-12F), 0.0F, 1.0F);
    QVector3D away = point - capsule.from - along * share;
    away.setZ(away.z() / capsule.depthShare);
    return std::sqrt(away.lengthSquared()) - std::lerp(capsule.fromRadius, capsule.toRadius, share);
}

Bounds boxOf(const QList<Capsule>& capsules, float margin) {
    QList<QVector3D> corners;
    for (const Capsule& capsule : capsules) {
        const QVector3D reach = QVector3D(1, 1, std::max(1.0F, capsule.depthShare)) *
                                (std::max(capsule.fromRadius, capsule.toRadius) + margin);
        corners << capsule.from - reach << capsule.from + reach << capsule.to - reach << capsule.to + reach;
    }
    return boundsOf(corners);
}

/// Signed distances at the corners of a grid, which are right near the surface.
struct Lattice {
    QVector3D origin;
    float step;
    std::array<int, 3> size{}, stride{};
    std::vector<float> distances{};

    Lattice(const QList<Capsule>& capsules, float cell) : step(cell) {
        const Bounds box = boxOf(capsules, 3 * step);
        for (int axis = 0; axis < 3; ++axis) size[axis] = int(box.size()[axis] / step) + 2;
        origin = box.middle() - QVector3D(float(size[0] - 1), float(size[1] - 1), float(size[2] - 1)) * step / 2;
        stride = {1, size[0], size[0] * size[1]};
        distances.assign(size_t(stride[2]) * size[2], step * 3);
        for (Capsule capsule : capsules) {
            constexpr float thinnest = 0.75F;  // cells; a thinner limb would fall apart
            capsule.fromRadius = std::max(capsule.fromRadius, thinnest * step);
            capsule.toRadius = std::max(capsule.toRadius, thinnest * step);
            const Bounds near = boxOf({capsule}, step);
            const QVector3D low = (near.low - origin) / step, high = (near.high - origin) / step;
            for (int z = int(low.z()); z <= int(high.z()); ++z)
                for (int y = int(low.y()); y <= int(high.y()); ++y)
                    for (int x = int(low.x()); x <= int(high.x()); ++x) {
                        const int index = x + y * stride[1] + z * stride[2];
                        distances[index] = std::min(distances[index], distanceTo(capsule, placeOf(index)));
                    }
        }
    }
    [[nodiscard]] QVector3D placeOf(int index) const {
        const int row = index / size[0], layer = row / size[1];
        return origin + QVector3D(float(index % size[0]), float(row % size[1]), float(layer)) * step;
    }
};

/// Surface nets: a vertex in each cell that the surface crosses, and a quad across each edge that it cuts.
Mesh netOf(const QList<Capsule>& capsules, float step) {
    const Lattice lattice(capsules, step);
    Mesh mesh;
    QHash<int, std::uint32_t> vertexOfCell;
    QList<float> cuts;
    for (int index = 0; index + lattice.stride[2] < int(lattice.distances.size()); ++index)
        for (int axis = 0; axis < 3; ++axis) {
            const int next = index + lattice.stride[axis];
            const float here = lattice.distances[index], there = lattice.distances[next];
            if ((here < 0) == (there < 0)) continue;
            const QVector3D from = lattice.placeOf(index);
            const QVector3D cut = from + (lattice.placeOf(next) - from) * (here / (here - there));
            const int u = lattice.stride[(axis + 1) % 3], v = lattice.stride[(axis + 2) % 3];
            std::array<std::uint32_t, 4> quad{};
            int corner = 0;
            for (const int cell : {index - u - v, index - v, index, index - u}) {
                if (!vertexOfCell.contains(cell)) {
                    vertexOfCell[cell] = std::uint32_t(cuts.size());
                    mesh.positions.append(QVector3D());
                    cuts.append(0);
                }
                const std::uint32_t vertex = quad[corner++] = vertexOfCell[cell];
                mesh.positions[vertex] += cut;
                ++cuts[vertex];
            }
            if (here >= 0) std::swap(quad[1], quad[3]);
            mesh.triangles << Triangle{quad[0], quad[1], quad[2]} << Triangle{quad[0], quad[2], quad[3]};
        }
    for (qsizetype vertex = 0; vertex < cuts.size(); ++vertex) mesh.positions[vertex] /= cuts[vertex];
    return mesh;
}

void quarter(Mesh& mesh) {
    QHash<quint64, std::uint32_t> middles;
    middles.reserve(mesh.triangles.size() * 3 / 2);
    const auto middle = [&](std::uint32_t a, std::uint32_t b) {
        std::uint32_t& vertex = middles[quint64(std::min(a, b)) << 32 | std::max(a, b)];
        if (vertex == 0) {
            vertex = std::uint32_t(mesh.positions.size());
            mesh.positions.append((mesh.positions[a] + mesh.positions[b]) / 2);
        }
        return vertex;
    };
    for (const auto& [a, b, c] : std::exchange(mesh.triangles, {})) {
        const std::uint32_t ab = middle(a, b), bc = middle(b, c), ca = middle(c, a);
        mesh.triangles << Triangle{a, ab, ca} << Triangle{ab, b, bc} << Triangle{ca, bc, c} << Triangle{ab, bc, ca};
    }
}

void addNormalsAndUvs(Mesh& mesh) {
    mesh.normals.fill({}, mesh.positions.size());
    for (const auto& [a, b, c] : std::as_const(mesh.triangles)) {
        const QVector3D normal =
            QVector3D::normal(mesh.positions[b] * 1000 - mesh.positions[a] * 1000,  // it takes a tiny one for none
                              mesh.positions[c] * 1000 - mesh.positions[a] * 1000);
        for (const std::uint32_t vertex : {a, b, c}) mesh.normals[vertex] += normal;
    }
    for (QVector3D& normal : mesh.normals) normal = normal.length() > 1e-3F ? normal.normalized() : QVector3D(0, 1, 0);
    const Bounds box = boundsOf(mesh.positions);
    for (const QVector3D& place : std::as_const(mesh.positions))
        mesh.uvs.append({(place.x() - box.low.x()) / box.size().x(), (box.high.y() - place.y()) / box.size().y()});
}

Mesh skinOf(const QList<Capsule>& capsules, float step, bool hasLooseParts) {
    Mesh mesh;
    if (!hasLooseParts) return netOf(capsules, step);
    for (const Capsule& capsule : capsules) addPiece(mesh, netOf({capsule}, step));
    return mesh;
}

void hollowOut(Mesh& mesh, float thickness) {
    Mesh wall = mesh;
    for (qsizetype vertex = 0; vertex < wall.positions.size(); ++vertex) {
        wall.normals[vertex] *= -1;
        wall.positions[vertex] += wall.normals[vertex] * thickness;
    }
    for (Triangle& triangle : wall.triangles) std::swap(triangle[1], triangle[2]);
    addPiece(mesh, wall);
}

Mesh cutIntoPatches(const Mesh& whole, float patchSide) {
    Mesh mesh;
    QHash<quint64, std::uint32_t> copies;
    for (Triangle triangle : whole.triangles) {
        quint64 patch = 0;
        for (int axis = 0; axis < 3; ++axis)
            patch = patch << 8 | quint8(int(std::floor(whole.positions[triangle[0]][axis] / patchSide)));
        for (std::uint32_t& vertex : triangle) {
            const quint64 key = patch << 32 | vertex;
            if (!copies.contains(key)) {
                copies[key] = std::uint32_t(mesh.positions.size());
                mesh.positions << whole.positions[vertex];
                mesh.normals << whole.normals[vertex];
                mesh.uvs << whole.uvs[vertex];
            }
            vertex = copies[key];
        }
        mesh.triangles << triangle;
    }
    return mesh;
}

}  // namespace

void addPiece(Mesh& mesh, const Mesh& piece) {
    const auto first = std::uint32_t(mesh.positions.size());
    mesh.positions << piece.positions;
    mesh.normals << piece.normals;
    mesh.uvs << piece.uvs;
    for (const auto& [a, b, c] : piece.triangles) mesh.triangles << Triangle{first + a, first + b, first + c};
    if (!mesh.parts.isEmpty()) mesh.parts.last().count += int(piece.triangles.size());
}

Mesh meshOfCapsules(const QList<Capsule>& capsules, const MeshMaking& making) {
    constexpr float mostFromTheGrid = 50'000;  // triangles; more are quicker to make by quartering
    float wanted = float(making.triangles) / (making.isHollow ? 2.0F : 1.0F);
    int quarterings = 0;
    for (; wanted > mostFromTheGrid; wanted /= 4) ++quarterings;

    float area = 0, thinnest = farAway;
    for (const Capsule& capsule : capsules) {
        const float girth = capsule.fromRadius + capsule.toRadius;
        area += std::numbers::pi_v<float> * girth * (girth + capsule.from.distanceToPoint(capsule.to));
        thinnest = std::min({thinnest, capsule.fromRadius, capsule.toRadius});
    }
    float step = std::sqrt(2 * area / wanted);
    Mesh mesh;
    for (int attempt = 0; attempt < 4; ++attempt) {
        mesh = skinOf(capsules, step, making.hasLooseParts);
        const float excess = float(mesh.triangles.size()) / wanted;
        if (std::abs(excess - 1) < 0.03F) break;
        step *= std::sqrt(std::clamp(excess, 0.25F, 2.0F));
    }
    for (int round = 0; round < quarterings; ++round) quarter(mesh);
    addNormalsAndUvs(mesh);

    if (making.isHollow) hollowOut(mesh, thinnest / 3);
    if (making.hasHoles) {
        int count = 0;
        mesh.triangles.removeIf([&](const Triangle&) { return ++count % 50 == 0; });
    }
    if (making.hasSplitSeams) mesh = cutIntoPatches(mesh, boundsOf(mesh.positions).size().length() / 24);
    mesh.parts = {{"Body", 0, int(mesh.triangles.size()), 0}};
    mesh.materials = {{.name = "Clay", .colour = {0.6F, 0.45F, 0.3F, 1}}};
    return mesh;
}

}  // namespace cw::test
