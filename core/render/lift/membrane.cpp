#include "core/render/lift/membrane.h"

#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <unordered_map>
#include <unordered_set>

namespace cw::lifting {
namespace {

using Loop = std::vector<cv::Point2f>;
using Corners = std::array<int, 3>;
using Edges = std::unordered_set<std::uint64_t>;

std::uint64_t keyOf(int from, int to) {
    return std::uint64_t(from) << 32 | std::uint64_t(to);
}

float lengthOf(cv::Point2f step) {
    return std::sqrt(step.dot(step));
}

/// Along the loop. Blurring what the first blur took away, and giving that back, keeps curves from shrinking.
Loop smoothed(const Loop& loop, double sigma) {
    constexpr double loopsPerSigma = 14;  // a smaller loop would shrink to nothing
    const double reach = std::min(sigma, double(loop.size()) / loopsPerSigma);
    const int half = int(std::ceil(3 * reach)), count = int(loop.size());
    cv::Mat once, twice;
    cv::copyMakeBorder(cv::Mat(loop).reshape(2, 1), once, 0, 0, 2 * half, 2 * half, cv::BORDER_WRAP);
    cv::GaussianBlur(once, once, {2 * half + 1, 1}, reach);
    cv::GaussianBlur(once, twice, {2 * half + 1, 1}, reach);
    Loop result(count);
    for (int place = 0; place < count; ++place)
        result[place] = 2 * once.at<cv::Point2f>(place + 2 * half) - twice.at<cv::Point2f>(place + 2 * half);
    return result;
}

cv::Point2f outwardAt(const Loop& loop, size_t place) {
    const cv::Point2f along = loop[(place + 1) % loop.size()] - loop[(place + loop.size() - 1) % loop.size()];
    return cv::Point2f(along.y, -along.x) / std::max(lengthOf(along), 1e-3F);
}

/// With the figure on their right on the screen, and a point for each px.
std::vector<Loop> outlinesOf(const cv::Mat1b& mask) {
    constexpr size_t shortest = 6;
    constexpr double grain = 1.5;    // px of the staircase that any slanted edge has
    constexpr float toEdge = 0.45F;  // px from the middles of the outer pixels, over all slants
    std::vector<std::vector<cv::Point>> contours;
    cv::findContours(mask, contours, cv::RETR_LIST, cv::CHAIN_APPROX_NONE);
    std::vector<Loop> loops;
    for (const std::vector<cv::Point>& contour : contours) {
        if (contour.size() < shortest) continue;
        const Loop middles = smoothed(Loop(contour.rbegin(), contour.rend()), grain);
        Loop& loop = loops.emplace_back();
        for (size_t place = 0; place < middles.size(); ++place)
            loop.push_back(middles[place] + cv::Point2f(0.5F, 0.5F) + outwardAt(middles, place) * toEdge);
    }
    return loops;
}

/// The topmost, the lowest, the leftmost and the rightmost point.
std::array<cv::Point2f, 4> extremesOf(const std::vector<Loop>& loops) {
    Loop all;
    for (const Loop& loop : loops) all.insert(all.end(), loop.begin(), loop.end());
    if (all.empty()) return {};
    const auto [top, bottom] = std::ranges::minmax(all, {}, &cv::Point2f::y);
    const auto [left, right] = std::ranges::minmax(all, {}, &cv::Point2f::x);
    return {top, bottom, left, right};
}

/// Irons out stairs and wobbles for as long as that trades no more than `budget` px of area. The figure
/// keeps its height and width.
std::vector<Loop> ironed(const std::vector<Loop>& loops, const cv::Mat1f& depth, double budget) {
    constexpr int around = 13;        // px
    constexpr float mostMove = 0.7F;  // of half a stroke's width, so that its two sides never cross
    cv::Mat1f thickness;
    cv::dilate(depth, thickness, cv::Mat1b::ones(around, around));
    const std::array extremes = extremesOf(loops);
    for (const double sigma : {20.0, 14.0, 10.0, 7.0, 5.0, 3.5, 2.5}) {
        std::vector<Loop> result;
        double traded = 0;
        for (const Loop& loop : loops) {
            Loop& smooth = result.emplace_back(smoothed(loop, sigma));
            for (size_t place = 0; place < loop.size(); ++place) {
                cv::Point2f move = smooth[place] - loop[place];
                move *= std::min(1.0F, mostMove * valueAt(thickness, loop[place]) / std::max(lengthOf(move), 1e-3F));
                for (const cv::Point2f extreme : extremes)
                    move *= ramp(lengthOf(loop[place] - extreme), 0, float(2 * sigma));
                smooth[place] = loop[place] + move;
                traded += std::abs(move.dot(outwardAt(loop, place)));
            }
        }
        if (traded <= budget) return result;
    }
    return loops;
}

/// The fewest points whose chords are no longer than `longest`, and stray no more than `tolerance` px.
Loop thinned(const Loop& loop, float longest, float tolerance) {
    constexpr size_t fewest = 5;
    const auto fits = [&](size_t from, size_t to) {
        const cv::Point2f chord = loop[to % loop.size()] - loop[from];
        const float length = lengthOf(chord);
        for (size_t place = from + 1; place < to; ++place) {
            const cv::Point2f step = loop[place] - loop[from];
            // The second test sees the tip of a stroke, where the outline doubles back.
            if (std::abs(chord.cross(step)) > tolerance * length || lengthOf(step) > length + tolerance) return false;
        }
        return length <= longest && (to - from) * fewest <= loop.size();
    };
    Loop kept;
    for (size_t from = 0, to = 1; from < loop.size(); from = to++) {
        while (to < loop.size() && fits(from, to + 1)) ++to;
        kept.push_back(loop[from]);
    }
    return kept;
}

/// A ring that follows the rim, and a lattice within it.
Loop innerPointsOf(const cv::Mat1f& depth, float spacing) {
    constexpr float ringDepth = 0.55F, leastApart = 0.72F, rowHeight = 0.866F;  // in spacings
    Loop points;
    cv::Mat1b crowded = cv::Mat1b::zeros(depth.size());
    const auto offer = [&](cv::Point pixel) {
        if (crowded(pixel)) return;
        points.emplace_back(float(pixel.x) + 0.5F, float(pixel.y) + 0.5F);
        cv::circle(crowded, pixel, int(leastApart * spacing), 255, cv::FILLED);
    };
    std::vector<std::vector<cv::Point>> rings;
    cv::findContours(depth >= ringDepth * spacing, rings, cv::RETR_LIST, cv::CHAIN_APPROX_NONE);
    for (const std::vector<cv::Point>& ring : rings)
        for (size_t place = 0; place < ring.size(); place += size_t(spacing * rowHeight)) offer(ring[place]);
    const int across = int(spacing), down = int(std::lround(spacing * rowHeight));
    for (int y = 0; y < depth.rows; y += down)
        for (int x = y / down % 2 * across / 2; x < depth.cols; x += across)
            if (depth(y, x) > spacing) offer({x, y});
    return points;
}

/// A Delaunay triangulation that is refined until the outlines are among its edges.
class Triangulation {
public:
    explicit Triangulation(cv::Size size) : m_cells(padded({{}, size}, margin)) {}

