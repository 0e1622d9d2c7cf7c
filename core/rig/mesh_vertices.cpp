#include "core/rig/mesh_vertices.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace cw {
namespace {

constexpr std::uint32_t none = ~0U;

template <class Value> void pick(QList<Value>& values, const std::vector<std::uint32_t>& sources) {
    if (values.isEmpty()) return;
    QList<Value> picked(qsizetype(sources.size()));
    std::ranges::transform(sources, picked.begin(), [from = values.constData()](std::uint32_t at) { return from[at]; });
    values = std::move(picked);
}

void renumber(QList<Triangle>& triangles, const std::vector<std::uint32_t>& numbers) {
    for (Triangle& triangle : triangles)
        for (std::uint32_t& corner : triangle) corner = numbers[corner];
}

/// Unlike QVector3D::normalized(), it takes no small vector for zero.
QVector3D directionOf(const QVector3D& vector) {
    const double x = vector.x(), y = vector.y(), z = vector.z(), length = std::sqrt(x * x + y * y + z * z);
    return length > 0 && std::isfinite(length) ? QVector3D(float(x / length), float(y / length), float(z / length))
                                               : QVector3D();
}

/// The corners (three times the triangle, plus 0 to 2) at each site.
class Fans {
public:
    explicit Fans(const Mesh& mesh) : m_corners(size_t(mesh.triangles.size()) * 3) {
        const std::vector<std::uint32_t> sites = siteNumbersOf(mesh.positions);
        m_starts.resize(size_t(std::ranges::max(sites)) + 2);
        for (const Triangle& triangle : mesh.triangles)
            for (const std::uint32_t vertex : triangle) ++m_starts[sites[vertex] + 1];
        std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
        std::vector<std::uint32_t> next = m_starts;
        std::uint32_t corner = 0;
        for (const Triangle& triangle : mesh.triangles)
            for (const std::uint32_t vertex : triangle) m_corners[next[sites[vertex]]++] = corner++;
    }

    [[nodiscard]] size_t count() const { return m_starts.size() - 1; }
    [[nodiscard]] std::span<const std::uint32_t> at(size_t site) const {
        return std::span(m_corners).subspan(m_starts[site], m_starts[site + 1] - m_starts[site]);
    }

private:
    std::vector<std::uint32_t> m_starts, m_corners;
};

/// Faces around a site that are shaded as one surface.
struct Smooth {
    QVector3D first, sum;
};

/// Sorts the faces of `fan` into surfaces, and gives each corner's place among them.
void groupFaces(std::span<const std::uint32_t> fan, const std::vector<QVector3D>& areas, std::vector<Smooth>& groups,
                std::vector<size_t>& places) {
    constexpr float creaseCosine = 0.09F;  // 85 degrees: a box is crisp, and the lumps of a generated mesh are not
    groups.clear();
    places.clear();
    for (const std::uint32_t corner : fan) {
        const QVector3D area = areas[corner / 3], facing = directionOf(area);
        const auto found = std::ranges::find_if(groups, [&](const Smooth& group) {
            return facing.isNull() || group.first.isNull() || QVector3D::dotProduct(group.first, facing) > creaseCosine;
        });
        places.push_back(size_t(found - groups.begin()));
        Smooth& group = found == groups.end() ? groups.emplace_back() : *found;
        if (group.first.isNull()) group.first = facing;
        group.sum += area;
    }
}

}  // namespace

void pickVertices(Mesh& mesh, Skin& skin, const std::vector<std::uint32_t>& sources) {
    pick(mesh.positions, sources);
    pick(mesh.normals, sources);
    pick(mesh.uvs, sources);
    pick(mesh.colours, sources);
    pick(skin, sources);
}

void dropUnusedVertices(Mesh& mesh, Skin& skin) {
    std::vector<std::uint32_t> numbers(size_t(mesh.positions.size()), none), sources;
    for (const Triangle& triangle : std::as_const(mesh.triangles))
        for (const std::uint32_t corner : triangle) numbers[corner] = 0;
    if (std::ranges::find(numbers, none) == numbers.end()) return;
    for (std::uint32_t vertex = 0; vertex < numbers.size(); ++vertex) {
        if (numbers[vertex] == none) continue;
        numbers[vertex] = std::uint32_t(sources.size());
        sources.push_back(vertex);
    }
    renumber(mesh.triangles, numbers);
    pickVertices(mesh, skin, sources);
}

