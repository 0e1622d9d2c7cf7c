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

/// The mean of the largest third: a fault that lasts counts in full, and one odd pose for little.
double worstOf(Series values) {
    std::ranges::sort(values, std::greater());
    return meanOf(std::span(values).first((values.size() + 2) / 3));
}

double colourChange(const Semblance& from, const Semblance& to, double gainWeight) {
    return (check::colourShift(from.palette, to.palette) + gainWeight * check::colourShift(to.palette, from.palette)) /
           (1 + gainWeight);
}

double detailOf(const Semblance& figure) {
    constexpr double hollowWeight = 0.3;  // gaps between limbs close in many a sound pose
    constexpr double pixelSteps = 0.03;   // what the outline of a disc has
    return pixelSteps + figure.intricacy + hollowWeight * figure.hollowness;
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

FigureEvidence figureOf(const std::map<int, Semblance>& seen, const Semblance& still, const Footage& footage,
                        const Action& action) {
    std::vector<Semblance> figures;
    for (const auto& [frame, figure] : seen)
        if (!figure.isEmpty()) figures.push_back(figure);
    if (figures.empty()) return {.plainness = 1};
    const auto each = [&](auto measure) {
        Series values;
        for (const Semblance& figure : figures) values.push_back(measure(figure));
        return values;
    };
    const bool loops = action.playback != Playback::Once;
    const Semblance &start = figures.front(), &model = still.isEmpty() ? start : still;
    constexpr double effectWeight = 0.3;  // a strike or a spell may well bring colours of its own
    const double gainWeight = loops ? 1 : effectWeight;

    FigureEvidence evidence;
    evidence.unlikeStill = colourChange(model, start, 1);
    evidence.colourDrift = worstOf(each([&](const Semblance& one) { return colourChange(start, one, gainWeight); }));
    const Series builds = each([](const Semblance& one) { return std::log(one.stoutness); });
    const std::ptrdiff_t third = (std::ssize(builds) + 2) / 3;
    if (loops && footage.count() > 1)
        evidence.buildDrift = std::abs(median(Series(builds.begin(), builds.begin() + third)) -
                                       median(Series(builds.end() - third, builds.end())));
    evidence.melting = worstOf(each([&](const Semblance& one) { return 1 - detailOf(one) / detailOf(model); }));
    evidence.blurring =
        worstOf(each([&](const Semblance& one) { return 1 - (1 + one.contrast) / (1 + model.contrast); }));
    constexpr double halfPlain = 0.1;  // detail; a sitting cat has this much
    evidence.plainness = halfPlain / (halfPlain + median(each(detailOf)));
    evidence.crop = worstOf(each([](const Semblance& one) { return one.crop; }));
    return evidence;
}

}  // namespace cw
