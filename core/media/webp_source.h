#pragma once

#include "core/media/file_outline.h"
#include "core/media/frame_source.h"

namespace cw {

/// Qt decodes each frame's picture, and they are put together here: Qt's own player never clears a frame that has no
/// alpha, which leaves a trail, and reads only from the start. Throws Error if the file is damaged or over a limit.
[[nodiscard]] FrameSource openWebpAnimation(const QString& path, const FileOutline& outline);

}  // namespace cw
