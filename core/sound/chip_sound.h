#pragma once

#include "core/base/fields.h"

namespace cw {

/// What the synthesiser makes a sound from.
struct ChipSound {
    QString kind = "blip";
    int pitch = 0;      ///< semitones from the kind's own
    double length = 1;  ///< times the kind's own; for music, it slows the tempo
    int seed = 1;       ///< another gives another sound of the kind, or another tune

    static const Fields<ChipSound>& fields();
    bool operator==(const ChipSound&) const = default;
};

}  // namespace cw
