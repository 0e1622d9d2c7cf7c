#include "core/sprite/slice/touching.h"

#include "core/base/parallel.h"
#include "core/sprite/slice/clump.h"

namespace cw {
namespace {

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
