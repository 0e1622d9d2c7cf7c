#include "core/pixel/grid/spacing.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cw {
namespace {

constexpr int binsPerPixel = 2;
constexpr float finestOnLevel = 3.5F;  // px of a shrunk level
constexpr double coarsestOnLevel = 12;
constexpr int cellsCompared = 5;
constexpr int gapBins = int(coarsestOnLevel * (cellsCompared + 1) * binsPerPixel);
constexpr int stepsPerOctave = 48;

/// For each distance, the weight of the pairs of edges in a strip that lie so far apart.
using Gaps = std::array<float, gapBins>;

Gaps gapsOf(const EdgeLevel& level) {
    Gaps gaps{};
    std::vector<float> profile;
    const float toBins = float(binsPerPixel) / float(level.shrink);
    for (const auto& strips : level.strips)
        for (const EdgeStrip& strip : strips) {
            if (strip.empty()) continue;
            const auto length = size_t(std::ranges::max(strip, {}, &EdgeMark::at).at * toBins) + 2;
            profile.assign(length + gapBins, 0);
            for (const EdgeMark& mark : strip) {
                const float place = mark.at * toBins, beyond = place - float(int(place));
                profile[int(place)] += (1 - beyond) * mark.weight;
                profile[int(place) + 1] += beyond * mark.weight;
            }
            Gaps own{};
            for (size_t bin = 0; bin < length; ++bin) {
                const float* from = &profile[bin];
                if (const float weight = *from; weight > 0)
                    for (int gap = 0; gap < gapBins; ++gap) own[gap] += weight * from[gap];
            }
            for (int gap = 0; gap < gapBins; ++gap) gaps[gap] += own[gap];
        }
    return gaps;
}

double regularityAt(const Gaps& gaps, double pitch) {
    constexpr double turn = 2 * std::numbers::pi;
    const double bins = pitch * binsPerPixel;
    double inStep = 0, all = 0, bias = 0, window = 0;
    for (int gap = 1; gap < gapBins; ++gap) {
        const double cells = gap / bins;
        const double share =
            std::min(std::clamp((cells - 0.25) * 2, 0.0, 1.0), (cellsCompared + 0.75 - cells) / cellsCompared);
        if (share <= 0) continue;
        const double wave = std::cos(turn * cells);
        inStep += share * wave * gaps[gap];
        all += share * gaps[gap];
        bias += share * wave;
        window += share;
    }
    // Sharing a mark between two bins blurs fine pitches.
    const double angle = std::numbers::pi / bins, kept = std::pow(std::sin(angle) / angle, 4);
    return (inStep - all * bias / window) / (all + float(20)) / kept;
}

}  // namespace

std::vector<PitchProposal> proposePitches(const std::vector<EdgeLevel>& levels, const Job& job) {
    std::vector<PitchProposal> curve;
    for (int step = -2;; ++step) {
        const double pitch = leastPitch * std::exp2(double(step) / stepsPerOctave);
        if (pitch > std::min(72.0, coarsestOnLevel * levels.back().shrink)) break;
        curve.push_back({pitch, -1});
    }
    for (int number = 0; number < int(levels.size()); ++number) {
        job.checkpoint(double(number) / double(levels.size()));
        const Gaps gaps = gapsOf(levels[number]);
        for (PitchProposal& point : curve) {
            const double pitch = point.pitch / levels[number].shrink;
            if (pitch > coarsestOnLevel || (number > 0 && pitch < finestOnLevel)) continue;
            const double regularity = regularityAt(gaps, pitch);
            if (regularity > point.regularity) point = {point.pitch, regularity, number};
        }
    }
    std::vector<PitchProposal> peaks;
    constexpr int reach = stepsPerOctave / 6;
    for (int step = 1; step + 1 < int(curve.size()); ++step) {
        const auto from = curve.begin() + std::max(0, step - reach),
                   to = curve.begin() + std::min(int(curve.size()), step + reach + 1);
        if (curve[step].regularity > 0 &&
            std::ranges::max_element(from, to, {}, &PitchProposal::regularity) == curve.begin() + step)
            peaks.push_back(curve[step]);
    }
    std::ranges::stable_sort(peaks, std::greater{}, [](const PitchProposal& peak) {
        return peak.regularity * std::pow(peak.pitch, float(0.3));
    });
    return peaks;
}

}  // namespace cw
