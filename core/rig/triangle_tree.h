#pragma once

#include "core/rig/mesh.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

namespace cw {

/// Where a line meets a triangle, or where the triangle comes nearest to a point.
struct TriangleSpot {
    int triangle = -1;
    float distance = 0;  ///< along a line, in lengths of its direction
    QVector3D shares{};  ///< of the three corners; they sum to one
};

/// Nested boxes around triangles, sorted along a Morton curve, which builds in linear time. It keeps no positions, so
/// each question is given those that the boxes were fitted to.
class TriangleTree {
public:
    using Points = std::span<const QVector3D>;

    TriangleTree() = default;
    TriangleTree(Points points, std::span<const Triangle> triangles);

    /// For the same triangles in another pose.
    void refit(Points points);

    /// Calls `visit(spot, entersFront)` for the triangles that the line crosses up to `reach`, in no set order. It
    /// returns the reach that is still of interest; a negative one ends the search.
    template <class Visit>
    void cross(Points points, QVector3D origin, QVector3D direction, float reach, Visit visit) const {
        constexpr float flattest = 1e-20F;  // keeps zero times infinity out of the box test
        QVector3D inverse;
        for (int axis = 0; axis < 3; ++axis)
            inverse[axis] = 1 / (std::abs(direction[axis]) < flattest ? flattest : direction[axis]);
        const auto isOnTheWay = [&](const Box& box) {
            const QVector3D a = (box.low - origin) * inverse, b = (box.high - origin) * inverse;
            const float in = std::max(std::max(std::min(a.x(), b.x()), std::min(a.y(), b.y())),
                                      std::max(std::min(a.z(), b.z()), 0.0F));
            const float out = std::min(std::min(std::max(a.x(), b.x()), std::max(a.y(), b.y())),
                                       std::min(std::max(a.z(), b.z()), reach));
            return in <= out * (1 + slack);
        };
        walk(isOnTheWay, [&](const Leaf& leaf) {
            const QVector3D corner = points[leaf.corners[0]];
            const QVector3D first = points[leaf.corners[1]] - corner, second = points[leaf.corners[2]] - corner;
            const QVector3D across = QVector3D::crossProduct(direction, second), offset = origin - corner;
            const float facing = QVector3D::dotProduct(first, across);
            if (facing == 0) return;
            const QVector3D up = QVector3D::crossProduct(offset, first);
            const float scale = 1 / facing, distance = QVector3D::dotProduct(second, up) * scale;
            const float u = QVector3D::dotProduct(offset, across) * scale;
            const float v = QVector3D::dotProduct(direction, up) * scale;
            if (std::min(std::min(u, v), 1 - u - v) >= -slack && distance >= 0 && distance <= reach)
                reach = visit(TriangleSpot{leaf.triangle, distance, {1 - u - v, u, v}}, facing > 0);
        });
    }

    /// Calls `visit(spot)` with the nearest spot of each triangle that `wanted(triangle)` and that lies within `reach`
    /// of `point`. It returns the reach that is still of interest.
    template <class Wanted, class Visit>
    void approach(Points points, QVector3D point, float reach, Wanted wanted, Visit visit) const {
        const auto isNear = [&](const Box& box) {
            const QVector3D below = box.low - point, above = point - box.high;
            const QVector3D away(std::max(std::max(below.x(), above.x()), 0.0F),
                                 std::max(std::max(below.y(), above.y()), 0.0F),
                                 std::max(std::max(below.z(), above.z()), 0.0F));
            return QVector3D::dotProduct(away, away) <= reach * reach;
        };
        walk(isNear, [&](const Leaf& leaf) {
            if (!wanted(leaf.triangle)) return;
            const TriangleSpot spot = nearestSpot(points, leaf, point);
            if (spot.distance <= reach) reach = visit(spot);
        });
    }

    /// Its triangle is -1 if none that is wanted lies within `reach`.
    template <class Wanted>
    [[nodiscard]] TriangleSpot nearest(Points points, QVector3D point, float reach, Wanted wanted) const {
        TriangleSpot best;
        approach(points, point, reach, wanted, [&](const TriangleSpot& spot) { return (best = spot).distance; });
        return best;
    }

private:
    static constexpr float slack = 1e-4F;  // so that no line slips between two triangles that share an edge

    struct Leaf {
        Triangle corners;
        int triangle;
    };
    /// In depth-first order. Its leaves run up to the `first` of the box that follows, so only the innermost have any.
    struct Box {
        QVector3D low{}, high{};
        int first = 0;
        int after = 0;  ///< the next box that is not inside it
    };

    template <class Enters, class Visit> void walk(Enters enters, Visit visit) const {
        for (int at = 0, end = int(m_boxes.size()) - 1; at < end;) {
            const Box& box = m_boxes[at];
            if (!enters(box)) {
                at = box.after;
                continue;
            }
            ++at;
            for (int leaf = box.first; leaf < m_boxes[at].first; ++leaf) visit(m_leaves[leaf]);
        }
    }
    void split(std::span<const std::uint64_t> keys, int first);
    [[nodiscard]] static TriangleSpot nearestSpot(Points points, const Leaf& leaf, QVector3D point);

    std::vector<Leaf> m_leaves;
    std::vector<Box> m_boxes;  ///< the last only ends the one before it
};

}  // namespace cw
