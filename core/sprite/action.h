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

/// A source frame that is shown as a cell.
struct Pick {
    int sourceFrame = 0;
    Time duration{};  ///< at the clip's own speed
    QPoint nudge{};   ///< sheet px, as the cell is shown
    Marks marks{};

    bool operator==(const Pick&) const = default;
};

struct PickOptions {
    int count = 0;   ///< cells; 0 chooses 6 to 12
    double fps = 0;  ///< equal durations at this rate; 0 keeps each pick for as long as the clip does

    bool operator==(const PickOptions&) const = default;
};

}  // namespace cw
