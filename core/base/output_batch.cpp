#include "core/base/output_batch.h"

#include "core/base/fence.h"
#include "core/base/names.h"
#include "core/base/safe_files.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>

namespace cw {
namespace {

Error unwritable(const QString& path, const QString& cause) {
    return {QDir::toNativeSeparators(path), cause,
            QObject::tr("Choose a folder that you may write to, on a disk with room.")};
}

}  // namespace

OutputBatch::OutputBatch(const QString& folder) : m_folder(folder), m_madeFolders(missingFolders(folder)) {
    requireWithinFence(folder);
    // Staged inside the folder, so that the last step is a rename on one disk.
    if (QDir().mkpath(folder)) m_staging.emplace(QDir(folder).absoluteFilePath(".cyclewright-XXXXXX"));
    if (m_staging && m_staging->isValid()) return;
    discard();
    throw unwritable(folder, QFileInfo(folder).isFile() ? QObject::tr("This is a file, not a folder.")
                                                        : QObject::tr("The folder cannot be made or written to."));
}

OutputBatch::~OutputBatch() {
    discard();
}

void OutputBatch::discard() {
    m_staging.reset();
    for (const QString& made : std::as_const(m_madeFolders)) QDir().rmdir(made);
}

void OutputBatch::requireInside(const QString& name) const {
    bool isInside = staysInFolder(name);
    for (QString sub = QFileInfo(name).path(); isInside && sub != "."; sub = QFileInfo(sub).path())
        isInside = !QFileInfo(QDir(m_folder).filePath(sub)).isSymLink();
    if (!isInside)
        throw Error(QDir::toNativeSeparators(QDir(m_folder).filePath(name)),
                    QObject::tr("It would lie outside the output folder."),
                    QObject::tr("Take away the link on the way to it, or choose another folder."));
}

void OutputBatch::remove(const QString& name) {
    requireInside(name);
    m_removed.append(name);
}

void OutputBatch::add(const QString& name, const QByteArray& bytes) {
    requireInside(name);
    QFile file(m_staging.value().filePath(name));
    if (name.contains('/')) QDir().mkpath(QFileInfo(file).path());
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush())
        throw unwritable(QDir(m_folder).filePath(name),
                         QObject::tr("The file cannot be written (%1).").arg(file.errorString()));
    const std::scoped_lock lock(m_mutex);
    m_names.append(name);
}

void OutputBatch::commit() {
    const QDir folder(m_folder), staging(m_staging.value().path());
    QList<std::pair<QString, QString>> moves;
    const auto move = [&](const QString& from, const QString& to) {
        if (!QDir().rename(from, to)) return false;
        moves.prepend({from, to});
        return true;
    };
    m_names.sort();
    for (qsizetype index = 0; index < m_names.size(); ++index) {
        const QFileInfo target(folder.filePath(m_names[index]));
        m_madeFolders = missingFolders(target.path()) + m_madeFolders;
        QDir().mkpath(target.path());
        // An older file steps aside first, so that it can come back if a later one fails.
        const bool wayIsClear =
            (!target.exists() && !target.isSymLink()) ||
            (!target.isDir() && move(target.filePath(), staging.filePath(QString(".older-%1").arg(index))));
        if (wayIsClear && move(staging.filePath(m_names[index]), target.filePath())) continue;
        for (const auto& [from, to] : std::as_const(moves)) QDir().rename(to, from);
        throw Error(QDir::toNativeSeparators(target.filePath()), QObject::tr("What has this name cannot be replaced."),
                    QObject::tr("Close or move it, or choose another name or folder."));
    }
    m_madeFolders.clear();
    for (const QString& name : std::as_const(m_removed))
        if (QFile::remove(folder.filePath(name)) && name.contains('/')) folder.rmdir(QFileInfo(name).path());
}

}  // namespace cw
