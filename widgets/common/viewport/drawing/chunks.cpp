#include "widgets/common/viewport/drawing/chunks.h"

#include <QtMath>

#include <algorithm>
#include <map>

namespace cw::viewing {
namespace {

/// Fewer would make more calls to OpenGL, and more would draw more that is out of the way.
constexpr size_t chunkTriangles = 128;

struct Sorted {
    QVector3D middle;
    int triangle;
};

void grow(Bounds& bounds, QVector3D point) {
    for (int axis = 0; axis < 3; ++axis) {
        bounds.low[axis] = std::min(bounds.low[axis], point[axis]);
        bounds.high[axis] = std::max(bounds.high[axis], point[axis]);
    }
}

/// Halves the triangles across their longest side until they are few.
void split(std::span<Sorted> some, const Mesh& mesh, int material, ChunkedMesh& result) {
    if (some.size() <= chunkTriangles) {
        std::ranges::sort(some, {}, &Sorted::triangle);  // the file's order shares more vertices between neighbours
        result.chunks.push_back({int(result.triangles.size()), int(some.size()), material});
        for (const Sorted& each : some) result.triangles.push_back(mesh.triangles[each.triangle]);
        return;
    }
    Bounds bounds{some[0].middle, some[0].middle};
    for (size_t index = 0; index < some.size(); index += 1 + some.size() / chunkTriangles)
        grow(bounds, some[index].middle);
    const QVector3D size = bounds.size();
    const int axis = size.x() > std::max(size.y(), size.z()) ? 0 : size.y() > size.z() ? 1 : 2;
    const size_t half = some.size() / 2;
    std::ranges::nth_element(some, some.begin() + std::ptrdiff_t(half), {},
                             [axis](const Sorted& each) { return each.middle[axis]; });
    split(some.first(half), mesh, material, result);
    split(some.subspan(half), mesh, material, result);
}

}  // namespace

ChunkedMesh chunked(const Mesh& mesh) {
    std::map<int, std::vector<Sorted>> byMaterial;
    for (const MeshPart& part : mesh.parts)
        for (int triangle = part.first; triangle < part.first + part.count; ++triangle) {
            const auto [a, b, c] = mesh.triangles[triangle];
            byMaterial[part.material].push_back(
                {(mesh.positions[a] + mesh.positions[b] + mesh.positions[c]) / 3, triangle});
        }
    ChunkedMesh result;
    result.triangles.reserve(size_t(mesh.triangles.size()));
    for (auto& [material, triangles] : byMaterial) split(triangles, mesh, material, result);
    return result;
}

Bounds boundsOf(std::span<const Triangle> triangles, const QList<QVector3D>& positions) {
    Bounds bounds{positions[triangles[0][0]], positions[triangles[0][0]]};
    for (const Triangle& triangle : triangles)
        for (const std::uint32_t corner : triangle) grow(bounds, positions[corner]);
    return bounds;
}

QRect areaOf(const Bounds& bounds, const QMatrix4x4& toClip, QSize pixels) {
    constexpr int margin = 2;     // px, for lines and rounding
    constexpr float outside = 2;  // in clip space, whose view ends at 1
    Bounds seen{{outside, outside, 0}, {-outside, -outside, 0}};
    int behind = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const auto side = [&](int axis) { return (corner >> axis & 1 ? bounds.high : bounds.low)[axis]; };
        const QVector4D place = toClip * QVector4D(side(0), side(1), side(2), 1);
        const auto within = [&](float value) { return qBound(-outside, value / place.w(), outside); };
        if (place.w() > 0)
            grow(seen, {within(place.x()), within(place.y()), 0});
        else
            ++behind;
    }
    const QRect whole({}, pixels);
    if (behind > 0) return behind == 8 ? QRect() : whole;
    const auto pixelOf = [pixels](QVector3D place) {
        return QPoint(qFloor((place.x() + 1) / 2 * float(pixels.width())),
                      qFloor((place.y() + 1) / 2 * float(pixels.height())));
    };
    return QRect(pixelOf(seen.low), pixelOf(seen.high)).adjusted(-margin, -margin, margin, margin) & whole;
}

QList<QRect> gathered(const QList<QRect>& areas) {
    constexpr int gap = 16;  // px; one this small costs less than a second pass
    QList<QRect> few;
    for (QRect area : areas) {
        if (area.isEmpty()) continue;
        const auto takeIn = [&area](const QRect& other) {
            if (!other.intersects(area.adjusted(-gap, -gap, gap, gap))) return false;
            area |= other;
            return true;
        };
        for (qsizetype index = 0; index < few.size();)
            if (takeIn(few[index])) {
                few.removeAt(index);
                index = 0;
            } else {
                ++index;
            }
        few.append(area);
    }
    return few;
}

}  // namespace cw::viewing
