#pragma once

#include "core/base/job.h"

namespace cw {

/// Whether the file has a track of sound, with pictures or without.
[[nodiscard]] bool hasSound(const QString& path);

/// Decodes all of a file that holds only sound, and gives the ending that suits it; empty for any other file. Throws
/// Error if it is damaged or cut off.
[[nodiscard]] QString checkedSoundEnding(const QString& path, const Job& job);

}  // namespace cw
