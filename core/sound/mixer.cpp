#include "core/sound/mixer.h"

#include <algorithm>
#include <cmath>

namespace cw {
namespace {

constexpr float fullScale = 32'768;
constexpr std::int64_t clickTicks = Sound::rate / 2000;  // half a ms rounds off a cut, and is too short to hear
constexpr float knee = 0.9F;                             // a sum is left as it is below this

/// Bends what would clip into the room above the knee.
float limited(float sample) {
    const float over = std::abs(sample) - knee;
    return over <= 0 ? sample : std::copysign(knee + (1 - knee) * std::tanh(over / (1 - knee)), sample);
}

}  // namespace

float gainAt(const PlacedSound& placed, std::int64_t tick) {
    const bool isCutShort = placed.loops || placed.skipped + placed.length < placed.sound.ticks();
    const std::int64_t rise = std::max(placed.fadeIn, placed.skipped > 0 ? clickTicks : 0);
    const std::int64_t fall = std::max(placed.fadeOut, isCutShort ? clickTicks : 0);
    const std::int64_t played = tick - placed.start, left = placed.length - played;
    return float(placed.volume) * (played < rise ? float(played) / float(rise) : 1) *
           (left < fall ? float(left) / float(fall) : 1);
}

void mixSounds(const QList<PlacedSound>& sounds, std::int64_t first, std::span<float> samples) {
    std::ranges::fill(samples, 0.F);
    const std::int64_t end = first + std::ssize(samples) / Sound::channels;
    for (const PlacedSound& placed : sounds) {
        const std::int64_t ticks = placed.sound.ticks();
        if (ticks == 0) continue;
        const std::int64_t heard = placed.loops ? placed.length : std::min(placed.length, ticks - placed.skipped);
        const std::int64_t from = std::max(first, placed.start), to = std::min(end, placed.start + heard);
        if (from >= to) continue;
        const std::int16_t* source = placed.sound.samples.constData();
        std::int64_t read = (from - placed.start + placed.skipped) % ticks;
        for (std::int64_t tick = from; tick < to; ++tick, read = read + 1 == ticks ? 0 : read + 1) {
            const float gain = gainAt(placed, tick) / fullScale;
            for (int channel = 0; channel < Sound::channels; ++channel)
                samples[size_t((tick - first) * Sound::channels + channel)] +=
                    gain * float(source[read * Sound::channels + channel]);
        }
    }
    std::ranges::transform(samples, samples.begin(), limited);
}

}  // namespace cw
