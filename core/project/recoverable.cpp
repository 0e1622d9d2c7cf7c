#include "core/project/recoverable.h"

#include "core/base/safe_files.h"
#include "core/project/folder_lock.h"
#include "core/project/journal_file.h"
#include "core/project/json_text.h"
#include "core/project/project_json.h"
#include "core/project/versions.h"

#include <QDir>
#include <QJsonArray>
#include <QStandardPaths>

namespace cw {
namespace {

QStringList untitledFolders() {
    QStringList folders;
    for (const QFileInfo& entry :
         QDir(untitledRoot()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks))
        folders.append(entry.filePath());
    return folders;
}

/// The file that shows a folder to hold unsaved work; empty if there is none.
QString signOfWork(const QString& folder) {
    const QString recovery = Versions(folder).recoveryPath(), journal = JournalFile::pathIn(folder);
    if (QFileInfo::exists(recovery)) return recovery;
    return isUntitledFolder(folder) && QFileInfo::exists(journal) ? journal : QString();
}

/// Empty if there is nothing to recover.
QString nameToRecover(const QString& folder) {
    const Versions versions(folder);
    const QString sign = signOfWork(folder);
    if (sign.isEmpty() || FolderLock::isTaken(folder)) return {};
    if (sign != versions.recoveryPath()) return QObject::tr("Untitled");
    try {
        const QByteArray text = readWhole(versions.recoveryPath(), projectFileBytes);
        if (isUntitledFolder(folder)) {
            const QJsonObject file = fromJsonText(text, folder);
            const QJsonValue first = file["characters"][0].isObject() ? file["characters"][0] : file["rigs"][0];
            const QString name = first["name"].toString(file["storyboard"]["title"].toString());
            return name.isEmpty() ? QObject::tr("Untitled") : QObject::tr("Untitled (%1)").arg(name);
        }
        const bool isSaved = QFileInfo(versions.savedPath()).size() == text.size() &&
                             readWhole(versions.savedPath(), projectFileBytes) == text;
        return isSaved ? QString() : QDir(folder).dirName();
    } catch (const Error&) {
        return {};
    }
}

}  // namespace

QString projectFolderOf(const QString& path) {
    const QFileInfo given(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    if (given.isDir() || given.suffix() != "json") return given.filePath();
    if (given.fileName() == "project.json" || given.fileName() == "recovery.json") return given.path();
    return given.dir().dirName() == "backups" ? QFileInfo(given.path()).path() : given.filePath();
}

bool isProject(const QString& path) {
    const Versions versions(projectFolderOf(path));
    return !path.isEmpty() && (QFileInfo::exists(versions.savedPath()) || QFileInfo::exists(versions.recoveryPath()) ||
                               !versions.backupPaths().isEmpty());
}

QList<Recoverable> findRecoverable(const QStringList& recentFolders) {
    QStringList folders = untitledFolders();
    for (const QString& recent : recentFolders) folders.append(projectFolderOf(recent));
    folders.removeDuplicates();
    QList<Recoverable> found;
    for (const QString& folder : std::as_const(folders))
        if (const QString name = nameToRecover(folder); !name.isEmpty())
            found.append({folder, name, QFileInfo(signOfWork(folder)).lastModified()});
    std::sort(found.begin(), found.end(), [](auto& left, auto& right) { return left.edited > right.edited; });
    return found;
}

QString untitledRoot() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/untitled";
}

bool isUntitledFolder(const QString& folder) {
    const QString root = QFileInfo(untitledRoot()).canonicalFilePath();
    return !root.isEmpty() && QFileInfo(folder).canonicalPath() == root;
}

void sweepUntitled() {
    for (const QString& folder : untitledFolders()) {
        // One that has neither is being made at this moment.
        const Versions versions(folder);
        const bool isMade = QFileInfo::exists(versions.savedPath()) || QFileInfo::exists(folder + "/assets");
        if (isMade && signOfWork(folder).isEmpty() && !FolderLock::isTaken(folder)) removeEntry(folder);
    }
}

}  // namespace cw
