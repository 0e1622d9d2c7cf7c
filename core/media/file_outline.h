#pragma once

#include "core/media/file_kind.h"
#include "core/media/media_time.h"

#include <vector>

namespace cw {

/// For a frame of an animated picture that states no delay. Browsers show it this long.
constexpr Time unstatedDelay = std::chrono::milliseconds(100);

/// What a file's chunks say, with nothing decoded.
struct FileOutline {
    FileKind kind = FileKind::Unknown;
    std::vector<Time> delays;  ///< for each frame of an animated GIF, PNG or WebP; empty for a still PNG or WebP
};

/// Walks the file's chunks, because decoders take most cut-off files for shorter whole ones. Bytes after the end
/// are allowed. Throws Error if the file is empty, of no known kind, only sound, cut off or fails its checksums.
[[nodiscard]] FileOutline outlineOf(const QString& path);

}  // namespace cw
