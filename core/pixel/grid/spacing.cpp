#include "core/pixel/grid/spacing.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cw {
namespace {

constexpr int binsPerPixel = 2;
constexpr double finestOnLevel = 2.5;  // px of a shrunk level
constexpr double coarsestOnLevel = 12;
constexpr int cellsCompared = 3;  // further apart, wandering cells are out of step
constexpr int gapBins = int(coarsestOnLevel * (cellsCompared + 1) * binsPerPixel);
constexpr float oppositeShare = 0.13F;  // of an edge that goes the other way
constexpr int stepsPerOctave = 48;
constexpr int mostStretch = 12;           // steps between a cell's width and its height: 19%
constexpr double mostPitch = 72;          // px, but for pictures so large that they have room for many larger cells
constexpr double betterAxisShare = 0.35;  // under a half, since a grid shows on both
constexpr double stretchCost = 0.12;      // regularity, at the most stretch
constexpr double favourOfCoarse = 0.4;    // a power of the pitch: twice as coarse wins with 76% of the regularity
constexpr double fewPairs = 0.2;          // weight of pairs that mere specks may have
constexpr double fewCells = 2.5;          // edges that span only so many count half

using Gaps = std::array<float, gapBins>;

/// How the edges across one axis of one level are spaced.
struct Spacing {
    Gaps gaps{};        ///< for each distance, the weight of the pairs of edges in a strip that lie so far apart
    double spread = 0;  ///< px of the level that the edges would cover if they were shared out evenly
};

/// The weight in each bin of a strip, with room for the longest gap after it. Edges that go the other way count for
/// little: the two sides of any brush stroke are a regular distance apart, and blur and halos push them further.
void fillProfile(const EdgeStrip& strip, float toBins, bool rises, std::vector<float>& profile) {
    std::ranges::fill(profile, 0.F);
    const std::array<float, 2> shares{oppositeShare, 1};
    for (const EdgeMark& mark : strip) {
        const float place = mark.at * toBins, beyond = place - float(int(place));
        const float weight = mark.weight * shares[mark.rises == rises];
        profile[int(place)] += (1 - beyond) * weight;
        profile[int(place) + 1] += beyond * weight;
    }
}

Spacing spacingOf(const std::vector<EdgeStrip>& strips, int shrink) {
    constexpr int blockSide = 6;  // px of the level: about a cell
    Spacing spacing;
    std::vector<float> profile, blocks;
    const float toBins = float(binsPerPixel) / float(shrink);
    for (const EdgeStrip& strip : strips) {
        if (strip.empty()) continue;
        const auto length = size_t(std::ranges::max(strip, {}, &EdgeMark::at).at * toBins) + 2;
        profile.resize(length + gapBins);
        blocks.resize(std::max(blocks.size(), length / (blockSide * binsPerPixel) + 1));
        Gaps own{};
        for (const bool rises : {false, true}) {
            fillProfile(strip, toBins, rises, profile);
            for (size_t bin = 0; bin < length; ++bin) {
                const float* from = &profile[bin];
                const float weight = *from;
                if (weight == 0) continue;
                blocks[bin / (blockSide * binsPerPixel)] += weight * weight;
                for (int gap = 0; gap < gapBins; ++gap) own[gap] += weight * from[gap];
            }
        }
        for (int gap = 0; gap < gapBins; ++gap) spacing.gaps[gap] += own[gap];
    }
    double sum = 0, squares = 0;
    for (const double block : blocks) sum += block, squares += block * block;
    spacing.spread = squares > 0 ? blockSide * sum * sum / squares : 0;
    return spacing;
}

/// `pitch` is in px of the level.
double regularityAt(const Spacing& spacing, double pitch) {
    const double bins = pitch * binsPerPixel;
    double inStep = 0, all = 0, bias = 0, window = 0;
    for (int gap = 1; gap < gapBins; ++gap) {
        const double cells = gap / bins;
        const double share = std::min({(cells - 0.25) * 2, 1.0, (cellsCompared + 0.75 - cells) / cellsCompared});
        if (share <= 0) continue;
        const double wave = std::cos(2 * std::numbers::pi * cells);
        inStep += share * wave * spacing.gaps[gap];
        all += share * spacing.gaps[gap];
        bias += share * wave;
        window += share;
    }
    // Sharing a mark between two bins blurs fine pitches, unless the edges are crisp and already in step.
    const double angle = std::numbers::pi / bins, kept = std::pow(std::sin(angle) / angle, 4);
    const double measured = (inStep - all * bias / window) / (all + fewPairs);
    const double regularity = std::min(measured / kept, 0.9 + 0.1 * measured);
    // A few long lines, such as a horizon and a shore, are a whole number of something apart.
    const double cells = spacing.spread / pitch;
    return regularity * cells * cells / (cells * cells + fewCells * fewCells);
}

/// The regularity that paintings reach: more where few `cells` hold edges, and at the finest pitches, where the
/// patterns of resampling lie. `area` is of a cell, in square px.
double luckAt(double cells, double area) {
    return 0.01 + 0.45 / std::sqrt(cells + 1) + 0.5 / area;
}

double pitchAt(int step) {
    return leastPitch * std::exp2(double(step) / stepsPerOctave);
}

/// Raises `curve`, which has a point for each step of pitch, to what one level shows.
void addLevel(const EdgeLevel& level, int number, std::vector<PitchProposal>& curve) {
    const std::array spacings{spacingOf(level.strips[0], level.shrink), spacingOf(level.strips[1], level.shrink)};
    std::vector<int> steps;
    std::vector<std::array<double, 2>> regularities;
    for (int step = 0; step < int(curve.size()); ++step) {
        const double pitch = pitchAt(step) / level.shrink;
        if (pitch > coarsestOnLevel || (number > 0 && pitch < finestOnLevel)) continue;
        steps.push_back(step);
        regularities.push_back({regularityAt(spacings[0], pitch), regularityAt(spacings[1], pitch)});
    }
    const int count = int(steps.size());
    for (int across = 0; across < count; ++across)
        for (int down = std::max(0, across - mostStretch); down < std::min(count, across + mostStretch + 1); ++down) {
            const auto [less, more] = std::minmax(regularities[across][0], regularities[down][1]);
            const std::array pitches{pitchAt(steps[across]), pitchAt(steps[down])};
            const double cells = (spacings[0].spread / pitches[0] + spacings[1].spread / pitches[1]) * level.shrink;
            const double luck = luckAt(cells, pitches[0] * pitches[1]);
            // Oblong cells change the picture's proportions, so they must fit clearly better than square ones.
            const double stretch = double(across - down) / mostStretch;
            const double regularity = std::lerp(less, more, betterAxisShare) - stretchCost * std::abs(stretch);
            PitchProposal& point = curve[steps[(across + down) / 2]];
            if (regularity > point.regularity) point = {pitches, regularity, luck, number};
        }
}

}  // namespace

