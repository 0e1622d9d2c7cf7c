#include "core/sound/feed.h"

#include <algorithm>

namespace cw {
namespace {

using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, Sound::rate>>;

// A device reports its delay in coarse steps, and each correction is a click. Viewers notice a slip from about 45 ms.
constexpr std::int64_t mostSlip = Sound::rate * 40 / 1000;

}  // namespace

void SoundFeed::play(std::int64_t first, std::int64_t end, bool loops, Moment due) {
    const std::scoped_lock lock(m_mutex);
    m_state = end > 0 ? State::Starting : State::Silent;
    m_first = first;
    m_end = end;
    m_loops = loops;
    m_due = due;
}

void SoundFeed::setSounds(QList<PlacedSound> sounds) {
    const std::scoped_lock lock(m_mutex);
    m_sounds.swap(sounds);
}

void SoundFeed::audition(PlacedSound sound) {
    const std::scoped_lock lock(m_mutex);
    m_state = State::Auditioning;
    m_first = m_next = sound.start;
    m_end = sound.start + sound.length;
    m_loops = false;
    m_audition = {std::move(sound)};
}

void SoundFeed::stop() {
    const std::scoped_lock lock(m_mutex);
    m_state = State::Silent;
}

void SoundFeed::keepInStep(Moment heard) {
    const std::int64_t wanted = m_first + std::chrono::round<Ticks>(heard - m_due).count();
    if (std::exchange(m_state, State::Playing) == State::Starting) m_next = std::min(wanted, m_first);
    if (std::abs(wanted - m_next) > mostSlip) m_next = wanted;
}

bool SoundFeed::fill(std::span<float> samples, Moment heard) {
    const std::scoped_lock lock(m_mutex);
    std::ranges::fill(samples, 0.F);
    if (m_state == State::Silent) return false;
    if (m_state != State::Auditioning) keepInStep(heard);
    while (std::ssize(samples) >= Sound::channels) {
        if (!m_loops && m_next >= m_end) {
            m_state = State::Silent;
            break;
        }
        const bool isEarly = m_next < m_first;
        const std::int64_t tick = isEarly ? m_next : m_next % m_end;
        const auto count =
            std::min<std::int64_t>(std::ssize(samples) / Sound::channels, (isEarly ? m_first : m_end) - tick);
        const std::span<float> piece = samples.first(size_t(count * Sound::channels));
        if (!isEarly) mixSounds(m_state == State::Auditioning ? m_audition : m_sounds, tick, piece);
        samples = samples.subspan(piece.size());
        m_next += count;
    }
    return true;
}

}  // namespace cw
