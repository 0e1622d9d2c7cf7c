#include "core/sound/voices.h"

#include <algorithm>
#include <cmath>

namespace cw::chip {
namespace {

constexpr double concertA = 440;                   // Hz
constexpr double attackTicks = Sound::rate / 4e3;  // a quarter of a ms: on time, yet no click
constexpr double noiseSpeed = 4;                   // changes of noise in one cycle of its pitch

/// Rounds off a step at phase 0, whose highest partials would fold back as whistles (Välimäki's PolyBLEP).
double stepCorrection(double phase, double step) {
    if (phase < step) return -std::pow(1 - phase / step, 2);
    return phase > 1 - step ? std::pow(1 - (1 - phase) / step, 2) : 0;
}

class Oscillator {
public:
    explicit Oscillator(const Note& note) : m_note(note), m_phase(note.wave == Wave::Triangle ? 0.25 : 0) {}

    double next(double pitch) {
        constexpr double highest = 0.45;  // cycles a tick
        const double cycles = concertA * std::exp2(pitch / 12) / Sound::rate;
        const double step = m_note.wave == Wave::Noise ? std::min(1.0, cycles * noiseSpeed) : std::min(highest, cycles);
        const double value = valueAt(step);
        m_phase += step;
        if (m_phase >= 1) {
            m_phase -= 1;
            m_register = m_register >> 1 | ((m_register ^ m_register >> 1) & 1) << 14;
        }
        return value;
    }

private:
    [[nodiscard]] double valueAt(double step) const {
        constexpr double stairs = 15;  // of the chip's four-bit triangle, which give it its buzz
        if (m_note.wave == Wave::Noise) return (m_register & 1) != 0 ? 1 : -1;
        if (m_note.wave == Wave::Triangle) return 2 * std::round(stairs * std::abs(2 * m_phase - 1)) / stairs - 1;
        const double duty = m_note.duty;
        const double value = (m_phase < duty ? 1 : -1) + stepCorrection(m_phase, step) -
                             stepCorrection(std::fmod(m_phase + 1 - duty, 1), step);
        return (value - (2 * duty - 1)) / (2 - 2 * std::min(duty, 1 - duty));  // about zero, and within 1
    }

    const Note& m_note;
    double m_phase;
    unsigned m_register = 0x4a35;  // any state with mixed bits; a lone bit starts with a long silence
};

double envelopeAt(const Note& note, double share) {
    constexpr double floor = 0.1;  // from which a swell starts, so that it too is heard on its frame
    if (share < note.swell) return floor + (1 - floor) * share / note.swell;
    return std::pow((1 - share) / (1 - note.swell), note.decay);
}

}  // namespace

Sound played(const Notes& notes, double seconds) {
    const std::int64_t ticks = std::max(1LL, std::llround(seconds * Sound::rate));
    std::vector<double> sum(size_t(ticks * Sound::channels));
    for (const Note& note : notes) {
        Oscillator oscillator(note);
        const std::int64_t first = std::llround(note.start * Sound::rate);
        const std::int64_t length = std::llround(note.seconds * Sound::rate);
        for (std::int64_t tick = 0; tick < length; ++tick) {
            const double share = double(tick) / double(length);
            const double ends = std::min({1.0, double(tick + 1) / attackTicks, double(length - tick) / attackTicks});
            const double value =
                oscillator.next(note.pitch + note.slide * share) * note.level * envelopeAt(note, share) * ends;
            const auto place = size_t((first + tick) % ticks * Sound::channels);
            sum[place] += value * std::min(1.0, 1 - note.pan);
            sum[place + 1] += value * std::min(1.0, 1 + note.pan);
        }
    }
    Sound sound{QList<std::int16_t>(std::ssize(sum))};
    std::ranges::transform(sum, sound.samples.begin(), [](double value) {
        return std::int16_t(std::lround(std::clamp(value, -1.0, 1.0) * std::numeric_limits<std::int16_t>::max()));
    });
    return sound;
}

}  // namespace cw::chip