    void addOutline(const Loop& loop) {
        std::vector<int> corners;
        for (const cv::Point2f point : loop) corners.push_back(add(point));
        for (size_t place = 0; place < corners.size(); ++place)
            m_outline.emplace_back(corners[place], corners[(place + 1) % corners.size()]);
    }

    int add(cv::Point2f point) {
        constexpr float lattice = 8;  // steps in a px: points are equal or plainly apart, and tests on them are exact
        return m_cells.insert({std::round(point.x * lattice) / lattice, std::round(point.y * lattice) / lattice});
    }

    /// Where two outlines cross, no refinement helps, so it stops after a few rounds.
    void conform() {
        constexpr int rounds = 4;
        for (int round = 0; round < rounds; ++round) {
            const Edges edges = edgesOf(triangles());
            const size_t count = m_outline.size();
            for (size_t place = 0; place < count; ++place) {
                const auto [from, to] = m_outline[place];
                if (from == to || edges.contains(keyOf(from, to))) continue;
                m_outline[place].second = add((at(from) + at(to)) / 2);
                m_outline.emplace_back(m_outline[place].second, to);
            }
            if (m_outline.size() == count) return;
        }
    }

    [[nodiscard]] Membrane within(const cv::Mat1f& depth) const {
        Edges outline;
        for (const auto& [from, to] : m_outline) outline.insert(keyOf(from, to));
        Membrane membrane;
        std::unordered_map<int, int> numbers;
        for (Corners corners : triangles()) {
            int side = 0;
            for (int corner = 0; corner < 3; ++corner) {
                const int from = corners[corner], to = corners[(corner + 1) % 3];
                side += int(outline.contains(keyOf(from, to))) - int(outline.contains(keyOf(to, from)));
            }
            const cv::Point2f middle = (at(corners[0]) + at(corners[1]) + at(corners[2])) / 3;
            if (side < 0 || (side == 0 && valueAt(depth, middle) <= 0)) continue;
            for (int& corner : corners) {
                const auto [entry, isNew] = numbers.emplace(corner, int(membrane.points.size()));
                if (isNew) membrane.points.push_back(at(corner));
                corner = entry->second;
            }
            membrane.triangles.push_back(corners);
        }
        return membrane;
    }

