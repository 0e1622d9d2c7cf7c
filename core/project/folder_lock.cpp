#include "core/project/folder_lock.h"

#include <QFileInfo>

#include <mutex>

namespace cw {

namespace {

constexpr auto fileName = "/project.lock";

// A lock file looks stale for an instant while it is made, and the start page looks just as a project opens.
std::mutex turns;

}  // namespace

bool FolderLock::isTaken(const QString& folder) {
    const std::scoped_lock turn(turns);
    return !QLockFile(folder + fileName).removeStaleLockFile() && QFileInfo::exists(folder + fileName);
}

FolderLock::FolderLock(const QString& folder) : m_file(folder + fileName) {
    const std::scoped_lock turn(turns);
    m_file.setStaleLockTime(0);  // a project may stay open for weeks
    // The system refuses to remove the very file that a live process holds. A copy of it, or a dead one's, goes.
    if (m_file.tryLock(0) || (m_file.removeStaleLockFile() && m_file.tryLock(0))) return;
    const bool isTaken = m_file.error() == QLockFile::LockFailedError && QFileInfo(folder).isWritable();
    m_state = isTaken ? State::Taken : State::Unwritable;
}

}  // namespace cw
