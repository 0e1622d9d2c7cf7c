#include "core/sprite/stride.h"

#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

constexpr int columnsPerRadius = 40, radiiAcross = 8;
constexpr int bandRows = 3;  // the soles alone: the rest of a shoe rolls forward over them

double lowestPoint(const Glimpse& glimpse, const View& view) {
    const cv::Rect body = cv::boundingRect(alphaOf(glimpse.picture) >= 160);
    return view.steadied(glimpse.toSource({0, body.br().y - 0.5})).y;
}

/// The outline of whatever is in the band just above the ground, in steadied space: the slopes of its alpha from
/// left to right, so that a shadow, which lies flat, counts for little.
cv::Mat1f feetOf(const Glimpse& glimpse, const View& view, cv::Point2d groundBelowCentre, double radius) {
    constexpr int columns = columnsPerRadius * radiiAcross;
    const double pitch = radius / columnsPerRadius, step = pitch * view.zoom / glimpse.factor;
    const cv::Point2d corner = glimpse.fromSource(
        view.anchor + view.zoom * (groundBelowCentre - pitch * cv::Point2d(columns / 2.0, bandRows - 0.5)));
    cv::Mat1b band;
    cv::warpAffine(alphaOf(glimpse.picture), band, cv::Matx23d(step, 0, corner.x, 0, step, corner.y),
                   {columns, bandRows}, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP);
    cv::Mat1f slopes;
    cv::Sobel(band, slopes, CV_32F, 1, 0, 3);
    return slopes;
}

}  // namespace

std::optional<double> strideSpeed(const Footage& footage, FrameRange range, const std::map<int, Glimpse>& glimpses,
                                  const std::vector<View>& views) {
    constexpr double leastStride = 0.5;     // radii a cycle; less is a shuffle
    constexpr double leastAdvantage = 1.3;  // of the best shift over none, which is what standing feet give
    constexpr int mostShift = columnsPerRadius * 3 / 2;
    const int gap = std::max(1, range.length() / 14);  // frames; a foot stays planted for longer even in a run
    std::vector<double> lows, middles, radii;
    for (int frame = range.first; frame < range.end; ++frame) {
        if (footage.pose(frame).isEmpty()) return {};
        const View& view = views[frame - range.first];
        lows.push_back(lowestPoint(glimpses.at(frame), view));
        middles.push_back(view.steadied(footage.pose(frame).centre).x);
        radii.push_back(footage.pose(frame).radius / view.zoom);
    }
    const double radius = median(radii);
    const cv::Point2d ground(median(middles), quantile(lows, 0.75));
    std::vector<cv::Mat1f> feet;
    for (int frame = range.first; frame < range.end; ++frame)
        feet.push_back(feetOf(glimpses.at(frame), views[frame - range.first], ground, radius));

    // A planted foot shifts by the same amount in every frame, and a swinging one does not.
    std::vector<double> agreement(2 * mostShift + 1, 0);
    for (int index = 0; index + gap < range.length(); ++index)
        for (int shift = -mostShift; shift <= mostShift; ++shift) {
            const cv::Range columns(mostShift, feet[index].cols - mostShift);
            agreement[shift + mostShift] +=
                feet[index].colRange(columns).dot(feet[index + gap].colRange(columns + shift));
        }
    const auto peak = std::max_element(agreement.begin() + 1, agreement.end() - 1);
    if (*peak <= 0 || *peak < leastAdvantage * agreement[mostShift]) return {};
    const double before = *(peak - 1), after = *(peak + 1);
    const double shift = double(peak - agreement.begin() - mostShift) +
                         (after - before) / std::max(2 * (2 * *peak - before - after), 1e-9);
    const double radiiPerCycle = std::abs(shift) / columnsPerRadius * range.length() / gap;
    if (radiiPerCycle < leastStride) return {};
    return radiiPerCycle * radius / toSeconds(footage.startOf(range.end) - footage.startOf(range.first));
}

}  // namespace cw
