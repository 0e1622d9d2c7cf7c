#pragma once

#include "core/sound/voices.h"

namespace cw::chip {

enum class Mood : std::uint8_t { Bright, Calm, Tense };

struct Tune {
    Notes notes{};
    double seconds = 0;
};

/// Four bars of melody, chords, bass and drums that lead back to their beginning.
[[nodiscard]] Tune composed(Mood mood, int seed);

}  // namespace cw::chip
