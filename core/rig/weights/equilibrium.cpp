#include "core/rig/weights/equilibrium.h"

#include <Eigen/SparseCholesky>

namespace cw::weights {
namespace {

// With any other index, Eigen copies a matrix that needs no ordering.
using Matrix = Eigen::SparseMatrix<double, Eigen::ColMajor, Eigen::Index>;
constexpr int bonesInPass = 16;
using Shares = Eigen::Array<float, bonesInPass, 1>;

constexpr float floorShare = 1e-12F;  // keeps far temperatures out of the subnormal numbers, which are slow

using Order = Eigen::AMDOrdering<int>::PermutationType;

/// The upper half of the Laplacian plus the flows from the bones, with the nodes in that `order`. A column's rows are
/// not sorted, which neither the ordering nor the factorisation needs.
template <class Sparse>
Sparse systemOf(const Rows<Link>& links, const std::vector<Warmth>& warmths, const Order& order, const Order& places) {
    using Index = typename Sparse::StorageIndex;
    const int count = links.count();
    Sparse matrix(count, count);
    matrix.resizeNonZeros(Eigen::Index(links.items.size()) + count);
    Index *starts = matrix.outerIndexPtr(), *rows = matrix.innerIndexPtr(), end = 0;
    auto* values = matrix.valuePtr();
    std::vector<Index> entryOf(count, -1);
    std::vector<double> sums(count);
    for (int column = 0; column < count; ++column) {
        for (const Link& link : links[order.indices()[column]]) {
            const int row = places.indices()[link.to];
            if (row >= column) continue;
            if (entryOf[row] < starts[column]) {
                rows[end] = row;
                values[end] = 0;
                entryOf[row] = end++;
            }
            values[entryOf[row]] -= link.conductance;
            sums[row] += link.conductance;
            sums[column] += link.conductance;
        }
        rows[end++] = column;
        starts[column + 1] = end;
    }
    constexpr double leastFlow = 1e-11;  // of the diagonal, or rounding would swallow it
    for (int column = 0; column < count; ++column)
        values[starts[column + 1] - 1] = sums[column] * (1 + leastFlow) + warmths[order.indices()[column]].flow;
    matrix.resizeNonZeros(end);
    return matrix;
}

/// One that keeps the factors sparse.
Order orderOf(const Rows<Link>& links, const std::vector<Warmth>& warmths) {
    Order plain(links.count()), order;
    plain.setIdentity();
    const auto system = systemOf<Eigen::SparseMatrix<double>>(links, warmths, plain, plain);
    Eigen::AMDOrdering<int>()(system.selfadjointView<Eigen::Upper>(), order);
    return order;
}

}  // namespace

std::vector<Glow> equilibriumOf(const Rows<Link>& links, const std::vector<Warmth>& warmths, int boneCount,
                                const Job& job) {
    const int count = links.count();
    const Order order = orderOf(links, warmths), places = order.inverse();
    const Eigen::SimplicialLDLT<Matrix, Eigen::Upper, Eigen::NaturalOrdering<Eigen::Index>> factors(
        systemOf<Matrix>(links, warmths, order, places));
    const Matrix& lower = factors.matrixL().nestedExpression();
    const Eigen::VectorXd pivots = factors.vectorD();
    const auto& placeOf = places.indices();

    std::vector<int> bones, columnOf(boneCount, -1);
    for (const Warmth& warmth : warmths)
        for (int place = 0; place < Influence::most && warmth.from.shares[place] > 0; ++place)
            if (int& column = columnOf[warmth.from.bones[place]]; column < 0) {
                column = int(bones.size());
                bones.push_back(warmth.from.bones[place]);
            }

    // Eigen substitutes one column at a time. Doing many at once is far quicker, and floats are enough because every
    // term has the same sign.
    const Eigen::Index *starts = lower.outerIndexPtr(), *rows = lower.innerIndexPtr();
    std::vector<float> gains(starts[count]);
    for (size_t at = 0; at < gains.size(); ++at) gains[at] = std::max(float(-lower.valuePtr()[at]), floorShare);
    std::vector<Glow> glows(boneCount);
    std::vector<Shares> heat(count);
    for (int first = 0; first < int(bones.size()); first += bonesInPass) {
        job.checkpoint(double(first) / double(bones.size()));
        for (int node = 0; node < count; ++node) {
            const auto& [from, flow] = warmths[node];
            Shares& own = heat[placeOf[node]];
            own.setConstant(floorShare * float(pivots[placeOf[node]]) * 1e-6F);
            for (int place = 0; place < Influence::most && from.shares[place] > 0; ++place)
                if (const int lane = columnOf[from.bones[place]] - first; lane >= 0 && lane < bonesInPass)
                    own[lane] += flow * from.shares[place];
        }
        for (int column = 0; column < count; ++column) {
            const Shares own = heat[column];
            for (auto at = starts[column]; at < starts[column + 1]; ++at) heat[rows[at]] += gains[at] * own;
        }
        for (int column = count - 1; column >= 0; --column) {
            Shares own = heat[column] * float(1 / pivots[column]);
            for (auto at = starts[column]; at < starts[column + 1]; ++at) own += gains[at] * heat[rows[at]];
            heat[column] = own;
        }
        const int lanes = std::min(bonesInPass, int(bones.size()) - first);
        for (int node = 0; node < count; ++node) {
            const Shares& own = heat[placeOf[node]];
            if (own.maxCoeff() <= faintestShare) continue;
            for (int lane = 0; lane < lanes; ++lane)
                if (own[lane] > faintestShare) glows[bones[first + lane]].push_back({node, own[lane]});
        }
    }
    return glows;
}

}  // namespace cw::weights
