#include "core/pixel/palette/search.h"

#include <algorithm>
#include <array>
#include <limits>
#include <numbers>
#include <numeric>

namespace cw::palettes {
namespace {

/// In lanes, since a compiler may not reorder one running sum.
template <class Term> float sumOver(size_t count, Term term) {
    constexpr size_t lanes = 64;
    std::array<float, lanes> sums{};
    for (size_t first = 0; first < count; first += lanes)
        for (size_t lane = 0, used = std::min(lanes, count - first); lane < used; ++lane)
            sums[lane] += term(first + lane);
    return std::accumulate(sums.begin(), sums.end(), 0.F);
}

}  // namespace

Search::Search(const WeighedColours& colours, OklabList entries, size_t fixed, Loss loss)
    : m_colours(&colours), m_entries(std::move(entries)), m_fixed(fixed), m_loss(loss) {
    if (m_entries.size() == 0)
        m_entries.append(colours.places[std::ranges::max_element(colours.weights) - colours.weights.begin()]);
    m_nearest = nearestOf(colours.places, m_entries);
}

double Search::loss() const {
    const float *weights = m_colours->weights.data(), *distances = m_nearest.distances.data();
    return sumOver(m_colours->weights.size(),
                   [=, loss = m_loss](size_t at) { return weights[at] * loss.at(distances[at]); });
}

float Search::gainAt(const Oklab& place, const std::vector<float>& losses) const {
    const OklabList& places = m_colours->places;
    const float *l = places.l.data(), *a = places.a.data(), *b = places.b.data();
    const float *weights = m_colours->weights.data(), *now = losses.data();
    return sumOver(losses.size(), [=, loss = m_loss](size_t at) {
        const float gain = now[at] - weights[at] * loss.at((Oklab{l[at], a[at], b[at]} - place).length());
        return gain > 0 ? gain : 0;
    });
}

Search::Offer Search::bestOffer(int turn) const {
    constexpr int tries = 5;
    const std::vector<float>& distances = m_nearest.distances;
    std::vector<float> losses(distances.size());
    for (size_t at = 0; at < losses.size(); ++at) losses[at] = m_colours->weights[at] * m_loss.at(distances[at]);

    Offer best;
    const auto consider = [&](size_t at) {
        const Oklab place = m_colours->places[at];
        if (const float gain = gainAt(place, losses); gain > best.gain) best = {place, gain};
    };
    consider(std::ranges::max_element(losses) - losses.begin());
    consider(std::ranges::max_element(distances) - distances.begin());
    // The others lie at even steps through the loss, so each colour's chance is its share of that.
    const float step = sumOver(losses.size(), [&](size_t at) { return losses[at]; }) / tries;
    float untilNext = step * float(std::fmod(turn * std::numbers::phi, 1));
    for (size_t at = 0; at < losses.size(); ++at) {
        untilNext -= losses[at];
        if (untilNext >= 0) continue;
        consider(at);
        untilNext = step + std::fmod(untilNext, step);
    }
    return best;
}

void Search::add(const Oklab& place) {
    const auto entry = std::uint8_t(m_entries.size());
    m_entries.append(place);
    const Nearest toNew = nearestOf(m_colours->places, {{place.l}, {place.a}, {place.b}});
    std::uint8_t* entries = m_nearest.entries.data();
    float* distances = m_nearest.distances.data();
    const float* offered = toNew.distances.data();
    for (size_t at = 0, count = toNew.distances.size(); at < count; ++at) {
        entries[at] = offered[at] < distances[at] ? entry : entries[at];
        distances[at] = offered[at] < distances[at] ? offered[at] : distances[at];
    }
}

/// Weiszfeld's step: a colour pulls by the slope of its loss over its distance.
void Search::settle(int rounds, float softness) {
    constexpr float overshoot = 1.7F;  // the plain step falls short, and anything under 2 still converges
    std::vector<float> pulls(m_nearest.distances.size());
    for (int round = 0; round < rounds; ++round) {
        for (size_t at = 0; at < pulls.size(); ++at) {
            const float distance = m_nearest.distances[at];
            pulls[at] = m_colours->weights[at] * m_loss.slopeAt(distance) / (distance > softness ? distance : softness);
        }
        struct Pull {
            Oklab sum{};
            float strength = 0;
        };
        std::vector<Pull> onEntries(m_entries.size());
        for (size_t at = 0; at < pulls.size(); ++at) {
            Pull& pull = onEntries[m_nearest.entries[at]];
            pull.sum += pulls[at] * m_colours->places[at];
            pull.strength += pulls[at];
        }
        OklabList moved;
        for (size_t entry = 0; entry < m_entries.size(); ++entry) {
            const auto& [sum, strength] = onEntries[entry];
            const Oklab place = m_entries[entry];
            const float reach = round + 1 < rounds ? overshoot : 1;
            moved.append(entry < m_fixed || strength == 0 ? place : place + reach * (1 / strength * sum - place));
        }
        m_entries = std::move(moved);
        m_nearest = nearestOf(m_colours->places, m_entries);
    }
}

void Search::drop(int count) {
    constexpr float never = std::numeric_limits<float>::infinity();
    const Nearest two = nearestTwoOf(m_colours->places, m_entries);
    std::vector<float> missed(m_entries.size());
    for (size_t at = 0; at < two.entries.size(); ++at)
        missed[two.entries[at]] +=
            m_colours->weights[at] * (m_loss.at(two.runnersUp[at]) - m_loss.at(two.distances[at]));
    std::fill_n(missed.begin(), m_fixed, never);

    std::vector<bool> isDropped(missed.size());
    for (int dropped = 0; dropped < count; ++dropped) {
        const auto least = size_t(std::ranges::min_element(missed) - missed.begin());
        isDropped[least] = true;
        missed[least] = never;
        // It was missed little because its neighbour stands in for it, so that one stays if it can.
        size_t neighbour = least;
        float closest = never;
        for (size_t entry = 0; entry < missed.size(); ++entry) {
            const float apart = (m_entries[entry] - m_entries[least]).squaredLength();
            if (!isDropped[entry] && apart < closest) std::tie(neighbour, closest) = std::pair(entry, apart);
        }
        missed[neighbour] = std::max(missed[neighbour], std::numeric_limits<float>::max());
    }
    OklabList left;
    for (size_t entry = 0; entry < m_entries.size(); ++entry)
        if (!isDropped[entry]) left.append(m_entries[entry]);
    m_entries = std::move(left);
    m_nearest = nearestOf(m_colours->places, m_entries);
}

}  // namespace cw::palettes
