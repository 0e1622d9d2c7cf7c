#pragma once

#include "core/sprite/action.h"
#include "core/sprite/action/footage.h"

namespace cw {

/// Where one frame holds the point that should stand still, and how large it shows things.
struct View {
    cv::Point2d anchor;  ///< source px
    double zoom = 1;     ///< source px to a steadied px

    [[nodiscard]] cv::Point2d steadied(cv::Point2d source) const { return (source - anchor) / zoom; }
};

/// The camera's pan, zoom and shake and the figure's travel, for each frame of the action's range.
///
/// Two frames that show the same pose differ only by those, so they are measured on such pairs and carried smoothly
/// across the frames between. The body's bounce and a jump's arc never enter the measure, and so are kept.
/// `stretch` is the shot that holds the action.
[[nodiscard]] std::vector<View> steady(const Footage& footage, const Action& action, FrameRange stretch);

}  // namespace cw
