#pragma once

#include "core/render/raster/sample_grid.h"

#include <algorithm>
#include <tuple>

namespace cw::raster {

/// What one see-through triangle covers of one pixel.
struct Veil {
    Lanes depths{};
    std::int32_t depth = 0;  ///< of one of the samples in `mask`, by which veils are put in order
    std::int32_t owner = 0;
    unsigned mask = 0;
};

/// The veils over each pixel of a band. They are sorted pixel by pixel, so the triangles may come in any order.
class Veils {
public:
    /// Empties it.
    void cover(std::size_t pixels) {
        m_pixels = pixels;
        m_lists.clear();
    }

    void add(std::size_t place, const Veil& veil) {
        constexpr std::size_t most = 24;  // which bounds the memory; those behind so many hardly show
        m_lists.resize(m_pixels);
        std::vector<Veil>& list = m_lists[place];
        const auto isBehind = [](const Veil& one, const Veil& other) {
            return std::tie(one.depth, one.owner) < std::tie(other.depth, other.owner);
        };
        list.insert(std::ranges::upper_bound(list, veil, isBehind), veil);
        if (list.size() > most) list.erase(list.begin());
    }

    [[nodiscard]] bool isEmpty() const { return m_lists.empty(); }
    /// From the back to the front; null if there are none.
    [[nodiscard]] const std::vector<Veil>* over(std::size_t place) const {
        return m_lists.empty() || m_lists[place].empty() ? nullptr : &m_lists[place];
    }

private:
    std::size_t m_pixels = 0;
    std::vector<std::vector<Veil>> m_lists;  // empty until one is added
};

}  // namespace cw::raster
