#include "core/sprite/slice/bodies.h"

#include "core/sprite/statistics.h"

namespace cw {
namespace {

/// The shape whose likes weigh most. Height counts besides area, so that a title's banner or many letters do not win.
const Shape& mostTypical(const std::vector<Shape>& shapes) {
    constexpr size_t mostTried = 64;
    const Shape* best = &shapes.front();
    double most = 0;
    for (size_t index = 0; index < std::min(shapes.size(), mostTried); ++index) {
        double weight = 0;
        for (const Shape& other : shapes)
            if (areAlike(shapes[index], other))
                weight += sharedColours(shapes[index], other) * other.region.area * other.box().height;
        if (weight > most) std::tie(best, most) = std::pair(&shapes[index], weight);
    }
    return *best;
}

bool isAsLarge(const Shape& shape, const Shape& model) {
    constexpr double leastShare = 0.6;
    return shape.region.area >= leastShare * model.region.area && shape.box().height >= leastShare * model.box().height;
}

/// px from one pose to the next in a row; 0 if no two are in a row.
double pitchOf(const std::vector<Shape>& bodies) {
    std::vector<double> steps;
    for (const Shape& body : bodies) {
        double step = 1e9;
        for (const Shape& other : bodies)
            if (other.centre.x > body.centre.x && gapBetween(body.box(), other.box()).y < 0)
                step = std::min(step, other.centre.x - body.centre.x);
        if (step < 1e9) steps.push_back(step);
    }
    return quantile(steps, 0.3);
}

}  // namespace

int usualHeight(const std::vector<Shape>& bodies) {
    std::vector<int> heights;
    for (const Shape& body : bodies) heights.push_back(body.box().height);
    return median(heights);
}

cv::Rect cellOf(const Page& page, const Shape& shape) {
    cv::Rect smallest({}, page.ink.size());
    for (const cv::Rect& cell : page.cells)
        if (cell.contains(middleOf(shape.box())) && cell.area() < smallest.area()) smallest = cell;
    return smallest;
}

void joinBroken(const Page& page, std::vector<Shape>& shapes) {
    constexpr double leastShare = 0.2;      // of the other's area; a smaller piece joins its pose like a spark
    constexpr double widestBreak = 0.04;    // of the height of both
    constexpr double leastClearance = 0.1;  // the same, to anything else above or below
    constexpr double mostResemblance = 0.4;
    const auto isInColumn = [&](const Shape& one, const Shape& other) {
        return ratioOf(one.region.area, other.region.area) >= leastShare &&
               -2 * gapBetween(one.box(), other.box()).x > std::min(one.box().width, other.box().width);
    };
    for (size_t first = 0; first < shapes.size(); ++first)
        for (size_t second = first + 1; second < shapes.size(); ++second) {
            const Shape &one = shapes[first], &other = shapes[second];
            if (other.region.area < leastShare * leastShare * shapes.front().region.area) break;
            const cv::Rect both = one.box() | other.box();
            if (!isInColumn(one, other) || gapBetween(one.box(), other.box()).y > widestBreak * both.height) continue;
            const auto crowds = [&](const Shape& third) {
                const int gap = gapBetween(both, third.box()).y;
                return gap > -third.box().height / 2 && gap < leastClearance * both.height && isInColumn(one, third);
            };
            if (distanceBetween(other, one) > 1 + widestBreak * both.height || std::ranges::any_of(shapes, crowds) ||
                resemblance(page, one, other) > mostResemblance)
                continue;
            shapes[first] = {page, regionOf(maskOf(one.region, both) | maskOf(other.region, both), both.tl())};
            shapes.erase(shapes.begin() + std::ptrdiff_t(second--));
        }
}

std::vector<Shape> takeBodies(const Page& page, std::vector<Shape>& shapes) {
    constexpr int leastArea = 24, specksInSheet = 20'000;  // px; and the part of the sheet that a speck stays under
    constexpr int leastOfSet = 3;                          // two things that differ are a figure and its prop
    if (shapes.empty() || shapes.front().region.area < std::max(leastArea, int(page.ink.total()) / specksInSheet))
        return {};
    const Shape model = mostTypical(shapes);
    const auto alike = std::ranges::count_if(shapes, [&](const Shape& one) { return areAlike(one, model); });
    const auto large = std::ranges::count_if(shapes, [&](const Shape& one) { return isAsLarge(one, model); });
    const bool isSetOfThings = large >= leastOfSet && large > 2 * alike;
    std::vector<Shape> bodies, rest;
    for (Shape& shape : shapes) {
        // A pose with a large effect in hand still has all the character's colours, in smaller shares.
        constexpr double leastColoursWithEffect = 0.5;
        const double growth = std::max(1.0, double(shape.region.area) / model.region.area);
        const bool holdsModel =
            alike > 1 && isAsLarge(shape, model) && sharedColours(shape, model) * growth >= leastColoursWithEffect;
        const auto liesOn = [&](const Shape& body) {
            return body.box().contains(cv::Point(shape.centre)) && shape.box().contains(cv::Point(body.centre));
        };
        const bool isBody = (areAlike(shape, model) || holdsModel || (isSetOfThings && isAsLarge(shape, model))) &&
                            std::ranges::none_of(bodies, liesOn);
        (isBody ? bodies : rest).push_back(std::move(shape));
    }
    shapes = std::move(rest);
    return bodies;
}

void takeStragglers(const Page& page, std::vector<Shape>& pieces, std::vector<Shape>& bodies) {
    constexpr double leastSide = 0.05;                     // of a pose's height
    constexpr double leastStep = 0.8, leastColours = 0.3;  // the former of the pitch
    constexpr double sameCell = 0.7;
    if (bodies.size() < 2) return;
    const Shape model = bodies[bodies.size() / 2];
    const double pitch = pitchOf(bodies);
    const cv::Rect usualCell = cellOf(page, model);
    std::erase_if(pieces, [&](const Shape& piece) {
        if (std::sqrt(piece.region.area) < leastSide * model.box().height) return false;
        const cv::Rect cell = cellOf(page, piece);
        const bool hasOwnCell =
            ratioOf(cell.width, usualCell.width) >= sameCell && ratioOf(cell.height, usualCell.height) >= sameCell &&
            std::ranges::none_of(bodies, [&](const Shape& body) { return cell.contains(middleOf(body.box())); });
        bool isInRow = false, isCrowded = false;
        for (const Shape& body : bodies) {
            const cv::Point gap = gapBetween(piece.box(), body.box());
            isInRow |= gap.y < 0;
            isCrowded |= gap.y < 0 && (gap.x < 0 || std::abs(piece.centre.x - body.centre.x) < leastStep * pitch);
        }
        const bool hasOwnPlace = pitch > 0 && isInRow && !isCrowded &&
                                 (sharedColours(piece, model) >= leastColours || isAsLarge(piece, model));
        if (hasOwnCell || hasOwnPlace) bodies.push_back(piece);
        return hasOwnCell || hasOwnPlace;
    });
}

}  // namespace cw
