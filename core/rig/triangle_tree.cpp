#include "core/rig/triangle_tree.h"

#include <Eigen/Core>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

namespace cw {
namespace {

constexpr int axisBits = 10;
constexpr int codeShift = 32;   // a key is a Morton code above a triangle's number
constexpr float slack = 1e-4F;  // so that no line slips between two triangles that share an edge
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

/// To the origin.
TriangleSpot nearestSpot(int triangle, const std::array<QVector3D, 3>& corners) {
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
        return {triangle, std::sqrt(QVector3D::dotProduct(away, away)), shares};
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
    return {triangle, std::sqrt(least), shares};
}

using Four = Eigen::Array4f;

Four fourOf(const std::array<float, 4>& values) {
    return Eigen::Map<const Four>(values.data());
}

/// Four vectors, worked on at once.
struct Vectors {
    Four x, y, z;

    Vectors operator-(const Vectors& other) const { return {x - other.x, y - other.y, z - other.z}; }
    [[nodiscard]] Four dot(const Vectors& other) const { return x * other.x + y * other.y + z * other.z; }
    [[nodiscard]] Vectors cross(const Vectors& other) const {
        return {y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x};
    }
    [[nodiscard]] Vectors min(const Vectors& other) const { return {x.min(other.x), y.min(other.y), z.min(other.z)}; }
    [[nodiscard]] Vectors max(const Vectors& other) const { return {x.max(other.x), y.max(other.y), z.max(other.z)}; }
    [[nodiscard]] QVector3D at(int lane) const { return {x[lane], y[lane], z[lane]}; }
};

Vectors vectorsOf(const std::array<std::array<float, 4>, 3>& axes) {
    return {fourOf(axes[0]), fourOf(axes[1]), fourOf(axes[2])};
}

Vectors vectorsOf(QVector3D vector) {
    return {Four::Constant(vector.x()), Four::Constant(vector.y()), Four::Constant(vector.z())};
}

}  // namespace

TriangleTree::TriangleTree(Points points, std::span<const Triangle> triangles) {
    if (triangles.empty()) return;
    m_leaves.reserve(triangles.size() / 2);
    m_forks.reserve(triangles.size() / width);
    split(sortedKeys(points, triangles));
    refit(points, triangles);
}

int TriangleTree::split(std::span<const std::uint64_t> keys) {
    using Keys = std::span<const std::uint64_t>;
    std::array<Keys, width> parts{keys};
    for (int count = 1; count < width; ++count) {
        Keys& largest = *std::ranges::max_element(parts, {}, &Keys::size);
        if (largest.size() <= width) break;
        const std::uint64_t bit = std::bit_floor(largest.front() ^ largest.back());
        const auto isBefore = [bit](std::uint64_t key) { return (key & bit) == 0; };
        const auto half = size_t(std::ranges::partition_point(largest, isBefore) - largest.begin());
        parts[count] = largest.subspan(half);
        largest = largest.first(half);
    }
    const int fork = int(m_forks.size());
    m_forks.emplace_back();
    for (int lane = 0; lane < width && !parts[lane].empty(); ++lane) {
        const Keys part = parts[lane];
        const int child = part.size() > width ? split(part) : ~int(m_leaves.size());
        m_forks[fork].children[lane] = child;
        if (child > 0) continue;
        Leaf& leaf = m_leaves.emplace_back();
        for (size_t place = 0; place < width; ++place)
            leaf.triangles[place] = place < part.size() ? int(std::uint32_t(part[place])) : -1;
    }
    return fork;
}

void TriangleTree::refit(Points points, std::span<const Triangle> triangles) {
    for (Leaf& leaf : m_leaves)
        for (int lane = 0, triangle = 0; lane < width; ++lane) {
            triangle = leaf.triangles[lane] < 0 ? triangle : leaf.triangles[lane];
            for (int corner = 0; corner < 3; ++corner)
                for (int axis = 0; axis < 3; ++axis)
                    leaf.corners[corner][axis][lane] = points[triangles[triangle][corner]][axis];
        }
    const auto around = [](const Vectors& low, const Vectors& high) {
        return Bounds{{low.x.minCoeff(), low.y.minCoeff(), low.z.minCoeff()},
                      {high.x.maxCoeff(), high.y.maxCoeff(), high.z.maxCoeff()}};
    };
    const auto boxOf = [&](int child) -> Bounds {
        if (child == 0) return {{huge, huge, huge}, {-huge, -huge, -huge}};
        if (child > 0) return around(vectorsOf(m_forks[child].sides[0]), vectorsOf(m_forks[child].sides[1]));
        const auto& corners = m_leaves[~child].corners;
        const Vectors a = vectorsOf(corners[0]), b = vectorsOf(corners[1]), c = vectorsOf(corners[2]);
        const Bounds tight = around(a.min(b).min(c), a.max(b).max(c));
        // A line that runs along a side of the box must count as inside it.
        const QVector3D size = tight.high - tight.low;
        const QVector3D margin = QVector3D(1, 1, 1) * (slack * (size.x() + size.y() + size.z()));
        return {tight.low - margin, tight.high + margin};
    };
    for (auto fork = m_forks.rbegin(); fork != m_forks.rend(); ++fork)
        for (int lane = 0; lane < width; ++lane) {
            const Bounds box = boxOf(fork->children[lane]);
            for (int axis = 0; axis < 3; ++axis) {
                fork->sides[0][axis][lane] = box.low[axis];
                fork->sides[1][axis][lane] = box.high[axis];
            }
        }
}

/// It enters the boxes for which `gapsOf(fork)` gives no more than 0.
template <class Gaps, class Visit> void TriangleTree::walk(Gaps gapsOf, Visit visit) const {
    constexpr size_t deepest = 64;  // each fork uses up a bit of the keys
    std::array<int, deepest * width> waiting;
    waiting[0] = 0;
    for (int count = int(!m_forks.empty()); count > 0;) {
        const int next = waiting[--count];
        if (next < 0) {
            visit(m_leaves[~next]);
            continue;
        }
        const Fork& fork = m_forks[next];
        const Four gaps = gapsOf(fork);
        // Without a branch, which would be guessed wrong half of the time.
        for (int lane = 0; lane < width; ++lane) {
            waiting[count] = fork.children[lane];
            count += int(gaps[lane] <= 0) & int(fork.children[lane] != 0);
        }
    }
}

void TriangleTree::walkAlong(QVector3D origin, QVector3D direction, float reach,
                             const std::function<float(const TriangleSpot&, bool)>& visit) const {
    constexpr float flattest = 1e-20F;  // keeps zero times infinity out of the box test
    QVector3D inverse;
    std::array<int, 3> nearSides{};
    for (int axis = 0; axis < 3; ++axis) {
        inverse[axis] = 1 / (std::abs(direction[axis]) < flattest ? flattest : direction[axis]);
        nearSides[axis] = int(inverse[axis] < 0);
    }
    const auto gapsOf = [&](const Fork& fork) -> Four {
        Four in = Four::Zero(), out = Four::Constant(reach);
        for (int axis = 0; axis < 3; ++axis) {
            in = in.max((fourOf(fork.sides[nearSides[axis]][axis]) - origin[axis]) * inverse[axis]);
            out = out.min((fourOf(fork.sides[1 - nearSides[axis]][axis]) - origin[axis]) * inverse[axis]);
        }
        return in - out * (1 + slack);
    };
    const Vectors start = vectorsOf(origin), way = vectorsOf(direction);
    walk(gapsOf, [&](const Leaf& leaf) {
        const Vectors corner = vectorsOf(leaf.corners[0]), offset = start - corner;
        const Vectors first = vectorsOf(leaf.corners[1]) - corner, second = vectorsOf(leaf.corners[2]) - corner;
        const Vectors across = way.cross(second), up = offset.cross(first);
        const Four facing = first.dot(across), scale = facing.inverse(), distance = second.dot(up) * scale;
        const Four u = offset.dot(across) * scale, v = way.dot(up) * scale, rest = 1 - u - v;
        const Four room = (u.min(v).min(rest) + slack).min(distance);
        for (int lane = 0; lane < width; ++lane)
            if (room[lane] >= 0 && distance[lane] <= reach && facing[lane] != 0 && leaf.triangles[lane] >= 0)
                reach = visit({leaf.triangles[lane], distance[lane], {rest[lane], u[lane], v[lane]}}, facing[lane] > 0);
    });
}

void TriangleTree::walkAround(QVector3D point, float reach, const std::function<bool(int)>& wanted,
                              const std::function<float(const TriangleSpot&)>& visit) const {
    const Vectors middle = vectorsOf(point), zero = vectorsOf(QVector3D());
    // The corners are measured from the point.
    const auto gapsTo = [&](const Vectors& low, const Vectors& high) -> Four {
        const Vectors away = low.max(zero - high).max(zero);
        return away.dot(away) - reach * reach * (1 + slack);
    };
    const auto gapsOf = [&](const Fork& fork) {
        return gapsTo(vectorsOf(fork.sides[0]) - middle, vectorsOf(fork.sides[1]) - middle);
    };
    walk(gapsOf, [&](const Leaf& leaf) {
        const Vectors a = vectorsOf(leaf.corners[0]) - middle, b = vectorsOf(leaf.corners[1]) - middle,
                      c = vectorsOf(leaf.corners[2]) - middle;
        const Four gaps = gapsTo(a.min(b).min(c), a.max(b).max(c));
        for (int lane = 0; lane < width && leaf.triangles[lane] >= 0; ++lane) {
            if (gaps[lane] > 0 || !wanted(leaf.triangles[lane])) continue;
            const TriangleSpot spot = nearestSpot(leaf.triangles[lane], {a.at(lane), b.at(lane), c.at(lane)});
            if (spot.distance <= reach) reach = visit(spot);
        }
    });
}

}  // namespace cw
