#pragma once

#include <QImage>

#include <algorithm>
#include <span>
#include <vector>

namespace cw {

/// Of a 32-bit picture.
[[nodiscard]] inline std::span<const QRgb> pixelRow(const QImage& picture, int y) {
    return {reinterpret_cast<const QRgb*>(picture.constScanLine(y)), size_t(picture.width())};
}

/// Calls `take(pixel, x, count)` along a row, with 0 for clear pixels. Much of any art is flat or clear, and such
/// stretches come whole; other pixels come one by one, since a search for every short run costs more than it saves.
template <class Taker> void forEachStretch(std::span<const QRgb> row, Taker take) {
    constexpr size_t stretch = 32;
    const auto shown = [](QRgb pixel) { return qAlpha(pixel) == 0 ? 0 : pixel; };
    for (size_t first = 0; first < row.size(); first += stretch) {
        const size_t end = std::min(first + stretch, row.size());
        QRgb inAny = 0, inAll = ~QRgb();
        for (size_t x = first; x < end; ++x) {
            inAny |= row[x];
            inAll &= row[x];
        }
        if (inAny == inAll || qAlpha(inAny) == 0)
            take(shown(inAny), first, end - first);
        else
            for (size_t x = first; x < end; ++x) take(shown(row[x]), x, size_t(1));
    }
}

/// Spreads near colours over a table of 2^bits places.
[[nodiscard]] constexpr quint32 hashedColour(QRgb colour, int bits) {
    constexpr quint32 goldenRatio = 0x9e3779b1;
    return colour * goldenRatio >> (32 - bits);
}

/// Numbers colours in the order in which they are met. It is asked once for each pixel, for which QHash is too slow.
class ColourNumbers {
public:
    static constexpr int none = -1;

    /// Its memory follows `most`.
    explicit ColourNumbers(int most);

    /// The colour's number, which is new if need be, or `none` if there is no room for it.
    int add(QRgb colour) {
        Slot& slot = m_slots[placeOf(colour)];
        if (slot.number == none && m_colours.size() < m_most) {
            slot = {colour, int(m_colours.size())};
            m_colours.push_back(colour);
        }
        return slot.number;
    }
    [[nodiscard]] int find(QRgb colour) const { return m_slots[placeOf(colour)].number; }
    [[nodiscard]] const std::vector<QRgb>& colours() const { return m_colours; }

private:
    struct Slot {
        QRgb colour = 0;
        int number = none;
    };

    [[nodiscard]] quint32 placeOf(QRgb colour) const {
        quint32 place = hashedColour(colour, m_bits);
        while (m_slots[place].colour != colour && m_slots[place].number != none)
            place = (place + 1) & ((1U << m_bits) - 1);
        return place;
    }

    size_t m_most;
    int m_bits;
    std::vector<Slot> m_slots;
    std::vector<QRgb> m_colours;
};

}  // namespace cw
