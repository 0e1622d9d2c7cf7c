#include "core/sound/waveform.h"

#include <algorithm>

namespace cw {
namespace {

constexpr std::int64_t finestTicks = 64;  // in one peak: 1.3 ms, which is under a pixel at any zoom of a timeline
constexpr float fullScale = 32'768;

}  // namespace

Waveform::Waveform(const Sound& sound) : m_ticks(sound.ticks()) {
    QList<std::uint16_t> peaks((m_ticks + finestTicks - 1) / finestTicks);
    std::uint16_t* peak = peaks.data();
    for (qsizetype index = 0; index < m_ticks * Sound::channels; ++index) {
        std::uint16_t& own = peak[index / (finestTicks * Sound::channels)];
        own = std::max(own, std::uint16_t(std::abs(sound.samples[index])));
    }
    m_levels.append(peaks);
    while (m_levels.last().size() > 1) {
        const QList<std::uint16_t> finer = m_levels.last();
        QList<std::uint16_t>& coarser = m_levels.emplace_back();
        for (qsizetype index = 0; index < finer.size(); index += 2)
            coarser.append(std::max(finer[index], finer.value(index + 1)));
    }
}

int Waveform::highest(std::int64_t first, std::int64_t end) const {
    if (first >= std::min(end, m_ticks)) return 0;
    int peak = 0;
    std::int64_t low = first / finestTicks, high = (std::min(end, m_ticks) + finestTicks - 1) / finestTicks;
    for (qsizetype level = 0; low < high; ++level, low /= 2, high /= 2) {
        if (low % 2 != 0) peak = std::max<int>(peak, m_levels[level][low++]);
        if (high % 2 != 0) peak = std::max<int>(peak, m_levels[level][--high]);
    }
    return peak;
}

float Waveform::peak(const PlacedSound& placed, std::int64_t first, std::int64_t end) const {
    first = std::max(first, placed.start);
    end = std::min(end, placed.start + placed.length);
    if (first >= end || m_ticks == 0) return 0;
    const std::int64_t played = first - placed.start + placed.skipped, from = placed.loops ? played % m_ticks : played;
    const std::int64_t to = from + end - first;
    const int peak = std::max(highest(from, to), placed.loops ? highest(0, to - m_ticks) : 0);
    return std::min(1.F, float(peak) / fullScale * gainAt(placed, (first + end) / 2));
}

}  // namespace cw
