#pragma once

#include "core/media/file_outline.h"
#include "core/media/frame_source.h"

namespace cw {

/// MP4, MOV, WebM, MKV, GIF or animated PNG. Throws Error if it is cut off, without frames or over a limit.
[[nodiscard]] FrameSource openVideo(const QString& path, const FileOutline& outline);

}  // namespace cw
