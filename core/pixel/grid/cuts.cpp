#include "core/pixel/grid/cuts.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <ranges>
#include <utility>

namespace cw {
namespace {

constexpr int binsPerCell = 20;
constexpr int narrowest = 11, widest = 30;  // bins
constexpr int widthCount = widest - narrowest + 1;
constexpr float clearEvidence = 1;        // about what grain reaches
constexpr double finestCut = 1.9;         // px; finer cells have no edges of their own
constexpr double leastBorderCell = 0.35;  // of a cell; a thinner rest at the border has no middle to read
constexpr double edgeSpread = 0.15;       // of a cell, as a deviation: how far edges lie from their cut
constexpr float leastChance = 0.002F;     // weight of marks, so that a lone speck is no evidence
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
            const float weight = std::sqrt(mark.weight);
            weights[bin] += (1 - beyond) * weight;
            weights[bin + 1] += beyond * weight;
            squares[bin] += mark.weight;
        }
    std::array<float, 2 * reach + 1> wave{}, window{};
    float waveSum = 0, windowSum = 0;
    for (int tap = 0; tap <= 2 * reach; ++tap) {
        const double offset = tap - reach;
        window[tap] = float(std::cos(std::numbers::pi / 2 * offset / reach));
        wave[tap] = float(std::exp(-0.5 * std::pow(offset / (edgeSpread * binsPerCell), 2)));
        waveSum += wave[tap], windowSum += window[tap];
    }
    for (int tap = 0; tap <= 2 * reach; ++tap) wave[tap] -= window[tap] * waveSum / windowSum;
    for (int bin = 0; bin < length; ++bin) {
        float sum = 0, chance = leastChance;
        for (int tap = 0; tap <= 2 * reach; ++tap) {
            sum += wave[tap] * weights[bin + tap];
            chance += window[tap] * squares[bin + tap];
        }
        // What chance could give fades away, and one strong line cannot outweigh many clear ones.
        const float sureness = sum / std::sqrt(chance);
        evidence[bin] = std::asinh(2 * sureness * std::abs(sureness) / (std::abs(sureness) + 1));
    }
    return evidence;
}

/// What a grid's unevenness costs, for a difference of a whole cell, squared.
struct Stiffness {
    float width;   ///< between a cell and the pitch
    float change;  ///< between a cell and the one before
};

constexpr Stiffness supple{20, 14}, steady{35, 0};
constexpr double suppleStray = 0.087;  // of a cell: the usual error of a width for which `supple` is right
constexpr double leastStray = 0.045;   // even a perfect grid is measured no better

/// The bins of the cuts that gather the most evidence for the least unevenness.
std::vector<int> bestPath(const std::vector<float>& evidence, Stiffness stiffness) {
    const int length = int(evidence.size());
    const auto squaredCells = [](int bins) { return float(bins * bins) / (binsPerCell * binsPerCell); };
    using ByWidth = std::array<float, widthCount>;
    std::array<ByWidth, widthCount> costs{};  // by the width before
    for (int before = 0; before < widthCount; ++before)
        for (int width = 0; width < widthCount; ++width)
            costs[before][width] = stiffness.width * squaredCells(width + narrowest - binsPerCell) +
                                   stiffness.change * squaredCells(width - before);
    // For each bin and width, the best sum of a path whose last cell ends there and is so wide.
    ByWidth first{};
    for (int width = 0; width < widthCount; ++width) first[width] = -costs[width][width];
    std::vector<ByWidth> sums(length + widest, first);
    for (int bin = 0; bin < length; ++bin) {
        ByWidth next;
        next.fill(impossible);
        for (int before = 0; before < widthCount; ++before) {
            const float sum = sums[bin][before] += evidence[bin];
            for (int width = 0; width < widthCount; ++width) {
                const float longer = sum - costs[before][width], best = next[width];
                next[width] = longer > best ? longer : best;
            }
        }
        for (int width = 0; width < widthCount; ++width) sums[bin + narrowest + width][width] = next[width];
    }
    // The path ends anywhere within a cell of the border.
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
        width = std::ranges::max(std::views::iota(0, widthCount), {},
                                 [&](int before) { return sums[bin][before] - costs[before][width]; });
    }
    std::ranges::reverse(path);
    return path;
}

