#pragma once

#include "core/sound/mixer.h"

namespace cw {

/// A sound's loudness over time, small enough to draw from at any zoom.
class Waveform {
public:
    explicit Waveform(const Sound& sound = {});

    /// The highest level, from 0 to 1, with which `placed` plays that sound between two ticks of the film.
    [[nodiscard]] float peak(const PlacedSound& placed, std::int64_t first, std::int64_t end) const;

private:
    [[nodiscard]] int highest(std::int64_t first, std::int64_t end) const;

    std::int64_t m_ticks;
    QList<QList<std::uint16_t>> m_levels;  // each has half as many peaks as the last
};

}  // namespace cw
