#include "core/sprite/matte/plate.h"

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

/// The level that bare backdrop stays within, judged on the rim, which the character touches in few places.
int noiseOnRim(const cv::Mat1b& distance, int least) {
    constexpr int rimWidth = 3;
    constexpr double surelyBackdrop = 0.6;  // share of the rim
    constexpr double tailFactor = 3;        // takes that quantile of Gaussian noise to about 1 in 10,000
    std::vector<uchar> rim;
    for (int y = 0; y < distance.rows; ++y) {
        const bool wholeRow = y < rimWidth || y >= distance.rows - rimWidth || distance.cols <= 2 * rimWidth;
        const uchar* row = distance[y];
        rim.insert(rim.end(), row, row + (wholeRow ? distance.cols : rimWidth));
        if (!wholeRow) rim.insert(rim.end(), row + distance.cols - rimWidth, row + distance.cols);
    }
    // The mean below the quantile moves smoothly from frame to frame, where the quantile would jump a whole level.
    const int limit = quantile(rim, surelyBackdrop) + 1;
    double squares = 0, count = 0;
    for (const int level : rim)
        if (level <= 2 * limit) {
            squares += level * level;
            ++count;
        }
    constexpr int mostNoise = 30;  // levels; more than this is the character lying along the rim
    return std::clamp(int(std::lround(tailFactor * std::sqrt(squares / count))), least, mostNoise);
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
}

void Plate::remeasure(const cv::Rect& area) {
    distanceBetween(partOf(colour, area), partOf(backdrop, area)).copyTo(distance(area));
    distanceBetween(partOf(smooth, area), partOf(backdrop, area)).copyTo(smoothDistance(area));
}

}  // namespace cw
