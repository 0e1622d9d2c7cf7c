#pragma once

#include "core/sprite/direction.h"
#include "core/sprite/still/contacts.h"
#include "core/sprite/still/key_colour.h"

namespace cw {

class Clip;
class Job;

/// A picture's subject, cut out and looked over: the slow part of preparing a still.
struct StillFigure {
    QImage cutout{};   ///< straight alpha, with no clear margin. Enlarged pixel art is back at its own size
    double soles = 0;  ///< px from its top
    Colouring colouring{};
    QList<Contact> contacts{};           ///< in the cut-out's px
    Direction facing = Direction::East;  ///< a guess: east, west or south
    bool isLight = false;                ///< it looks like light on black, and so is likely an effect
    bool isPixelArt = false;             ///< plainly so: small, with hard edges and few colours
};

/// Of the clip's first frame. A picture with alpha is taken as it is. Throws BusyScene, or Error.
[[nodiscard]] StillFigure stillFigureOf(const Clip& clip, bool isEffect, const Job& job);

}  // namespace cw
