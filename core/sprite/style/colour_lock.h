#pragma once

#include "core/base/job.h"
#include "core/pixel/palette/palette.h"

#include <QImage>

/// Takes a clip's drift in colour back out of its frames. Pictures are straight-alpha Format_ARGB32 cut-outs.
namespace cw {

/// What a colour lock holds frames to: the main colours of a still. Empty if nothing in it is solid.
[[nodiscard]] Colours coloursOfStill(const QImage& still, const Job& job);

/// With its main colours moved `share` (0 to 1) of the way to those of the still, which are not empty. Shading stays,
/// and a colour that the still lacks, such as a flame's, only loses the cast of the whole frame.
[[nodiscard]] QImage lockedToColours(const QImage& frame, const Colours& still, float share);

}  // namespace cw