std::vector<PitchProposal> proposePitches(const std::vector<EdgeLevel>& levels, const Job& job) {
    const double most = std::max(mostPitch, double(levels.back().shrink));
    std::vector<PitchProposal> curve(size_t(stepsPerOctave * std::log2(most / leastPitch)) + 2);
    for (int number = 0; number < int(levels.size()); ++number) {
        job.checkpoint(double(number) / double(levels.size()));
        addLevel(levels[number], number, curve);
    }
    std::vector<PitchProposal> peaks;
    constexpr int reach = stepsPerOctave / 6;
    for (int step = 0; step + 1 < int(curve.size()); ++step) {
        const auto from = curve.begin() + std::max(0, step - reach),
                   to = curve.begin() + std::min(int(curve.size()), step + reach + 1);
        if (curve[step].regularity > 0 &&
            std::ranges::max_element(from, to, {}, &PitchProposal::regularity) == curve.begin() + step)
            peaks.push_back(curve[step]);
    }
    // A half or a third of the true pitch fits as well as it does, so the coarser gets a start.
    std::ranges::stable_sort(peaks, std::greater{}, [](const PitchProposal& peak) {
        return std::pair(peak.isSure(), (peak.regularity - 0.8 * peak.luck) * std::pow(peak.pitch(), favourOfCoarse));
    });
    return peaks;
}

}  // namespace cw
