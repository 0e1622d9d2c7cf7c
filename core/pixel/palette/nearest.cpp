#include "core/pixel/palette/nearest.h"

#include <algorithm>
#include <array>
#include <bit>

namespace cw::palettes {
namespace {

/// A squared distance carries its entry in the lowest byte, so that a plain minimum finds both.
constexpr std::uint32_t entryBits = 0xff;

float distanceIn(float key) {
    return std::sqrt(std::bit_cast<float>(std::bit_cast<std::uint32_t>(key) & ~entryBits));
}

template <bool WantsTwo> Nearest search(const OklabList& colours, const OklabList& palette) {
    constexpr size_t stretch = 256;  // colours, which stay in the fastest cache
    constexpr float beyondAll = 4;
    const size_t count = colours.size();
    Nearest found{std::vector<std::uint8_t>(count), std::vector<float>(count),
                  std::vector<float>(WantsTwo ? count : 0)};
    for (size_t first = 0; first < count; first += stretch) {
        const size_t length = std::min(stretch, count - first);
        const float *l = &colours.l[first], *a = &colours.a[first], *b = &colours.b[first];
        std::array<float, stretch> best{}, second{};
        best.fill(beyondAll);
        second.fill(beyondAll);
        for (std::uint32_t entry = 0; entry < palette.size(); ++entry) {
            const Oklab offered = palette[entry];
            for (size_t at = 0; at < length; ++at) {
                const float squared = (Oklab{l[at], a[at], b[at]} - offered).squaredLength();
                const auto key = std::bit_cast<float>((std::bit_cast<std::uint32_t>(squared) & ~entryBits) | entry);
                const float held = best[at];
                if constexpr (WantsTwo) {
                    const float loser = key > held ? key : held;
                    second[at] = loser < second[at] ? loser : second[at];
                }
                best[at] = key < held ? key : held;
            }
        }
        std::transform(best.begin(), best.begin() + length, &found.entries[first],
                       [](float key) { return std::uint8_t(std::bit_cast<std::uint32_t>(key) & entryBits); });
        std::transform(best.begin(), best.begin() + length, &found.distances[first], distanceIn);
        if constexpr (WantsTwo)
            std::transform(second.begin(), second.begin() + length, &found.runnersUp[first], distanceIn);
    }
    return found;
}

}  // namespace

Nearest nearestOf(const OklabList& colours, const OklabList& palette) {
    return search<false>(colours, palette);
}

Nearest nearestTwoOf(const OklabList& colours, const OklabList& palette) {
    return search<true>(colours, palette);
}

}  // namespace cw::palettes
