#include "core/sprite/slice/touching.h"

#include "core/base/parallel.h"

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

/// A shape with the measures on which it is parted.
struct Clump {
    Clump(const Page& page, const Shape& shape)
        : area(padded(shape.box(), 1) & cv::Rect({}, page.ink.size())), whole(maskOf(shape.region, area)) {
        constexpr int holesInShape = 40;  // a larger hole may be the gap between two poses
        depth = depthIn(filled(whole & page.ink(area), shape.region.area / holesInShape), 255);
        cv::multiply(depth, depth, thickness, 1, CV_32F);
        cv::Mat1b(depth > 0).convertTo(coverage, CV_32F);
    }

    /// One shape for each band. None if they would meet anywhere that is thicker than `thickestJoin` of a trunk.
    [[nodiscard]] std::vector<Shape> partedBy(const Page& page, const std::vector<cv::Rect>& bands,
                                              double thickestJoin) const {
        constexpr int leastSide = 12;  // px of a pose
        const auto isSlight = [](const cv::Rect& band) { return std::min(band.width, band.height) < leastSide; };
        if (bands.size() < 2 || std::ranges::any_of(bands, isSlight)) return {};
        const cv::Mat1w owners = flood(whole, depth, bands);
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

    cv::Rect area;
    cv::Mat1b whole, depth;
    /// By thickness, trunks stand out from the limbs and capes between them; by coverage, thin figures do.
    cv::Mat1f thickness, coverage;
};

/// Goes by the shape alone. `levels` is how often the parts may be parted again: a block into columns, then poses.
std::vector<Shape> partAtNecks(const Page& page, const Shape& shape, int levels) {
    constexpr double thickestJoin = 0.65;
    const Clump clump(page, shape);
    for (const bool areStacked : {false, true})
        for (const cv::Mat1f& weights : {clump.thickness, clump.coverage}) {
            std::vector<Shape> parts;
            for (const Shape& one : clump.partedBy(page, bandsOf(weights, areStacked), thickestJoin))
                std::ranges::move(levels > 0 ? partAtNecks(page, one, levels - 1) : std::vector{one},
                                  std::back_inserter(parts));
            if (parts.size() > 1 && repeatEachOther(page, parts, areStacked)) return parts;
        }
    return {shape};
}

/// Poses that overlap too far to leave necks, counted by the area of `single`, which stands free.
std::vector<Shape> partLike(const Page& page, const Shape& shape, const Shape& single) {
    constexpr double leastGrowth = 1.6, leastHeight = 0.7, leastColours = 0.8, leastResemblance = 0.35;
    const double growth = double(shape.region.area) / single.region.area;
    if (growth < leastGrowth || ratioOf(shape.box().height, single.box().height) < leastHeight ||
        sharedColours(shape, single) < leastColours)
        return {shape};
    const Clump clump(page, shape);
    const int count = cvRound(growth), width = clump.area.width;
    std::vector<cv::Rect> bands;
    for (int band = 0; band < count; ++band) {
        // Only the middle of each share is sure to be its pose's own.
        const int left = width * (4 * band + 1) / (4 * count);
        bands.emplace_back(left, 0, width * (4 * band + 3) / (4 * count) - left, clump.area.height);
    }
    const std::vector<Shape> parts = clump.partedBy(page, bands, 1);
    const auto isPose = [&](const Shape& one) { return resemblance(page, one, single) >= leastResemblance; };
    return !parts.empty() && std::ranges::all_of(parts, isPose) ? parts : std::vector{shape};
}

}  // namespace

std::vector<Shape> partTouching(const Page& page, const std::vector<Shape>& shapes, const Job& job) {
    constexpr double twinArea = 0.75, twinResemblance = 0.45;
    std::vector<std::vector<Shape>> parted(shapes.size());
    parallelFor(int(shapes.size()), job, [&](int index) { parted[index] = partAtNecks(page, shapes[index], 1); });
    std::vector<const Shape*> free;
    for (size_t index = 0; index < shapes.size(); ++index)
        if (parted[index].size() == 1) free.push_back(&shapes[index]);

    std::vector<Shape> all;
    for (size_t index = 0; index < shapes.size(); ++index) {
        const Shape& shape = shapes[index];
        // A shape that looks like a whole pose is one, even if it has a waist.
        const auto isTwin = [&](const Shape* other) {
            return ratioOf(shape.region.area, other->region.area) >= twinArea &&
                   resemblance(page, shape, *other) >= twinResemblance;
        };
        if (parted[index].size() > 1 && std::ranges::any_of(free, isTwin)) parted[index] = {shape};
        std::ranges::move(parted[index], std::back_inserter(all));
    }
    std::vector<Shape> poses;
    for (const Shape& shape : all) {
        std::vector<Shape> parts{shape};
        for (auto single = all.rbegin(); single != all.rend() && parts.size() == 1; ++single)
            parts = partLike(page, shape, *single);
        std::ranges::move(parts, std::back_inserter(poses));
    }
    return poses;
}

}  // namespace cw
