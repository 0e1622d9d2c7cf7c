#include "core/rig/triangle_tree.h"

#include <bit>
#include <limits>
#include <numeric>

namespace cw {
namespace {

constexpr int axisBits = 10;
constexpr int codeShift = 32;  // a key is a Morton code above a triangle's number
constexpr size_t leavesInBox = 4;
constexpr float huge = std::numeric_limits<float>::max();

QVector3D lowest(QVector3D a, QVector3D b) {
    return {std::min(a.x(), b.x()), std::min(a.y(), b.y()), std::min(a.z(), b.z())};
}

QVector3D highest(QVector3D a, QVector3D b) {
    return {std::max(a.x(), b.x()), std::max(a.y(), b.y()), std::max(a.z(), b.z())};
}

/// Puts two zeros between the bits of a coordinate.
std::uint64_t spread(float coordinate) {
    auto bits = std::uint32_t(coordinate > 0 ? std::min(coordinate, float((1 << axisBits) - 1)) : 0);
    bits = (bits | bits << 16) & 0x030000ffU;
    bits = (bits | bits << 8) & 0x0300f00fU;
    bits = (bits | bits << 4) & 0x030c30c3U;
    return (bits | bits << 2) & 0x09249249U;
}

std::vector<std::uint64_t> sortedKeys(TriangleTree::Points points, std::span<const Triangle> triangles) {
    QVector3D low(huge, huge, huge), high = -low;
    for (const Triangle& corners : triangles) {
        low = lowest(low, points[corners[0]]);
        high = highest(high, points[corners[0]]);
    }
    const QVector3D size = high - low;
    const float scale = float(1 << axisBits) / std::max({size.x(), size.y(), size.z(), 1e-30F});
    std::vector<std::uint64_t> keys(triangles.size()), spare(triangles.size());
    for (size_t index = 0; index < triangles.size(); ++index) {
        const auto [a, b, c] = triangles[index];
        const QVector3D cell = ((points[a] + points[b] + points[c]) * (1.0F / 3) - low) * scale;
        keys[index] = (spread(cell.x()) | spread(cell.y()) << 1 | spread(cell.z()) << 2) << codeShift | index;
    }
    for (int shift = codeShift; shift < codeShift + 3 * axisBits; shift += axisBits) {
        std::array<std::uint32_t, 1 << axisBits> places{};
        for (const std::uint64_t key : keys) ++places[(key >> shift) % places.size()];
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
        for (const std::uint64_t key : keys) spare[places[(key >> shift) % places.size()]++] = key;
        keys.swap(spare);
    }
    return keys;
}

}  // namespace

TriangleTree::TriangleTree(Points points, std::span<const Triangle> triangles) {
    if (triangles.empty()) return;
    const std::vector<std::uint64_t> keys = sortedKeys(points, triangles);
    m_leaves.reserve(keys.size());
    for (const std::uint64_t key : keys) m_leaves.push_back({triangles[std::uint32_t(key)], int(std::uint32_t(key))});
    m_boxes.reserve(keys.size());
    split(keys, 0);
    m_boxes.push_back({.first = int(keys.size())});
    refit(points);
}

void TriangleTree::split(std::span<const std::uint64_t> keys, int first) {
    const size_t box = m_boxes.size();
    m_boxes.push_back({.first = first});
    if (keys.size() > leavesInBox) {
        const std::uint64_t bit = std::bit_floor(keys.front() ^ keys.back());
        const auto isBefore = [bit](std::uint64_t key) { return (key & bit) == 0; };
        const auto half = size_t(std::partition_point(keys.begin(), keys.end(), isBefore) - keys.begin());
        split(keys.first(half), first);
        split(keys.subspan(half), first + int(half));
    }
    m_boxes[box].after = int(m_boxes.size());
}

void TriangleTree::refit(Points points) {
    for (int at = int(m_boxes.size()) - 2; at >= 0; --at) {
        const Box& next = m_boxes[at + 1];
        QVector3D low(huge, huge, huge), high = -low;
        if (m_boxes[at].after > at + 1) {
            low = lowest(next.low, m_boxes[next.after].low);
            high = highest(next.high, m_boxes[next.after].high);
        }
        for (int leaf = m_boxes[at].first; leaf < next.first; ++leaf)
            for (const std::uint32_t corner : m_leaves[leaf].corners) {
                low = lowest(low, points[corner]);
                high = highest(high, points[corner]);
            }
        // A line that runs along a side of the box must count as inside it.
        const QVector3D size = high - low;
        const float margin = m_boxes[at].after > at + 1 ? 0 : slack * (size.x() + size.y() + size.z());
        m_boxes[at].low = low - QVector3D(margin, margin, margin);
        m_boxes[at].high = high + QVector3D(margin, margin, margin);
    }
}

TriangleSpot TriangleTree::nearestSpot(Points points, const Leaf& leaf, QVector3D point) {
    const std::array corners{points[leaf.corners[0]] - point, points[leaf.corners[1]] - point,
                             points[leaf.corners[2]] - point};
    const QVector3D normal = QVector3D::crossProduct(corners[1] - corners[0], corners[2] - corners[0]);
    QVector3D shares;
    for (int corner = 0; corner < 3; ++corner) {
        const QVector3D from = corners[(corner + 1) % 3];
        shares[corner] = QVector3D::dotProduct(normal, QVector3D::crossProduct(from, corners[(corner + 2) % 3] - from));
    }
    const float sum = shares.x() + shares.y() + shares.z();
    if (sum > 0 && std::min({shares.x(), shares.y(), shares.z()}) >= 0) {
        shares /= sum;
        const QVector3D away = corners[0] * shares.x() + corners[1] * shares.y() + corners[2] * shares.z();
        return {leaf.triangle, std::sqrt(QVector3D::dotProduct(away, away)), shares};
    }
    float least = huge;
    for (int from = 0; from < 3; ++from) {
        const int to = (from + 1) % 3;
        const QVector3D edge = corners[to] - corners[from];
        const float square = QVector3D::dotProduct(edge, edge);
        const float along =
            square > 0 ? std::clamp(-QVector3D::dotProduct(corners[from], edge) / square, 0.0F, 1.0F) : 0;
        const QVector3D away = corners[from] + edge * along;
        if (QVector3D::dotProduct(away, away) >= least) continue;
        least = QVector3D::dotProduct(away, away);
        shares = {};
        shares[from] = 1 - along;
        shares[to] = along;
    }
    return {leaf.triangle, std::sqrt(least), shares};
}

}  // namespace cw
