#pragma once

#include <QImage>

namespace cw {

/// The side of the equal squares that the picture is exactly made of; 1 for most pictures.
[[nodiscard]] int blockSideOf(const QImage& picture);
/// One pixel from the middle of each square.
[[nodiscard]] QImage withoutBlocks(const QImage& picture, int side);
/// Each pixel as a square.
[[nodiscard]] QImage inBlocks(const QImage& picture, int side);
/// With every pixel solid or clear.
[[nodiscard]] QImage hardEdged(QImage picture);
/// Clears the one exact colour that most of its rim has; null if there is none. Enclosed white, grey or black stays.
[[nodiscard]] QImage withoutFlatBackdrop(QImage picture);
/// Small, and with no more colours than a palette holds.
[[nodiscard]] bool isPlainlyPixelArt(const QImage& picture);

/// Beyond this many px a side, a file's pixels are not those of the art.
constexpr int largestPixelArt = 256;

}  // namespace cw
