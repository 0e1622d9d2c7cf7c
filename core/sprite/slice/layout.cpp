#include "core/sprite/slice/layout.h"

#include "core/sprite/slice/bodies.h"
#include "core/sprite/slice/captions.h"
#include "core/sprite/slice/touching.h"

namespace cw {
namespace {

/// Largest first.
std::vector<Shape> shapesOn(const Page& page, const Job& job) {
    constexpr int holesInSheet = 5;      // a larger hole is the inside of a frame round the sheet
    constexpr size_t mostShapes = 6000;  // the rest is dust
    constexpr int partsInLargest = 12;   // a smaller shape is not several poses
    std::vector<Region> regions =
        regionsOf(filled(page.ink, int(page.ink.total()) / holesInSheet), Joins::SidesAndCorners);
    std::ranges::stable_sort(regions, std::greater(), &Region::area);
    regions.resize(std::min(regions.size(), mostShapes));
    std::vector<Shape> large, shapes;
    for (const Region& region : regions)
        (region.area > regions.front().area / partsInLargest ? large : shapes).emplace_back(page, region);
    std::ranges::move(partTouching(page, large, job), std::back_inserter(shapes));
    const auto areaOf = [](const Shape& shape) { return shape.region.area; };
    std::ranges::stable_sort(shapes, std::greater(), areaOf);
    joinBroken(page, shapes);
    std::ranges::stable_sort(shapes, std::greater(), areaOf);
    return shapes;
}

/// A new row starts at a wide step down, unless its poses only fill places that the row above leaves free, as
/// those of a jump do.
void putInReadingOrder(std::vector<Drawing>& drawings, int height) {
    constexpr double leastStep = 0.45;  // of a pose's height
    std::ranges::stable_sort(drawings, {}, [](const Drawing& one) { return one.body.centre.y; });
    const auto stepsDown = [&](const Drawing& one, const Drawing& next) {
        return next.body.centre.y - one.body.centre.y > leastStep * height;
    };
    auto rowStart = drawings.begin();
    int row = 0;
    for (auto first = drawings.begin(); first != drawings.end();) {
        const auto isBelowRow = [&](const Drawing& one) {
            return std::any_of(rowStart, first, [&](const Drawing& above) {
                const cv::Rect &box = one.body.box(), &other = above.body.box();
                return stepsDown(above, one) && -gapBetween(box, other).x > std::min(box.width, other.width) / 2;
            });
        };
        auto end = first + 1;
        while (end != drawings.end() && !stepsDown(*first, *end)) ++end;
        const bool isClearBelow = first != rowStart && std::all_of(rowStart, first, [&](const Drawing& above) {
                                      return above.body.box().br().y <= first->body.box().y;
                                  });
        if (isClearBelow || std::any_of(first, end, isBelowRow)) std::tie(rowStart, row) = std::pair(first, row + 1);
        for (; first != end; ++first) first->row = row;
    }
    std::ranges::stable_sort(drawings, {}, [](const Drawing& one) { return std::pair(one.row, one.body.centre.x); });
}

/// Gives each piece to the nearest pose in its cell. Sparks fly to one side as a rule, which settles near ties.
void shareOut(const Page& page, const std::vector<Shape>& pieces, std::vector<Drawing>& drawings, int height) {
    constexpr double farthestProp = 1.5, farthestSpark = 0.45, leastProp = 0.06;  // of a pose's height
    constexpr double againstTheRest = 4;  // times as near as a pose must be to take a piece from its other side
    const auto nearest = [&](const Shape& piece, double side) {
        const bool isProp = std::sqrt(piece.region.area) >= leastProp * height;
        const double reach = (isProp ? farthestProp : farthestSpark) * height;
        const cv::Rect cell = cellOf(page, piece);
        Drawing* best = nullptr;
        double least = 1e9;
        for (Drawing& drawing : drawings) {
            const cv::Point gap = gapBetween(piece.box(), drawing.body.box());
            if (std::max(gap.x, gap.y) > reach || (cell & drawing.body.box()).empty()) continue;
            const double distance = distanceBetween(piece, drawing.body);
            const bool isBehind = (piece.centre.x - drawing.body.centre.x) * side < 0;
            const double cost = (distance + againstTheRest * std::max(gap.y, 0)) * (isBehind ? againstTheRest : 1);
            if (distance <= reach && cost < least) std::tie(best, least) = std::pair(&drawing, cost);
        }
        return best;
    };
    double side = 0, votes = 0;
    for (const Shape& piece : pieces)
        if (const Drawing* owner = nearest(piece, 0)) {
            // The surer a piece's owner, the more it says.
            const double own = piece.centre.x < owner->body.centre.x ? -1 : 1;
            const double vote = std::sqrt(piece.region.area) * (nearest(piece, -own) == owner ? 1 : 0.2);
            side += own * vote;
            votes += vote;
        }
    for (const Shape& piece : pieces)
        if (Drawing* owner = nearest(piece, 2 * std::abs(side) > votes ? side : 0)) owner->loose.push_back(piece);
}

}  // namespace

std::vector<Drawing> findDrawings(const Page& page, const Job& job) {
    std::vector<Shape> pieces = shapesOn(page, job.part(0, 0.7));
    std::vector<Shape> bodies = takeBodies(page, pieces);
    if (bodies.empty()) return {};
    const int height = usualHeight(bodies);
    dropCaptions(page, bodies, pieces);
    takeStragglers(page, pieces, bodies);
    job.checkpoint(0.8);
    std::vector<Drawing> drawings;
    for (Shape& body : bodies) drawings.push_back({std::move(body)});
    putInReadingOrder(drawings, height);
    shareOut(page, pieces, drawings, height);
    return drawings;
}

}  // namespace cw
