#pragma once

#include <QImage>

namespace cw::test {

/// Pixel art at 1x: overlapping ovals, strokes and single pixels in a few colours, up to every border.
[[nodiscard]] QImage madeArt(QSize size, int seed);

/// Smooth-edged shaded ovals with dark outlines, on no grid.
[[nodiscard]] QImage madePainting(QSize size, int seed);

/// What a generator does to pixel art.
struct Wear {
    double drift = 0;  ///< the most that a cell's width strays, as a share of the pitch
    double bend = 0;   ///< the most that a line bows, in cells
    double blur = 0;   ///< px, as a deviation
    double tint = 0;   ///< 8-bit levels of noise on each cell
    double grain = 0;  ///< and on each pixel
};

[[nodiscard]] QImage enlarged(const QImage& native, double pitch, const Wear& wear = {}, int seed = 0);

[[nodiscard]] QImage throughJpeg(const QImage& picture, int quality);

/// The share of pixels within `levels` of the truth in every channel; 0 if the sizes differ.
[[nodiscard]] double shareRight(const QImage& result, const QImage& truth, int levels = 12);

[[nodiscard]] int colourCount(const QImage& picture);

}  // namespace cw::test
