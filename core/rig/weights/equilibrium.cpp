#include "core/rig/weights/equilibrium.h"

#include <Eigen/SparseCholesky>

namespace cw::weights {
namespace {

using Matrix = Eigen::SparseMatrix<double>;
constexpr int bonesInPass = 16;
using Shares = Eigen::Array<float, bonesInPass, 1>;

constexpr float floorShare = 1e-12F;  // keeps far temperatures out of the subnormal numbers, which are slow

/// The lower half of the Laplacian plus the flows from the bones.
Matrix systemOf(const Rows<Link>& links, const std::vector<Warmth>& warmths) {
    const int count = links.count();
    Matrix matrix(count, count);
    matrix.reserve(Eigen::Index(links.items.size()) / 2 + count);
    std::vector<double> diagonal(count);
    std::vector<Link> column;
    for (int node = 0; node < count; ++node) {
        column.clear();
        for (const Link& link : links[node]) {
            if (link.to <= node) continue;
            column.push_back(link);
            diagonal[node] += link.conductance;
            diagonal[link.to] += link.conductance;
        }
        std::ranges::sort(column, {}, &Link::to);
        constexpr double leastFlow = 1e-11;  // of the diagonal, or rounding would swallow it
        matrix.startVec(node);
        double* entry = &(matrix.insertBack(node, node) = diagonal[node] * (1 + leastFlow) + warmths[node].flow);
        for (size_t at = 0; at < column.size(); ++at) {
            if (at == 0 || column[at].to != column[at - 1].to) entry = &matrix.insertBack(column[at].to, node);
            *entry -= column[at].conductance;
        }
    }
    matrix.finalize();
    return matrix;
}

}  // namespace

std::vector<Glow> equilibriumOf(const Rows<Link>& links, const std::vector<Warmth>& warmths, int boneCount,
                                const Job& job) {
    const int count = links.count();
    const Matrix matrix = systemOf(links, warmths);
    Eigen::SimplicialLDLT<Matrix> factors;
    factors.analyzePattern(matrix);
    factors.factorize(matrix);
    const Matrix& lower = factors.matrixL().nestedExpression();
    const Eigen::VectorXd pivots = factors.vectorD();
    const auto& placeOf = factors.permutationP().indices();

    std::vector<int> bones, columnOf(boneCount, -1);
    for (const Warmth& warmth : warmths)
        for (int place = 0; place < Influence::most && warmth.from.shares[place] > 0; ++place)
            if (int& column = columnOf[warmth.from.bones[place]]; column < 0) {
                column = int(bones.size());
                bones.push_back(warmth.from.bones[place]);
            }

    // Eigen substitutes one column at a time. Doing many at once is far quicker, and floats are enough because every
    // term has the same sign.
    const int *starts = lower.outerIndexPtr(), *rows = lower.innerIndexPtr();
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
            for (int at = starts[column]; at < starts[column + 1]; ++at) heat[rows[at]] += gains[at] * own;
        }
        for (int column = count - 1; column >= 0; --column) {
            Shares own = heat[column] * float(1 / pivots[column]);
            for (int at = starts[column]; at < starts[column + 1]; ++at) own += gains[at] * heat[rows[at]];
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
