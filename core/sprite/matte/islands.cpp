#include "core/sprite/matte/islands.h"

#include <algorithm>
#include <cmath>

namespace cw {
namespace {

bool liesInCorner(const cv::Rect& box, const cv::Rect& picture) {
    // Marks keep to a strip along the top or bottom, away from its middle.
    const int stripHeight = picture.height / 6, stripWidth = picture.width * 2 / 5;
    const bool atEnd = box.br().y <= picture.y + stripHeight || box.y >= picture.br().y - stripHeight;
    const bool atSide = box.br().x <= picture.x + stripWidth || box.x >= picture.br().x - stripWidth;
    return atEnd && atSide;
}

/// px between `box` and the nearest pixel of `body`.
float gapBetween(const cv::Rect& box, const Region& body) {
    int least = INT_MAX;
    for (const Run& run : body.runs) {
        const int across = std::max({0, run.left - box.br().x, box.x - run.right});
        const int down = std::max({0, run.y - box.br().y, box.y - run.y - 1});
        least = std::min(least, across * across + down * down);
    }
    return std::sqrt(float(least));
}

bool belongsToFigure(const Region& island, const Region& body, const cv::Rect& picture) {
    constexpr float strandGap = 0.012F;   // of the body's size: a strand of hair broken by noise
    constexpr float sparkGap = 0.15F;     // likewise: how far sparks fly
    constexpr float leastSpark = 0.016F;  // likewise, its side: anything less is under 2 px in a sprite
    constexpr float leastProp = 0.08F;    // likewise: a thing in its own right, wherever it is
    const float size = float(std::max(body.box.width, body.box.height));
    const float side = std::sqrt(float(island.area)) / size, gap = gapBetween(island.box, body) / size;
    if (gap <= strandGap) return true;
    if (liesInCorner(island.box, picture) && island.area < body.area / 4) return false;
    return side >= leastProp || (side >= leastSpark && gap <= sparkGap && island.box.y < body.box.br().y);
}

}  // namespace

Islands sortIslands(const cv::Mat1b& shapes, const cv::Rect& picture) {
    std::vector<Region> regions = regionsOf(shapes, Joins::SidesAndCorners);
    Islands islands;
    // A corner mark is never the body, even when it is all there is.
    const auto weight = [&](const Region& region) { return liesInCorner(region.box, picture) ? 0 : region.area; };
    const auto largest = std::ranges::max_element(regions, {}, weight);
    if (largest != regions.end() && weight(*largest) > 0) {
        islands.body = std::move(*largest);
        regions.erase(largest);
    }
    for (Region& region : regions) {
        const bool kept = islands.body.area > 0 && belongsToFigure(region, islands.body, picture);
        (kept ? islands.kept : islands.strays).push_back(std::move(region));
    }
    return islands;
}

}  // namespace cw
