#include "core/sprite/matte/hard_shadow.h"

namespace cw {
namespace {

/// Follows each row of `wing` sideways, under the feet, until an edge or a tone darker than the shadow's stops it.
void markAlongRows(const Ground& ground, const Region& wing, float tone, cv::Mat1b& shadow) {
    // A grey toe cap has a sole below it and a leg above, where a shadow is open to the ground on one side at least.
    const auto liesOnGround = [&](cv::Point at) {
        cv::Point below = at, above = at;
        while (below.y < shadow.rows && ground.dim(below)) ++below.y;
        while (above.y >= wing.box.y - 2 && above.y >= 0 && ground.dim(above)) --above.y;
        constexpr float sameTone = 0.04F;
        return ground.isOpen(below) || (ground.isOpen(above) && ground.toneAt(at) < tone + sameTone);
    };
    constexpr float mostStep = 0.045F, darkerMargin = 0.06F;  // tones
    for (const Run& run : wing.runs)
        for (const int step : {-1, 1})
            for (cv::Point at(step < 0 ? run.left - 1 : run.right, run.y);
                 at.x > 0 && at.x < shadow.cols - 1 && ground.dim(at); at.x += step) {
                const float change = ground.toneAt(at + cv::Point(1, 0)) - ground.toneAt(at - cv::Point(1, 0));
                if (std::abs(change) > 2 * mostStep || ground.toneAt(at) < tone - darkerMargin || !liesOnGround(at))
                    break;
                shadow(at) = 255;
            }
    wing.paint(shadow, 255);
}

/// Under a planted sole a sliver of the shadow shows, with no wing to lead to it.
void markSlivers(const Ground& ground, float hardTone, cv::Mat1b& shadow) {
    constexpr float soleHeight = 0.03F;                        // of the figure's
    constexpr float darkestSliver = 0.7F, toneMargin = 0.06F;  // darker than the first, it could be the sole's own edge
    const int highest = std::max(0, ground.soles - int(soleHeight * ground.figureHeight));
    const float darkest = std::max(darkestSliver, hardTone - toneMargin);
    for (int x = 0; x < shadow.cols; ++x)
        for (cv::Point at(x, std::min(shadow.rows - 1, ground.soles + 2)); at.y >= highest; --at.y) {
            if (ground.isOpen(at)) continue;
            if (!ground.dim(at) || ground.toneAt(at) < darkest) break;
            shadow(at) = 255;
        }
}

}  // namespace

cv::Mat1b freeLyingRuns(const Ground& ground) {
    constexpr float thickest = 0.15F, highest = 0.06F;  // of the figure's height
    const cv::Mat1b dimByColumn = ground.dim.t();
    cv::Mat1b free(ground.dim.size(), 0);
    for (const auto& [x, top, bottom] : runsOf(dimByColumn)) {
        if (float(bottom - top) > thickest * ground.figureHeight + 2) continue;
        if (float(ground.soles - bottom) > highest * ground.figureHeight) continue;
        if (ground.isOpen({x, top - 1}) && ground.isOpen({x, bottom}))
            free(cv::Range(top, bottom), cv::Range(x, x + 1)) = 255;
    }
    return free;
}

std::vector<Region> sureWings(const Ground& ground, const cv::Mat1b& free) {
    constexpr float leastLength = 0.08F;      // of the figure's height
    constexpr float leastThickness = 0.013F;  // likewise; the outline of a white sole is thinner
    constexpr int leastFlatness = 4;          // length over mean thickness; a heel and a toe together have 3
    std::vector<Region> sure;
    for (const Region& group : regionsOf(free | shrunk(ground.dim, 2))) {
        if (group.overlap(free) == 0) continue;
        cv::Mat1b own(free.size(), 0);
        group.paint(own, 255);
        std::vector<Region> wings = regionsOf(own & free);
        std::erase_if(wings, [](const Region& wing) { return wing.box.width < wing.box.height; });
        int length = 0, area = 0;
        for (const Region& wing : wings) {
            length += wing.box.width;
            area += wing.area;
        }
        if (float(length) >= leastLength * ground.figureHeight && length * length >= leastFlatness * area &&
            float(area) >= leastThickness * ground.figureHeight * float(length))
            sure.insert(sure.end(), wings.begin(), wings.end());
    }
    return sure;
}

void markHardShadow(const Ground& ground, const cv::Mat1b& free, float hardTone, cv::Mat1b& shadow) {
    constexpr float toneMargin = 0.15F;
    std::vector<Region> wings = sureWings(ground, free);
    for (const Region& stub : regionsOf(free))
        if (ground.toneOf(stub) > hardTone - toneMargin && 2 * stub.box.width > stub.box.height) wings.push_back(stub);
    for (const Region& wing : wings) markAlongRows(ground, wing, std::min(ground.toneOf(wing), hardTone), shadow);
    markSlivers(ground, hardTone, shadow);
}

void markCrispEnds(const Ground& ground, const cv::Mat1b& free, cv::Mat1b& shadow) {
    constexpr double steepestEnd = 0.13;  // of the backdrop's luma, across 2 px; the edge of a paw in it is steeper
    const cv::Mat1b soft = shadow.clone();
    const double mostSlope = steepestEnd * ground.plate.backdrop[0](ground.area.tl());
    for (const Region& wing : regionsOf(free & (ground.plate.slope(ground.area) <= mostSlope)))
        if (4 * wing.overlap(soft) >= wing.area) markAlongRows(ground, wing, ground.toneOf(wing), shadow);
}

}  // namespace cw