/// A cut that lies on a clear edge.
struct AnchorCut {
    double at = 0;  ///< px
    int cells = 0;  ///< since the anchor before
};

/// Px of the peak of evidence within `reach` bins, if there is a clear one.
std::optional<double> peakNear(const std::vector<float>& evidence, int bin, int reach, double pitch) {
    const int from = std::max(0, bin - reach), to = std::min(int(evidence.size()) - 1, bin + reach);
    const int peak = int(std::max_element(evidence.begin() + from, evidence.begin() + to + 1) - evidence.begin());
    if (peak == from || peak == to || evidence[peak] < clearEvidence) return {};
    const double left = evidence[peak - 1], right = evidence[peak + 1];
    return (peak + (right - left) / (2 * (2 * evidence[peak] - left - right))) * pitch / binsPerCell;
}

std::vector<AnchorCut> anchorsOf(const std::vector<float>& evidence, Stiffness stiffness, double pitch) {
    std::vector<AnchorCut> anchors;
    int cells = 0;
    for (const int bin : bestPath(evidence, stiffness)) {
        ++cells;
        if (const auto peak = peakNear(evidence, bin, binsPerCell / 4, pitch))
            anchors.push_back({*peak, std::exchange(cells, 0)});
    }
    return anchors;
}

/// What is known of an axis: the clear cuts, and from them the pitch.
struct Anchored {
    double pitch = 0;
    std::vector<AnchorCut> anchors{};
};

/// A supple pass measures the pitch and how much the cells vary. The second is as stiff as they allow, so that a
/// regular grid is carried over blank stretches and is not drawn off by grain or by a codec's blocks.
Anchored anchored(const std::vector<EdgeStrip>& strips, int extent, double pitch) {
    constexpr int longestSureRun = 6;  // cells between anchors; more may be miscounted
    Anchored axis{pitch};
    Stiffness stiffness = supple;
    for (int pass = 0; pass < 2; ++pass) {
        axis.anchors = anchorsOf(evidenceOf(strips, extent, axis.pitch), stiffness, axis.pitch);
        double pixels = axis.pitch, cells = 1;
        std::vector<double> strays;
        for (size_t index = 1; index < axis.anchors.size(); ++index) {
            const double span = axis.anchors[index].at - axis.anchors[index - 1].at;
            if (axis.anchors[index].cells > longestSureRun) continue;
            pixels += span, cells += axis.anchors[index].cells;
            strays.push_back(std::abs(span / axis.pitch - axis.anchors[index].cells));
        }
        axis.pitch = pixels / cells;
        if (strays.empty()) break;
        const auto middle = strays.begin() + std::ssize(strays) / 2;
        std::ranges::nth_element(strays, middle);
        const auto firmness = float(suppleStray * suppleStray / (*middle * *middle + leastStray * leastStray));
        stiffness = {supple.width * firmness, supple.change * firmness};
    }
    return axis;
}

/// Adds anchors for both ends. A cell that the border cuts off keeps its full width, and so ends outside the picture.
void reachBorders(Anchored& axis, int extent) {
    std::vector<AnchorCut>& anchors = axis.anchors;
    if (anchors.empty()) anchors.push_back({});
    const auto cellsIn = [&](double span) { return std::max(0, int(std::ceil(span / axis.pitch - leastBorderCell))); };
    if (const int cells = anchors.front().cells = cellsIn(anchors.front().at); cells > 0)
        anchors.insert(anchors.begin(), {anchors.front().at - cells * axis.pitch, 0});
    if (const int cells = std::max(cellsIn(extent - anchors.back().at), int(anchors.size() == 1)); cells > 0)
        anchors.push_back({anchors.back().at + cells * axis.pitch, cells});
}

