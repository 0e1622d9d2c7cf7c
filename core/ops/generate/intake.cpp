#include "core/ops/generate/intake.h"

#include "core/media/clip.h"
#include "core/media/picture_source.h"
#include "core/project/store.h"

#include <QDir>

namespace cw {

Asset takeIn(Store& store, const QString& path, const Job& job) {
    const QFileInfo file(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    const Clip clip(path);
    std::ignore = clip.frame(0);
    const Asset record{.name = file.fileName(),
                       .from = QDir::toNativeSeparators(file.filePath()),
                       .size = clip.size(),
                       .frameCount = clip.frameCount()};
    return store.addAsset(record, file.isDir() ? picturesIn(path) : QStringList{path}, job).asset;
}

}  // namespace cw
