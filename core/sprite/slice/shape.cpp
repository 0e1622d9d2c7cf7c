#include "core/sprite/slice/shape.h"

#include <opencv2/imgproc.hpp>

#include <climits>

namespace cw {
namespace {

/// The shape's colours less their mean, in a square of `side` px about its centre, made small and blurred.
cv::Mat3f patternOf(const Page& page, const Shape& shape, int side) {
    constexpr int cells = 24;  // a side
    cv::Mat3f sums(cells, cells, cv::Vec3f());
    cv::Mat1f counts(cells, cells, 0.F);
    shape.region.forEachPixel([&](cv::Point at) {
        const cv::Point cell = (cv::Point2d(at) - shape.centre) * cells / side + cv::Point2d(cells - 1, cells - 1) / 2;
        if (!cv::Rect(0, 0, cells, cells).contains(cell)) return;
        const cv::Vec4b& pixel = page.picture(at);
        sums(cell) += cv::Vec3f(pixel[0], pixel[1], pixel[2]);
        ++counts(cell);
    });
    const cv::Scalar mean = cv::sum(sums) / std::max(1.0, cv::sum(counts)[0]);
    for (int y = 0; y < cells; ++y)
        for (int x = 0; x < cells; ++x)
            sums(y, x) -= cv::Vec3f(float(mean[0]), float(mean[1]), float(mean[2])) * counts(y, x);
    cv::GaussianBlur(sums, sums, {3, 3}, 0);
    return sums;
}

}  // namespace

Shape::Shape(const Page& page, Region pixels) : region(std::move(pixels)) {
    constexpr int mostSamples = 4000;
    const int every = 1 + region.area / mostSamples;
    const auto panel =
        std::ranges::find_if(page.panels, [&](const Backdrop& one) { return !(one.area & box()).empty(); });
    const cv::Vec4b paper = panel == page.panels.end() ? cv::Vec4b() : panel->middle().bgra(1);
    std::vector<cv::Vec4b> colours;
    region.forEachPixel([&](cv::Point at) {
        centre += cv::Point2d(at);
        if (page.ink(at) && inkArea++ % every == 0) colours.push_back(page.picture(at));
    });
    centre /= std::max(1, region.area);
    // Each colour is shared between the tones on either side, so that a slight change of it counts as slight.
    for (const cv::Vec4b& sample : colours)
        for (int corner = 0; corner < 8; ++corner) {
            float weight = 1 / float(colours.size());
            int bin = 0;
            for (int channel = 0; channel < 3; ++channel) {
                const float place = float(sample[channel]) * (tonesPerChannel - 1) / 256;
                const int up = (corner >> channel) & 1;
                weight *= up ? place - std::floor(place) : 1 - place + std::floor(place);
                bin = bin * tonesPerChannel + int(place) + up;
            }
            palette.at(bin) += weight;
        }
    std::ranges::stable_sort(colours, std::greater(), [&](const cv::Vec4b& sample) {
        return page.isTransparent ? sample[3] : levelsApart(sample, paper);
    });
    colours.resize((colours.size() + 2) / 3);
    colour = medianColour(colours);
}

bool isGrey(const cv::Vec4b& colour) {
    constexpr int mostChroma = 36;  // levels
    return std::max({colour[0], colour[1], colour[2]}) - std::min({colour[0], colour[1], colour[2]}) <= mostChroma;
}

double sharedColours(const Shape& one, const Shape& other) {
    double shared = 0;
    for (size_t bin = 0; bin < one.palette.size(); ++bin)
        shared += std::min(one.palette.at(bin), other.palette.at(bin));
    return shared;
}

bool areAlike(const Shape& one, const Shape& other) {
    constexpr double leastArea = 0.35;   // spread wings or a sweep of the blade treble it
    constexpr double leastLength = 0.4;  // a ball, against the same figure stretched out
    constexpr double leastColours = 0.55;
    const auto length = [](const Shape& shape) { return std::max(shape.box().width, shape.box().height); };
    return ratioOf(one.region.area, other.region.area) >= leastArea &&
           ratioOf(length(one), length(other)) >= leastLength && sharedColours(one, other) >= leastColours;
}

double resemblance(const Page& page, const Shape& one, const Shape& other) {
    constexpr int leeway = 2;  // cells; an outstretched limb moves the centre
    const int side = int(2.2 * std::sqrt(std::max(one.region.area, other.region.area))) + 1;
    const cv::Mat3f first = patternOf(page, one, side), second = patternOf(page, other, side);
    const cv::Rect middle = padded({{}, first.size()}, -leeway);
    // Two silhouettes of one flat colour have no pattern to differ in.
    constexpr double faintest = 4;  // levels
    const double flat = faintest * side * side / first.rows / 2;
    double best = 0;
    for (int y = -leeway; y <= leeway; ++y)
        for (int x = -leeway; x <= leeway; ++x) {
            const cv::Mat3f a = first(middle), b = second(middle + cv::Point(x, y));
            best = std::max(best, (2 * a.dot(b) + flat * flat) / (a.dot(a) + b.dot(b) + flat * flat));
        }
    return best;
}

double distanceBetween(const Shape& one, const Shape& other) {
    constexpr size_t mostRuns = 40;  // of the first, which is the smaller as a rule
    int least = INT_MAX;
    const std::vector<Run>& runs = one.region.runs;
    for (size_t index = 0; index < runs.size(); index += 1 + runs.size() / mostRuns)
        for (const Run& run : other.region.runs) {
            const int across = std::max({0, run.left - runs[index].right, runs[index].left - run.right});
            const int down = run.y - runs[index].y;
            least = std::min(least, across * across + down * down);
        }
    return std::sqrt(least);
}

}  // namespace cw
