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

/// Bands, side by side or stacked, that each hold enough of `weights` to be a pose.
std::vector<cv::Rect> bandsOf(const cv::Mat1f& weights, bool areStacked) {
    constexpr double leastShare = 0.4;  // of the fullest band
    constexpr int detailsInSide = 25;
    cv::Mat1f sums;
    cv::reduce(weights, sums, areStacked ? 1 : 0, cv::REDUCE_SUM, CV_32F);
    const int detail = std::min(weights.rows, weights.cols) / detailsInSide | 1;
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
        bands.push_back(areStacked ? cv::Rect(0, start, weights.cols, length)
                                   : cv::Rect(start, 0, length, weights.rows));
    }
    return bands;
}

/// Spreads a number from the thick of each band over `whole`, thickest places first, so that two meet at a neck.
cv::Mat1w flood(const cv::Mat1b& whole, const cv::Mat1b& depth, const std::vector<cv::Rect>& bands) {
    constexpr double core = 0.75;  // of the band's greatest depth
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

bool repeatEachOther(const Page& page, const std::vector<Shape>& parts, bool areStacked) {
    constexpr double leastOverlap = 0.4, leastColours = 0.68;
    constexpr double wings = 0.1;  // by which two parts match better in a mirror
    // Every figure has a waist or a neck, and rows seldom touch. A head and its body reach 0.3.
    const double leastResemblance = areStacked ? 0.5 : 0.3;
    double overlap = 0, mirrored = 0, colours = 0, resembling = 0;
    for (size_t index = 1; index < parts.size(); ++index) {
        const Shape &one = parts[index - 1], &other = parts[index];
        overlap += overlapOf(one, other);
        mirrored += overlapOf(one, other, areStacked ? 0 : 1);
        colours += sharedColours(one, other);
        resembling += resemblance(page, one, other);
    }
    const auto pairs = double(parts.size() - 1);
    return overlap >= leastOverlap * pairs && colours >= leastColours * pairs &&
           resembling >= leastResemblance * pairs && mirrored < overlap + wings * pairs;
}

/// `levels` is how often the parts may be parted again: a block into columns, and those into poses.
std::vector<Shape> part(const Page& page, const Shape& shape, int levels) {
    constexpr int leastSide = 12;     // px of a pose
    constexpr int holesInShape = 40;  // a larger hole may be the gap between two poses
    const cv::Rect area = padded(shape.box(), 1) & cv::Rect({}, page.ink.size());
    const cv::Mat1b whole = maskOf(shape.region, area);
    const cv::Mat1b depth = depthIn(filled(whole & page.ink(area), shape.region.area / holesInShape), 255);
    // By thickness, trunks stand out from the limbs and capes between them; by area, thin figures do.
    cv::Mat1f thickness, coverage;
    cv::multiply(depth, depth, thickness, 1, CV_32F);
    cv::Mat1b(depth > 0).convertTo(coverage, CV_32F);
    for (const bool areStacked : {false, true})
        for (const cv::Mat1f& weights : {thickness, coverage}) {
            const std::vector<cv::Rect> bands = bandsOf(weights, areStacked);
            const auto isSlight = [](const cv::Rect& band) { return std::min(band.width, band.height) < leastSide; };
            if (bands.size() < 2 || std::ranges::any_of(bands, isSlight)) continue;
            const cv::Mat1w owners = flood(whole, depth, bands);
            std::vector<Shape> parts;
            for (size_t band = 0; band < bands.size(); ++band) {
                const Shape one(page, regionOf(owners == double(band + 1), area.tl()));
                if (one.region.area == 0) continue;
                std::ranges::move(levels > 0 ? part(page, one, levels - 1) : std::vector{one},
                                  std::back_inserter(parts));
            }
            if (parts.size() > 1 && repeatEachOther(page, parts, areStacked)) return parts;
        }
    return {shape};
}

}  // namespace

std::vector<Shape> partTouching(const Page& page, const Shape& shape) {
    return part(page, shape, 1);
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

}  // namespace cw
