#include "core/sprite/matte/bars.h"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace cw {
namespace {

constexpr int samplesPerLine = 40;
constexpr int leastAgreeing = 32;  // of those; the rest may be a mark in the bar, or a character that touches it
constexpr int flatTolerance = 7;   // levels of codec noise in a bar
constexpr int leastStep = 10;      // levels from a bar to the picture
constexpr int blackLevel = 20;     // bars in mistagged video are at 16
constexpr int whiteLevel = 250;

int difference(const cv::Vec4b& a, const cv::Vec4b& b) {
    if (a[3] == 0 || b[3] == 0) return std::abs(a[3] - b[3]);
    return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2]), std::abs(a[3] - b[3])});
}

bool isBarColour(const cv::Vec4b& colour) {
    return colour[3] == 0 || std::max({colour[0], colour[1], colour[2]}) <= blackLevel ||
           std::min({colour[0], colour[1], colour[2]}) >= whiteLevel;
}

/// One side of a picture, read in lines from the outside in.
struct Side {
    cv::Point corner, along, inward;
    int length = 0, depth = 0;

    [[nodiscard]] cv::Point at(int line, int sample) const {
        return corner + inward * line + along * ((2 * sample + 1) * length / (2 * samplesPerLine));
    }
};

/// Lines to leave out on this side; 0 if it has no bar.
int barDepth(const cv::Mat4b& picture, const Side& side) {
    std::array<cv::Vec4b, samplesPerLine> outermost;
    for (int sample = 0; sample < samplesPerLine; ++sample) outermost.at(sample) = picture(side.at(0, sample));
    std::ranges::sort(outermost, {}, [](const cv::Vec4b& pixel) { return pixel[3] * (1 + pixel[1]); });
    const cv::Vec4b bar = outermost[samplesPerLine / 2];
    const auto count = [&](auto&& test) {
        int passed = 0;
        for (int sample = 0; sample < samplesPerLine; ++sample) passed += test(sample) ? 1 : 0;
        return passed;
    };
    const auto isBarAt = [&](int line, int sample) {
        return difference(picture(side.at(line, sample)), bar) <= flatTolerance;
    };
    const auto stepsAt = [&](int line) {
        return count([&](int sample) {
                   return difference(picture(side.at(line, sample)), picture(side.at(line + 2, sample))) > leastStep;
               }) >= leastAgreeing;
    };
    const int deepest = side.depth * 2 / 5;
    int line = 0;
    if (isBarColour(bar))
        while (line < deepest && count([&](int sample) { return isBarAt(line, sample); }) >= leastAgreeing) ++line;
    // A bar thinner than one of these lines has no colour of its own, but still makes a step.
    if (line == 0) return stepsAt(0) ? 1 : 0;
    // The picture's colour bleeds into the last lines of a bar, so its edge may lie a little further in.
    constexpr int bleed = 3;
    int depth = 0;
    for (int edge = line - 1; edge < std::min(line + bleed, deepest); ++edge)
        if (stepsAt(edge)) depth = std::max(edge, line) + 1;
    // Where that colour goes on beyond the step it is the backdrop, and the step is a T-pose's arms or a wide brim.
    constexpr int probes = 8;
    int plainLines = 0;
    for (int probe = 0; probe < probes; ++probe) {
        const int inner = line + (side.depth - line) * (2 * probe + 1) / (2 * probes);
        plainLines += int(2 * count([&](int sample) { return isBarAt(inner, sample); }) > samplesPerLine);
    }
    return 4 * plainLines >= 3 * probes ? 0 : depth;
}

}  // namespace

cv::Rect areaInsideBars(const cv::Mat4b& picture) {
    constexpr int smallestSide = 16;  // px; below this, a bar cannot be told from art
    cv::Rect area({}, picture.size());
    // Twice, since the step of a side bar is whole only between the top and bottom bars, and the reverse.
    std::array<bool, 4> found{};
    for (int turn = 0; turn < 8 && std::min(area.width, area.height) >= smallestSide; ++turn) {
        const int which = turn % 4;
        if (found.at(which)) continue;
        const cv::Point last = area.br() - cv::Point(1, 1);
        const std::array<Side, 4> sides{{{area.tl(), {1, 0}, {0, 1}, area.width, picture.rows},
                                         {last, {-1, 0}, {0, -1}, area.width, picture.rows},
                                         {area.tl(), {0, 1}, {1, 0}, area.height, picture.cols},
                                         {last, {0, -1}, {-1, 0}, area.height, picture.cols}}};
        const Side& side = sides.at(which);
        const int depth = barDepth(picture, side);
        found.at(which) = depth > 0;
        area &= area + side.inward * depth;
    }
    return area;
}

}  // namespace cw
