#pragma once

#include "core/base/job.h"
#include "core/rig/mesh.h"

#include <vector>

namespace cw {

/// A solid as cubes. Some layers of empty cells lie all round it, so every neighbour of a filled cell exists.
struct Voxels {
    using Cell = std::array<int, 3>;

    Cell size{};
    QVector3D origin{};  ///< the middle of cell (0, 0, 0)
    float step = 1;      ///< a cell's side
    /// For each cell, how far its middle lies inside the surface, in the mesh's units. 0 is outside, and a cell that
    /// the surface passes through holds a quarter of `step`.
    std::vector<float> depths{};

    /// What to add to an index for one step along X, Y and Z.
    [[nodiscard]] Cell strides() const { return {1, size[0], size[0] * size[1]}; }
    [[nodiscard]] int indexOf(Cell cell) const { return cell[0] + size[0] * (cell[1] + size[1] * cell[2]); }
    [[nodiscard]] Cell cellOf(int index) const {
        return {index % size[0], index / size[0] % size[1], index / size[0] / size[1]};
    }
    [[nodiscard]] QVector3D middleOf(Cell cell) const {
        return origin + QVector3D(float(cell[0]), float(cell[1]), float(cell[2])) * step;
    }
    /// The nearest cell; for a point off the grid, an empty one at its edge.
    [[nodiscard]] Cell cellAt(QVector3D point) const;
    /// Blended from the eight nearest cells.
    [[nodiscard]] float depthAt(QVector3D point) const;
};

[[nodiscard]] inline bool holds(const Bounds& box, QVector3D point) {
    for (int axis = 0; axis < 3; ++axis)
        if (point[axis] < box.low[axis] || point[axis] > box.high[axis]) return false;
    return true;
}

/// The box round the triangles, but for specks that float well clear of the rest, as generated meshes have.
[[nodiscard]] Bounds boundsWithoutSpecks(const QList<QVector3D>& positions, const QList<Triangle>& triangles);

/// Fills what of `mesh` starts in `box`, cavities too, with about `cellsAlong` cells on its longest side, or fewer if
/// it is bulky. The middles of one layer of cells lie in x = 0.
[[nodiscard]] Voxels voxelsOf(const Mesh& mesh, const Bounds& box, int cellsAlong, const Job& job);

}  // namespace cw
