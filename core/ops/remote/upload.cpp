#include "core/ops/remote/upload.h"

#include "core/base/fence.h"
#include "core/base/safe_files.h"
#include "core/ops/remote/tools.h"
#include "core/project/content_id.h"

#include <QDir>

namespace cw::ops {

Upload::Upload(const QString& path) : m_path(path), m_madeFolders(missingFolders(QFileInfo(path).path())) {
    requireWithinFence(path);
    const QFileInfo entry(path);
    if (entry.fileName().isEmpty() || (entry.exists() && !entry.isFile()))
        throw Rebuff(Rebuff::Kind::Conflict,
                     {path, QObject::tr("This is a folder, not a file."), QObject::tr("Give a file's name.")});
    m_file.emplace(entry.absoluteDir().filePath(".cyclewright-XXXXXX"));
    if (QDir().mkpath(entry.path()) && m_file->open()) return;
    discard();
    throw Rebuff(Rebuff::Kind::Conflict, cannotWrite(path, QObject::tr("the folder cannot be made")));
}

Upload::~Upload() {
    discard();
}

void Upload::discard() {
    m_file.reset();
    for (const QString& made : std::as_const(m_madeFolders)) QDir().rmdir(made);
}

void Upload::write(std::string_view bytes) {
    if (m_file->write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes))
        throw cannotWrite(m_path, m_file->errorString());
}

bool Upload::commit(bool overwrites) {
    if (!m_file->flush()) throw cannotWrite(m_path, m_file->errorString());
    const QString staged = m_file->fileName();
    const bool isNew = !QFileInfo::exists(m_path);
    if (!isNew && contentIdOfFiles({staged}, Job()) == contentIdOfFiles({m_path}, Job())) return false;
    if (!isNew && !overwrites)
        throw Rebuff(Rebuff::Kind::Conflict, {m_path, QObject::tr("Another file has this name."),
                                              QObject::tr("Choose another name, or add ?overwrite=true.")});
    // A copy, since the staged file is readable by its owner alone.
    copyAtomically(staged, m_path, Job());
    m_madeFolders.clear();
    return isNew;
}

}  // namespace cw::ops
