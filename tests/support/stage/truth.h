#pragma once

#include "tests/support/stage/shot.h"

namespace cw::test {

/// What one frame really shows.
struct Truth {
    Move move = Move::Walk;
    double phase = 0;   ///< 0 to 1: a loop wraps, and a one-shot stays at 1 once it is over
    double cycles = 0;  ///< the phase before wrapping, counted from the start or from the cut
    Facing facing = Facing::Right;
    QPointF ground;     ///< the ground between the feet, px from the frame's top left corner; a jump does not move it
    double height = 0;  ///< the scale: px in one character height
};

[[nodiscard]] Truth truthAt(const Shot& shot, int frame);

}  // namespace cw::test
