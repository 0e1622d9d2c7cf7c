#pragma once

#include "core/rig/bones/path.h"
#include "core/rig/markers/voxels.h"

namespace cw::armature {

struct Ball {
    QVector3D middle{};
    float radius = 0;
};

/// A cut across a part, all of it equally far from the body.
struct Section {
    QVector3D middle{};
    float way = 0;             ///< from the body, through the solid
    float wide = 0, thin = 0;  ///< its two diameters
    float rival = 0;           ///< the length of the longest other part that joins here
};

/// A part that sticks out, from its tip to the body or to a longer part.
struct Branch {
    QVector3D tip{};
    QList<Section> sections{};

    /// From root to tip, through the first `count` sections.
    [[nodiscard]] Path pathOf(qsizetype count) const;
    /// How many sections stand free: before it flares into the body, or joins a part of its own size. Forks within
    /// `toes` of the tip do not count. Nor do knees, paws and spikes, which are thinner than a trunk of radius `girth`
    /// and lie far from it; with a `girth` of 0, they do.
    [[nodiscard]] qsizetype freeCount(float toes, float girth) const;
};

/// What of a solid lies outside a body of balls. The voxels must outlive it.
class Outskirts {
public:
    Outskirts(const Voxels& voxels, const QList<Ball>& body);

    /// Those that are at least `shortest` long, the longest first.
    [[nodiscard]] QList<Branch> branches(float shortest) const;
    /// Along the middle of the solid, from the body to `tip`. Empty if `tip` is not joined to it, or is in it.
    [[nodiscard]] Path wayTo(QVector3D tip) const;

private:
    enum class Cell : std::uint8_t { Empty, Body, Outlying };
    struct Hop {
        int offset, length;
    };

    /// Sorted by their way from the body, which is left in `ways`.
    [[nodiscard]] std::vector<int> outlyingCells(std::vector<std::uint16_t>& ways) const;
    [[nodiscard]] int outlyingCellNear(QVector3D point) const;

    const Voxels& m_voxels;
    std::vector<Cell> m_cells;
    std::vector<Hop> m_hops;
};

}  // namespace cw::armature
