#pragma once

#include "core/sound/mixer.h"

#include <chrono>
#include <mutex>

namespace cw {

/// What a loudspeaker is to play. The picture's clock leads and the sound follows it, since a device may be missing or
/// may stall. Any thread may call it.
class SoundFeed {
public:
    using Moment = std::chrono::steady_clock::time_point;

    /// The film's tick `first` is due at `due`. The film ends, or comes round, at the tick `end`.
    void play(std::int64_t first, std::int64_t end, bool loops, Moment due);
    /// The film's. They may change while it plays.
    void setSounds(QList<PlacedSound> sounds);
    /// One sound alone, from its beginning however late that is asked for, in place of whatever plays.
    void audition(PlacedSound sound);
    void stop();

    /// The next samples, of which the first will be heard at `heard`. False if nothing plays: they are then silence.
    bool fill(std::span<float> samples, Moment heard);

private:
    enum class State : std::uint8_t { Silent, Starting, Playing, Auditioning };

    void keepInStep(Moment heard);

    std::mutex m_mutex;
    State m_state = State::Silent;
    QList<PlacedSound> m_sounds, m_audition;
    std::int64_t m_first = 0, m_end = 0;
    std::int64_t m_next = 0;  // the tick to give next; it runs on past the end of a loop
    bool m_loops = false;
    Moment m_due{};
};

}  // namespace cw
