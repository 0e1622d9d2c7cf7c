#include "core/pixel/palette/making.h"

#include "core/pixel/palette/search.h"

#include <algorithm>
#include <numeric>

namespace cw {
namespace {

using namespace palettes;

constexpr float softnessInSearch = 0.004F;  // lets an entry leave the colour on which it was put
constexpr int mostUnasked = 64;             // colours; a larger palette no longer looks like pixel art

WeighedColours poolsFor(const Census& census, int count) {
    constexpr int forEachEntry = 32, least = 768, most = 4096;
    return pooled(census.weighed, std::clamp(forEachEntry * count, least, most));
}

float sumOf(const std::vector<float>& weights) {
    return float(std::accumulate(weights.begin(), weights.end(), 0.0));
}

void growTo(Search& search, int count, int& turn) {
    while (std::cmp_less(search.entries().size(), count)) {
        const Search::Offer offer = search.bestOffer(0, ++turn);
        if (offer.gain <= 0) return;
        search.add(offer.place);
    }
}

/// The pixels that the search has placed, with a backdrop counted as no more than a large part of the figure.
float figureWeight(const Search& search, const WeighedColours& colours) {
    std::vector<float> weights(search.entries().size());
    for (size_t at = 0; at < colours.weights.size(); ++at) weights[search.nearest().entries[at]] += colours.weights[at];
    const float all = sumOf(weights), rest = all - std::ranges::max(weights);
    constexpr float leastShare = 0.1F, backdropBeside = 0.5F;
    return std::clamp(rest * (1 + backdropBeside), leastShare * all, all);
}

/// Adds entries while each wins `leastGain` of the loss beyond `slack`, for each pixel of the figure.
void growWhileWorthIt(Search& search, const WeighedColours& colours, int most, float slack, float leastGain) {
    constexpr int patience = 3;  // an offer is the best of only a few places
    for (int turn = 0, refused = 0; refused < patience && std::cmp_less(search.entries().size(), most); ++turn) {
        const Search::Offer offer = search.bestOffer(slack, turn);
        if (offer.gain <= leastGain * figureWeight(search, colours)) {
            ++refused;
            continue;
        }
        refused = 0;
        search.add(offer.place);
        search.settle(1, softnessInSearch);
    }
}

/// Leaves a local best by adding entries where they gain most, and then dropping those that are missed least.
void improve(Search& search, size_t fixed, const Job& job) {
    constexpr int cycles = 12, mostAdded = 4;
    const int count = int(search.entries().size());
    const int room = std::min(largestPalette - count, count - int(fixed));
    search.settle(4, softnessInSearch);
    int turn = count;
    for (int cycle = 0; cycle < cycles && room > 0; ++cycle) {
        job.checkpoint(double(cycle) / cycles);
        Search trial = search;
        growTo(trial, count + std::min(room, mostAdded - cycle * mostAdded / cycles), turn);
        trial.settle(2, softnessInSearch);
        trial.drop(int(trial.entries().size()) - count);
        trial.settle(3, softnessInSearch);
        if (trial.loss() < search.loss()) search = std::move(trial);
    }
}

/// The entries that follow `fixed`, settled on the true colours. Each is its commonest colour if that does as well.
Colours finished(const OklabList& entries, const Colours& fixed, const Census& census) {
    constexpr float softness = 0.001F, asWell = 1.005F;
    Search search(census.weighed, entries, fixed.size());
    search.settle(3, softness);
    const auto& [places, weights] = census.weighed;
    const std::vector<std::uint8_t>& entryOf = search.nearest().entries;

    std::vector<QRgb> medians(entries.size()), commonest(entries.size());
    std::vector<float> heaviest(entries.size()), saving(entries.size());
    for (size_t entry = 0; entry < entries.size(); ++entry) medians[entry] = toRgb(search.entries()[entry]);
    for (size_t at = 0; at < weights.size(); ++at) {
        if (weights[at] <= heaviest[entryOf[at]]) continue;
        heaviest[entryOf[at]] = weights[at];
        commonest[entryOf[at]] = census.colours[at];
    }
    const OklabList atMedians = toOklab(medians), atCommonest = toOklab(commonest);
    for (size_t at = 0; at < weights.size(); ++at)
        saving[entryOf[at]] += weights[at] * (asWell * lossAt((places[at] - atMedians[entryOf[at]]).length()) -
                                              lossAt((places[at] - atCommonest[entryOf[at]]).length()));
    Colours made;
    for (auto entry = size_t(fixed.size()); entry < entries.size(); ++entry) {
        const QRgb colour = saving[entry] >= 0 ? commonest[entry] : medians[entry];
        if (heaviest[entry] > 0 && !fixed.contains(colour) && !made.contains(colour)) made.append(colour);
    }
    return made;
}

/// Someone chose these colours: they are few, and used again and again, which noise is not.
bool isDrawnInPalette(const Census& census) {
    constexpr float leastUses = 4;  // px of each colour, on average
    return census.isComplete && census.colours.size() <= mostUnasked &&
           sumOf(census.weighed.weights) >= leastUses * float(census.colours.size());
}

Colours joined(Colours colours, std::span<const QRgb> others) {
    for (const QRgb colour : others)
        if (!colours.contains(colour)) colours.append(colour);
    return colours;
}

}  // namespace

Colours makePalette(const QList<QImage>& pictures, int count, const Colours& kept, const Job& job) {
    const int most =
        count > 0 ? std::min(count, largestPalette) : std::min(mostUnasked + int(kept.size()), largestPalette);
    const Colours fixed = joined({}, kept).mid(0, most);
    const Census census = censusOf(pictures, job.part(0, 0.3));
    if (fixed.size() == most || census.colours.empty()) return inRamps(fixed);
    if (census.isComplete && std::ssize(census.colours) <= most && (count > 0 || isDrawnInPalette(census)))
        if (const Colours all = joined(fixed, census.colours); all.size() <= most) return inRamps(all);

    const WeighedColours pools = poolsFor(census, most);
    Search search(pools, toOklab(fixed), fixed.size());
    constexpr float noise = 0.012F, leastGain = 0.0003F;
    int turn = 0;
    if (count > 0)
        growTo(search, most, turn);
    else
        growWhileWorthIt(search, pools, most, noise, leastGain);
    improve(search, fixed.size(), job.part(0.3, 1));
    return inRamps(fixed + finished(search.entries(), fixed, census));
}

Colours extendedPalette(const Colours& colours, const QList<QImage>& pictures, int most, const Job& job) {
    most = std::min(most, largestPalette);
    if (colours.size() >= most) return colours;
    if (colours.isEmpty()) {
        const Colours needed = makePalette(pictures, 0, {}, job.part(0, 0.5));
        return needed.size() <= most ? needed : makePalette(pictures, most, {}, job.part(0.5, 1));
    }
    const Census census = censusOf(pictures, job);
    if (census.colours.empty()) return colours;
    const WeighedColours pools = poolsFor(census, mostUnasked);
    Search search(pools, toOklab(colours), colours.size());
    constexpr float plainlyOther = 0.05F, leastGain = 0.0002F;
    growWhileWorthIt(search, pools, most, plainlyOther, leastGain);
    return colours + inRamps(finished(search.entries(), colours, census));
}

Colours keptColours(const Colours& locked, bool isReserved) {
    return joined(isReserved ? Colours{qRgb(0, 0, 0), qRgb(255, 255, 255)} : Colours(), locked);
}

}  // namespace cw
