#include "core/render/lift/cushion.h"

#include <Eigen/SparseCholesky>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <cmath>

namespace cw::lifting {
namespace {

/// The squares of the heights, by linear finite elements.
std::vector<float> solvePoisson(const Membrane& membrane, const cv::Mat1f& plumpness) {
    const auto count = Eigen::Index(membrane.points.size());
    std::vector<Eigen::Triplet<double>> entries;
    Eigen::VectorXd load = Eigen::VectorXd::Zero(count);
    for (const std::array<int, 3>& corners : membrane.triangles) {
        std::array<cv::Point2d, 3> opposite;
        for (int corner = 0; corner < 3; ++corner)
            opposite[corner] = membrane.points[corners[(corner + 2) % 3]] - membrane.points[corners[(corner + 1) % 3]];
        const double area = std::max(opposite[0].cross(opposite[1]) / 2, 1e-6);
        for (int row = 0; row < 3; ++row) {
            if (membrane.isRim[corners[row]]) continue;
            load[corners[row]] += 2 * std::pow(valueAt(plumpness, membrane.points[corners[row]]), 2) * area / 3;
            for (int column = 0; column < 3; ++column)
                if (!membrane.isRim[corners[column]])
                    entries.emplace_back(corners[row], corners[column],
                                         opposite[row].dot(opposite[column]) / (4 * area));
        }
    }
    for (int point = 0; point < count; ++point)
        if (membrane.isRim[point]) entries.emplace_back(point, point, 1);
    Eigen::SparseMatrix<double> stiffness(count, count);
    stiffness.setFromTriplets(entries.begin(), entries.end());
    const Eigen::VectorXd squares = Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>>(stiffness).solve(load);
    return {squares.data(), squares.data() + count};
}

/// The surface is steepest at the rim, so it gets a ring of points close by. Across a tube the square is a parabola.
void roundOffRim(Membrane& membrane, std::vector<float>& squares, const std::vector<float>& tubeSquares) {
    constexpr float share = 0.27F;  // of the way in, which is about half of the way up
    splitEdges(membrane, [&](int from, int to) -> std::optional<cv::Point2f> {
        if (membrane.isRim[from] == membrane.isRim[to]) return {};
        if (membrane.isRim[to]) std::swap(from, to);
        squares.push_back(share * (squares[to] + (1 - share) * std::min(squares[to], tubeSquares[to])));
        return membrane.points[from] + (membrane.points[to] - membrane.points[from]) * share;
    });
}

/// Smoothed, so that neither uneven triangles nor the stairs of pixel art show as ribs.
std::vector<cv::Point3f> normalsOf(const Membrane& membrane, const std::vector<float>& heights) {
    constexpr int smoothings = 3;
    const auto placeOf = [&](int point) {
        return cv::Point3f(membrane.points[point].x, membrane.points[point].y, heights[point]);
    };
    std::vector<cv::Point3f> normals(heights.size());
    for (int pass = 0; pass <= smoothings; ++pass) {
        std::vector<cv::Point3f> sums(heights.size());
        for (const auto& [a, b, c] : membrane.triangles) {
            const cv::Point3f face = (placeOf(b) - placeOf(a)).cross(placeOf(c) - placeOf(a));
            const cv::Point3f share = pass == 0 ? face : (normals[a] + normals[b] + normals[c]) * cv::norm(face);
            for (const int corner : {a, b, c}) sums[corner] += share;
        }
        for (size_t point = 0; point < sums.size(); ++point) {
            if (membrane.isRim[point]) sums[point].z = 0;
            const double length = cv::norm(sums[point]);
            normals[point] = length > 1e-12 ? sums[point] / length : cv::Point3f(0, -1, 0);
        }
    }
    return normals;
}

}  // namespace

cv::Mat1f depthOf(const cv::Mat1b& mask) {
    cv::Mat1f depth;
    cv::distanceTransform(mask, depth, cv::DIST_L2, cv::DIST_MASK_5);
    return depth;
}

Cushion inflated(const cv::Mat1b& mask, const cv::Mat1f& plumpness) {
    constexpr float spacing = 11;       // px; some ten thousand triangles for a figure
    constexpr float thinnest = 0.7F;    // px from the middle to either side
    constexpr float leastOfTube = 0.5;  // a disc's square; long, thin triangles make the solution fall short of it
    const cv::Mat1f depth = depthOf(mask);
    Cushion cushion{membraneOf(mask, depth, spacing)};
    Membrane& membrane = cushion.membrane;
    if (membrane.triangles.empty()) return {};

    std::vector<float> squares = solvePoisson(membrane, plumpness), tubeSquares;
    for (size_t point = 0; point < squares.size(); ++point) {
        const float reach = valueAt(depth, membrane.points[point]);
        const float tube = std::max(thinnest, (reach - 0.5F) * valueAt(plumpness, membrane.points[point]));
        tubeSquares.push_back(tube * tube);
        const float least = tubeSquares.back() * (reach < spacing / 2 ? 1 : leastOfTube);
        squares[point] = membrane.isRim[point] ? 0 : std::max(least, squares[point]);
    }
    roundOffRim(membrane, squares, tubeSquares);
    for (const float square : squares) cushion.heights.push_back(std::sqrt(square));
    cushion.normals = normalsOf(membrane, cushion.heights);
    return cushion;
}

cv::Mat1f chartOf(const Cushion& cushion, const std::vector<float>& values, cv::Size size) {
    cv::Mat1f chart = cv::Mat1f::zeros(size);
    const std::vector<cv::Point2f>& points = cushion.membrane.points;
    for (const auto& [a, b, c] : cushion.membrane.triangles)
        cv::fillConvexPoly(chart, std::vector<cv::Point>{points[a], points[b], points[c]},
                           (values[a] + values[b] + values[c]) / 3);
    return chart;
}

}  // namespace cw::lifting
