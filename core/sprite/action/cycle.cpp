#include "core/sprite/action/cycle.h"

#include "core/sprite/statistics.h"

#include <complex>
#include <numbers>

namespace cw {
namespace {

/// How well the stretch repeats at one lag, in the window where it does so best.
struct Period {
    int lag = 0;
    float mismatch = 1;
    float miss = 0;  // mean distance one lag on
    float span = 0;  // mean distance within a lag
    FrameRange window{};
};

std::vector<Period> measurePeriods(const Footage& footage, FrameRange stretch) {
    constexpr float leastSpan = 0.008F;  // the distance of grain, which repeats by chance
    const int shortest = std::max(4, footage.framesIn(0.25));
    const int wanted = std::min(stretch.length() / 3, footage.framesIn(3));  // frames that must bear a cycle out
    std::vector<Period> periods;
    std::vector<double> within(stretch.length(), 0), misses, spans;
    for (int lag = 2; lag < footage.longestPeriod(); ++lag) {
        const int pairs = stretch.length() - lag;
        if (pairs < std::max(3, lag / 4)) break;
        misses = spans = {0};
        for (int frame = stretch.first; frame < stretch.first + pairs; ++frame) {
            double& sum = within[frame - stretch.first];
            sum += footage.distance(frame, frame + lag - 1);
            misses.push_back(misses.back() + footage.bestMoment(frame, frame + lag).distance);
            spans.push_back(spans.back() + sum / (lag - 1));
        }
        if (lag < shortest) continue;
        const int width = std::min(pairs, std::max(lag, wanted));
        Period best{lag};
        for (int start = 0; start + width <= pairs; ++start) {
            const auto miss = float(misses[start + width] - misses[start]) / float(width);
            const auto span = float(spans[start + width] - spans[start]) / float(width);
            if (span > leastSpan && miss / span < best.mismatch)
                best = {lag, miss / span, miss, span, {stretch.first + start, stretch.first + start + width}};
        }
        periods.push_back(best);
    }
    return periods;
}

/// The rest before a one-shot matches the rest after it, but a cycle is moving on both sides of its seam.
bool movesOnBothSides(const Footage& footage, const Period& period) {
    constexpr float leastLife = 0.45F;  // of the span
    const FrameRange later{period.window.first + period.lag, period.window.end + period.lag};
    return std::min(footage.spread(period.window, 0.6), footage.spread(later, 0.6)) > leastLife * period.span;
}

std::vector<Period> distinctMinima(const Footage& footage, const std::vector<Period>& periods) {
    std::vector<Period> minima;
    for (const Period& period : periods) {
        const auto beats = [&](const Period& other) {
            return std::abs(other.lag - period.lag) <= std::max(2, period.lag / 8) && other.mismatch < period.mismatch;
        };
        if (period.mismatch < 1 && std::ranges::none_of(periods, beats) && movesOnBothSides(footage, period))
            minima.push_back(period);
    }
    return minima;
}

bool isDouble(const Period& shorter, const Period& longer) {
    return std::abs(longer.lag - 2 * shorter.lag) <= std::max(2, shorter.lag / 5);
}

/// Whether the feet part and meet just once in the period, as in one step or a gallop. A stride has it twice.
bool partsFeetOnce(const Footage& footage, const Period& period) {
    constexpr double leastSwing = 0.08;  // of the mean width
    std::array<std::complex<double>, 3> harmonics{};
    for (int index = 0; index < period.lag; ++index)
        for (int harmonic = 0; harmonic < 3; ++harmonic)
            harmonics.at(harmonic) += std::polar(legSpread(footage.pose(period.window.first + index)),
                                                 2 * std::numbers::pi * harmonic * index / period.lag);
    return std::abs(harmonics[1]) > std::max(2 * std::abs(harmonics[2]), leastSwing * std::abs(harmonics[0]));
}

/// Whether `shorter` is a cycle in its own right, and not one step of the stride `longer`, with the legs swapped.
bool standsAlone(const Footage& footage, const Period& shorter, const Period& longer) {
    constexpr float nearlyAsGood = 1.35F;
    constexpr float grain = 0.012F;         // of the span
    constexpr float roundingShare = 0.08F;  // of a step: what a period that falls between frames may still miss by
    constexpr float benefitOfDoubt = 3;     // for a period that does not even look like one step
    std::vector<float> steps;
    for (int frame = shorter.window.first; frame < shorter.window.end; ++frame) steps.push_back(footage.step(frame));
    const float rounding = roundingShare * median(steps) / shorter.span * (longer.lag % shorter.lag == 0 ? 0.4F : 1);
    const float allowance = (grain + rounding) * (partsFeetOnce(footage, shorter) ? 1 : benefitOfDoubt);
    return shorter.mismatch <= nearlyAsGood * longer.mismatch + allowance;
}

/// The mean distance between the frames around `first` and those one `lag` on: pose and velocity at once.
float seamMiss(const Footage& footage, FrameRange stretch, int first, int lag, int reach) {
    float sum = 0, weights = 0;
    for (int frame = std::max(stretch.first, first - reach); frame <= first + reach && frame + lag < stretch.end;
         ++frame) {
        const auto weight = float(reach + 1 - std::abs(frame - first));
        sum += weight * footage.distance(frame, frame + lag);
        weights += weight;
    }
    return sum / weights;
}

std::vector<FrameRange> rankSeams(const Footage& footage, FrameRange stretch, const Period& period) {
    constexpr size_t mostRanges = 3;
    constexpr float cutOffCost = 0.5F;   // spans, if the frame's edge cuts every frame
    constexpr float slackCost = 1;       // spans, if the range holds no movement at all
    constexpr float clipEndCost = 0.1F;  // spans; at a clip's ends, the velocity is known on one side only
    constexpr float earlyCost = 0.02F;   // spans; a tie goes to later frames, which are still in the cache
    const int wobble = std::max(1, period.lag / 14), seamReach = std::max(2, period.lag / 10);
    std::vector<std::pair<float, FrameRange>> ranked;
    for (int first = stretch.first; first + period.lag - wobble < stretch.end; ++first) {
        // The local period comes from a wide window, since near a turning pose any lag looks right.
        int lag = 0;
        float leastMiss = 0;
        for (int tried = period.lag - wobble; tried <= period.lag + wobble && first + tried < stretch.end; ++tried)
            if (const float miss = seamMiss(footage, stretch, first, tried, period.lag / 3);
                lag == 0 || miss < leastMiss)
                std::tie(lag, leastMiss) = std::pair(tried, miss);
        float cutOff = 0, span = 0;
        for (int frame = first; frame < first + lag; ++frame) {
            cutOff += footage.isCutOff(frame) ? 1 : 0;
            span += footage.distance(frame, first + (frame - first + lag / 3) % lag);
        }
        const bool atEnd =
            first - stretch.first < seamReach || stretch.end - first - lag <= std::max(seamReach, wobble);
        const float cost = (seamMiss(footage, stretch, first, lag, seamReach) + leastMiss) / (2 * period.span) +
                           cutOffCost * cutOff / float(lag) + (atEnd ? clipEndCost : 0) +
                           earlyCost * float(stretch.end - first) / float(stretch.length()) +
                           slackCost * std::max(0.F, 1 - span / float(lag) / period.span);
        ranked.emplace_back(cost, FrameRange{first, first + lag});
    }
    std::ranges::stable_sort(ranked, {}, &std::pair<float, FrameRange>::first);
    std::vector<FrameRange> ranges;
    for (const auto& [cost, range] : ranked) {
        const auto overlaps = [first = range.first, &period](FrameRange taken) {
            return std::abs(taken.first - first) < period.lag * 3 / 4;
        };
        if (ranges.size() < mostRanges && std::ranges::none_of(ranges, overlaps)) ranges.push_back(range);
    }
    return ranges;
}

}  // namespace

Cycle findCycle(const Footage& footage, FrameRange stretch) {
    const std::vector<Period> periods = distinctMinima(footage, measurePeriods(footage, stretch));
    if (periods.empty()) return {};
    const Period& best = *std::ranges::min_element(periods, {}, &Period::mismatch);
    constexpr float surelyRepeats = 0.45F, leastStepMismatch = 0.38F, leastStrideSpan = 0.17F;
    for (const Period& period : periods) {
        // A period that repeats well answers only to its double: some later multiple always lands on whole frames.
        const auto undercuts = [&](const Period& longer) {
            const bool isRival = period.mismatch > surelyRepeats ? longer.lag == best.lag : isDouble(period, longer);
            return isRival && !standsAlone(footage, period, longer);
        };
        if (std::ranges::any_of(periods, undercuts)) continue;
        // A wide movement that repeats only roughly may be one step, and two steps are never wrong.
        const auto twice =
            std::ranges::find_if(periods, [&](const Period& longer) { return isDouble(period, longer); });
        const bool mayBeStep =
            period.mismatch > leastStepMismatch && period.span > leastStrideSpan && twice != periods.end();
        return {rankSeams(footage, stretch, mayBeStep ? *twice : period), period.mismatch};
    }
    return {};
}

}  // namespace cw
