#include "core/sprite/statistics.h"
#include "core/sprite/style/pixel_frames.h"

#include <algorithm>
#include <tuple>

namespace cw::pixels {
namespace {

// Levels of Draft::change. Up to the first a part is the same drawing, and from the second it is another.
constexpr float sameDrawing = 10, otherDrawing = 26;
constexpr float alike = 0.08F;  // Oklab between inks that serve as one

float stillnessOf(const Draft& draft, int place) {
    return 1 - ramp(draft.change[place], sameDrawing, otherDrawing);
}

/// Pixels of several frames that are one pixel of the drawing.
class Lives {
public:
    explicit Lives(const std::vector<Draft>& drafts) {
        size_t shown = 0;
        for (const Draft& draft : drafts)
            shown += std::ranges::count_if(draft.shades, [](const Shade& shade) { return shade.alpha > 0; });
        m_lives.reserve(shown);
        for (const Draft& draft : drafts) {
            m_numbers.emplace_back(draft.shades.size(), Draft::nowhere);
            draft.forEach([&](int place) {
                const auto& [colour, alpha] = draft.shades[place];
                if (alpha <= 0) return;
                Oklab around = alpha * colour;
                float weight = alpha;
                for (const int step : draft.ring()) {
                    around += draft.shades[place + step].alpha * draft.shades[place + step].colour;
                    weight += draft.shades[place + step].alpha;
                }
                m_numbers.back()[place] = int(m_lives.size());
                m_lives.push_back({int(m_lives.size()), 1, {colour, alpha}, 1 / weight * around});
            });
        }
    }

    [[nodiscard]] int numberOf(size_t frame, int place) const { return m_numbers[frame][place]; }
    const Shade& shadeOf(int number) { return m_lives[rootOf(number)].shade; }

    /// Makes one of the two if their means are within `margin` in Oklab, so a slow change cannot creep through.
    void join(int number, int otherNumber, float margin) {
        constexpr float alphaWeight = 0.2F;  // Oklab for the step from clear to solid
        // Noise and a wavering edge cancel among neighbours. A glow or a blush does not.
        constexpr float aroundShare = 0.25F;
        Life &one = m_lives[rootOf(number)], &other = m_lives[rootOf(otherNumber)];
        const float alphaApart = alphaWeight * (one.shade.alpha - other.shade.alpha);
        if (&one == &other ||
            (one.shade.colour - other.shade.colour).squaredLength() + alphaApart * alphaApart > margin * margin ||
            (one.around - other.around).squaredLength() > aroundShare * aroundShare * margin * margin)
            return;
        one.count += other.count;
        const float share = float(other.count) / float(one.count);
        one.shade.colour += share * (other.shade.colour - one.shade.colour);
        one.shade.alpha += share * (other.shade.alpha - one.shade.alpha);
        one.around += share * (other.around - one.around);
        other.parent = one.parent;
    }

private:
    struct Life {
        int parent = 0, count = 0;
        Shade shade;
        Oklab around;
    };

    int rootOf(int number) {
        while (m_lives[number].parent != number)
            number = m_lives[number].parent = m_lives[m_lives[number].parent].parent;
        return number;
    }

