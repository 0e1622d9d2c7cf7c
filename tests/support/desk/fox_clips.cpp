#include "tests/support/desk/fox_clips.h"

#include "tests/support/stage/writers.h"

#include <QTemporaryDir>

namespace cw::test {
namespace {

QString scratch(const QString& name) {
    static const QTemporaryDir folder;
    return folder.filePath(name);
}

}  // namespace

QString walkClip() {
    const QString path = scratch("walk.mp4");
    if (!QFile::exists(path)) writeMp4(Stage({.faults = {.shadow = Shadow::Soft}}), path);
    return path;
}

QString jumpFolder() {
    const QString path = scratch("jump");
    const Shot shot{.move = Move::Jump, .frameCount = 30, .height = 200, .ground = QPointF(160, 212)};
    if (!QFile::exists(path)) writePngs(Stage(shot), path);
    return path;
}

QString stillPicture() {
    const QString path = scratch("still.png");
    if (!QFile::exists(path)) {
        writePngs(Stage({.frameCount = 1}), scratch("one"));
        QFile::copy(scratch("one/0000.png"), path);
    }
    return path;
}

}  // namespace cw::test