    [[nodiscard]] static Edges edgesOf(const std::vector<Corners>& triangles) {
        Edges edges(triangles.size() * 3);
        for (const auto& [a, b, c] : triangles) edges.insert({keyOf(a, b), keyOf(b, c), keyOf(c, a)});
        return edges;
    }

private:
    static constexpr int margin = 16;    // px; a smoothed outline may leave the mask
    static constexpr int firstReal = 4;  // the points before it are those of OpenCV's enclosing triangle

    [[nodiscard]] cv::Point2f at(int corner) const { return m_cells.getVertex(corner); }

    [[nodiscard]] std::vector<Corners> triangles() const {
        std::vector<int> leading;
        m_cells.getLeadingEdgeList(leading);
        std::vector<Corners> found;
        for (const int edge : leading) {
            Corners corners{m_cells.edgeOrg(edge), m_cells.edgeDst(edge),
                            m_cells.edgeDst(m_cells.getEdge(edge, cv::Subdiv2D::NEXT_AROUND_LEFT))};
            if (std::ranges::min(corners) < firstReal) continue;
            const double area = (at(corners[1]) - at(corners[0])).cross(at(corners[2]) - at(corners[0]));
            if (area < 0) std::swap(corners[1], corners[2]);
            if (area != 0) found.push_back(corners);
        }
        return found;
    }

