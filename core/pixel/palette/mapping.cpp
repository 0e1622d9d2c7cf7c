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

    void match(std::span<const QRgb> pixels, QRgb* matched) {
        const QRgb* palette = m_palette.constData();
        const int bits = m_bits;
        m_missed.resize(pixels.size());
        size_t misses = 0;
        for (size_t x = 0; x < pixels.size(); ++x) {
            const QRgb pixel = pixels[x], colour = pixel & RGB_MASK, known = m_recent[hashedColour(colour, bits)];
            matched[x] = withAlphaOf(pixel, palette[known >> 24]);
            m_missed[misses] = x;
            misses += size_t((known & RGB_MASK) != colour) & size_t(qAlpha(pixel) > 0);  // no branch to mispredict
        }
        if (misses == 0) return;
        std::vector<QRgb> colours(misses);
        for (size_t miss = 0; miss < misses; ++miss) colours[miss] = pixels[m_missed[miss]];
        const std::vector<std::uint8_t> entries = palettes::nearestOf(toOklab(colours), m_places).entries;
        for (size_t miss = 0; miss < misses; ++miss) {
            const QRgb colour = colours[miss] & RGB_MASK;
            m_recent[hashedColour(colour, bits)] = colour | QRgb(entries[miss]) << 24;
            matched[m_missed[miss]] = withAlphaOf(colours[miss], palette[entries[miss]]);
        }
    }

private:
    static constexpr int mostBits = 16;  // the table stays in a core's own cache

    Colours m_palette;
    OklabList m_places;
    int m_bits;
    std::vector<QRgb> m_recent;  ///< a colour, with its entry in place of alpha
    std::vector<size_t> m_missed;
};

}  // namespace

QImage inPalette(const QImage& picture, const Colours& palette) {
    QImage result = blankLike(picture);
    Matcher matcher(palette, qint64(picture.width()) * picture.height());
    for (int y = 0; y < picture.height(); ++y)
        matcher.match(pixelRow(picture, y), reinterpret_cast<QRgb*>(result.scanLine(y)));
    return result;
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
