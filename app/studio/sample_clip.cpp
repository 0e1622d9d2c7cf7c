#include "app/studio/sample_clip.h"

#include "core/base/error.h"

#include <QFile>

namespace cw {

QString SampleClip::path(const QString& name) {
    if (!m_folder || !m_folder->isValid()) m_folder.emplace();
    const QString copy = m_folder->isValid() ? m_folder->filePath(name) : QString();
    if (copy.isEmpty() || !(QFile::exists(copy) || QFile::copy(":/sample/" + name, copy)))
        throw Error(QDir::toNativeSeparators(QDir::tempPath()), QObject::tr("The sample cannot be copied here."),
                    QObject::tr("Check that the folder can be written to and that its disk has room."));
    return copy;
}

}  // namespace cw
