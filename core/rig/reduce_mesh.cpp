#include "core/rig/reduce_mesh.h"

#include "core/rig/mesh_vertices.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>

namespace cw {
namespace {

/// The simplifier keeps a seam shut only if its two sides are equal to the last bit, which exporters do not promise.
void closeSeams(QList<QVector3D>& positions) {
    constexpr float cellShare = 4e-6F;  // of the mesh's size
    constexpr int grids = 4;            // two near points share a cell in at least one of four shifted grids
    const Bounds bounds = boundsOf(positions);
    const float cell = std::max({bounds.size().x(), bounds.size().y(), bounds.size().z()}) * cellShare;
    if (!(cell > 0)) return;
    for (int grid = 0; grid < grids; ++grid) {
        QList<QVector3D> cells = positions;
        for (QVector3D& point : cells)
            for (int axis = 0; axis < 3; ++axis)
                point[axis] = std::floor((point[axis] - bounds.low[axis]) / cell + float(grid) / grids);
        const std::vector<std::uint32_t> sites = siteNumbersOf(cells);
        std::vector<QVector3D> firsts;
        for (qsizetype vertex = 0; vertex < positions.size(); ++vertex) {
            if (sites[size_t(vertex)] == firsts.size()) firsts.push_back(positions[vertex] + QVector3D());
            positions[vertex] = firsts[sites[size_t(vertex)]];
        }
    }
}

/// Leaves each vertex to one part, so that a border between parts is a seam too. Returns each vertex's part.
std::vector<std::uint32_t> separateParts(Mesh& mesh, Skin& skin) {
    sortVerticesByPart(mesh, skin);
    std::vector<std::uint32_t> parts(size_t(mesh.positions.size()));
    for (std::uint32_t part = 0; part < mesh.parts.size(); ++part)
        for (int face = 0; face < mesh.parts[part].count; ++face)
            for (const std::uint32_t corner : mesh.triangles.at(mesh.parts[part].first + face)) parts[corner] = part;
    return parts;
}

/// Joins the vertices that only a normal keeps apart, or a mesh with flat faces could not lose one. Such a normal
/// becomes zero, to be worked out again.
void joinCreases(Mesh& mesh, Skin& skin, std::vector<std::uint32_t>& parts) {
    QList<QVector3D> normals = std::exchange(mesh.normals, {});
    normals.resize(mesh.positions.size());
    const QList<Triangle> before = mesh.triangles;
    // For the while the part's number stands in for the normal.
    for (const std::uint32_t part : parts) mesh.normals.append({float(part), 0, 0});
    joinEqualVertices(mesh, skin);
    parts.clear();
    for (const QVector3D& standIn : std::as_const(mesh.normals)) parts.push_back(std::uint32_t(standIn.x()));
    std::vector<bool> isMet(parts.size());
    for (qsizetype face = 0; face < before.size(); ++face)
        for (size_t corner = 0; corner < 3; ++corner) {
            const std::uint32_t vertex = mesh.triangles.at(face)[corner];
            const QVector3D& given = normals.at(before[face][corner]);
            QVector3D& normal = mesh.normals[vertex];
            normal = isMet[vertex] && normal != given ? QVector3D() : given;
            isMet[vertex] = true;
        }
}

QList<Triangle> simplified(const Mesh& mesh, int budget) {
    // Where seams hold it back, the simplifier would flatten all that lies between them to meet the budget.
    constexpr float mostError = 0.02F;  // of the mesh's size
    QList<Triangle> triangles(mesh.triangles.size());
    const size_t corners =
        meshopt_simplify(triangles.data()->data(), mesh.triangles.data()->data(), size_t(triangles.size()) * 3,
                         reinterpret_cast<const float*>(mesh.positions.data()), size_t(mesh.positions.size()),
                         sizeof(QVector3D), size_t(budget) * 3, mostError, 0, nullptr);
    triangles.resize(qsizetype(corners / 3));
    return triangles;
}

}  // namespace

void reduceMesh(Mesh& mesh, Skin& skin, int budget, const Job& job) {
    if (budget <= 0 || mesh.triangles.size() <= budget) return;
    Mesh reduced = mesh;
    Skin reducedSkin = skin;
    closeSeams(reduced.positions);
    job.checkpoint(0.1);
    std::vector<std::uint32_t> parts = separateParts(reduced, reducedSkin);
    joinCreases(reduced, reducedSkin, parts);
    job.checkpoint(0.2);
    reduced.triangles = simplified(reduced, budget);
    job.checkpoint(0.9);
    if (reduced.triangles.isEmpty()) return;

    // The triangles that are left keep their order.
    for (MeshPart& part : reduced.parts) part.count = 0;
    for (const Triangle& triangle : std::as_const(reduced.triangles)) ++reduced.parts[parts[triangle[0]]].count;
    reduced.parts.removeIf([](const MeshPart& part) { return part.count == 0; });
    int first = 0;
    for (MeshPart& part : reduced.parts) part.first = std::exchange(first, first + part.count);
    reduced.triangles.squeeze();
    sortVerticesByPart(reduced, reducedSkin);
    fillNormals(reduced, reducedSkin);
    mesh = std::move(reduced);
    skin = std::move(reducedSkin);
}

}  // namespace cw
