#include "core/sprite/slice/rules.h"

#include "core/sprite/slice/planes.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

constexpr int shortestRule = 20;  // px

/// A straight thin stroke. Its own coordinates run along it, then across.
struct Line {
    cv::Rect own;
    bool isUpright = false;
    double thinShare = 0;  ///< of its length, with nothing on either side
    bool endsThin = false;

    [[nodiscard]] cv::Point onSheet(int along, int across) const {
        return isUpright ? cv::Point(across, along) : cv::Point(along, across);
    }
    [[nodiscard]] cv::Rect box() const { return {onSheet(own.x, own.y), onSheet(own.br().x, own.br().y)}; }
};

/// The level lines of `ink`, which is transposed if they are to be upright.
std::vector<Line> linesIn(const cv::Mat1b& ink, int thickest, bool isUpright) {
    constexpr double leastThinShare = 0.25;  // poses stand on the rest
    constexpr int endsInLength = 10;
    cv::Mat1b thick, strokes(ink.size(), 0);
    cv::morphologyEx(ink, thick, cv::MORPH_OPEN, cv::Mat1b((thickest + 1) | 1, 1, 1), {-1, -1}, 1, cv::BORDER_CONSTANT,
                     0);
    for (const Run& run : runsOf(ink)) {
        const int length = run.right - run.left;
        if (length >= shortestRule &&
            double(std::count(thick[run.y] + run.left, thick[run.y] + run.right, 0)) >= leastThinShare * length)
            std::fill(strokes[run.y] + run.left, strokes[run.y] + run.right, 255);
    }
    std::vector<Line> lines;
    for (const Region& stroke : regionsOf(strokes)) {
        const cv::Rect& box = stroke.box;
        if (box.height > 2 * thickest) continue;
        const cv::Mat1b middle = thick(box).row(box.height / 2);
        const int end = box.width / endsInLength;
        const auto isThin = [&](int from) { return cv::countNonZero(middle.colRange(from, from + end)) < end; };
        lines.push_back({box, isUpright, 1 - cv::mean(middle)[0] / 255, isThin(0) && isThin(box.width - end)});
    }
    return lines;
}

/// The height of the largest thing that is left without the lines.
int figureHeightWithout(const std::vector<Line>& lines, const cv::Mat1b& ink) {
    cv::Mat1b rest = ink.clone();
    for (const Line& line : lines)
        if (line.own.width > ink.rows / 4) rest(line.box()) = 0;
    const std::vector<Region> shapes = regionsOf(rest, Joins::SidesAndCorners);
    return shapes.empty() ? 0 : std::ranges::max_element(shapes, {}, &Region::area)->box.height;
}

/// Whether the line runs from edge to edge of the sheet, or of a cell.
bool isFramed(const Line& line, const std::vector<Line>& lines, cv::Size sheet, int figureHeight) {
    constexpr int cornersInLength = 8;  // the radius of a round corner is at most this part of a side
    const int extent = line.isUpright ? sheet.height : sheet.width, slack = 2 * thickestRule(sheet);
    const auto isHeld = [&](int along) {
        const cv::Point end = line.onSheet(along, middleOf(line.own).y);
        const auto meets = [&](const Line& other) {
            const int corner = std::min(line.own.width, other.own.width) / cornersInLength;
            return other.isUpright != line.isUpright && 2 * other.own.width >= figureHeight &&
                   padded(other.box(), std::max(slack, corner)).contains(end);
        };
        return along <= 1 || along >= extent - 1 || std::ranges::any_of(lines, meets);
    };
    return 2 * line.own.width >= figureHeight && isHeld(line.own.x) && isHeld(line.own.br().x);
}

