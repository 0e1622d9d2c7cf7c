#include "core/rig/markers/voxels.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cw {
namespace {

constexpr int margin = 2;              // empty cells on each side
constexpr float sampleSpacing = 0.6F;  // cells; close enough for a triangle to leave no hole

using Flags = std::vector<std::uint8_t>;

/// How a mesh's surface is spread along one axis of its box.
class Spread {
public:
    Spread(const Bounds& box, int axis) : m_axis(axis), m_low(box.low[axis]), m_length(box.size()[axis]) {}

    void add(QVector3D a, QVector3D b, QVector3D c, double area) {
        const auto [first, last] = std::minmax({sliceOf(a), sliceOf(b), sliceOf(c)});
        m_areas[first] += area;
        m_reaches[first] = std::max(m_reaches[first], last + 1);
    }
    [[nodiscard]] bool hasGap() const { return runs().size() > 1; }
    /// Leaves out the runs at either end that have next to no area.
    void trim(Bounds& box) const {
        constexpr double speck = 0.002;  // of the whole area; a floating hand has ten times that
        const double least = speck * std::accumulate(m_areas.begin(), m_areas.end(), 0.0);
        std::vector<Run> kept = runs();
        std::erase_if(kept, [&](const Run& run) { return run.area <= least; });
        if (kept.empty()) return;
        // Half a slice of slack, so that rounding cuts off no vertex.
        box.low[m_axis] = m_low + m_length * (float(kept.front().first) - 0.5F) / slices;
        box.high[m_axis] = m_low + m_length * (float(kept.back().end) + 0.5F) / slices;
    }

private:
    static constexpr int slices = 128, narrowestGap = 3;
    struct Run {
        int first, end;
        double area;
    };

    [[nodiscard]] int sliceOf(QVector3D point) const {
        // This order of arguments also catches a box that is flat.
        return int(std::max(0.0F, std::min((point[m_axis] - m_low) / m_length * slices, slices - 1.0F)));
    }
    [[nodiscard]] std::vector<Run> runs() const {
        std::vector<Run> runs;
        for (int slice = 0; slice < slices; ++slice) {
            if (m_reaches[slice] == 0) continue;
            if (runs.empty() || slice >= runs.back().end + narrowestGap) runs.push_back({slice, slice, 0});
            runs.back().end = std::max(runs.back().end, m_reaches[slice]);
            runs.back().area += m_areas[slice];
        }
        return runs;
    }

