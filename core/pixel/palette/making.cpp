#include "core/pixel/palette/making.h"

#include "core/pixel/palette/search.h"

#include <algorithm>
#include <numeric>

namespace cw {
namespace {

using namespace palettes;

constexpr float softnessInSearch = 0.004F;  // lets an entry leave the colour on which it was put
constexpr int mostUnasked = 64;             // colours; a larger palette no longer looks like pixel art

/// What a palette is made for. Its distances are those of Oklab, bent by the first two.
struct Aim {
    float flare = 0;   ///< the lightness of black: Oklab puts sRGB 0 and 1 three visible steps apart
    float chroma = 1;  ///< how much more a change of hue counts than one of lightness
    Loss loss{};
    float leastGain = 0;  ///< in loss for each pixel of the figure, that an entry must win

    [[nodiscard]] OklabList bent(OklabList places) const {
        for (size_t at = 0; at < places.size(); ++at) {
            places.l[at] = std::sqrt(places.l[at] * places.l[at] + flare * flare);
            places.a[at] *= chromaAt(places.l[at]);
            places.b[at] *= chromaAt(places.l[at]);
        }
        return places;
    }
    [[nodiscard]] QRgb colourAt(const Oklab& place) const {
        const float lightness = std::max(place.l, flare), times = chromaAt(lightness);
        return toRgb({std::sqrt(lightness * lightness - flare * flare), place.a / times, place.b / times});
    }

private:
    [[nodiscard]] float chromaAt(float lightness) const {
        constexpr float lostInBlack = 0.85F;
        return flare > 0 ? chroma * (1 - lostInBlack * flare * flare / (lightness * lightness)) : chroma;
    }
};

/// This steep, two pixels of an eye win one entry of 16, for under 1% of the mean error.
constexpr Aim leastError{.loss = {.steepness = 25}};
/// This flare spaces dark greys as CIELAB does, and the slack is a few levels of grain.
constexpr Aim distinct{.flare = 0.25F, .chroma = 1.6F, .loss = {.steepness = 30, .slack = 0.012F}, .leastGain = 5e-5F};
/// It leaves a shaded character with about 12 to 24 colours.
constexpr Aim few{distinct.flare, distinct.chroma, distinct.loss, 5e-4F};
/// Another shade of a colour that is there counts for nothing.
constexpr Aim plainlyLacking{distinct.flare, distinct.chroma, {.steepness = 8, .slack = 0.055F}, 3e-4F};

float sumOf(const std::vector<float>& weights) {
    return float(std::accumulate(weights.begin(), weights.end(), 0.0));
}

class Maker {
public:
    /// The census is not empty, and `fixed` leaves room.
    Maker(Census census, Colours fixed, int most, const Aim& aim)
        : m_census(bent(std::move(census), aim)), m_fixed(std::move(fixed)), m_most(most), m_aim(aim),
          m_pools(pooled(m_census.weighed, poolsFor(most))),
          m_search(m_pools, aim.bent(toOklab(m_fixed)), m_fixed.size(), aim.loss) {}
    ~Maker() = default;
    Q_DISABLE_COPY_MOVE(Maker)

    /// Those that join the fixed ones.
    Colours make(const Job& job) {
        if (m_aim.leastGain > 0)
            growWhileWorthIt();
        else
            growTo(m_search, m_most);
        improve(job);
        return finished();
    }

private:
    static Census bent(Census census, const Aim& aim) {
        census.weighed.places = aim.bent(std::move(census.weighed.places));
        return census;
    }

    static int poolsFor(int entries) {
        constexpr int forEachEntry = 32, least = 768, most = 4096;  // three times as many win 0.2%
        return std::clamp(forEachEntry * entries, least, most);
    }

    void growTo(Search& search, int count) {
        while (std::cmp_less(search.entries().size(), count)) {
            const Search::Offer offer = search.bestOffer(++m_turn);
            if (offer.gain <= 0) return;
            search.add(offer.place);
        }
    }

    /// In pixels, with a backdrop counted as no more than a large part of the figure.
    [[nodiscard]] float figureWeight() const {
        std::vector<float> weights(m_search.entries().size());
        for (size_t at = 0; at < m_pools.weights.size(); ++at)
            weights[m_search.nearest().entries[at]] += m_pools.weights[at];
        const float all = sumOf(weights), rest = all - std::ranges::max(weights);
        constexpr float leastShare = 0.1F, backdropBeside = 0.5F;
        return std::clamp(rest * (1 + backdropBeside), leastShare * all, all);
    }

    void growWhileWorthIt() {
        constexpr int patience = 3;  // an offer is the best of only a few places
        for (int refused = 0; refused < patience && std::cmp_less(m_search.entries().size(), m_most);) {
            const Search::Offer offer = m_search.bestOffer(++m_turn);
            refused = offer.gain > m_aim.leastGain * figureWeight() ? 0 : refused + 1;
            if (refused > 0) continue;
            m_search.add(offer.place);
            m_search.settle(1, softnessInSearch);
        }
    }

