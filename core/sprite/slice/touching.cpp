#include "core/sprite/slice/touching.h"

#include <opencv2/imgproc.hpp>

#include <numeric>

namespace cw {
namespace {

/// The places, with both ends, at which `profile` sinks well below the heights on either side.
std::vector<int> valleysOf(const std::vector<float>& profile) {
    constexpr float deepEnough = 0.55F;  // of the lower peak
    std::vector<int> cuts{0};
    float peak = 0;
    int lowest = -1;
    for (int place = 0; place < std::ssize(profile); ++place) {
        const float level = profile[place];
        if (lowest >= 0 && profile[lowest] < deepEnough * level) {
            cuts.push_back(std::exchange(lowest, -1));
            peak = 0;
        }
        peak = std::max(peak, level);
        if (level < (lowest < 0 ? deepEnough * peak : profile[lowest])) lowest = place;
    }
    cuts.push_back(int(profile.size()));
    return cuts;
}

/// Bands of `ink`, side by side or stacked, that each hold enough of it to be a pose.
std::vector<cv::Rect> bandsOf(const cv::Mat1b& ink, bool areStacked) {
    constexpr double leastShare = 0.4;  // of the fullest band
    constexpr int detailsInSide = 25;
    cv::Mat1f sums;
    cv::reduce(ink, sums, areStacked ? 1 : 0, cv::REDUCE_SUM, CV_32F);
    const int detail = std::min(ink.rows, ink.cols) / detailsInSide | 1;
    cv::blur(sums, sums, areStacked ? cv::Size(1, detail) : cv::Size(detail, 1));
    const std::vector<float> profile(sums.begin(), sums.end());
    std::vector<int> cuts = valleysOf(profile);
    while (cuts.size() > 2) {
        std::vector<double> masses;
        for (size_t band = 0; band + 1 < cuts.size(); ++band)
            masses.push_back(std::accumulate(profile.begin() + cuts[band], profile.begin() + cuts[band + 1], 0.0));
        const auto band = std::ranges::min_element(masses) - masses.begin();
        if (masses[band] >= leastShare * std::ranges::max(masses)) break;
        const bool joinsNext =
            band == 0 || (band + 1 < std::ssize(masses) && profile[cuts[band + 1]] > profile[cuts[band]]);
        cuts.erase(cuts.begin() + band + (joinsNext ? 1 : 0));
    }
    std::vector<cv::Rect> bands;
    for (size_t band = 0; band + 1 < cuts.size(); ++band) {
        const int start = cuts[band], length = cuts[band + 1] - start;
        bands.push_back(areStacked ? cv::Rect(0, start, ink.cols, length) : cv::Rect(start, 0, length, ink.rows));
    }
    return bands;
}

/// Spreads a number from the thick of each band over `whole`, thickest places first, so that two meet at a neck.
cv::Mat1w flood(const cv::Mat1b& whole, const cv::Mat1b& ink, const std::vector<cv::Rect>& bands) {
    constexpr double core = 0.75;  // of the band's greatest depth
    const cv::Mat1b depth = depthIn(ink, 255);
    cv::Mat1w owners(whole.size(), 0);
    std::array<std::vector<cv::Point>, 256> waiting;
    for (size_t band = 0; band < bands.size(); ++band) {
        double deepest = 0;
        cv::minMaxLoc(depth(bands[band]), nullptr, &deepest);
        forEachSetPixel(depth(bands[band]) > core * deepest, [&](cv::Point at) {
            owners(at + bands[band].tl()) = ushort(band + 1);
            waiting.back().push_back(at + bands[band].tl());
        });
    }
    const cv::Rect area({}, whole.size());
    for (int level = 255; level >= 0; --level)
        for (size_t index = 0; index < waiting.at(level).size(); ++index)
            for (const cv::Point step : sideSteps) {
                const cv::Point from = waiting.at(level)[index], to = from + step;
                if (!area.contains(to) || owners(to)) continue;
                owners(to) = owners(from);
                waiting.at(std::min<int>(level, depth(to))).push_back(to);
            }
    owners.setTo(0, ~whole);
    return owners;
}

/// The share of two outlines that coincides when their centres do.
double overlapOf(const Shape& one, const Shape& other, int flipCode = -1) {
    const cv::Size reach(std::max(one.box().width, other.box().width), std::max(one.box().height, other.box().height));
    const auto centred = [&](const Shape& shape) {
        return maskOf(shape.region, {cv::Point(shape.centre) - cv::Point(reach), reach * 2});
    };
    cv::Mat1b second = centred(other);
    if (flipCode >= 0) cv::flip(second, second, flipCode);
    const int common = cv::countNonZero(centred(one) & second);
    return double(common) / (one.region.area + other.region.area - common);
}

bool repeatEachOther(const std::vector<Shape>& parts, bool areStacked) {
    constexpr double leastOverlap = 0.42, leastColours = 0.68;
    constexpr double wings = 0.1;  // by which two parts match better in a mirror
    double overlap = 0, mirrored = 0, colours = 0;
    for (size_t index = 1; index < parts.size(); ++index) {
        overlap += overlapOf(parts[index - 1], parts[index]);
        mirrored += overlapOf(parts[index - 1], parts[index], areStacked ? 0 : 1);
        colours += sharedColours(parts[index - 1], parts[index]);
    }
    const auto pairs = double(parts.size() - 1);
    return overlap >= leastOverlap * pairs && colours >= leastColours * pairs && mirrored < overlap + wings * pairs;
}

}  // namespace

std::vector<Shape> partTouching(const Page& page, const Shape& shape) {
    constexpr int leastSide = 12;  // px of a pose
    const cv::Rect area = padded(shape.box(), 1) & cv::Rect({}, page.ink.size());
    const cv::Mat1b whole = maskOf(shape.region, area), ink = whole & page.ink(area);
    for (const bool areStacked : {false, true}) {
        const std::vector<cv::Rect> bands = bandsOf(ink, areStacked);
        const auto isSlight = [](const cv::Rect& band) { return std::min(band.width, band.height) < leastSide; };
        if (bands.size() < 2 || std::ranges::any_of(bands, isSlight)) continue;
        const cv::Mat1w owners = flood(whole, ink, bands);
        std::vector<Shape> parts;
        for (size_t band = 0; band < bands.size(); ++band)
            if (Region part = regionOf(owners == double(band + 1), area.tl()); part.area > 0)
                std::ranges::move(part.area < shape.region.area ? partTouching(page, {page, std::move(part)})
                                                                : std::vector{shape},
                                  std::back_inserter(parts));
        if (parts.size() > 1 && repeatEachOther(parts, areStacked)) return parts;
    }
    return {shape};
}

}  // namespace cw