    int m_axis;
    float m_low, m_length;
    std::array<double, slices> m_areas{};  // of the triangles that start in each slice
    std::array<int, slices> m_reaches{};   // the slice after the last that they reach, or 0
};

float stepFor(const Mesh& mesh, const Bounds& box, int cellsAlong) {
    const QVector3D size = box.size();
    const double longest = std::max({size.x(), size.y(), size.z()});
    constexpr double smallest = 1e-12;  // a mesh that is one point still gets a grid
    if (!(longest > smallest)) return 1;
    // A box as deep as a third of its other sides is the bulkiest that gets the full count.
    const double byVolume = std::cbrt(3.0 * size.x() * size.y() * size.z()) / cellsAlong;
    // Millions of huge triangles, one on another, would take minutes to draw.
    constexpr double mostCellsDrawn = 3e7;
    constexpr qsizetype trianglesMeasured = 4000;
    const qsizetype stride = mesh.triangles.size() / trianglesMeasured + 1;
    double squares = 0;
    for (qsizetype index = 0; index < mesh.triangles.size(); index += stride) {
        const auto& [a, b, c] = mesh.triangles[index];
        const QVector3D u = (mesh.positions[b] - mesh.positions[a]) / float(longest);
        const QVector3D v = (mesh.positions[c] - mesh.positions[a]) / float(longest);
        squares += QVector3D::crossProduct(u, v).length() / 2 * double(stride);
    }
    return float(std::max({longest / cellsAlong, byVolume, longest * std::sqrt(squares / mostCellsDrawn)}));
}

Voxels emptyGrid(const Mesh& mesh, const Bounds& box, int cellsAlong) {
    Voxels grid;
    grid.step = stepFor(mesh, box, cellsAlong);
    grid.origin = box.low - QVector3D(1, 1, 1) * grid.step * (margin + 0.25F);
    if (box.low.x() < 0 && box.high.x() > 0) grid.origin.setX(std::floor(grid.origin.x() / grid.step) * grid.step);
    for (int axis = 0; axis < 3; ++axis) {
        const float cells = (box.high[axis] - grid.origin[axis]) / grid.step;
        grid.size[axis] =
            (std::isfinite(cells) ? int(std::clamp(cells, 0.0F, 2.0F * float(cellsAlong))) : 0) + 2 * margin + 1;
    }
    grid.depths.resize(size_t(grid.size[0]) * grid.size[1] * grid.size[2]);
    return grid;
}

/// Marks the cells that the triangles pass through.
Flags shellOf(const Mesh& mesh, const Bounds& box, const Voxels& grid, const Job& job) {
    Flags shell(grid.depths.size());
    std::vector<QVector3D> places;  // in cells, from the grid's corner
    places.reserve(mesh.positions.size());
    for (const QVector3D& position : mesh.positions) {
        QVector3D place = (position - grid.origin) / grid.step + QVector3D(0.5F, 0.5F, 0.5F);
        for (int axis = 0; axis < 3; ++axis)  // this order of arguments also catches what has overflowed
            place[axis] = std::max(float(margin), std::min(place[axis], float(grid.size[axis] - margin) - 0.01F));
        places.push_back(place);
    }
    const auto mark = [&](QVector3D place) {
        shell[grid.indexOf({int(place.x()), int(place.y()), int(place.z())})] = 1;
    };
    const auto samplesOver = [](QVector3D span) { return int(std::sqrt(span.lengthSquared()) / sampleSpacing) + 1; };
    for (qsizetype index = 0; index < mesh.triangles.size(); ++index) {
        if (index % 8192 == 0) job.checkpoint(double(index) / double(mesh.triangles.size()));
        const Triangle& triangle = mesh.triangles[index];
        if (!holds(box, mesh.positions[triangle[0]])) continue;
        QVector3D a = places[triangle[0]], b = places[triangle[1]], c = places[triangle[2]];
        mark(a), mark(b), mark(c);
        const float ab = (a - b).lengthSquared(), bc = (b - c).lengthSquared(), ca = (c - a).lengthSquared();
        if (std::max({ab, bc, ca}) < sampleSpacing * sampleSpacing) continue;
        // Lines fan out from the corner that faces the shortest edge, so a sliver costs no more than its length.
        if (ab < bc && ab <= ca)
            std::swap(a, c);
        else if (ca < bc)
            std::swap(a, b);
        const int lines = samplesOver(c - b);
        for (int line = 0; line <= lines; ++line) {
            const QVector3D span = b + (c - b) * (float(line) / float(lines)) - a;
            const int samples = samplesOver(span);
            const QVector3D hop = span / float(samples);
            for (int sample = 1; sample <= samples; ++sample) mark(a + hop * float(sample));
        }
    }
    return shell;
}

/// Calls `visit` with the first index of every line of cells along `axis`.
template <class Visit> void forEachLine(const Voxels& grid, int axis, Visit visit) {
    const int inner = axis == 0 ? 1 : 0, outer = axis == 2 ? 1 : 2;
    const Voxels::Cell strides = grid.strides();
    for (int v = 0; v < grid.size[outer]; ++v)
        for (int u = 0; u < grid.size[inner]; ++u) visit(u * strides[inner] + v * strides[outer]);
}

/// A flood from outside would pour in through any hole. So a cell is outside only if it sees out of the grid in at
/// least two of the six directions, which holds in a gap between limbs but not behind a hole or under a skirt.
Flags filled(const Flags& shell, const Voxels& grid) {
    Flags views(shell.size());
    for (int axis = 0; axis < 3; ++axis) {
        const int stride = grid.strides()[axis], count = grid.size[axis];
        forEachLine(grid, axis, [&](int first) {
            for (int cell = 0; cell < count && shell[first + cell * stride] == 0; ++cell)
                ++views[first + cell * stride];
            for (int cell = count - 1; cell >= 0 && shell[first + cell * stride] == 0; --cell)
                ++views[first + cell * stride];
        });
    }
    for (std::uint8_t& cell : views) cell = cell < 2 ? 1 : 0;
    // Where the views through two holes cross, a speck of outside is left, with few neighbours of its kind.
    Flags inside = views;
    const Voxels::Cell strides = grid.strides();
    for (int index = strides[2]; index < int(views.size()) - strides[2]; ++index) {
        if (views[index] != 0) continue;
        int walls = 0;
        for (const int stride : strides) walls += views[index - stride] + views[index + stride];
        if (walls >= 4) inside[index] = 1;
    }
    return inside;
}

/// Turns each line's squared distances into those that also count steps along `axis`. Bodies are thin, so looking
/// outwards until nothing nearer can turn up is quicker than an envelope of parabolas.
void spreadDistances(Voxels& grid, int axis) {
    const int stride = grid.strides()[axis], count = grid.size[axis];
    std::vector<float> line(count);
    forEachLine(grid, axis, [&](int first) {
        for (int cell = 0; cell < count; ++cell) line[cell] = grid.depths[first + cell * stride];
        for (int cell = 1; cell + 1 < count; ++cell) {
            float least = line[cell];
            if (least == 0) continue;
            for (int away = 1; float(away * away) < least && away <= cell && cell + away < count; ++away)
                least = std::min(least, float(away * away) + std::min(line[cell - away], line[cell + away]));
            grid.depths[first + cell * stride] = least;
        }
    });
}

}  // namespace