void joinEqualVertices(Mesh& mesh, Skin& skin) {
    if (mesh.triangles.isEmpty()) return;
    std::vector<meshopt_Stream> streams;
    const auto add = [&]<class Value>(const QList<Value>& values) {
        if (!values.isEmpty()) streams.push_back({values.constData(), sizeof(Value), sizeof(Value)});
    };
    add(mesh.positions);
    add(mesh.normals);
    add(mesh.uvs);
    add(mesh.colours);
    add(skin);
    const auto count = size_t(mesh.positions.size());
    std::vector<std::uint32_t> numbers(count);
    const std::uint32_t* corners = mesh.triangles.constData()->data();
    std::vector<std::uint32_t> sources(meshopt_generateVertexRemapMulti(
        numbers.data(), corners, size_t(mesh.triangles.size()) * 3, count, streams.data(), streams.size()));
    for (std::uint32_t vertex = 0; vertex < count; ++vertex)
        if (numbers[vertex] != none) sources[numbers[vertex]] = vertex;
    renumber(mesh.triangles, numbers);
    pickVertices(mesh, skin, sources);
}

void sortVerticesByPart(Mesh& mesh, Skin& skin) {
    std::vector<std::uint32_t> numbers(size_t(mesh.positions.size()), none), sources;
    for (const MeshPart& part : std::as_const(mesh.parts)) {
        const size_t first = sources.size();
        for (Triangle& triangle : std::span(mesh.triangles.data() + part.first, size_t(part.count)))
            for (std::uint32_t& corner : triangle) {
                if (numbers[corner] == none || numbers[corner] < first) {
                    numbers[corner] = std::uint32_t(sources.size());
                    sources.push_back(corner);
                }
                corner = numbers[corner];
            }
    }
    pickVertices(mesh, skin, sources);
}

std::vector<std::uint32_t> siteNumbersOf(const QList<QVector3D>& positions) {
    // Bytes are compared, so minus zero is made zero; and the count is padded to whole triangles, as the library asks.
    std::vector<QVector3D> points(size_t(positions.size() + 2) / 3 * 3, positions.value(0) + QVector3D());
    std::ranges::transform(positions, points.begin(), [](const QVector3D& point) { return point + QVector3D(); });
    std::vector<std::uint32_t> sites(points.size());
    meshopt_generateVertexRemap(sites.data(), nullptr, points.size(), points.data(), points.size(), sizeof(QVector3D));
    sites.resize(size_t(positions.size()));
    return sites;
}

void fillNormals(Mesh& mesh, Skin& skin) {
    mesh.normals.resize(mesh.positions.size());
    if (std::ranges::none_of(std::as_const(mesh.normals), &QVector3D::isNull)) return;
    std::vector<QVector3D> areas;
    areas.reserve(size_t(mesh.triangles.size()));
    const QVector3D* points = mesh.positions.constData();
    for (const auto& [a, b, c] : std::as_const(mesh.triangles))
        areas.push_back(QVector3D::crossProduct(points[b] - points[a], points[c] - points[a]));

    const Fans fans(mesh);
    const QList<QVector3D> given = mesh.normals;
    QList<QVector3D> normals = given;
    std::vector<std::uint32_t> sources(size_t(given.size())), nextCopy(sources.size(), none);
    std::iota(sources.begin(), sources.end(), 0U);
    std::vector<Smooth> groups;
    std::vector<size_t> places;
    Triangle* triangles = mesh.triangles.data();
    for (size_t site = 0; site < fans.count(); ++site) {
        const std::span<const std::uint32_t> fan = fans.at(site);
        groupFaces(fan, areas, groups, places);
        for (Smooth& group : groups) {
            group.sum = directionOf(group.sum);
            if (group.sum.isNull()) group.sum = {0, 1, 0};
        }
        for (size_t member = 0; member < fan.size(); ++member) {
            std::uint32_t& vertex = triangles[fan[member] / 3][fan[member] % 3];
            if (!given[vertex].isNull()) continue;
            const QVector3D normal = groups[places[member]].sum;
            if (normals[vertex].isNull()) normals[vertex] = normal;
            for (; normals[vertex] != normal; vertex = nextCopy[vertex]) {
                if (nextCopy[vertex] != none) continue;
                nextCopy[vertex] = std::uint32_t(sources.size());
                nextCopy.push_back(none);
                sources.push_back(std::uint32_t(sources[vertex]));
                normals.append(normal);
            }
        }
    }
    const bool isSplit = normals.size() > given.size();
    if (isSplit) pickVertices(mesh, skin, sources);
    mesh.normals = std::move(normals);
    if (isSplit) sortVerticesByPart(mesh, skin);
}

}  // namespace cw
