#include "core/project/new_folder.h"

#include "core/base/safe_files.h"
#include "core/project/project_json.h"
#include "core/project/recoverable.h"
#include "core/project/versions.h"

#include <QDir>

namespace cw {

NewFolder::NewFolder(QString folder) : m_folder(std::move(folder)), m_made(missingFolders(m_folder)) {
    const auto refusal = [&](const QString& cause) {
        return Error(QDir::toNativeSeparators(m_folder), cause,
                     QObject::tr("Choose another name, or an empty folder."));
    };
    if (QFileInfo(m_folder).isFile()) throw refusal(QObject::tr("This is a file, not a folder."));
    if (isProject(m_folder)) throw refusal(QObject::tr("Another project is here already."));
    QStringList entries =
        QDir(m_folder).entryList(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot);
    for (const char* leftByFileManagers : {".DS_Store", "desktop.ini", "Thumbs.db"})
        entries.removeOne(leftByFileManagers);
    // A program that was killed while it made a project here leaves its lock, and perhaps half a file.
    if (entries.removeOne("project.lock"))
        entries.removeIf([](const QString& name) { return name.startsWith("project.json."); });
    if (!entries.isEmpty()) throw refusal(QObject::tr("The folder holds other files."));

    if (QDir().mkpath(m_folder)) m_lock = std::make_unique<FolderLock>(m_folder);
    if (m_lock && m_lock->state() == FolderLock::State::Held) return;
    unmake();
    throw cannotWrite(m_folder, QObject::tr("the folder cannot be made or written to"));
}

NewFolder::~NewFolder() {
    if (!m_lock) return;
    m_lock.reset();
    unmakeProject(m_folder, m_made);
}

void NewFolder::unmake() {
    m_lock.reset();
    for (const QString& made : std::as_const(m_made)) QDir().rmdir(made);
}

std::unique_ptr<FolderLock> NewFolder::keep() {
    return std::move(m_lock);
}

QStringList makeProject(const QString& folder) {
    const QStringList made = missingFolders(folder);
    NewFolder place(folder);
    writeAtomically(Versions(folder).savedPath(), projectToJson({}, folder));
    std::ignore = place.keep();
    return made;
}

void unmakeProject(const QString& folder, const QStringList& made) {
    for (const char* name : {"project.json", "recovery.json", "journal.jsonl", "backups", "assets", "cache"})
        removeEntry(folder + '/' + name);
    for (const QString& each : made) QDir().rmdir(each);
}

void requireOutside(const QString& folder, const QString& other) {
    const QStringList missing = missingFolders(folder);
    const QString nearest =
        QFileInfo(missing.isEmpty() ? folder : QFileInfo(missing.last()).path()).canonicalFilePath();
    const QString outer = QFileInfo(other).canonicalFilePath();
    if (!outer.isEmpty() && (nearest + '/').startsWith(outer + '/'))
        throw Error(QDir::toNativeSeparators(folder), QObject::tr("A project cannot be saved inside a project."),
                    QObject::tr("Choose a folder outside it."));
}

}  // namespace cw
