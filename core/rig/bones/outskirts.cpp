#include "core/rig/bones/outskirts.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <queue>

namespace cw::armature {
namespace {

// Ways are whole numbers: 3 across a cell's face, 4 across an edge and 5 across a corner.
constexpr int faceHop = 3;
constexpr int bandWidth = 6;  // more than the longest hop, so that a band of ways has no holes
constexpr std::uint16_t unreached = 0xffff;

/// Sums over the cells of one section, in cells from the first of them.
class Moments {
public:
    explicit Moments(Voxels::Cell first) : m_first(first) {}

    void add(Voxels::Cell cell) {
        ++m_count;
        for (size_t row = 0; row < 3; ++row) {
            m_sums[row] += cell[row] - m_first[row];
            for (size_t column = 0; column < 3; ++column)
                m_products[row][column] += (cell[row] - m_first[row]) * (cell[column] - m_first[column]);
        }
    }

    [[nodiscard]] Section section(const Voxels& voxels) const {
        std::array<QVector3D, 3> spread;
        QVector3D mean;
        for (int row = 0; row < 3; ++row) {
            mean[row] = float(m_sums[row] / m_count);
            for (int column = 0; column < 3; ++column)
                spread[row][column] =
                    float(m_products[row][column] / m_count - m_sums[row] * m_sums[column] / (m_count * m_count));
        }
        // The greatest variance, by power iteration. An ellipse is four of its deviations across.
        QVector3D axis = *std::ranges::max_element(spread, {}, &QVector3D::lengthSquared);
        for (int round = 0; round < 8; ++round) {
            axis.normalize();
            axis = {dot(spread[0], axis), dot(spread[1], axis), dot(spread[2], axis)};
        }
        const float wide = 4 * std::sqrt(axis.length() + 1.0F / 12);
        // The other diameter comes from the area, which also holds for a sheet that curves.
        const float area = float(m_count) * faceHop / bandWidth;
        const float thin = std::min(wide, area / wide / 0.785F);
        return {voxels.middleOf(m_first) + mean * voxels.step, 0, wide * voxels.step, thin * voxels.step};
    }

private:
    Voxels::Cell m_first;
    double m_count = 0;
    std::array<double, 3> m_sums{};
    std::array<std::array<double, 3>, 3> m_products{};
};

/// One joined piece of a band.
struct Piece {
    Section section;
    QVector3D farthest;
    bool isTip = true;  ///< nothing lies beyond it
    int inner = -1;     ///< the piece of the next band inward that it touches most
    int contact = 0;
};

/// Where parts join, the longer one goes on.
QList<Branch> joined(const std::vector<Piece>& pieces, float shortest) {
    std::vector<Branch> growing(pieces.size());
    std::vector<float> rivals(pieces.size());
    QList<Branch> branches;
    const auto span = [](const Branch& branch) {
        return branch.sections.isEmpty() ? -1 : branch.sections.first().way - branch.sections.last().way;
    };
    const auto finish = [&](const Branch& branch) {
        if (span(branch) >= shortest) branches.append(branch);
    };
    for (size_t index = 0; index < pieces.size(); ++index) {
        const Piece& piece = pieces[index];
        Branch branch = std::move(growing[index]);
        if (branch.sections.isEmpty()) {
            if (!piece.isTip) continue;  // the lesser way round a ring
            branch.tip = piece.farthest;
        }
        branch.sections.append(piece.section);
        branch.sections.last().rival = rivals[index];
        if (piece.inner >= 0) {
            if (span(branch) > span(growing[piece.inner])) std::swap(branch, growing[piece.inner]);
            rivals[piece.inner] = std::max(rivals[piece.inner], span(branch));
        }
        finish(branch);
    }
    std::ranges::stable_sort(branches, std::greater(), span);
    return branches;
}

}  // namespace

Path Branch::pathOf(qsizetype count) const {
    Path path{tip};
    for (qsizetype section = 1; section < count; ++section) path.prepend(sections[section].middle);
    return path;
}

qsizetype Branch::freeCount(float toes, float girth) const {
    constexpr float flare = 1.6F;  // the growth of a diameter over the way: a cone with sides at some 40 degrees
    float widest = 0;
    for (qsizetype count = 1; count < sections.size(); ++count) {
        const Section &last = sections[count - 1], &next = sections[count];
        const float length = sections.first().way - next.way, step = last.way - next.way;
        widest = std::max(widest, last.wide);
        const float beyond = sections[std::min(count + 1, sections.size() - 1)].wide;
        if (next.way > std::max(girth, 0.4F * length) && beyond < 1.6F * girth) continue;
        if (next.rival > std::max(toes, 0.4F * length)) return count;
        // A blunt tip grows quickly too, and so does a foot at the heel.
        const bool isPastTip = count > 2 && length > 0.8F * widest;
        if (isPastTip && next.wide > std::max(1.25F * widest, last.wide + flare * step) &&
            (length > toes || next.wide > 2 * widest))
            return count;
    }
    return sections.size();
}

Outskirts::Outskirts(const Voxels& voxels, const QList<Ball>& body) : m_voxels(voxels), m_cells(voxels.depths.size()) {
    std::ranges::transform(voxels.depths, m_cells.begin(),
                           [](float depth) { return depth > 0 ? Cell::Outlying : Cell::Empty; });
    for (const Ball& ball : body) {
        const QVector3D corner(ball.radius, ball.radius, ball.radius);
        const Voxels::Cell low = voxels.cellAt(ball.middle - corner), high = voxels.cellAt(ball.middle + corner);
        for (int z = low[2]; z <= high[2]; ++z)
            for (int y = low[1]; y <= high[1]; ++y) {
                const QVector3D off = voxels.middleOf({0, y, z}) - ball.middle;
                const float squared = ball.radius * ball.radius - off.y() * off.y() - off.z() * off.z();
                if (!(squared >= 0)) continue;
                const int from = voxels.cellAt(ball.middle - leftward * std::sqrt(squared))[0];
                const int to = voxels.cellAt(ball.middle + leftward * std::sqrt(squared))[0];
                const auto row = m_cells.begin() + voxels.indexOf({0, y, z});
                std::replace(row + from, row + to + 1, Cell::Outlying, Cell::Body);
            }
    }
    for (const int z : {-1, 0, 1})
        for (const int y : {-1, 0, 1})
            for (const int x : {-1, 0, 1})
                if (const int axes = x * x + y * y + z * z; axes > 0)
                    m_hops.push_back({voxels.indexOf({x, y, z}), faceHop - 1 + axes});
}

std::vector<int> Outskirts::outlyingCells(std::vector<std::uint16_t>& ways) const {
    ways.assign(m_cells.size(), 0);
    std::array<std::vector<int>, bandWidth> queues;  // by way, round and round
    const Voxels::Cell strides = m_voxels.strides();
    for (int index = 0; index < int(m_cells.size()); ++index) {
        if (m_cells[index] != Cell::Outlying) continue;
        const bool isBeside = std::ranges::any_of(strides, [&](int stride) {
            return m_cells[index - stride] == Cell::Body || m_cells[index + stride] == Cell::Body;
        });
        ways[index] = isBeside ? bandWidth : unreached;
        if (isBeside) queues[0].push_back(index);
    }
    std::vector<int> order;
    for (int way = bandWidth, idle = 0; idle < bandWidth && way < unreached - bandWidth; ++way) {
        std::vector<int>& queue = queues[way % bandWidth];
        idle = queue.empty() ? idle + 1 : 0;
        for (const int index : queue) {
            if (ways[index] != way) continue;
            order.push_back(index);
            for (const auto& [offset, length] : m_hops)
                if (way + length < ways[index + offset]) {
                    ways[index + offset] = std::uint16_t(way + length);
                    queues[(way + length) % bandWidth].push_back(index + offset);
                }
        }
        queue.clear();
    }
    return order;
}

QList<Branch> Outskirts::branches(float shortest) const {
    std::vector<std::uint16_t> ways;
    const std::vector<int> order = outlyingCells(ways);
    std::vector<int> pieceOf(m_cells.size(), -1), stack;
    std::vector<Piece> pieces;
    for (auto first = order.rbegin(); first != order.rend(); ++first) {
        if (pieceOf[*first] >= 0) continue;
        const int number = int(pieces.size()), least = ways[*first] / bandWidth * bandWidth;
        Moments moments(m_voxels.cellOf(*first));
        std::map<int, int> contacts;
        pieceOf[*first] = number;
        for (stack.push_back(*first); !stack.empty();) {
            const int index = stack.back();
            stack.pop_back();
            moments.add(m_voxels.cellOf(index));
            int outer = -1;
            for (const Hop& hop : m_hops) {
                const int next = index + hop.offset;
                if (ways[next] < least || ways[next] == unreached) continue;
                if (ways[next] >= least + bandWidth) {
                    if (pieceOf[next] != outer) ++contacts[outer = pieceOf[next]];
                } else if (pieceOf[next] < 0) {
                    pieceOf[next] = number;
                    stack.push_back(next);
                }
            }
        }
        Section section = moments.section(m_voxels);
        section.way = float(least) / faceHop * m_voxels.step;
        // The farthest cell is a corner of a blunt end.
        pieces.push_back(
            {section, between(section.middle, m_voxels.middleOf(m_voxels.cellOf(*first)), 0.3F), contacts.empty()});
        for (const auto& [outer, contact] : contacts)
            if (contact > pieces[outer].contact) {
                pieces[outer].contact = contact;
                pieces[outer].inner = number;
            }
    }
    return joined(pieces, shortest);
}

int Outskirts::outlyingCellNear(QVector3D point) const {
    constexpr int reach = 3;  // cells
    int nearest = -1;
    float least = float(reach) * m_voxels.step;
    for (int z = -reach; z <= reach; ++z)
        for (int y = -reach; y <= reach; ++y)
            for (int x = -reach; x <= reach; ++x) {
                const Voxels::Cell cell =
                    m_voxels.cellAt(point + QVector3D(float(x), float(y), float(z)) * m_voxels.step);
                const float way = m_voxels.middleOf(cell).distanceToPoint(point);
                if (m_cells[m_voxels.indexOf(cell)] == Cell::Empty || !(way < least)) continue;
                least = way;
                nearest = m_voxels.indexOf(cell);
            }
    return nearest >= 0 && m_cells[nearest] == Cell::Outlying ? nearest : -1;
}

Path Outskirts::wayTo(QVector3D tip) const {
    const int start = outlyingCellNear(tip);
    if (start < 0) return {};
    std::vector<float> costs(m_cells.size(), std::numeric_limits<float>::infinity());
    std::vector<std::uint8_t> cameBy(m_cells.size());
    std::priority_queue<std::pair<float, int>, std::vector<std::pair<float, int>>, std::greater<>> queue;
    costs[start] = 0;
    queue.emplace(0.0F, start);
    while (!queue.empty() && m_cells[queue.top().second] != Cell::Body) {
        const auto [cost, index] = queue.top();
        queue.pop();
        if (cost > costs[index]) continue;
        // Going is dear near the surface, so the cheapest way keeps to the middle.
        const float depth = m_voxels.depths[index] / m_voxels.step + 1, toll = 1 / (depth * depth * depth);
        for (size_t hop = 0; hop < m_hops.size(); ++hop) {
            const int next = index + m_hops[hop].offset;
            const float further = cost + toll * float(m_hops[hop].length);
            if (m_cells[next] == Cell::Empty || further >= costs[next]) continue;
            costs[next] = further;
            cameBy[next] = std::uint8_t(hop);
            queue.emplace(further, next);
        }
    }
    if (queue.empty()) return {};

    Path path;
    for (int index = queue.top().second; index != start; index -= m_hops[cameBy[index]].offset)
        path.append(m_voxels.middleOf(m_voxels.cellOf(index)));
    path.append(tip);
    for (int pass = 0; pass < 4; ++pass)  // takes out the cells' stairs
        for (qsizetype point = 1; point + 1 < path.size(); ++point)
            path[point] = (path[point - 1] + path[point] * 2 + path[point + 1]) / 4;
    return path;
}

}  // namespace cw::armature
