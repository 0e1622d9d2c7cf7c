#pragma once

#include "core/media/frame_source.h"

#include <QStringList>

namespace cw {

/// Each of these throws Error, before any pixel is decoded, for pictures that are cut off or over a limit.
[[nodiscard]] FrameSource openStill(const QString& path);
[[nodiscard]] FrameSource openPictureRun(const QStringList& paths);

/// The paths of a folder's frames, in order. Throws Error if it has none.
[[nodiscard]] QStringList picturesIn(const QString& path);
[[nodiscard]] bool isNamedAsPicture(const QString& path);

/// `pictures` are of one size, and there is at least one.
[[nodiscard]] FrameSource sourceInMemory(const QList<QImage>& pictures);

}  // namespace cw
