#include "app/studio/sample_clip.h"

#include "core/base/error.h"

#include <QFile>

namespace cw {

QString SampleClip::path() {
    if (!m_folder || !m_folder->isValid()) m_folder.emplace();
    const QString copy = m_folder->isValid() ? m_folder->filePath("fox-walk.mp4") : QString();
    if (copy.isEmpty() || !(QFile::exists(copy) || QFile::copy(":/sample/fox-walk.mp4", copy)))
        throw Error(QDir::toNativeSeparators(QDir::tempPath()), QObject::tr("The sample cannot be copied here."),
                    QObject::tr("Check that the folder can be written to and that its disk has room."));
    return copy;
}

}  // namespace cw
