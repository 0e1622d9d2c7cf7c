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

std::vector<Triangle> seenAmong(std::span<const Triangle> triangles, const QList<QVector3D>& positions,
                                const QMatrix4x4& toClip, const Depths& depths) {
    const QVector3D size(float(depths.pixels.width()), float(depths.pixels.height()), 1);
    const QVector3D rounding(0.07F, 0.07F, 4e-6F);  // OpenGL may snap a corner to a sixteenth of a pixel
    const auto isSeen = [&](const Triangle& corners) {
        Bounds box;  // in px from the first pixel's middle, and in depth
        for (size_t corner = 0; corner < corners.size(); ++corner) {
            const QVector4D clip = toClip * QVector4D(positions[corners[corner]], 1);
            if (!(clip.w() > 0)) return true;
            const QVector3D place =
                (clip.toVector3D() * (0.5F / clip.w()) + QVector3D(0.5F, 0.5F, 0.5F)) * size - QVector3D(0.5F, 0.5F, 0);
            if (corner == 0) box = {place, place};
            grow(box, place);
        }
        box = {box.low - rounding, box.high + rounding};
        const auto before = [&](float place, int axis) { return int(std::clamp(place + 1, 0.0F, size[axis])); };
        for (int y = before(box.low.y(), 1), bottom = before(box.high.y(), 1); y < bottom; ++y)
            for (int x = before(box.low.x(), 0), right = before(box.high.x(), 0); x < right; ++x) {
                const float depth = depths.rows[size_t(y) * depths.pixels.width() + x];
                if (depth >= box.low.z() && depth <= box.high.z()) return true;
            }
        return false;
    };
    std::vector<Triangle> seen;
    std::ranges::copy_if(triangles, std::back_inserter(seen), isSeen);
    return seen;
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
