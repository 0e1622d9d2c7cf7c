#pragma once

#include "core/rig/mesh.h"
#include "core/rig/weights/crew.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

namespace cw::weights {

inline float dot(QVector3D a, QVector3D b) {
    return QVector3D::dotProduct(a, b);
}

/// Several times quicker than QVector3D::length(), which guards against an overflow that a unit mesh cannot have.
inline float lengthOf(QVector3D vector) {
    return std::sqrt(dot(vector, vector));
}

/// 0 up to `from`, and 1 from `to` on.
inline float ramp(float value, float from, float to) {
    return std::clamp((value - from) / (to - from), 0.0F, 1.0F);
}

/// Zero stays zero.
inline QVector3D unit(QVector3D vector) {
    const float length = lengthOf(vector);
    return length > 0 ? vector * (1 / length) : QVector3D();
}

/// A list for each of a run of numbers, all in one block.
template <class Item> struct Rows {
    std::vector<int> starts{0};
    std::vector<Item> items{};

    [[nodiscard]] int count() const { return int(starts.size()) - 1; }
    [[nodiscard]] std::span<const Item> operator[](size_t row) const {
        return {items.data() + starts[row], items.data() + starts[row + 1]};
    }
    void endRow() { starts.push_back(int(items.size())); }
    void append(const Rows& more) {
        for (int row = 1; row <= more.count(); ++row) starts.push_back(int(items.size()) + more.starts[row]);
        items.insert(items.end(), more.items.begin(), more.items.end());
    }
};

/// For each row, the numbers below `count` that `rowOf` puts in it, in order.
template <class RowOf> Rows<int> grouped(int rowCount, int count, RowOf rowOf) {
    Rows<int> rows{std::vector<int>(rowCount + 1), std::vector<int>(count)};
    for (int item = 0; item < count; ++item) ++rows.starts[rowOf(item)];
    std::partial_sum(rows.starts.begin(), rows.starts.end(), rows.starts.begin());
    for (int item = count - 1; item >= 0; --item) rows.items[--rows.starts[rowOf(item)]] = item;
    return rows;
}

/// Sets that only ever merge. Each goes by its lowest member.
class Unions {
public:
    explicit Unions(int count) : m_above(count) { std::iota(m_above.begin(), m_above.end(), 0); }

    int find(int member) {
        while (m_above[member] != member) member = m_above[member] = m_above[m_above[member]];
        return member;
    }
    void join(int a, int b) {
        a = find(a);
        b = find(b);
        m_above[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<int> m_above;
};

struct Link {
    int to;
    float conductance;
};

/// A link that the mesh's edges do not give.
struct Bridge {
    int from, to;
    float conductance;
};

/// A patch of surface.
struct Node {
    QVector3D point{};
    QVector3D normal{};  ///< shorter than 1 as far as the patch is curved
    float area = 0;
    int piece = 0;  ///< which loose part it is of
};

/// A surface as heat sees it. Every link is listed at both of its ends.
struct Net {
    std::vector<Node> nodes{};
    Rows<Link> links{};

    [[nodiscard]] int size() const { return int(nodes.size()); }
};

/// For a net whose pieces are numbered as they come.
[[nodiscard]] std::vector<Bounds> pieceBoundsOf(const Net& net);

/// `links` and, both ways, the `bridges`.
[[nodiscard]] Rows<Link> bridged(const Rows<Link>& links, std::span<const Bridge> bridges);

}  // namespace cw::weights