AxisCuts cutsOf(const Anchored& axis, int extent) {
    AxisCuts result{axis.pitch, {axis.anchors.front().at}};
    for (size_t index = 1; index < axis.anchors.size(); ++index) {
        const auto [to, cells] = axis.anchors[index];
        for (int cell = 1; cell <= cells; ++cell)
            result.cuts.push_back(std::lerp(axis.anchors[index - 1].at, to, double(cell) / cells));
    }
    result.cuts.front() = std::max(0.0, result.cuts.front());
    result.cuts.back() = std::min(double(extent), result.cuts.back());
    return result;
}

/// Adds or takes away one cell where that shows least. False if it would show anywhere.
bool changeCount(Anchored& axis, int extent, int change) {
    constexpr double mostStrain = 0.3;  // of a cell's width
    std::vector<AnchorCut>& anchors = axis.anchors;
    const auto span = [&](size_t index) {
        return std::min(double(extent), anchors[index].at) - std::max(0.0, anchors[index - 1].at);
    };
    size_t best = 0;
    double least = mostStrain;
    for (size_t index = 1; index < anchors.size(); ++index) {
        const int cells = anchors[index].cells + change;
        if (const double strain = cells > 0 ? std::abs(span(index) / (cells * axis.pitch) - 1) : 1; strain < least)
            least = strain, best = index;
    }
    if (best > 0) {
        anchors[best].cells += change;
        for (AnchorCut& anchor : anchors) anchor.at = std::clamp(anchor.at, 0.0, double(extent));
        return true;
    }
    // A border cell that is cut off may go, and a sliver may become one.
    const double before = anchors.front().at, after = extent - anchors.back().at;
    if (change > 0 && std::max(before, after) >= 1) {
        if (before > after) {
            anchors.front().cells = 1;
            anchors.insert(anchors.begin(), AnchorCut{});
        } else {
            anchors.push_back({double(extent), 1});
        }
        return true;
    }
    if (change > 0 || anchors.size() < 3 || std::min(before, after) > -leastBorderCell * axis.pitch / 2) return false;
    if (anchors[before < after ? 1 : anchors.size() - 1].cells > 1) return false;
    anchors.erase(before < after ? anchors.begin() : anchors.end() - 1);
    return true;
}

}  // namespace

AxisCuts evenCuts(int extent, int count) {
    AxisCuts even{double(extent) / count};
    for (int cut = 0; cut <= count; ++cut) even.cuts.push_back(double(cut) * extent / count);
    return even;
}

AxisCuts placeCuts(const std::vector<EdgeStrip>& strips, int extent, double pitch) {
    Anchored axis = anchored(strips, extent, pitch);
    reachBorders(axis, extent);
    return cutsOf(axis, extent);
}

AxisCuts placeSteadyCuts(const std::vector<EdgeStrip>& strips, int extent, double pitch) {
    Anchored axis{pitch, anchorsOf(evidenceOf(strips, extent, pitch), steady, pitch)};
    reachBorders(axis, extent);
    return cutsOf(axis, extent);
}

AxisCuts placeCountedCuts(const std::vector<EdgeStrip>& strips, int extent, double pitch, int count) {
    AxisCuts even = evenCuts(extent, count);
    if (even.pitch < finestCut) return even;

    Anchored axis = anchored(strips, extent, pitch);
    reachBorders(axis, extent);
    int lack = count + 1 - int(cutsOf(axis, extent).cuts.size());
    for (const int change = lack > 0 ? 1 : -1; lack != 0 && changeCount(axis, extent, change);) lack -= change;
    if (lack == 0) return cutsOf(axis, extent);

    const std::vector<float> evidence = evidenceOf(strips, extent, even.pitch);
    for (int cut = 1; cut < count; ++cut)
        even.cuts[cut] = peakNear(evidence, cut * binsPerCell, binsPerCell / 3, even.pitch).value_or(even.cuts[cut]);
    return even;
}

}  // namespace cw
