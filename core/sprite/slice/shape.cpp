#include "core/sprite/slice/shape.h"

#include <climits>

namespace cw {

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
