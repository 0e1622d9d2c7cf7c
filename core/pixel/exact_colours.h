#pragma once

#include "core/pixel/palette/palette.h"

#include <QImage>

namespace cw {

/// The colours that straight-alpha Format_ARGB32 pictures show, in ramps. Empty if they are more than `most`.
[[nodiscard]] Colours exactColoursOf(const QList<QImage>& pictures, int most = largestPalette);

}  // namespace cw
