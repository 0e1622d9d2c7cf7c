#pragma once

#include "core/sprite/animation.h"

namespace cw {

enum class Playback {
    Once,
    Loop,        ///< the range closes by itself
    PingPong,    ///< forwards, then backwards
    ClosedSeam,  ///< the gap between the range's two ends is spread over all its cells
};

/// A stretch of a clip, and the way to play it.
struct Action {
    FrameRange range;
    Playback playback = Playback::Once;

    bool operator==(const Action&) const = default;
};

}  // namespace cw