Voxels::Cell Voxels::cellAt(QVector3D point) const {
    Cell cell{};
    for (int axis = 0; axis < 3; ++axis)
        cell[axis] = int(std::max(0.0F, std::min((point[axis] - origin[axis]) / step + 0.5F, float(size[axis] - 1))));
    return cell;
}

float Voxels::depthAt(QVector3D point) const {
    const QVector3D place = (point - origin) / step;
    for (int axis = 0; axis < 3; ++axis)
        if (!(place[axis] >= 0 && place[axis] < float(size[axis] - 1))) return 0;
    const Cell cell{int(place.x()), int(place.y()), int(place.z())};
    const float* corner = &depths[indexOf(cell)];
    const auto blend = [&](int axis, float from, float to) {
        return from + (to - from) * (place[axis] - float(cell[axis]));
    };
    const auto inLayer = [&](const float* first) {
        return blend(1, blend(0, first[0], first[1]), blend(0, first[size[0]], first[size[0] + 1]));
    };
    return blend(2, inLayer(corner), inLayer(corner + strides()[2]));
}

Bounds boundsWithoutSpecks(const QList<QVector3D>& positions, const QList<Triangle>& triangles) {
    const Bounds whole = boundsOf(positions);
    const std::array empty{Spread(whole, 0), Spread(whole, 1), Spread(whole, 2)};
    // A heavy mesh seldom has a gap even between its vertices, and those are quicker to go through.
    std::array spreads = empty;
    for (const QVector3D& point : positions)
        for (Spread& spread : spreads) spread.add(point, point, point, 0);
    if (std::ranges::none_of(spreads, &Spread::hasGap)) return whole;

    spreads = empty;
    for (const Triangle& triangle : triangles) {
        const QVector3D a = positions[triangle[0]], b = positions[triangle[1]], c = positions[triangle[2]];
        const double area = QVector3D::crossProduct(b - a, c - a).length();
        for (Spread& spread : spreads) spread.add(a, b, c, area);
    }
    Bounds rough = whole;
    for (const Spread& spread : spreads) spread.trim(rough);
    QList<QVector3D> kept = positions;
    kept.removeIf([&](QVector3D point) { return !holds(rough, point); });
    return kept.isEmpty() ? whole : boundsOf(kept);
}

Voxels voxelsOf(const Mesh& mesh, const Bounds& box, int cellsAlong, const Job& job) {
    Voxels grid = emptyGrid(mesh, box, cellsAlong);
    const Flags inside = filled(shellOf(mesh, box, grid, job.part(0, 0.6)), grid);
    constexpr float unknown = 1e9F;
    std::ranges::transform(inside, grid.depths.begin(), [](std::uint8_t cell) { return cell != 0 ? unknown : 0; });
    for (const int axis : {2, 0, 1}) spreadDistances(grid, axis);
    constexpr float surfaceToEmptyCell = 0.75F;  // cells: the surface lies within the outermost filled cell
    for (float& depth : grid.depths) depth = std::max(0.0F, std::sqrt(depth) - surfaceToEmptyCell) * grid.step;
    job.checkpoint(1);
    return grid;
}

}  // namespace cw
