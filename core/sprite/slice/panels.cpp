#include "core/sprite/slice/panels.h"

#include "core/sprite/slice/planes.h"
#include "core/sprite/slice/rules.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

constexpr int sameColour = 10;  // levels; generated cells that are meant to match differ by this much
constexpr int edgeReach = 2;    // px from an edge at which a stretch stops being calm

/// A stretch of one colour.
struct Stretch {
    cv::Rect box;
    cv::Vec4b colour;
    bool isRectangle = false;
    bool holdsSubject = false;
};

cv::Mat1b calmPixels(const cv::Mat4b& sheet) {
    constexpr int leastStep = 6, stepsInGrain = 3;  // levels; times the usual step
    cv::Mat4b smooth, steps;
    cv::blur(sheet, smooth, {3, 3});
    cv::morphologyEx(smooth, steps, cv::MORPH_GRADIENT, cv::Mat());
    const cv::Mat1b step = strongestChannel(steps);
    return step <= std::max(leastStep, stepsInGrain * sampledQuantile(step, 0.3));
}

Stretch describe(const cv::Mat4b& sheet, const Region& region) {
    constexpr double leastSide = 0.4, leastRim = 0.76;  // shares that are bare; a pose may lean on a side
    constexpr double leastSubject = 0.3;                // of the height; the eyes on a square face are less
    constexpr int insetsInSide = 25;                    // clears round corners and the ripples of JPEG
    const cv::Mat1b own = maskOf(region, region.box);
    const cv::Mat1b inner = own(padded({{}, own.size()}, -std::min(own.rows, own.cols) / insetsInSide));
    // A caption may lie along a side, so each side is tried at a few depths.
    std::array<double, 4> bare{};
    for (int insets = 0; insets <= 2; ++insets) {
        const cv::Mat1b part = own(padded({{}, own.size()}, -insets * (own.rows - inner.rows) / 2));
        const std::array sides{part.row(0), part.row(part.rows - 1), part.col(0), part.col(part.cols - 1)};
        for (size_t side = 0; side < sides.size(); ++side)
            bare.at(side) = std::max(bare.at(side), cv::mean(sides.at(side))[0] / 255);
    }
    const double rim = (bare[0] + bare[1] + bare[2] + bare[3]) / 4, barestSide = std::ranges::min(bare);
    int tallest = 0;
    for (const Region& hole : regionsOf(~inner)) tallest = std::max(tallest, hole.box.height);
    std::vector<cv::Vec4b> colours;
    for (size_t index = 0; index < region.runs.size(); index += 1 + region.runs.size() / 200)
        colours.push_back(sheet(region.runs[index].y, (region.runs[index].left + region.runs[index].right) / 2));
    return {region.box, medianColour(colours), rim >= leastRim && barestSide >= leastSide,
            tallest >= leastSubject * inner.rows};
}

bool holds(const cv::Rect& outer, const cv::Rect& inner) {
    return outer != inner && (outer & inner) == inner;
}

/// The rectangles with a subject, less the page around them, caption bars, and flat parts of the subject itself.
std::vector<Stretch> cellsAmong(const std::vector<Stretch>& stretches) {
    constexpr double leastCoverOfPage = 0.2, leastCellSide = 0.4;  // the latter of the largest cell's
    std::vector<Stretch> framed, cells;
    std::ranges::copy_if(stretches, std::back_inserter(framed),
                         [](const Stretch& one) { return one.isRectangle && one.holdsSubject; });
    std::ranges::stable_sort(framed, std::greater(), [](const Stretch& one) { return one.box.area(); });
    int largestSide = 0;
    for (const Stretch& one : framed) {
        double covered = 0;
        for (const Stretch& other : framed) covered += holds(one.box, other.box) ? other.box.area() : 0;
        const int side = std::min(one.box.width, one.box.height);
        if (covered >= leastCoverOfPage * one.box.area() || side < leastCellSide * largestSide ||
            std::ranges::any_of(cells, [&](const Stretch& cell) { return holds(cell.box, one.box); }))
            continue;
        cells.push_back(one);
        largestSide = std::max(largestSide, side);
    }
    return cells;
}

/// Joins any two of one colour for which `belongTogether` holds, until there are no more.
template <class Test> void join(std::vector<Stretch>& stretches, Test belongTogether) {
    for (size_t before = 0; before != stretches.size();) {
        before = stretches.size();
        for (size_t one = 0; one < stretches.size(); ++one)
            for (size_t other = stretches.size() - 1; other > one; --other) {
                if (levelsApart(stretches[one].colour, stretches[other].colour) > sameColour ||
                    !belongTogether(stretches[one].box, stretches[other].box))
                    continue;
                stretches[one].box |= stretches[other].box;
                stretches.erase(stretches.begin() + std::ptrdiff_t(other));
            }
    }
}

/// Empty cells, and those that a pose or a ground line cuts in pieces.
std::vector<Stretch> otherCells(std::vector<Stretch> stretches, const std::vector<Stretch>& cells) {
    std::erase_if(stretches, [&](const Stretch& one) {
        const auto overlaps = [&](const Stretch& cell) { return !(cell.box & one.box).empty(); };
        const auto matches = [&](const Stretch& cell) { return levelsApart(cell.colour, one.colour) <= sameColour; };
        return std::ranges::any_of(cells, overlaps) || std::ranges::none_of(cells, matches);
    });
    const cv::Size room = padded(cells.front().box, 2 * edgeReach).size();
    join(stretches, [&](const cv::Rect& one, const cv::Rect& other) {
        return (one | other).width <= room.width && (one | other).height <= room.height;
    });
    return stretches;
}

}  // namespace

std::vector<cv::Rect> findPanels(const cv::Mat4b& sheet) {
    constexpr int mostCells = 1000, leastSide = 12;  // the latter in px
    constexpr double leastCover = 0.2;               // of the sheet
    const cv::Rect whole({}, sheet.size());
    std::vector<Stretch> stretches;
    for (const Region& region : regionsOf(calmPixels(sheet)))
        if (region.area >= whole.area() / mostCells && std::min(region.box.width, region.box.height) >= leastSide)
            stretches.push_back(describe(sheet, region));
    std::vector<Stretch> cells = cellsAmong(stretches);
    double covered = 0;
    for (const Stretch& cell : cells) covered += cell.box.area();
    if (covered < leastCover * whole.area()) return {whole};

    std::ranges::copy(otherCells(stretches, cells), std::back_inserter(cells));
    const int line = thickestRule(sheet.size()) + 2 * edgeReach;
    join(cells, [&](const cv::Rect& one, const cv::Rect& other) {
        const cv::Point gap = gapBetween(one, other);
        return std::max(gap.x, gap.y) <= line && std::min(gap.x, gap.y) < 0;
    });
    std::vector<cv::Rect> panels;
    for (const Stretch& cell : cells) panels.push_back(padded(cell.box, edgeReach - 1) & whole);
    return panels;
}

}  // namespace cw