    std::vector<std::vector<int>> m_numbers;
    std::vector<Life> m_lives;
};

float distanceOf(int ink, int other, const std::vector<Oklab>& palette) {
    if (ink == other) return 0;
    return ink == Draft::clear || other == Draft::clear ? 1 : (palette[ink] - palette[other]).length();
}

/// How many of a pixel's eight neighbours have about this ink.
int neighboursLike(int ink, const Draft& draft, const std::vector<int>& inks, int place,
                   const std::vector<Oklab>& palette) {
    return int(std::ranges::count_if(draft.ring(),
                                     [&](int step) { return distanceOf(inks[place + step], ink, palette) < alike; }));
}

/// Whether the pixel stands out from both its sides, across or down. Holding half of such a line's move would lose it.
bool isFine(const Draft& draft, const std::vector<int>& inks, int place, const std::vector<Oklab>& palette) {
    constexpr float plain = 0.25F;  // Oklab
    const auto standsOut = [&](int step) { return distanceOf(inks[place], inks[place + step], palette) > plain; };
    return (standsOut(-1) && standsOut(1)) || (standsOut(-draft.box.width()) && standsOut(draft.box.width()));
}

/// `draft`'s inks, which were `chosen`, with those of the `earlier` frame wherever the change would be mere shimmer.
void hold(Draft& draft, const std::vector<int>& chosen, const Draft& earlier, const std::vector<Oklab>& palette) {
    constexpr float slack = 0.03F;      // Oklab by which the old ink may fit worse than the new
    constexpr float rimSlack = 0.12F;   // more there, since how much of a thin outline a pixel catches is chance
    constexpr float alphaSlack = 0.2F;  // the same for the old choice between solid and clear
    constexpr int fewFlips = 3;         // in 5 x 5 px; an edge that moves flips five
    draft.inks = chosen;
    std::vector<int> flipped, wavering;
    std::vector<uchar> isFlipped(chosen.size());
    draft.forEach([&](int place) {
        if (draft.sources[place] == Draft::nowhere) return;
        const int old = earlier.inks[draft.sources[place]], ink = chosen[place];
        if (old == ink) return;
        const auto& [colour, alpha] = draft.shades[place];
        const float stillness = stillnessOf(draft, place);
        const auto off = [&, &own = colour](int from) { return (palette[from] - own).length(); };
        const bool isRim =
            std::ranges::any_of(draft.ring(), [&](int step) { return chosen[place + step] == Draft::clear; });
        const bool fitsStill = old == Draft::clear || ink == Draft::clear
                                   ? std::abs(alpha - 0.5F) < alphaSlack * stillness
                                   : off(old) < off(ink) + (isRim ? rimSlack : slack) * stillness;
        if (fitsStill && stillness > 0) {
            draft.inks[place] = old;
        } else {
            isFlipped[place] = 1;
            if (stillness > 0.5F) flipped.push_back(place);
        }
    });
    for (const int place : flipped) {
        int flips = 0;
        for (int y = -2; y <= 2; ++y)
            for (int x = -2; x <= 2; ++x) flips += isFlipped[place + y * draft.box.width() + x];
        // An edge that wavers has both inks beside it in both frames. An eye that blinks or glances has not.
        const int source = draft.sources[place], old = earlier.inks[source];
        if (flips <= fewFlips && neighboursLike(old, draft, chosen, place, palette) >= 2 &&
            neighboursLike(chosen[place], earlier, earlier.inks, source, palette) >= 2)
            wavering.push_back(place);
    }
    // A step of a thin line may be held only with the pixel that it has moved to or from.
    const auto gainAt = [&](int place) {
        return int(isFine(draft, chosen, place, palette)) -
               int(isFine(earlier, earlier.inks, draft.sources[place], palette));
    };
    const std::array ring = draft.ring();
    for (const int place : wavering) {
        const int old = earlier.inks[draft.sources[place]];
        const auto isPartner = [&](int step) {
            const int other = place + step;
            return std::ranges::binary_search(wavering, other) && distanceOf(chosen[other], old, palette) < alike &&
                   distanceOf(earlier.inks[draft.sources[other]], chosen[place], palette) < alike;
        };
        if (gainAt(place) == 0 || std::any_of(ring.begin(), ring.begin() + 4, isPartner)) draft.inks[place] = old;
    }
}

}  // namespace

void averageOverTime(std::vector<Draft>& drafts) {
    constexpr float widestMargin = 0.11F;  // Oklab
    Lives lives(drafts);
    std::vector<std::tuple<int, int, float>> links;
    for (size_t frame = 0; frame < drafts.size(); ++frame) {
        const Draft& draft = drafts[frame];
        const size_t earlier = (frame + drafts.size() - 1) % drafts.size();
        draft.forEach([&](int place) {
            const int number = lives.numberOf(frame, place), source = draft.sources[place];
            if (number == Draft::nowhere || source == Draft::nowhere || draft.change[place] >= otherDrawing) return;
            if (const int other = lives.numberOf(earlier, source); other != Draft::nowhere)
                links.emplace_back(other, number, widestMargin * stillnessOf(draft, place));
        });
    }
    // The closest join first, so that no frame leads and a loop has no seam.
    for (const float share : {0.3F, 0.6F, 1.F})
        for (const auto& [other, number, margin] : links) lives.join(other, number, share * margin);
    for (size_t frame = 0; frame < drafts.size(); ++frame)
        drafts[frame].forEach([&](int place) {
            if (const int number = lives.numberOf(frame, place); number != Draft::nowhere)
                drafts[frame].shades[place] = lives.shadeOf(number);
        });
}

void holdInks(std::vector<Draft>& drafts, const std::vector<Oklab>& palette) {
    std::vector<std::vector<int>> chosen;
    for (const Draft& draft : drafts) chosen.push_back(draft.inks);
    // The second lap starts from what the first left in the last frame, which closes a loop.
    for (size_t step = 1; drafts.size() > 1 && step < 2 * drafts.size(); ++step) {
        const size_t frame = step % drafts.size();
        const std::vector<int> before = drafts[frame].inks;
        hold(drafts[frame], chosen[frame], drafts[(step - 1) % drafts.size()], palette);
        if (step >= drafts.size() && drafts[frame].inks == before) break;
    }
}

}  // namespace cw::pixels