    /// Leaves a local best by adding entries where they gain most, and then dropping those that are missed least.
    void improve(const Job& job) {
        constexpr int cycles = 12, mostAdded = 4;  // forty cycles win 0.1%
        const int count = int(m_search.entries().size());
        const int room = std::min(largestPalette - count, count - int(m_fixed.size()));
        m_search.settle(4, softnessInSearch);
        for (int cycle = 0; cycle < cycles && room > 0; ++cycle) {
            job.checkpoint(double(cycle) / cycles);
            Search trial = m_search;
            growTo(trial, count + std::min(room, mostAdded - cycle * mostAdded / cycles));
            trial.settle(2, softnessInSearch);
            trial.drop(int(trial.entries().size()) - count);
            trial.settle(3, softnessInSearch);
            if (trial.loss() < m_search.loss()) m_search = std::move(trial);
        }
    }

    /// Settled on the true colours. An entry becomes its commonest colour if that does as well as the median.
    [[nodiscard]] Colours finished() const {
        constexpr float softness = 0.001F, asWell = 1.005F;
        const Loss loss{.steepness = m_aim.loss.steepness};
        Search search(m_census.weighed, m_search.entries(), m_fixed.size(), loss);
        search.settle(3, softness);
        const auto& [places, weights] = m_census.weighed;
        const std::vector<std::uint8_t>& entryOf = search.nearest().entries;
        const size_t count = search.entries().size();

        std::vector<QRgb> medians(count), commonest(count);
        std::vector<float> heaviest(count), saving(count);
        for (size_t entry = 0; entry < count; ++entry) medians[entry] = m_aim.colourAt(search.entries()[entry]);
        for (size_t at = 0; at < weights.size(); ++at) {
            if (weights[at] <= heaviest[entryOf[at]]) continue;
            heaviest[entryOf[at]] = weights[at];
            commonest[entryOf[at]] = m_census.colours[at];
        }
        const OklabList atMedians = m_aim.bent(toOklab(medians)), atCommonest = m_aim.bent(toOklab(commonest));
        for (size_t at = 0; at < weights.size(); ++at)
            saving[entryOf[at]] += weights[at] * (asWell * loss.at((places[at] - atMedians[entryOf[at]]).length()) -
                                                  loss.at((places[at] - atCommonest[entryOf[at]]).length()));
        Colours made;
        for (auto entry = size_t(m_fixed.size()); entry < count; ++entry) {
            const QRgb colour = saving[entry] >= 0 ? commonest[entry] : medians[entry];
            if (heaviest[entry] > 0 && !m_fixed.contains(colour) && !made.contains(colour)) made.append(colour);
        }
        return made;
    }

    Census m_census;
    Colours m_fixed;
    int m_most;
    Aim m_aim;
    WeighedColours m_pools;
    Search m_search;
    int m_turn = 0;
};

/// Someone chose these colours: they are used again and again, which noise is not.
bool isDrawnInPalette(const Census& census) {
    constexpr float leastUses = 4;  // px of each colour, on average
    return sumOf(census.weighed.weights) >= leastUses * float(census.colours.size());
}

Colours joined(Colours colours, std::span<const QRgb> others) {
    for (const QRgb colour : others)
        if (!colours.contains(colour)) colours.append(colour);
    return colours;
}

Colours madeFor(const Aim& aim, const QList<QImage>& pictures, int most, const Colours& kept, bool isCounted,
                const Job& job) {
    constexpr double censusShare = 0.3;  // of the time
    most = std::min(most, largestPalette);
    const Colours fixed = joined({}, kept).mid(0, most);
    Census census = censusOf(pictures, job.part(0, censusShare));
    if (fixed.size() == most || census.colours.empty()) return inRamps(fixed);
    if (census.isComplete && std::ssize(census.colours) <= most && (isCounted || isDrawnInPalette(census)))
        if (const Colours all = joined(fixed, census.colours); all.size() <= most) return inRamps(all);
    return inRamps(fixed + Maker(std::move(census), fixed, most, aim).make(job.part(censusShare, 1)));
}

}  // namespace

Colours makePalette(const QList<QImage>& pictures, int count, const Colours& kept, const Job& job) {
    return count > 0 ? madeFor(leastError, pictures, count, kept, true, job)
                     : makeDistinctPalette(pictures, 0, kept, job);
}

Colours makeDistinctPalette(const QList<QImage>& pictures, int count, const Colours& kept, const Job& job) {
    return count > 0 ? madeFor(distinct, pictures, count, kept, true, job)
                     : madeFor(few, pictures, mostUnasked + int(kept.size()), kept, false, job);
}

Colours extendedPalette(const Colours& colours, const QList<QImage>& pictures, int most, const Job& job) {
    most = std::min(most, largestPalette);
    if (colours.size() >= most) return colours;
    if (colours.isEmpty()) return madeFor(few, pictures, std::min(most, mostUnasked), {}, false, job);
    Census census = censusOf(pictures, job.part(0, 0.5));
    if (census.colours.empty()) return colours;
    return colours + inRamps(Maker(std::move(census), colours, most, plainlyLacking).make(job.part(0.5, 1)));
}

Colours keptColours(const Colours& locked, bool isReserved) {
    return joined(isReserved ? Colours{qRgb(0, 0, 0), qRgb(255, 255, 255)} : Colours(), locked);
}

}  // namespace cw
