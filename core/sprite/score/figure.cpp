#include "core/sprite/score/evidence.h"

#include "core/sprite/statistics.h"

#include <numeric>
#include <span>

namespace cw {
namespace {

using Series = std::vector<double>;

double meanOf(std::span<const double> values) {
    return values.empty() ? 0 : std::accumulate(values.begin(), values.end(), 0.0) / double(values.size());
}

/// The mean of the largest quarter: a fault that lasts counts in full, and one odd pose for little.
double worstOf(Series values) {
    std::ranges::sort(values, std::greater());
    return meanOf(std::span(values).first(std::max<size_t>(1, values.size() / 4)));
}

double colourChange(const Semblance& from, const Semblance& to, double gainWeight) {
    return (check::colourShift(from.palette, to.palette) + gainWeight * check::colourShift(to.palette, from.palette)) /
           (1 + gainWeight);
}

/// 0 for a disc. It levels off towards 1, since a spindly figure varies widely from pose to pose and reads in all.
double detailOf(const Semblance& figure) {
    constexpr double halfIntricate = 0.04, halfHollow = 0.3;
    return (figure.intricacy / (figure.intricacy + halfIntricate) +
            figure.hollowness / (figure.hollowness + halfHollow)) /
           2;
}

/// The share of `had` that is gone. Below `slight`, there was little to lose.
double shareLost(double had, double has, double slight) {
    return (had - has) / (had + slight);
}

}  // namespace

std::vector<int> framesToWitness(const Footage& footage) {
    constexpr int evenly = 10, oddest = 3, mostTried = 240;
    std::vector<int> frames = sampleOf({0, footage.count()}, evenly);
    const std::vector<int> tried = sampleOf({0, footage.count()}, mostTried);
    const auto noveltyOf = [&](int frame) {
        float nearest = footage.pose(frame).isEmpty() ? 0 : 1;
        for (const int taken : frames) nearest = std::min(nearest, footage.distance(frame, taken));
        return nearest;
    };
    for (int added = 0; added < oddest; ++added)
        if (const int frame = std::ranges::max(tried, {}, noveltyOf); noveltyOf(frame) > 0) frames.push_back(frame);
    std::ranges::sort(frames);
    return frames;
}

FigureEvidence figureOf(const std::map<int, Semblance>& seen, const Semblance& still, bool loops) {
    std::vector<Semblance> figures;
    for (const auto& [frame, figure] : seen)
        if (!figure.isEmpty()) figures.push_back(figure);
    if (figures.empty()) return {.plainness = 1};
    const auto each = [&](auto measure) {
        Series values;
        for (const Semblance& figure : figures) values.push_back(measure(figure));
        return values;
    };
    const Semblance &start = figures.front(), &model = still.isEmpty() ? start : still;
    constexpr double effectWeight = 0.3;  // a strike or a spell may well bring colours of its own
    const double gainWeight = loops ? 1 : effectWeight;

    FigureEvidence evidence;
    evidence.unlikeStill = colourChange(model, start, 1);
    evidence.colourDrift = worstOf(each([&](const Semblance& one) { return colourChange(start, one, gainWeight); }));
    const Series builds = each([&](const Semblance& one) { return std::log(one.stoutness / model.stoutness); });
    evidence.unlikeBuild = std::abs(std::ranges::min(builds, {}, [](double build) { return std::abs(build); }));
    const std::ptrdiff_t ends = loops ? (std::ssize(builds) + 2) / 3 : 1;
    constexpr double samePosture = 0.12;  // of the height; a one-shot may end lying down
    constexpr double stanceDoubt = 0.6;   // and standing, it may hold its limbs otherwise
    if (loops || std::abs(figures.back().height / start.height - 1) < samePosture)
        evidence.buildDrift =
            (loops ? 1 : stanceDoubt) * std::abs(median(Series(builds.begin(), builds.begin() + ends)) -
                                                 median(Series(builds.end() - ends, builds.end())));
    constexpr double slightDetail = 0.1, slightContrast = 0.02;
    evidence.melting =
        worstOf(each([&](const Semblance& one) { return shareLost(detailOf(model), detailOf(one), slightDetail); }));
    evidence.blurring =
        worstOf(each([&](const Semblance& one) { return shareLost(start.contrast, one.contrast, slightContrast); }));
    evidence.plainness = 1 - median(each(detailOf));
    constexpr double halfCrop = 0.08;  // a hand or the tip of a tail
    evidence.crop = meanOf(each([](const Semblance& one) { return one.crop / (one.crop + halfCrop); }));
    return evidence;
}

}  // namespace cw
