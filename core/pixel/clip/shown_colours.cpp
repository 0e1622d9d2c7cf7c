#include "core/pixel/clip/shown_colours.h"

#include "core/pixel/palette/making.h"

#include <algorithm>
#include <numeric>

namespace cw {

void ShownColours::add(const QImage& picture) {
    for (int y = 0; y < picture.height() && m_seen.colours().size() <= largestPalette; ++y)
        forEachStretch(pixelRow(picture, y), [&](QRgb pixel, size_t, size_t) {
            if (pixel != 0) m_seen.add(pixel | 0xff000000);
        });
}

void ShownColours::add(const ShownColours& other) {
    for (const QRgb colour : other.m_seen.colours()) m_seen.add(colour);
}

std::optional<Colours> ShownColours::colours() const {
    Colours colours(m_seen.colours().begin(), m_seen.colours().end());
    if (colours.size() > largestPalette) return std::nullopt;
    std::ranges::sort(colours);
    return inRamps(colours);
}

bool isSolid(const QImage& picture) {
    for (int y = 0; y < picture.height(); ++y) {
        const std::span row = pixelRow(picture, y);
        if (qAlpha(std::accumulate(row.begin(), row.end(), ~QRgb(), std::bit_and())) < 255) return false;
    }
    return true;
}

}  // namespace cw
