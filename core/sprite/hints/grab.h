#pragma once

#include "core/sprite/hints/small_clip.h"
#include "core/sprite/matte/graph_cut.h"

/// GrabCut on one small frame of a busy scene. All masks are of the whole small frame.
namespace cw {

/// What the artist's strokes cover in one frame.
struct Seeds {
    cv::Mat1b kept, removed;
};

/// The figure in one frame, and the pixels to which strokes have been carried there.
struct Grab {
    int frame = 0;
    cv::Mat1b figure;
    Seeds carried;
};

/// The colours that are known to be on each side, from the frames that have hints.
struct KnownColours {
    ColourShares figure, backdrop;
};

/// The figure that the strokes lie on, with nothing else to go by.
[[nodiscard]] cv::Mat1b grabFigure(SmallClip& clip, int number, const Seeds& seeds, const KnownColours& known);

/// The figure in frame `number`, from that in a frame beside it. `seeds` are the frame's own.
[[nodiscard]] Grab followFigure(SmallClip& clip, const Grab& before, int number, const Seeds& seeds,
                                const KnownColours& known);

}  // namespace cw
