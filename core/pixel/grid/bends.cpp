#include "core/pixel/grid/bends.h"

#include <opencv2/imgproc.hpp>

#include <cmath>
#include <numbers>

namespace cw {
namespace {

constexpr double turn = 2 * std::numbers::pi;
constexpr int mostCells = 1 << 20;     // no generator draws more, and shifts would outweigh the picture
constexpr double bendSpan = 2;         // cells over which edges are pooled, as a deviation
constexpr double straightness = 0.15;  // pull of the straight cuts, as a share of a usual cell's edges

/// Where a place on an axis lies in the grid.
struct GridPlace {
    int cell = -1;
    cv::Vec2f phase{};  ///< a unit vector that turns once from one cut to the next
};

/// For each of `stepsPerPixel` steps of each pixel up to the last cut.
std::vector<GridPlace> placesOf(const std::vector<double>& cuts, double stepsPerPixel) {
    std::vector<GridPlace> places(size_t(cuts.back() * stepsPerPixel) + 1);
    const int cells = int(cuts.size()) - 1;
    for (int step = 0, cell = 0; step < int(places.size()); ++step) {
        const double at = (step + 0.5) / stepsPerPixel;
        while (cell + 1 < cells && at >= cuts[cell + 1]) ++cell;
        const double angle = turn * (at - cuts[cell]) / (cuts[cell + 1] - cuts[cell]);
        places[step] = {cell, {float(std::cos(angle)), float(std::sin(angle))}};
    }
    return places;
}

}  // namespace

std::vector<QPointF> findShifts(const EdgeLevel& level, const Grid& grid) {
    const QSize size = grid.size();
    if (qint64(size.width()) * size.height() > mostCells) return {};
    const double stepsPerPixel = 8.0 / level.shrink;
    const std::array places{placesOf(grid.columns, stepsPerPixel), placesOf(grid.rows, stepsPerPixel)};
    std::vector<QPointF> shifts(size_t(size.width()) * size.height());
    for (int axis = 0; axis < 2; ++axis) {
        cv::Mat2f phases(size.height(), size.width(), cv::Vec2f());
        for (const EdgeStrip& strip : level.strips[axis])
            for (const EdgeMark& mark : strip) {
                const auto at = size_t(mark.at * stepsPerPixel), along = size_t(mark.along * stepsPerPixel);
                if (at >= places[axis].size() || along >= places[1 - axis].size()) continue;
                const int cell = places[axis][at].cell, other = places[1 - axis][along].cell;
                (axis == 0 ? phases(other, cell) : phases(cell, other)) += mark.weight * places[axis][at].phase;
            }
        double sum = 0, squares = 0;
        for (const cv::Vec2f& phase : phases) sum += cv::norm(phase), squares += phase.dot(phase);
        if (sum == 0) continue;
        cv::GaussianBlur(phases, phases, {}, bendSpan);
        const double pitch = axis == 0 ? grid.pitch.width() : grid.pitch.height();
        auto shift = shifts.begin();
        for (const cv::Vec2f& phase : phases) {
            // Edges that lie half a cell off could belong to either cut, so they move nothing.
            const double ahead = std::abs(phase[0]) + straightness * squares / sum;
            (axis == 0 ? shift->rx() : shift->ry()) = std::atan2(double(phase[1]), ahead) / turn * pitch;
            ++shift;
        }
    }
    return shifts;
}

}  // namespace cw
