#include "core/sprite/consistency/shading.h"

#include "core/sprite/matte/masks.h"

#include <array>
#include <numeric>

namespace cw::consistency {
namespace {

/// Shade scales a colour, and a painter also turns its hue a little.
bool isSameStuff(const Oklab& one, const Oklab& other) {
    constexpr float widestStep = 0.3F;                 // lightness
    constexpr float widestTurn = 0.07F, floor = 0.1F;  // chroma for each unit of lightness, which has a floor for noise
    const float first = 1 / (one.l + floor), second = 1 / (other.l + floor);
    return std::abs(one.l - other.l) <= widestStep &&
           std::hypot(one.a * first - other.a * second, one.b * first - other.b * second) <= widestTurn;
}

/// Without the lines, which are dark whatever the light.
cv::Mat1b surfaceOf(const Slide& slide) {
    constexpr float blackest = 0.22F, lineDepth = 0.1F;  // lightness
    cv::Mat1b surface = slide.solid.clone();
    forEachSetPixel(surface, [&](cv::Point place) {
        const float own = slide.lightness(place);
        const float beside =
            std::min(slide.lightness(place - cv::Point(1, 0)), slide.lightness(place + cv::Point(1, 0)));
        if (own < blackest || beside - own > lineDepth) surface(place) = 0;
    });
    return surface;
}

struct Stretch {
    Run run;
    float rise = 0;  ///< lightness by which its right half is the brighter
};

std::vector<Stretch> stretchesOf(const Slide& slide) {
    std::vector<Stretch> stretches;
    for (const Run& run : runsOf(surfaceOf(slide)))
        for (int left = run.left, right = left + 1; left < run.right; left = right++) {
            while (right < run.right && isSameStuff(slide.at({right - 1, run.y}), slide.at({right, run.y}))) ++right;
            const int half = (right - left) / 2;
            if (half == 0) continue;
            float rise = 0;
            for (int step = 0; step < half; ++step)
                rise += slide.lightness({right - 1 - step, run.y}) - slide.lightness({left + step, run.y});
            stretches.push_back({{run.y, left, right}, rise / float(half)});
        }
    return stretches;
}

}  // namespace

int Shading::side() const {
    // Markings alone reach that certainty in about one figure of a hundred.
    constexpr double leastLean = 0.35, leastCertainty = 2.4, leastDepth = 0.01;
    if (std::abs(lean) < leastLean || certainty < leastCertainty || depth < leastDepth) return 0;
    return lean < 0 ? -1 : 1;
}

Shading shadingOf(const std::vector<Slide>& slides) {
    constexpr int parts = 6;         // a side; the rows of one part see the same thing, so they vote as one
    constexpr float loudest = 0.1F;  // lightness; a greater rise is more likely a marking
    constexpr int leastSide = 20;    // px; below that a marking is as large as a lit side
    std::array<double, parts * parts> votes{};
    double heard = 0, voters = 0;
    for (const Slide& slide : slides) {
        if (slide.side() < leastSide) continue;
        for (const auto& [run, rise] : stretchesOf(slide)) {
            const double weight = std::sqrt(run.right - run.left),
                         vote = weight * double(std::clamp(rise, -loudest, loudest));
            votes[run.y * parts / slide.solid.rows * parts + (run.left + run.right) / 2 * parts / slide.solid.cols] +=
                vote;
            heard += std::abs(vote);
            voters += weight;
        }
    }
    const double net = std::accumulate(votes.begin(), votes.end(), 0.0);
    if (net == 0) return {};
    const double spread = std::sqrt(std::inner_product(votes.begin(), votes.end(), votes.begin(), 0.0));
    return {net / heard, std::abs(net) / spread, heard / voters};
}

cv::Mat1b litFrom(const Slide& slide, int side) {
    constexpr float leastRise = 0.015F;
    cv::Mat1b lit = cv::Mat1b::zeros(slide.solid.size());
    for (const auto& [run, rise] : stretchesOf(slide)) {
        if (rise * float(side) < leastRise) continue;
        const int length = (run.right - run.left + 2) / 3, left = side < 0 ? run.left : run.right - length;
        lit.row(run.y).colRange(left, left + length) = 255;
    }
    return lit;
}

}  // namespace cw::consistency
