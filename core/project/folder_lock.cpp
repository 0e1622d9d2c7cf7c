#include "core/project/folder_lock.h"

#include <QFileInfo>

namespace cw {

FolderLock::FolderLock(const QString& folder) : m_file(folder + "/project.lock") {
    m_file.setStaleLockTime(0);  // a project may stay open for weeks
    // The system refuses to remove the very file that a live process holds. A copy of it, or a dead one's, goes.
    if (m_file.tryLock(0) || (m_file.removeStaleLockFile() && m_file.tryLock(0))) return;
    const bool isTaken = m_file.error() == QLockFile::LockFailedError && QFileInfo(folder).isWritable();
    m_state = isTaken ? State::Taken : State::Unwritable;
}

}  // namespace cw
