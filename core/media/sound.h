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

/// Whether the file has a track of sound, with pictures or without.
[[nodiscard]] bool hasSound(const QString& path);

/// Decodes all of a file that holds only sound, and gives the ending that suits it; empty for any other file. Throws
/// Error if it is damaged or cut off.
[[nodiscard]] QString checkedSoundEnding(const QString& path, const Job& job);

/// The sound of a sound file or a clip, in step with the clip's first picture; empty if it has none. Throws Error if it
/// is damaged or too long.
[[nodiscard]] Sound readSound(const QString& path, const Job& job);

}  // namespace cw
