#pragma once

#include <QImage>

namespace cw {

/// Art that has no grid, brought down to `size` with its thin lines, eyes and silhouette kept. `area` is the part of
/// the picture that the result covers; beyond the picture it is clear. Colours are not limited, and alpha is not
/// hardened: it is at least half where the pixel should be solid. Both are straight-alpha Format_ARGB32.
[[nodiscard]] QImage reduced(const QImage& picture, const QRectF& area, QSize size);
/// Only the px `part` of that.
[[nodiscard]] QImage reduced(const QImage& picture, const QRectF& area, QSize size, const QRect& part);

}  // namespace cw
