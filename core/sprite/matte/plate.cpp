#include "core/sprite/matte/plate.h"

#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

constexpr int leastNoise = 5, leastSmoothNoise = 3;  // levels; codecs leave blocks this strong on a clean backdrop

Planes planesOf(const cv::Mat4b& picture) {
    cv::Mat3b interleaved;
    cv::cvtColor(picture, interleaved, cv::COLOR_BGR2YCrCb);
    Planes planes;
    for (auto& plane : planes) plane.create(picture.size());
    cv::split(interleaved, planes.data());
    return planes;
}

Planes partOf(const Planes& planes, const cv::Rect& area) {
    return {planes[0](area), planes[1](area), planes[2](area)};
}

/// The level that a strip of bare backdrop stays within.
int noiseIn(const cv::Mat1b& strip) {
    constexpr int mostNoise = 52;         // levels; a coarse GIF dither reaches 45, and more than that is the character
    constexpr double tailFactor = 2.8;    // takes the root mean square of grain to about 1 in 10,000
    constexpr double ditherShare = 0.96;  // dither is sparse and strong, and has no tail
    std::vector<uchar> levels;
    for (int y = 0; y < strip.rows; ++y)
        std::copy_if(strip[y], strip[y] + strip.cols, std::back_inserter(levels),
                     [](uchar level) { return level <= mostNoise; });
    if (2 * levels.size() <= strip.total()) return mostNoise;
    double squares = 0;
    for (const int level : levels) squares += level * level;
    const int grain =
        std::min(cvRound(tailFactor * std::sqrt(squares / double(levels.size()))), 2 * std::ranges::max(levels));
    return std::min(std::max(grain, quantile(levels, ditherShare) + 2), mostNoise);
}

/// Judged on the second quietest side, since the character or its shadow may reach the others.
int noiseOnRim(const cv::Mat1b& distance, int least) {
    const int width = std::min({4, distance.rows, distance.cols});
    std::array sides{
        noiseIn(distance.rowRange(0, width)), noiseIn(distance.rowRange(distance.rows - width, distance.rows)),
        noiseIn(distance.colRange(0, width)), noiseIn(distance.colRange(distance.cols - width, distance.cols))};
    std::ranges::sort(sides);
    return std::max(sides[1], least);
}

cv::Mat1b slopeOf(const Planes& smooth) {
    cv::Mat1b slope(smooth[0].size(), 0);
    if (std::min(slope.rows, slope.cols) < 3) return slope;
    const cv::Rect inner(1, 1, slope.cols - 2, slope.rows - 2);
    const auto across = [&](cv::Point step) {
        return distanceBetween(partOf(smooth, inner + step), partOf(smooth, inner - step));
    };
    cv::max(cv::InputArray(across({1, 0})), across({0, 1}), slope(inner));
    return slope;
}

}  // namespace

cv::Mat1b distanceBetween(const Planes& one, const Planes& other) {
    cv::Mat1b distance(one[0].size());
    const int width = distance.cols;
    for (int y = 0; y < distance.rows; ++y) {
        const uchar *y1 = one[0][y], *cr1 = one[1][y], *cb1 = one[2][y];
        const uchar *y2 = other[0][y], *cr2 = other[1][y], *cb2 = other[2][y];
        uchar* __restrict out = distance[y];
        const auto gap = [](uchar a, uchar b) { return uchar(std::max(a, b) - std::min(a, b)); };
        for (int x = 0; x < width; ++x) {
            const uchar luma = gap(y1[x], y2[x]), red = gap(cr1[x], cr2[x]), blue = gap(cb1[x], cb2[x]);
            // The largest plus a quarter of the other two is within 13% of the true length, and needs only bytes.
            const uchar largest = std::max({luma, red, blue});
            const auto rest = uchar((std::min(luma, red) >> 2) + (std::min(std::max(luma, red), blue) >> 2));
            out[x] = uchar(std::min(largest, uchar(~rest)) + rest);
        }
    }
    return distance;
}

cv::Mat1b standingOut(const cv::Mat4b& picture, const Backdrop& field) {
    const cv::Mat1b distance = distanceBetween(planesOf(picture), field.planes(field.area, picture.size()));
    return distance > noiseOnRim(distance, leastNoise);
}

Plate::Plate(const cv::Mat4b& picture, const cv::Rect& part, const Backdrop& field)
    : colour(planesOf(picture)), backdrop(field.planes(part, picture.size())), kind(field.kind()) {
    for (int plane = 0; plane < 3; ++plane) cv::GaussianBlur(colour.at(plane), smooth.at(plane), {3, 3}, 0);
    distance = distanceBetween(colour, backdrop);
    smoothDistance = distanceBetween(smooth, backdrop);
    slope = slopeOf(smooth);
    noise = noiseOnRim(distance, leastNoise);
    smoothNoise = noiseOnRim(smoothDistance, leastSmoothNoise);
    // A GIF's dither hides skin and cloth within its own spread, but vanishes under the smoothing, as grain does not.
    constexpr int leastDither = 16, ditherGain = 4;
    if (noise < leastDither || noise < ditherGain * smoothNoise) return;
    colour = smooth;
    distance = smoothDistance.clone();
    noise = smoothNoise + leastNoise;
}

void Plate::remeasure(const cv::Rect& area) {
    distanceBetween(partOf(colour, area), partOf(backdrop, area)).copyTo(distance(area));
    distanceBetween(partOf(smooth, area), partOf(backdrop, area)).copyTo(smoothDistance(area));
}

void Plate::takeAsBackdrop(const cv::Rect& area, const cv::Mat1b& taken, const cv::Mat1b& known, int carry) {
    const cv::Mat1b beside = grown(taken, carry) & ~known;
    const auto summed = [carry](const cv::Mat& plane) {
        cv::Mat1w sums;
        cv::boxFilter(plane, sums, CV_16U, {2 * carry + 1, 2 * carry + 1}, {-1, -1}, false);
        return sums;
    };
    const cv::Mat1w count = summed(known & 1);
    for (int plane = 0; plane < 3; ++plane) {
        const cv::Mat1b seen = smooth.at(plane)(area);
        cv::Mat1b behind = backdrop.at(plane)(area);
        const cv::Mat1w sum = summed(seen & known);
        forEachSetPixel(beside, [&](cv::Point at) { behind(at) = uchar((sum(at) + count(at) / 2) / count(at)); });
        seen.copyTo(behind, taken);
    }
    remeasure(area);
    distance(area).setTo(0, taken);
}

}  // namespace cw
