#pragma once

#include "tests/support/stage/writers.h"

#include <QTemporaryDir>

namespace cw::test {

/// A shot as an H.264 file that lasts as long as this does.
struct Filmed {
    explicit Filmed(const Shot& shot, const QString& name = "clip.mp4") : stage(shot), path(folder.filePath(name)) {
        writeMp4(stage, path);
    }

    Stage stage;
    QTemporaryDir folder;
    QString path;
};

}  // namespace cw::test
