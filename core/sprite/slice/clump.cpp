#include "core/sprite/slice/clump.h"

#include <opencv2/imgproc.hpp>

#include <numeric>
#include <utility>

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

/// The thick of each band, numbered from 1.
cv::Mat1w coresOf(const cv::Mat1b& depth, const std::vector<cv::Rect>& bands) {
    constexpr double core = 0.75;  // of the band's greatest depth
    cv::Mat1w cores(depth.size(), 0);
    for (size_t band = 0; band < bands.size(); ++band) {
        double deepest = 0;
        cv::minMaxLoc(depth(bands[band]), nullptr, &deepest);
        cores(bands[band]).setTo(double(band + 1), depth(bands[band]) > core * deepest);
    }
    return cores;
}

/// `cores` with the places added that most other poses have too, counted from their heads or trunks. So a tail that
/// hangs by less than it leans on a neighbour still goes to its owner.
cv::Mat1w withUsualParts(cv::Mat1w cores, const cv::Mat1w& owners, const cv::Mat1b& depth, int count) {
    constexpr int leastDepthShare = 3;  // thinner parts move too much between poses
    double deepest = 0;
    cv::minMaxLoc(depth, nullptr, &deepest);
    std::vector<cv::Point> centres(count);
    for (int pose = 0; pose < count; ++pose)
        cv::minMaxLoc(depth, nullptr, nullptr, nullptr, &centres[pose], cores == pose + 1);
    const cv::Rect area({}, depth.size());
    const auto isUsualFor = [&](int pose, cv::Point at) {
        int others = 0;
        for (int other = 0; other < count; ++other) {
            const cv::Point same = at - centres[pose] + centres[other];
            others += other != pose && area.contains(same) && owners(same) == other + 1 ? 1 : 0;
        }
        return 2 * others > count - 1;
    };
    forEachSetPixel((depth > deepest / leastDepthShare) & (cores == 0), [&](cv::Point at) {
        const int owner = owners(at) - 1;
        if (owner < 0) return;
        for (const int pose : {owner, owner - 1, owner + 1})
            if (pose >= 0 && pose < count && cores(at) == 0 && isUsualFor(pose, at)) cores(at) = ushort(pose + 1);
    });
    return cores;
}

/// Spreads the numbers of `seeds` over `whole`, thickest places first, so that two meet at a neck.
cv::Mat1w flood(const cv::Mat1b& whole, const cv::Mat1b& depth, const cv::Mat1w& seeds) {
    cv::Mat1w owners = seeds.clone();
    std::array<std::vector<cv::Point>, 256> waiting;
    forEachSetPixel(seeds > 0, [&](cv::Point at) { waiting.back().push_back(at); });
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

}  // namespace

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

Clump::Clump(const Page& page, const Shape& shape)
    : area(padded(shape.box(), 1) & cv::Rect({}, page.ink.size())), whole(maskOf(shape.region, area)) {
    constexpr int holesInSide = 12;  // a larger hole may be the gap between two poses
    const int hole = std::min(area.width, area.height) / holesInSide;
    depth = depthIn(filled(whole & page.ink(area), hole * hole), 255);
    cv::multiply(depth, depth, thickness, 1, CV_32F);
    cv::Mat1b(depth > 0).convertTo(coverage, CV_32F);
}

std::vector<Shape> Clump::partedBy(const Page& page, const std::vector<cv::Rect>& bands, double thickestJoin) const {
    constexpr int leastSide = 12;  // px of a pose
    const auto isSlight = [](const cv::Rect& band) { return std::min(band.width, band.height) < leastSide; };
    if (bands.size() < 2 || std::ranges::any_of(bands, isSlight)) return {};
    const cv::Mat1w cores = coresOf(depth, bands);
    cv::Mat1w owners = flood(whole, depth, cores);
    constexpr size_t leastForMajority = 4;
    if (bands.size() >= leastForMajority)
        owners = flood(whole, depth, withUsualParts(cores.clone(), owners, depth, int(bands.size())));
    std::vector<Shape> parts;
    for (size_t band = 0; band < bands.size(); ++band) {
        const cv::Mat1b own = owners == double(band + 1);
        double trunk = 0, join = 0;
        cv::minMaxLoc(depth, nullptr, &trunk, nullptr, nullptr, own);
        cv::minMaxLoc(depth, nullptr, &join, nullptr, nullptr, grown(own, 1) & whole & ~own);
        if (trunk == 0 || join > thickestJoin * trunk) return {};
        parts.emplace_back(page, regionOf(own, area.tl()));
    }
    return parts;
}

}  // namespace cw
