#include "core/rig/weights/weld.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace cw::weights {
namespace {

constexpr float cellsInUnit = 40'000;  // a twentieth of a millimetre on a person
constexpr float margin = 0.08F;        // of a cell: exporters round the two sides of a seam apart by less
constexpr int axisBits = 21;
constexpr float farthest = 20;  // only an unused vertex can lie so far out, and the cell's number must fit its bits

/// By the vertices in use, since a stray one may lie anywhere.
UnitSpace spaceOf(const Mesh& mesh) {
    std::vector<std::uint8_t> isUsed(size_t(mesh.positions.size()), mesh.triangles.isEmpty());
    for (const Triangle& corners : mesh.triangles)
        for (const std::uint32_t corner : corners) isUsed[corner] = 1;
    QVector3D low = mesh.positions.value(std::ranges::find(isUsed, 1) - isUsed.begin()), high = low;
    for (qsizetype vertex = 0; vertex < mesh.positions.size(); ++vertex)
        for (int axis = 0; axis < 3 && isUsed[vertex]; ++axis) {
            low[axis] = std::min(low[axis], mesh.positions[vertex][axis]);
            high[axis] = std::max(high[axis], mesh.positions[vertex][axis]);
        }
    const QVector3D half = high / 2 - low / 2;
    const float scale = 0.5F / std::max({half.x(), half.y(), half.z()});
    return {low + half, std::isfinite(scale) ? scale : 1};
}

/// The site that each occupied cell of a fine grid belongs to.
class Cells {
public:
    explicit Cells(size_t most) : m_slots(std::bit_ceil(2 * most + 2), -1) { m_cells.reserve(most); }

    /// `fresh` if there is none at or right beside `point`.
    int siteAt(QVector3D point, int fresh) {
        std::uint64_t key = 0;
        std::array<std::uint64_t, 3> steps{};  // to the cells whose walls are near; they wrap round to subtract
        for (int axis = 0; axis < 3; ++axis) {
            const double place = double(point[axis]) * cellsInUnit + (1 << (axisBits - 1)) + 0.5;
            const auto cell = std::int64_t(place);
            const double within = place - double(cell);
            key |= std::uint64_t(cell) << axis * axisBits;
            steps[axis] = std::uint64_t(int(within > 1 - margin) - int(within < margin)) << axis * axisBits;
        }
        int& own = slotOf(key);
        if (own >= 0) return m_cells[own].site;
        int site = fresh;
        const int near = int(steps[0] != 0) | int(steps[1] != 0) << 1 | int(steps[2] != 0) << 2;
        for (int axes = near; axes != 0 && site == fresh; axes = (axes - 1) & near) {
            const int other =
                slotOf(key + (axes & 1 ? steps[0] : 0) + (axes & 2 ? steps[1] : 0) + (axes & 4 ? steps[2] : 0));
            if (other >= 0) site = m_cells[other].site;
        }
        own = int(m_cells.size());
        m_cells.push_back({key, site});
        return site;
    }

private:
    struct Cell {
        std::uint64_t key;
        int site;
    };

    int& slotOf(std::uint64_t key) {
        constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
        const size_t mask = m_slots.size() - 1;
        size_t slot = size_t((key ^ key >> 29) * golden >> 32) & mask;
        while (m_slots[slot] >= 0 && m_cells[m_slots[slot]].key != key) slot = (slot + 1) & mask;
        return m_slots[slot];
    }

    std::vector<int> m_slots;
    std::vector<Cell> m_cells;
};

}  // namespace

Welded welded(const Mesh& mesh) {
    Welded result{.space = spaceOf(mesh)};
    const auto count = size_t(mesh.positions.size());
    result.siteOf.reserve(count);
    result.points.reserve(count);
    Cells cells(count);
    for (const QVector3D& position : mesh.positions) {
        QVector3D point = result.space(position);
        for (int axis = 0; axis < 3; ++axis) point[axis] = std::min(farthest, std::max(-farthest, point[axis]));
        const int site = cells.siteAt(point, int(result.points.size()));
        if (site == int(result.points.size())) result.points.push_back(point);
        result.siteOf.push_back(site);
    }
    result.faces.reserve(size_t(mesh.triangles.size()));
    for (Triangle face : mesh.triangles) {
        for (std::uint32_t& corner : face) corner = std::uint32_t(result.siteOf[corner]);
        if (face[0] != face[1] && face[1] != face[2] && face[2] != face[0]) result.faces.push_back(face);
    }
    return result;
}

}  // namespace cw::weights
