#pragma once

#include "core/sprite/animation.h"

namespace cw {

enum class Playback {
    Once,
    Loop,        ///< the range closes by itself
    PingPong,    ///< forwards, then backwards
    ClosedSeam,  ///< the last cells are morphed towards the first
};

/// A stretch of a clip, and the way to play it.
struct Action {
    FrameRange range;
    Playback playback = Playback::Once;

    bool operator==(const Action&) const = default;
};

}  // namespace cw
