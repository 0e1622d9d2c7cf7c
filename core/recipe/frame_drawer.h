#pragma once

#include "core/recipe/drawn_frames.h"

namespace cw {

/// A source that is no clip, such as a 3D model. It draws its frames at the sheet's own size, with nothing to cut out.
class FrameDrawer {
public:
    FrameDrawer() = default;
    virtual ~FrameDrawer() = default;
    Q_DISABLE_COPY_MOVE(FrameDrawer)

    /// At least the recipe's picks, unstyled, about the pivot and at its fittedHeight(). Any thread may call it.
    [[nodiscard]] virtual DrawnFrames draw(const Recipe& recipe, const Job& job) = 0;
};

}  // namespace cw
