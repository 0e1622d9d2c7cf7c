#pragma once

#include "core/sprite/resample.h"
#include "core/sprite/slice/layout.h"

namespace cw {

/// One pose lifted off its sheet, with some of the backdrop around it and nothing of its neighbours.
struct Clipping {
    Patch patch;   ///< on the sheet; clear where the backdrop has been left behind
    QRect drawn;   ///< the part of the sheet that its ink covers
    QImage paper;  ///< a tile of the backdrop, with its grain; clear for a transparent sheet or a checkerboard
    int row = 0;
    std::vector<Patch> sparks{};  ///< its bright loose pieces, cut out, if the backdrop is still there
};

[[nodiscard]] Clipping clip(const Page& page, const Drawing& drawing);

/// The part `area` of the sheet as it would be with only this pose on it.
[[nodiscard]] QImage frameOf(const Clipping& clipping, const QRect& area);

/// Puts into `cutout`, which lies on the sheet, the sparks that it lacks. Returns whether there were any.
bool restoreSparks(const Clipping& clipping, Patch& cutout);

}  // namespace cw
