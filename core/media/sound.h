#pragma once

#include "core/base/job.h"

#include <cstdint>

namespace cw {

/// Sound crosses folders as stereo at one rate. Copies share their samples.
struct Sound {
    static constexpr int rate = 48'000;  ///< ticks a second; a tick has one sample for each channel
    static constexpr int channels = 2;
    static constexpr int longestMinutes = 30;  ///< that is read; it is held whole, at 11 MiB a minute

    QList<std::int16_t> samples{};  ///< left, right, left...

    [[nodiscard]] std::int64_t ticks() const { return samples.size() / channels; }
    bool operator==(const Sound&) const = default;
};

/// The sound of a sound file or a clip, in step with the clip's first picture; empty if it has none. Throws Error if it
/// is damaged or too long.
[[nodiscard]] Sound readSound(const QString& path, const Job& job);

}  // namespace cw
