#include "core/pixel/palette/mapping.h"

#include "core/media/colour_numbers.h"
#include "core/pixel/palette/nearest.h"

#include <algorithm>
#include <bit>

namespace cw {
namespace {

constexpr QRgb alphaBits = 0xff000000;

QRgb withAlphaOf(QRgb pixel, QRgb colour) {
    return (pixel & alphaBits) == 0 ? 0 : (pixel & alphaBits) | (colour & RGB_MASK);
}

QImage blankLike(const QImage& picture) {
    QImage blank(picture.size(), QImage::Format_ARGB32);
    if (blank.isNull() && !picture.isNull()) throw std::bad_alloc();
    return blank;
}

/// Remembers the entries of recent colours, and looks the others up together.
class Matcher {
public:
    Matcher(const Colours& palette, qint64 pixels)
        : m_palette(palette), m_places(toOklab(palette)),
          m_bits(std::clamp(int(std::bit_width(quint64(pixels))), 1, mostBits)),
          m_recent(size_t(1) << m_bits, palette.first() & RGB_MASK) {}

    /// `matched` may be the same row.
    void match(std::span<const QRgb> pixels, QRgb* matched) {
        const QRgb* palette = m_palette.constData();
        const int bits = m_bits;
        m_missed.resize(pixels.size());
        size_t misses = 0;
        forEachStretch(pixels, [&](QRgb pixel, size_t x, size_t count) {
            const QRgb colour = pixel & RGB_MASK, known = m_recent[hashedColour(colour, bits)];
            std::fill_n(matched + x, count, withAlphaOf(pixel, palette[known >> 24]));
            m_missed[misses] = {pixel, quint32(x), quint32(count)};
            misses += size_t((known & RGB_MASK) != colour) & size_t(pixel != 0);  // no branch to mispredict
        });
        if (misses == 0) return;
        std::vector<QRgb> colours(misses);
        for (size_t miss = 0; miss < misses; ++miss) colours[miss] = m_missed[miss].pixel;
        const std::vector<std::uint8_t> entries = palettes::nearestOf(toOklab(colours), m_places).entries;
        for (size_t miss = 0; miss < misses; ++miss) {
            const QRgb colour = colours[miss] & RGB_MASK;
            m_recent[hashedColour(colour, bits)] = colour | QRgb(entries[miss]) << 24;
            const auto [pixel, x, count] = m_missed[miss];
            std::fill_n(matched + x, count, withAlphaOf(pixel, palette[entries[miss]]));
        }
    }

private:
    struct Stretch {
        QRgb pixel = 0;
        quint32 x = 0, count = 0;
    };
    static constexpr int mostBits = 16;  // the table stays in a core's own cache

    Colours m_palette;
    OklabList m_places;
    int m_bits;
    std::vector<QRgb> m_recent;  ///< a colour, with its entry in place of alpha
    std::vector<Stretch> m_missed;
};

}  // namespace

QImage inPalette(const QImage& picture, const Colours& palette) {
    QImage result = blankLike(picture);
    Matcher matcher(palette, qint64(picture.width()) * picture.height());
    for (int y = 0; y < picture.height(); ++y)
        matcher.match(pixelRow(picture, y), reinterpret_cast<QRgb*>(result.scanLine(y)));
    return result;
}

QImage inPalette(QImage&& picture, const Colours& palette) {
    QImage own = std::move(picture);
    if (!own.isDetached()) return inPalette(own, palette);
    Matcher matcher(palette, qint64(own.width()) * own.height());
    for (int y = 0; y < own.height(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(own.scanLine(y));
        matcher.match({row, size_t(own.width())}, row);
    }
    return own;
}

QImage swapped(const QImage& picture, const QMap<QRgb, QRgb>& swaps) {
    QImage result = blankLike(picture);
    QRgb last = 0, lastSwapped = 0;
    for (int y = 0; y < picture.height(); ++y)
        std::ranges::transform(pixelRow(picture, y), reinterpret_cast<QRgb*>(result.scanLine(y)), [&](QRgb pixel) {
            if (pixel != last) lastSwapped = withAlphaOf(pixel, swaps.value(pixel | alphaBits, pixel));
            last = pixel;
            return lastSwapped;
        });
    return result;
}

}  // namespace cw
