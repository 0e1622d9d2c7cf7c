#pragma once

#include "core/media/file_kind.h"
#include "core/media/media_time.h"

#include <QRect>

#include <vector>

namespace cw {

/// For a frame of an animated picture that states no delay. Browsers show it this long.
constexpr Time unstatedDelay = std::chrono::milliseconds(100);

/// One frame of an animated WebP: a picture that is put on what the frames before left on the canvas.
struct WebpPatch {
    qint64 position = 0;  ///< of its picture's chunks, in bytes into the file
    qint64 length = 0;
    QRect area;
    bool replaces = false;      ///< nothing shows through it
    bool clearedAfter = false;  ///< its area is cleared for the next frame
};

struct WebpLayout {
    QSize canvas;
    bool statesAlpha = false;
    std::vector<WebpPatch> patches;
};

/// What a file's chunks say, with nothing decoded.
struct FileOutline {
    FileKind kind = FileKind::Unknown;
    std::vector<Time> delays;  ///< for each frame of an animated GIF, PNG or WebP; empty for a still PNG or WebP
    WebpLayout webp;
};

/// Walks the file's chunks, because decoders take most cut-off files for shorter whole ones. Bytes after the end
/// are allowed. Throws Error if the file is empty, of no known kind, only sound, cut off or fails its checksums.
[[nodiscard]] FileOutline outlineOf(const QString& path);

}  // namespace cw
