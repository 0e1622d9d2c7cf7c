#include "core/sprite/matte/islands.h"

#include <algorithm>
#include <climits>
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

struct Nearest {
    cv::Point pixel;
    float gap = 0;  // px
};

Nearest nearestTo(const cv::Rect& box, const Region& body) {
    int least = INT_MAX;
    cv::Point pixel;
    for (const Run& run : body.runs) {
        const int across = std::max({0, run.left - box.br().x, box.x - run.right});
        const int down = std::max({0, run.y - box.br().y, box.y - run.y - 1});
        if (across * across + down * down >= least) continue;
        least = across * across + down * down;
        pixel = {std::clamp(box.x, run.left, run.right - 1), run.y};
    }
    return {pixel, std::sqrt(float(least))};
}

bool hasColourOf(const Plate& plate, const Region& island, const cv::Rect& partOfBody) {
    constexpr float leastCosine = 0.9F;
    Ycc own, body;
    island.forEachPixel([&](cv::Point at) { own = own + plate.deltaAt(at); });
    const cv::Rect part = partOfBody & cv::Rect({}, plate.size());
    for (int y = part.y; y < part.br().y; ++y)
        for (int x = part.x; x < part.br().x; ++x) body = body + plate.deltaAt({x, y});
    constexpr float darkestSpark = 60;  // luma; a speck of dirt has the colour of any ink outline
    if (plate.backdrop[0](island.box.tl()) + own.y / float(island.area) < darkestSpark && own.y < 0) return false;
    return own.unit().dot(body.unit()) >= leastCosine;
}

bool belongsToFigure(const Region& island, const Region& body, const cv::Rect& picture, const Plate* plate) {
    // All in shares of the body's longer side.
    constexpr float strandGap = 0.012F;    // a strand of hair broken by noise
    constexpr float sparkGap = 0.15F;      // how far sparks fly
    constexpr float leastSpark = 0.012F;   // its side; anything less is lost in a sprite
    constexpr float largestSpeck = 0.03F;  // its side
    constexpr float leastProp = 0.08F;     // its side; a thing in its own right, wherever it is
    const float size = float(std::max(body.box.width, body.box.height)), side = std::sqrt(float(island.area)) / size;
    const Nearest nearest = nearestTo(island.box, body);
    if (nearest.gap > strandGap * size) {
        if (liesInCorner(island.box, picture) && island.area < body.area / 4) return false;
        if (side >= leastProp) return true;
        if (side < leastSpark || nearest.gap > sparkGap * size || island.box.y >= body.box.br().y) return false;
    }
    const bool isStrand = nearest.gap <= strandGap * size && 2 * island.area < island.box.area();
    return !plate || isStrand || side > largestSpeck ||
           hasColourOf(*plate, island, padded({nearest.pixel, cv::Size(1, 1)}, 2 + int(strandGap * size)));
}

}  // namespace

Islands sortIslands(const cv::Mat1b& shapes, const cv::Rect& picture, const Plate* plate) {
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
        const bool kept = islands.body.area > 0 && belongsToFigure(region, islands.body, picture, plate);
        (kept ? islands.kept : islands.strays).push_back(std::move(region));
    }
    return islands;
}

}  // namespace cw
