#include "core/sprite/score/semblance.h"

#include "core/media/mat_view.h"
#include "core/sprite/check/look.h"
#include "core/sprite/matte/masks.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

constexpr double measuringSide = 72;  // px, of a square with the figure's area: a standing one is about 130 px tall
constexpr int rounding = 4;           // px; the radius of a forearm
constexpr int halfAlpha = 128;

double cropOf(const cv::Mat1b& alpha, QPoint place, const cv::Rect& shown) {
    constexpr double soleWeight = 0.15;  // soles that rest on the bottom edge have lost next to nothing
    const cv::Rect inner = padded(shown, -1) - cv::Point(place.x(), place.y());
    const auto along = [&](const cv::Rect& line) {
        const cv::Rect held = line & cv::Rect({}, alpha.size());
        return held.empty() ? 0 : cv::countNonZero(alpha(held) >= halfAlpha);
    };
    return along({inner.x, inner.y, 1, inner.height}) + along({inner.br().x - 1, inner.y, 1, inner.height}) +
           along({inner.x, inner.y, inner.width, 1}) + soleWeight * along({inner.x, inner.br().y - 1, inner.width, 1});
}

/// Without sparks and specks.
cv::Mat1b bodyOf(const cv::Mat1b& solid) {
    constexpr int specksInBody = 20;
    cv::Mat1b body;
    cv::copyMakeBorder(solid, body, 2 * rounding, 2 * rounding, 2 * rounding, 2 * rounding, cv::BORDER_CONSTANT);
    const std::vector<Region> parts = regionsOf(body, Joins::SidesAndCorners);
    const int largest = std::ranges::max_element(parts, {}, &Region::area)->area;
    for (const Region& part : parts)
        if (part.area * specksInBody < largest) part.paint(body, 0);
    return body;
}

double hollownessOf(const cv::Mat1b& body) {
    std::vector<cv::Point> corners, hull;
    for (const Run& run : runsOf(body))
        corners.insert(corners.end(),
                       {{run.left, run.y}, {run.right, run.y}, {run.left, run.y + 1}, {run.right, run.y + 1}});
    cv::convexHull(corners, hull);
    return 1 - cv::countNonZero(body) / cv::contourArea(hull);
}

double intricacyOf(const cv::Mat1b& body) {
    const cv::Mat disc = cv::getStructuringElement(cv::MORPH_ELLIPSE, {2 * rounding + 1, 2 * rounding + 1});
    cv::Mat1b filled, worn;
    cv::morphologyEx(body, filled, cv::MORPH_CLOSE, disc);
    cv::morphologyEx(body, worn, cv::MORPH_OPEN, disc);
    return double(cv::countNonZero(filled != worn)) / cv::countNonZero(body);
}

double contrastOf(const cv::Mat4b& pixels, const cv::Mat1b& solid) {
    double sum = 0, count = 0;
    forEachSetPixel(shrunk(solid, 1), [&](cv::Point place) {
        if (place.x == 0 || place.y == 0) return;
        for (const cv::Point other : {place - cv::Point(1, 0), place - cv::Point(0, 1)})
            for (int channel = 0; channel < 3; ++channel, ++count)
                sum += std::abs(pixels(place)[channel] - pixels(other)[channel]);
    });
    constexpr double grain = 8;  // levels; the spread of a figure of one colour
    cv::Scalar mean, deviation;
    cv::meanStdDev(pixels, mean, deviation, solid);
    return sum / std::max(1.0, count) / std::max(grain, (deviation[0] + deviation[1] + deviation[2]) / 3);
}

}  // namespace

Semblance semblanceOf(const Patch& cutout, const cv::Rect& shown) {
    constexpr double leastSide = 4;  // source px; less is a speck
    if (cutout.picture.isNull()) return {};
    const cv::Mat1b alpha = alphaOf(matView(cutout.picture));
    const double side = std::sqrt(cv::sum(alpha)[0] / 255);
    if (side < leastSide) return {};
    constexpr double longestSide = 8 * measuringSide;  // a few far sparks make a large picture of a small area
    const double scale = std::min(measuringSide / side, longestSide / std::max(alpha.rows, alpha.cols));
    const QImage small = resampled(cutout, cutout.place, scale).picture;
    if (small.isNull()) return {};
    const check::Look look = check::lookAt(small, {});
    if (look.isEmpty()) return {};
    const cv::Mat1b body = bodyOf(look.solid);
    return {look.palette,
            look.height() / scale,
            look.area / std::max(1.0, look.height() * look.height()),
            hollownessOf(body),
            intricacyOf(body),
            contrastOf(look.pixels, look.solid),
            cropOf(alpha, cutout.place, shown) / side};
}

}  // namespace cw
