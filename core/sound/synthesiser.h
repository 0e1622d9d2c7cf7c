#pragma once

#include "core/media/sound.h"
#include "core/sound/chip_sound.h"

namespace cw {

/// It is heard from its first tick, and music loops without a seam. Throws UsageError for a kind that there is not.
[[nodiscard]] Sound synthesise(const ChipSound& chip);

[[nodiscard]] bool isMusic(const ChipSound& chip);

/// The `turn`th of a run of such sounds. Each is a little out of tune with the last, as real steps and blows are.
[[nodiscard]] ChipSound detuned(ChipSound chip, int turn);

}  // namespace cw
