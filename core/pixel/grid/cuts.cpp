#include "core/pixel/grid/cuts.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace cw {
namespace {

constexpr int binsPerCell = 20;
constexpr int narrowest = 12, widest = 29;  // bins
constexpr int widthCount = widest - narrowest + 1;
constexpr double leastBorderCell = 1.0 / 3;  // of a cell; a thinner rest at the border has no middle to read
constexpr float impossible = -1e30F;

/// For each bin, how sure it is that a cut lies there: the edges near it, less those half a cell away, in units of
/// what chance would give. So faint seams count where nothing stronger shows.
std::vector<float> evidenceOf(const std::vector<EdgeStrip>& strips, int extent, double pitch) {
    constexpr int reach = binsPerCell * 3 / 4;
    const auto toBins = float(binsPerCell / pitch);
    const int length = int(float(extent) * toBins) + 2;
    std::vector<float> weights(length + 2 * reach + 1), squares(weights.size()), evidence(length);
    for (const EdgeStrip& strip : strips)
        for (const EdgeMark& mark : strip) {
            const float place = mark.at * toBins, beyond = place - float(int(place));
            const int bin = int(place) + reach;
            weights[bin] += (1 - beyond) * mark.weight;
            weights[bin + 1] += beyond * mark.weight;
            squares[bin] += mark.weight * mark.weight;
        }
    std::array<float, 2 * reach + 1> wave{}, window{};
    float waveSum = 0, windowSum = 0;
    for (int tap = 0; tap <= 2 * reach; ++tap) {
        const double offset = tap - reach;
        window[tap] = float(std::cos(std::numbers::pi / 2 * offset / reach));
        wave[tap] = float(std::exp(-0.5 * std::pow(offset / (float(0.15) * binsPerCell), 2)));
        waveSum += wave[tap], windowSum += window[tap];
    }
    for (int tap = 0; tap <= 2 * reach; ++tap) wave[tap] -= window[tap] * waveSum / windowSum;
    for (int bin = 0; bin < length; ++bin) {
        float sum = 0, chance = float(0.002);
        for (int tap = 0; tap <= 2 * reach; ++tap) {
            sum += wave[tap] * weights[bin + tap];
            chance += window[tap] * squares[bin + tap];
        }
        evidence[bin] = std::asinh(float(2) * sum / std::sqrt(chance));
    }
    return evidence;
}

/// What a grid's unevenness costs, for a difference of a whole cell, squared.
struct Stiffness {
    float width;   ///< between a cell and the pitch
    float change;  ///< between a cell and the one before
};

/// The bins of the cuts that gather the most evidence for the least unevenness.
std::vector<int> bestPath(const std::vector<float>& evidence, Stiffness stiffness) {
    const int length = int(evidence.size());
    const auto squaredCells = [](int bins) { return float(bins * bins) / (binsPerCell * binsPerCell); };
    std::array<std::array<float, widthCount>, widthCount> costs{};
    for (int width = 0; width < widthCount; ++width)
        for (int before = 0; before < widthCount; ++before)
            costs[width][before] = stiffness.width * squaredCells(width + narrowest - binsPerCell) +
                                   stiffness.change * squaredCells(width - before);
    // The best sum of a path whose last cell ends at a bin and has a width.
    std::vector<std::array<float, widthCount>> sums(length);
    const auto bestBefore = [&](int from, int width) {
        std::pair best{impossible, 0};
        for (int before = 0; before < widthCount; ++before)
            if (const float sum = sums[from][before] - costs[width][before]; sum > best.first) best = {sum, before};
        return best;
    };
    for (int bin = 0; bin < length; ++bin)
        for (int width = 0; width < widthCount; ++width) {
            const int from = bin - width - narrowest;
            sums[bin][width] = evidence[bin] + (from < 0 ? -costs[width][width] : bestBefore(from, width).first);
        }
    int bin = length - 1, width = 0;
    float best = impossible;
    for (int last = std::max(0, length - widest); last < length; ++last)
        for (int own = 0; own < widthCount; ++own) {
            const float sum =
                sums[last][own] - stiffness.width * squaredCells(std::max(0, length - last - binsPerCell));
            if (sum > best) best = sum, bin = last, width = own;
        }
    std::vector<int> path{bin};
    while ((bin -= width + narrowest) >= 0) {
        path.push_back(bin);
        width = bestBefore(bin, width).second;
    }
    std::ranges::reverse(path);
    return path;
}

/// A cut, and how much its place is to be trusted.
struct Cut {
    double at = 0;
    double trust = 0;
};

/// Moves each cut of the path to the peak of evidence beside it.
std::vector<Cut> onPeaks(const std::vector<int>& path, const std::vector<float>& evidence, double pitch) {
    constexpr int reach = binsPerCell / 5;
    std::vector<Cut> cuts;
    for (const int bin : path) {
        const int from = std::max(0, bin - reach), to = std::min(int(evidence.size()) - 1, bin + reach);
        const int peak = int(std::max_element(evidence.begin() + from, evidence.begin() + to + 1) - evidence.begin());
        Cut cut{double(bin), 0};
        if (peak > from && peak < to && evidence[peak] > float(1)) {
            const double left = evidence[peak - 1], right = evidence[peak + 1];
            cut = {peak + (right - left) / (2 * (2 * evidence[peak] - left - right)), evidence[peak] - float(1)};
        }
        cuts.push_back({cut.at * pitch / binsPerCell, cut.trust});
    }
    return cuts;
}

/// The mean width of the cells between trusted cuts.
double pitchOf(const std::vector<Cut>& cuts, double guess) {
    double pixels = 2 * guess, cells = 2;
    for (int last = -1, index = 0; index < int(cuts.size()); ++index) {
        if (cuts[index].trust < 0.5) continue;
        if (last >= 0 && index - last <= 8) pixels += cuts[index].at - cuts[last].at, cells += index - last;
        last = index;
    }
    return pixels / cells;
}

}  // namespace

AxisCuts placeCuts(const std::vector<EdgeStrip>& strips, int extent, double pitch) {
    std::vector<Cut> cuts;
    for (int pass = 0; pass < 2; ++pass) {
        const std::vector<float> evidence = evidenceOf(strips, extent, pitch);
        cuts = onPeaks(bestPath(evidence, {float(15), float(15)}), evidence, pitch);
        pitch = pitchOf(cuts, pitch);
    }
    AxisCuts result{pitch};
    for (const Cut& cut : cuts)
        if (cut.at < extent) result.cuts.push_back(cut.at);
    if (result.cuts.empty() || result.cuts.front() >= leastBorderCell * pitch)
        result.cuts.insert(result.cuts.begin(), 0);
    if (result.cuts.size() < 2 || extent - result.cuts.back() >= leastBorderCell * pitch) result.cuts.push_back(extent);
    return result;
}

AxisCuts placeCountedCuts(const std::vector<EdgeStrip>& strips, int extent, int count) {
    const double pitch = double(extent) / count;
    if (AxisCuts free = placeCuts(strips, extent, pitch); int(free.cuts.size()) == count + 1) return free;
    AxisCuts even{pitch};
    for (int cut = 0; cut <= count; ++cut) even.cuts.push_back(double(cut) * extent / count);
    return even;
}

}  // namespace cw
