#pragma once

#include "core/rig/triangle_tree.h"
#include "core/rig/weights/surface.h"

namespace cw::weights {

/// A net, and how its nodes were gathered from those of the finer one.
struct Tier {
    Net net{};
    Rows<int> members{};  ///< none in the finest tier
};

/// Faces on the coarsest net, for asking what lies between two points.
struct Proxy {
    std::vector<QVector3D> points{};
    std::vector<Triangle> faces{};
    TriangleTree tree{};

    [[nodiscard]] QVector3D pointAt(const TriangleSpot& spot) const {
        const auto [a, b, c] = faces[spot.triangle];
        return points[a] * spot.shares.x() + points[b] * spot.shares.y() + points[c] * spot.shares.z();
    }
    /// The corner of a spot's face that it lies nearest to.
    [[nodiscard]] int nodeAt(const TriangleSpot& spot) const {
        const QVector3D shares = spot.shares;
        const int second = shares.y() >= shares.z() ? 1 : 2;
        return int(faces[spot.triangle][shares.x() >= shares[second] ? 0 : second]);
    }
};

/// Ever coarser nets of one surface. Nodes merge only along links, so limbs and loose parts stay apart.
struct Pyramid {
    std::vector<Tier> tiers{};  ///< from the sites to the net that is solved exactly
    Proxy proxy{};
    int pieceCount = 0;

    [[nodiscard]] const Net& coarsest() const { return tiers.back().net; }
};

[[nodiscard]] Pyramid pyramidOf(Net finest, std::vector<Triangle> faces, Crew& crew, const Job& job);

}  // namespace cw::weights
