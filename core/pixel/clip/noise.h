#pragma once

#include <QImage>

#include <algorithm>
#include <cstdlib>
#include <vector>

/// How far a pixel of a clip strays while nothing moves. Pictures are cellMeans(), and a level is 1/255.
namespace cw {

struct ClipNoise {
    float flat = 0;   ///< levels, from grain, blotches and exposure
    float shake = 0;  ///< further levels for each level of contrast with a neighbour, since edges tremble
};

/// In the channel that differs most.
[[nodiscard]] inline int levelsApart(QRgb one, QRgb other) {
    return std::max({std::abs(qRed(one) - qRed(other)), std::abs(qGreen(one) - qGreen(other)),
                     std::abs(qBlue(one) - qBlue(other)), std::abs(qAlpha(one) - qAlpha(other))});
}

/// Measured between `frames`, which follow one another. `pitch` is the source px of a
/// cell. Art that `mayBeClean` is allowed no noise but what it shows; video always has some, which may be too slow to
/// measure.
[[nodiscard]] ClipNoise noiseOf(const QList<QImage>& frames, double pitch, bool mayBeClean);

/// For each pixel, row by row, the levels by which noise may take it from its true colour.
[[nodiscard]] std::vector<uchar> leewayOf(const QImage& means, const ClipNoise& noise);

}  // namespace cw
