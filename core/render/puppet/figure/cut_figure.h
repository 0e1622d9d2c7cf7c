#pragma once

#include "core/pixel/grid/grid.h"

#include <optional>

namespace cw {

/// The figure in `picture`, which may have alpha, have a plain backdrop, or be a photo of a drawing on paper. The
/// result is of the picture's size, with straight alpha and zero in clear pixels. Throws Error about `name` if there is
/// none.
[[nodiscard]] QImage cutFigureOut(const QImage& picture, const QString& name, const Job& job);

/// The cells of a cut-out that is pixel art, for sampleCells(); each is one px for art at its own size. Else empty.
[[nodiscard]] std::optional<Grid> pixelGridOf(const QImage& cutout, const Job& job);

}  // namespace cw
