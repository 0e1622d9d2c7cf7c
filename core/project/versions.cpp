#include "core/project/versions.h"

#include "core/base/safe_files.h"
#include "core/project/content_id.h"
#include "core/project/project_json.h"

#include <QDir>
#include <QRegularExpression>

namespace cw {
namespace {

QByteArray textOrNothing(const QString& path) {
    if (path.isEmpty()) return {};
    try {
        return path.isEmpty() ? QByteArray() : readWhole(path, projectFileBytes);
    } catch (const Error&) {
        return {};
    }
}

qint64 numberOf(const QString& backupName) {
    return backupName.section('-', 0, 0).toLongLong();
}

}  // namespace

Versions::Versions(QString folder) : m_folder(std::move(folder)) {}

QStringList Versions::backupNames() const {
    static const QRegularExpression ours(R"(^\d{6,12}-(saved|replaced|discarded|unsaved)\.json$)");
    QStringList names = QDir(m_folder + "/backups").entryList(QDir::Files).filter(ours);
    // By number, since clocks jump and archives lose dates.
    std::sort(names.begin(), names.end(), [](auto& left, auto& right) { return numberOf(left) > numberOf(right); });
    return names;
}

QStringList Versions::backupPaths() const {
    QStringList paths;
    for (const QString& name : backupNames().filter("-saved")) paths.append(m_folder + "/backups/" + name);
    return paths;
}

QString Versions::nextBackup(const QString& kind) const {
    makeFolder(m_folder + "/backups");
    return m_folder +
           QString("/backups/%1-%2.json").arg(numberOf(backupNames().value(0)) + 1, 6, 10, QChar('0')).arg(kind);
}

void Versions::rotate() {
    for (const char* kind : {"-saved", "-replaced", "-discarded"})
        for (const QString& name : backupNames().filter(kind).mid(backupsKept))
            QFile::remove(m_folder + "/backups/" + name);
}

void Versions::writeRecovery(const QByteArray& text) {
    if (!m_isRecoveryOurs && QFileInfo::exists(recoveryPath()))
        copyAtomically(recoveryPath(), nextBackup("unsaved"), Job());
    m_isRecoveryOurs = true;
    writeAtomically(recoveryPath(), text);
}

void Versions::dropRecovery() {
    QFile file(recoveryPath());
    if (m_isRecoveryOurs && file.exists() && !file.remove()) throw cannotWrite(recoveryPath(), file.errorString());
}

void Versions::discardRecovery() {
    if (m_isRecoveryOurs && QFileInfo::exists(recoveryPath())) QDir().rename(recoveryPath(), nextBackup("discarded"));
    dropRecovery();
    rotate();
}

void Versions::save(const QByteArray& text) {
    // The recovery copy goes first, so that a crash at any point cannot leave an older one to be offered.
    writeRecovery(text);
    const QByteArray newestBackup = textOrNothing(backupPaths().value(0));
    if (QFileInfo(savedPath()).isFile() && textOrNothing(savedPath()) != newestBackup)
        copyAtomically(savedPath(), nextBackup("replaced"), Job());  // it was edited by hand, or is damaged
    writeAtomically(savedPath(), text);
    if (text != newestBackup) QDir().rename(recoveryPath(), nextBackup("saved"));
    dropRecovery();
    rotate();
}

QSet<QString> Versions::namedAssets() {
    QSet<QString> ids = contentIdsIn(textOrNothing(savedPath())) + contentIdsIn(textOrNothing(recoveryPath()));
    for (const QString& name : QDir(m_folder + "/backups").entryList(QDir::Files)) {
        if (!m_namedByBackup.contains(name))
            m_namedByBackup[name] = contentIdsIn(textOrNothing(m_folder + "/backups/" + name));
        ids += m_namedByBackup[name];
    }
    return ids;
}

}  // namespace cw
