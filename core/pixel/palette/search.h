#pragma once

#include "core/pixel/palette/census.h"
#include "core/pixel/palette/nearest.h"

namespace cw::palettes {

/// What it costs to draw a pixel some distance from its colour. It is the distance while the colour is merely a shade
/// off, and rises steeply once it is another colour, so that an eye or a gem is worth an entry.
struct Loss {
    static constexpr float shadeOff = 0.06F;

    float steepness = 0;
    float slack = 0;  ///< a distance that costs nothing; under shadeOff

    [[nodiscard]] float at(float distance) const {
        return beyond(distance, slack) + steepness * beyond(distance, shadeOff) * beyond(distance, shadeOff);
    }
    /// As if there were no slack, so that an entry still finds the middle of its noise.
    [[nodiscard]] float slopeAt(float distance) const { return 1 + 2 * steepness * beyond(distance, shadeOff); }

private:
    static float beyond(float distance, float limit) { return (distance > limit ? distance : limit) - limit; }
};

/// The entries of a palette in the making, and the moves that lower their loss over some colours.
class Search {
public:
    struct Offer {
        Oklab place{};
        float gain = 0;  ///< in loss
    };

    /// The first `fixed` entries never move or go. `colours` are not empty, and outlive the search.
    Search(const WeighedColours& colours, OklabList entries, size_t fixed, Loss loss);

    [[nodiscard]] const OklabList& entries() const { return m_entries; }
    [[nodiscard]] const Nearest& nearest() const { return m_nearest; }
    [[nodiscard]] double loss() const;

    /// The best of a few places for a further entry. `turn` varies the places.
    [[nodiscard]] Offer bestOffer(int turn) const;
    void add(const Oklab& place);
    /// Moves the entries towards the medians of their colours. Within `softness` of an entry, it is rather the mean.
    void settle(int rounds, float softness);
    /// Drops the `count` entries that are missed least.
    void drop(int count);

private:
    [[nodiscard]] float gainAt(const Oklab& place, const std::vector<float>& losses) const;

    const WeighedColours* m_colours;
    OklabList m_entries;
    size_t m_fixed;
    Loss m_loss;
    Nearest m_nearest;
};

}  // namespace cw::palettes