/// Whether something stands on the line, and next to nothing hangs below it.
bool isGround(const Line& line, const cv::Mat1b& ink, int figureHeight) {
    constexpr double leastLength = 0.35, depth = 0.08;  // of the figure's height; soles may sink in by less
    if (line.isUpright || !line.endsThin || line.own.width < leastLength * figureHeight) return false;
    const auto inkInRow = [&](int y) {
        return y < 0 || y >= ink.rows ? 0 : cv::countNonZero(ink.row(y).colRange(line.own.x, line.own.br().x));
    };
    constexpr int specksInLength = 30;
    const int reach = 1 + int(depth * figureHeight);
    if (inkInRow(line.own.y - reach) == 0) return false;
    for (int y = line.own.br().y; y <= line.own.br().y + reach; ++y)
        if (inkInRow(y) <= line.own.width / specksInLength) return true;
    return false;
}

void erase(const Line& line, cv::Mat4b& sheet, cv::Mat1b& ink) {
    constexpr int sameColour = 48;  // levels
    const cv::Rect whole({}, ink.size());
    const auto isInk = [&](int along, int across) {
        return whole.contains(line.onSheet(along, across)) && ink(line.onSheet(along, across)) != 0;
    };
    // One px more on each side takes the line's soft edge.
    const int top = line.own.y - 1, bottom = line.own.br().y;
    std::vector<int> sides(line.own.width);
    for (int step = 0; step < line.own.width; ++step)
        sides[step] = int(isInk(line.own.x + step, top - 1)) + int(isInk(line.own.x + step, bottom + 1));
    for (int across = top; across <= bottom; ++across) {
        if (!whole.contains(line.onSheet(line.own.x, across))) continue;
        std::vector<cv::Vec4b> colours;
        for (int step = 0; step < line.own.width; ++step)
            if (sides[step] == 0) colours.push_back(sheet(line.onSheet(line.own.x + step, across)));
        const cv::Vec4b colour = medianColour(colours);
        for (int step = 0; step < line.own.width; ++step) {
            const cv::Point at = line.onSheet(line.own.x + step, across);
            const bool isLine = levelsApart(sheet(at), colour) <= sameColour && colour[3] > 0;
            if (sides[step] == 0 || (sides[step] == 1 && isLine)) ink(at) = 0;
            if (sides[step] < 2 || !isLine) continue;
            const cv::Vec4b above = sheet(line.onSheet(line.own.x + step, top - 1));
            const cv::Vec4b below = sheet(line.onSheet(line.own.x + step, bottom + 1));
            if (std::min(levelsApart(above, colour), levelsApart(below, colour)) > sameColour)
                sheet(at) = 2 * across < top + bottom ? above : below;
        }
    }
}

}  // namespace

int thickestRule(cv::Size sheet) {
    constexpr int least = 3, rulesInSide = 85;
    return std::max(least, int(std::sqrt(double(sheet.area()))) / rulesInSide);
}

std::vector<cv::Rect> eraseRules(cv::Mat4b& sheet, cv::Mat1b& ink) {
    constexpr double longestProp = 2.2;  // figure heights: a pike
    const int thickest = thickestRule(ink.size());
    std::vector<Line> lines = linesIn(ink, thickest, false);
    std::ranges::copy(linesIn(ink.t(), thickest, true), std::back_inserter(lines));
    if (lines.empty()) return {};
    const int figureHeight = figureHeightWithout(lines, ink);
    std::vector<Line> rules;
    for (const Line& line : lines) {
        constexpr double untouched = 0.97;
        const bool isDivider = line.isUpright && line.thinShare >= untouched && line.own.width >= figureHeight;
        if (isDivider || line.own.width > longestProp * figureHeight ||
            isFramed(line, lines, ink.size(), figureHeight) || isGround(line, ink, figureHeight))
            rules.push_back(line);
    }
    // Twice, since the first of two lines that cross takes the other for part of a pose.
    for (int round = 0; round < 2; ++round)
        for (const Line& rule : rules) erase(rule, sheet, ink);
    std::vector<cv::Rect> boxes;
    for (const Line& rule : rules) boxes.push_back(rule.box());
    return boxes;
}

}  // namespace cw
