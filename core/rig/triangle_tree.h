#pragma once

#include "core/rig/mesh.h"

#include <functional>
#include <span>
#include <vector>

namespace cw {

/// Where a line meets a triangle, or where the triangle comes nearest to a point.
struct TriangleSpot {
    int triangle = -1;
    float distance = 0;  ///< along a line, in lengths of its direction
    QVector3D shares{};  ///< of the three corners; they sum to one
};

/// Nested boxes around triangles, sorted along a Morton curve, which builds in linear time. Boxes and triangles are
/// kept in fours, and a question is put to four at once.
class TriangleTree {
public:
    using Points = std::span<const QVector3D>;

    TriangleTree() = default;
    TriangleTree(Points points, std::span<const Triangle> triangles);

    /// For the same triangles in another pose.
    void refit(Points points, std::span<const Triangle> triangles);

    /// Calls `visit(spot, entersFront)` for the triangles that the line crosses up to `reach`, in no set order. It
    /// returns the reach that is still of interest; a negative one ends the search.
    template <class Visit> void cross(QVector3D origin, QVector3D direction, float reach, Visit visit) const {
        walkAlong(origin, direction, reach, std::ref(visit));
    }

    /// Calls `visit(spot)` with the nearest spot of each triangle that `wanted(triangle)` and that lies within `reach`
    /// of `point`. It returns the reach that is still of interest.
    template <class Wanted, class Visit> void approach(QVector3D point, float reach, Wanted wanted, Visit visit) const {
        walkAround(point, reach, std::ref(wanted), std::ref(visit));
    }

    /// Its triangle is -1 if none that is wanted lies within `reach`.
    template <class Wanted> [[nodiscard]] TriangleSpot nearest(QVector3D point, float reach, Wanted wanted) const {
        TriangleSpot best;
        approach(point, reach, wanted, [&](const TriangleSpot& spot) { return (best = spot).distance; });
        return best;
    }

private:
    static constexpr int width = 4;
    using FourPoints = std::array<std::array<float, width>, 3>;  ///< by axis

    /// A place that is not used repeats the triangle before it, but has -1 for its number.
    struct Leaf {
        std::array<FourPoints, 3> corners;
        std::array<int, width> triangles;
    };
    /// A place that is not used has a box that is inside out, and 0 for its child.
    struct Fork {
        std::array<FourPoints, 2> sides;  ///< the low and the high corner of each child's box
        std::array<int, width> children;  ///< a later fork, or the complement of a leaf
    };

    int split(std::span<const std::uint64_t> keys);
    template <class Gaps, class Visit> void walk(Gaps gapsOf, Visit visit) const;
    void walkAlong(QVector3D origin, QVector3D direction, float reach,
                   const std::function<float(const TriangleSpot&, bool)>& visit) const;
    void walkAround(QVector3D point, float reach, const std::function<bool(int)>& wanted,
                    const std::function<float(const TriangleSpot&)>& visit) const;

    std::vector<Leaf> m_leaves;
    std::vector<Fork> m_forks;
};

}  // namespace cw
