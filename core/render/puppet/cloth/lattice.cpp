#include "core/render/puppet/cloth/lattice.h"

#include "core/sprite/matte/masks.h"

#include <Eigen/SparseCholesky>

#include <numeric>

namespace cw::puppet {

Lattice::Lattice(const cv::Mat4b& pixels, cv::Point place, int side) {
    const int columns = (pixels.cols + side - 1) / side, rows = (pixels.rows + side - 1) / side;
    cv::Mat1b isUsed = cv::Mat1b::zeros(rows, columns);
    // Blending reaches a pixel beyond the last visible one.
    for (const Run& run : runsOf(grown(alphaOf(pixels) > 0, 1)))
        for (int column = run.left / side; column <= (run.right - 1) / side; ++column) isUsed(run.y / side, column) = 1;
    cv::Mat1i numbers(rows + 1, columns + 1, -1);
    const auto knotAt = [&](int column, int row) {
        int& number = numbers(row, column);
        if (number < 0) {
            number = int(knots.size());
            knots.emplace_back(float(place.x + column * side), float(place.y + row * side));
        }
        return number;
    };
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column)
            if (isUsed(row, column))
                cells.push_back({knotAt(column, row), knotAt(column + 1, row), knotAt(column + 1, row + 1),
                                 knotAt(column, row + 1)});
}

std::vector<int> Lattice::islands() const {
    std::vector<int> links(knots.size());
    std::iota(links.begin(), links.end(), 0);
    const auto rootOf = [&](int knot) {
        while (links[knot] != knot) knot = links[knot] = links[links[knot]];
        return knot;
    };
    for (const Cell& cell : cells)
        for (const int knot : cell) {
            const int one = rootOf(cell[0]), other = rootOf(knot);
            links[std::max(one, other)] = std::min(one, other);
        }
    for (int knot = 0; knot < std::ssize(links); ++knot) links[knot] = rootOf(knot);
    return links;
}

struct Stiffener::Factors : Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> {};

Stiffener::Stiffener(const Lattice& lattice, std::vector<float> holds)
    : m_cells(lattice.cells), m_holds(std::move(holds)) {
    const int count = int(m_holds.size());
    std::vector<Eigen::Triplet<double>> terms;
    for (int knot = 0; knot < count; ++knot) terms.emplace_back(knot, knot, m_holds[knot]);
    for (const Lattice::Cell& cell : m_cells)
        for (size_t corner = 0; corner < cell.size(); ++corner) {
            const int from = cell[corner], to = cell[(corner + 1) % cell.size()];
            terms.emplace_back(from, from, 1);
            terms.emplace_back(to, to, 1);
            terms.emplace_back(std::max(from, to), std::min(from, to), -1);
        }
    Eigen::SparseMatrix<double> matrix(count, count);
    matrix.setFromTriplets(terms.begin(), terms.end());
    const auto factors = std::make_shared<Factors>();
    factors->compute(matrix);
    m_factors = factors;
}

Points Stiffener::relaxed(const Points& goals, const Points& shapes) const {
    constexpr int rounds = 3;  // the goals are a close first guess
    const int count = int(goals.size());
    Points places = goals;
    Eigen::MatrixX2d pulls(count, 2);
    const auto pull = [&](int knot, Point way) {
        pulls(knot, 0) += way.real();
        pulls(knot, 1) += way.imag();
    };
    // It solves for the way from the goals, which is exactly none where they are rigid already.
    for (int round = 0; round < rounds; ++round) {
        pulls.setZero();
        for (const Lattice::Cell& cell : m_cells) {
            const Point fit = (places[cell[2]] - places[cell[0]]) * std::conj(shapes[cell[2]] - shapes[cell[0]]) +
                              (places[cell[3]] - places[cell[1]]) * std::conj(shapes[cell[3]] - shapes[cell[1]]);
            const Point turn = unitOf(fit);
            for (size_t corner = 0; corner < cell.size(); ++corner) {
                const int from = cell[corner], to = cell[(corner + 1) % cell.size()];
                const Point lack = (shapes[to] - shapes[from]) * turn - (goals[to] - goals[from]);
                pull(to, lack);
                pull(from, -lack);
            }
        }
        const Eigen::MatrixX2d ways = m_factors->solve(pulls);
        for (int knot = 0; knot < count; ++knot)
            places[knot] = goals[knot] + Point(float(ways(knot, 0)), float(ways(knot, 1)));
    }
    return places;
}

}  // namespace cw::puppet
