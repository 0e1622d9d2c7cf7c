#include "core/pixel/palette/making.h"
#include "core/pixel/tidy.h"
#include "core/sprite/style/pixel_sprite.h"

namespace cw {

Colours spritePalette(const QList<Patch>& frames, const StyleOptions& options, const Colours& locked, const Job& job) {
    QList<QImage> pictures;
    for (const Patch& frame : frames)
        if (!frame.picture.isNull()) pictures.append(hardened(frame.picture));
    return makePalette(pictures, options.colours, keptColours(locked, options.reservesBlackAndWhite), job);
}

}  // namespace cw
