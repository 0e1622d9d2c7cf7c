#pragma once

#include "core/render/puppet/plane.h"

#include <opencv2/core.hpp>

#include <array>
#include <memory>
#include <vector>

namespace cw::puppet {

using Points = std::vector<Point>;

/// Squares that cover a piece.
struct Lattice {
    using Cell = std::array<int, 4>;  ///< its knots, clockwise from the top left

    /// Those of `side` px that hold or touch a visible pixel of `pixels`, whose corner is at `place`.
    Lattice(const cv::Mat4b& pixels, cv::Point place, int side);

    /// For each knot, the lowest of those that it is joined to, however far round.
    [[nodiscard]] std::vector<int> islands() const;

    Points knots;
    std::vector<Cell> cells;
};

/// Keeps a lattice's cells as rigid as possible while each knot is drawn to a goal (Igarashi et al. 2005). It fits a
/// turn to each cell and solves for the knots in turn, with one matrix that is factorised once. Any thread may ask.
class Stiffener {
public:
    /// `holds` say, for each knot, how hard it is drawn: more than 0, and at 1 about as hard as one edge pulls.
    Stiffener(const Lattice& lattice, std::vector<float> holds);

    /// `shapes` are the knots of the lattice that the cells strive to be like, which may be foreshortened.
    [[nodiscard]] Points relaxed(const Points& goals, const Points& shapes) const;

private:
    struct Factors;

    std::vector<Lattice::Cell> m_cells;
    std::vector<float> m_holds;
    std::shared_ptr<const Factors> m_factors;
};

}  // namespace cw::puppet
