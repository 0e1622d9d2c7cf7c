#pragma once

#include "core/media/sound.h"

#include <span>

namespace cw {

/// Places and lengths are in ticks of Sound::rate.
struct PlacedSound {
    Sound sound{};
    std::int64_t start = 0;
    std::int64_t length = 0;
    std::int64_t skipped = 0;  ///< of the sound's beginning
    bool loops = false;
    double volume = 1;
    std::int64_t fadeIn = 0;
    std::int64_t fadeOut = 0;

    bool operator==(const PlacedSound&) const = default;
};

/// Its volume with its fades, at a tick within it.
[[nodiscard]] float gainAt(const PlacedSound& placed, std::int64_t tick);

/// Fills `samples` (left, right, left... from -1 to 1) from the tick `first` on. Any split into pieces gives the same.
void mixSounds(const QList<PlacedSound>& sounds, std::int64_t first, std::span<float> samples);

}  // namespace cw
