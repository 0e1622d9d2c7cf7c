#pragma once

#include "core/pixel/palette/palette.h"

#include <QImage>

/// Pictures are straight-alpha Format_ARGB32. Alpha stays as it is, and clear pixels become 0. A palette is not empty.
namespace cw {

/// Each pixel takes the colour that is nearest in Oklab.
[[nodiscard]] QImage inPalette(const QImage& picture, const Colours& palette);
/// The same in the picture's own memory.
[[nodiscard]] QImage inPalette(QImage&& picture, const Colours& palette);

/// The same, but smooth washes such as skies take an ordered pattern of two colours. Edges, detail and flat areas do
/// not. The pattern is fixed to the picture's corner, so it stands still in a clip.
[[nodiscard]] QImage ditheredInPalette(const QImage& picture, const Colours& palette);

/// Colours that are not among the swaps stay.
[[nodiscard]] QImage swapped(const QImage& picture, const QMap<QRgb, QRgb>& swaps);

}  // namespace cw
