#pragma once

#include "core/media/sound.h"

#include <random>
#include <vector>

/// The three voices of an old console's sound chip.
namespace cw::chip {

enum class Wave : std::uint8_t { Pulse, Triangle, Noise };

struct Note {
    Wave wave = Wave::Pulse;
    double start = 0;    ///< s
    double seconds = 0;  ///< until it is silent
    double pitch = 0;    ///< semitones from the A at 440 Hz; for noise, 0 is a dull rush and 36 a hiss
    double slide = 0;    ///< semitones by its end
    double level = 0;    ///< 0 to 1
    double decay = 1;    ///< the power of the time left by which it dies away: 0.3 holds, 3 is a tap
    double duty = 0.5;   ///< of a pulse
    double swell = 0;    ///< the share of it in which it grows louder
    double pan = 0;      ///< -1 is left
};

using Notes = std::vector<Note>;

/// The standard fixes the engine's numbers but not its distributions', and a seed is to sound the same everywhere.
class Dice {
public:
    explicit Dice(int seed) : m_engine(std::uint32_t(seed)) {}

    [[nodiscard]] int below(int count) { return int(m_engine() % std::uint32_t(count)); }
    [[nodiscard]] double between(double least, double most) {
        return least + (most - least) * double(m_engine()) / double(std::mt19937::max());
    }

private:
    std::mt19937 m_engine;
};

/// What rings on past `seconds` comes round to the beginning, so a loop has no seam.
[[nodiscard]] Sound played(const Notes& notes, double seconds);

}  // namespace cw::chip
