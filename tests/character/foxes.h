#pragma once

#include "core/media/png.h"
#include "tests/support/files.h"
#include "tests/support/stage/stage.h"

namespace cw::test {

/// A picture of the fox as an image model would give it. Each `number` gives another.
[[nodiscard]] inline QImage foxPicture(int number = 0, Facing facing = Facing::Right) {
    const Shot shot{.size = {400, 400}, .height = 280.0 - number, .facing = facing, .backdrop = Qt::magenta};
    return Stage(shot).picture(0);
}

[[nodiscard]] inline QString saved(const QImage& picture, const QTemporaryDir& folder, const QString& name) {
    writeBytes(folder.filePath(name), encodePng(picture, PngEffort::Fast));
    return folder.filePath(name);
}

}  // namespace cw::test