    cv::Subdiv2D m_cells;
    std::vector<std::pair<int, int>> m_outline;
};

/// The rim is whatever edge the triangles have, so it closes even where they missed the outline. An edge from rim to
/// rim gets a point in its middle, which is the ridge of a thin stroke.
void findRim(Membrane& membrane) {
    const Edges edges = Triangulation::edgesOf(membrane.triangles);
    const auto isOpen = [&](int from, int to) { return !edges.contains(keyOf(to, from)); };
    // One that is alone has no inside to swell.
    std::erase_if(membrane.triangles, [&](const Corners& corners) {
        return isOpen(corners[0], corners[1]) && isOpen(corners[1], corners[2]) && isOpen(corners[2], corners[0]);
    });
    membrane.isRim.assign(membrane.points.size(), true);
    for (const Corners& corners : membrane.triangles)
        for (const int corner : corners) membrane.isRim[corner] = false;
    for (const Corners& corners : membrane.triangles)
        for (int corner = 0; corner < 3; ++corner)
            if (isOpen(corners[corner], corners[(corner + 1) % 3])) membrane.isRim[corners[corner]] = true;
    splitEdges(membrane, [&](int from, int to) -> std::optional<cv::Point2f> {
        if (!membrane.isRim[from] || !membrane.isRim[to] || isOpen(from, to) || isOpen(to, from)) return {};
        return (membrane.points[from] + membrane.points[to]) / 2;
    });
}

}  // namespace

float valueAt(const cv::Mat1f& plane, cv::Point2f point) {
    return plane(std::clamp(int(point.y), 0, plane.rows - 1), std::clamp(int(point.x), 0, plane.cols - 1));
}

void splitEdges(Membrane& membrane, const std::function<std::optional<cv::Point2f>(int from, int to)>& pointOn) {
    std::unordered_map<std::uint64_t, int> answers(membrane.triangles.size() * 2);
    const auto splitOf = [&](int from, int to) {
        const auto [answer, isNew] = answers.emplace(keyOf(std::min(from, to), std::max(from, to)), -1);
        if (const auto point = isNew ? pointOn(from, to) : std::nullopt) {
            answer->second = int(membrane.points.size());
            membrane.points.push_back(*point);
            membrane.isRim.push_back(false);
        }
        return answer->second;
    };
    const auto apart = [&](int from, int to) { return lengthOf(membrane.points[from] - membrane.points[to]); };
    std::vector<Corners> result;
    for (Corners corners : membrane.triangles) {
        Corners splits{splitOf(corners[0], corners[1]), splitOf(corners[1], corners[2]),
                       splitOf(corners[2], corners[0])};
        // Turned until the edges that are split come first.
        for (int turn = 0; turn < 2 && (splits[0] < 0 || splits[2] >= 0); ++turn) {
            std::ranges::rotate(corners, corners.begin() + 1);
            std::ranges::rotate(splits, splits.begin() + 1);
        }
        const auto [a, b, c] = corners;
        const auto [ab, bc, ca] = splits;
        if (ab < 0)
            result.push_back(corners);
        else if (bc < 0)
            result.insert(result.end(), {{a, ab, c}, {ab, b, c}});
        else if (ca >= 0)
            result.insert(result.end(), {{a, ab, ca}, {ab, b, bc}, {bc, c, ca}, {ab, bc, ca}});
        else if (apart(a, bc) < apart(ab, c))
            result.insert(result.end(), {{ab, b, bc}, {a, ab, bc}, {a, bc, c}});
        else
            result.insert(result.end(), {{ab, b, bc}, {a, ab, c}, {ab, bc, c}});
    }
    membrane.triangles = std::move(result);
}

Membrane membraneOf(const cv::Mat1b& mask, const cv::Mat1f& depth, float spacing) {
    constexpr double ironedShare = 0.012, thinnedShare = 0.012;  // of the area
    constexpr double pixelLoss = 0.12;  // px all along the outline, which the stairs of single pixels cost anyway
    constexpr double leastTolerance = 0.1, mostTolerance = 0.6;  // px; a chord strays by a third of it on average
    const double area = cv::countNonZero(mask);
    std::vector<Loop> loops = outlinesOf(mask);
    double perimeter = 1;
    for (const Loop& loop : loops) perimeter += double(loop.size());
    loops = ironed(loops, depth, ironedShare * area - pixelLoss * perimeter);
    const auto tolerance = float(std::clamp(thinnedShare * area / perimeter, leastTolerance, mostTolerance));

    Triangulation triangulation(mask.size());
    for (const Loop& loop : loops) triangulation.addOutline(thinned(loop, spacing, tolerance));
    for (const cv::Point2f point : innerPointsOf(depth, spacing)) triangulation.add(point);
    triangulation.conform();
    Membrane membrane = triangulation.within(depth);
    findRim(membrane);
    return membrane;
}

}  // namespace cw::lifting
