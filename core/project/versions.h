#pragma once

#include <QHash>
#include <QSet>
#include <QStringList>

namespace cw {

/// The texts of one project: project.json, the recovery copy and the backups. At every instant the recovery copy,
/// if there is one, is at least as new as project.json. For one thread at a time; writes throw Error.
class Versions {
public:
    static constexpr int backupsKept = 20;

    explicit Versions(QString folder);

    [[nodiscard]] QString savedPath() const { return m_folder + "/project.json"; }
    [[nodiscard]] QString recoveryPath() const { return m_folder + "/recovery.json"; }
    /// Of earlier saves, newest first.
    [[nodiscard]] QStringList backupPaths() const;

    /// The recovery copy that was found is the work in hand. Otherwise it is kept for good before it is replaced.
    void adoptRecovery() { m_isRecoveryOurs = true; }
    void writeRecovery(const QByteArray& text);
    /// There are no unsaved edits. Like discardRecovery(), it leaves a copy that was found and not adopted.
    void dropRecovery();
    /// The edits are not wanted. They become one of the backups.
    void discardRecovery();
    void save(const QByteArray& text);

    /// The assets that any of the texts names.
    [[nodiscard]] QSet<QString> namedAssets();

private:
    [[nodiscard]] QStringList backupNames() const;
    [[nodiscard]] QString nextBackup(const QString& kind) const;
    void rotate();

    QString m_folder;
    bool m_isRecoveryOurs = false;
    QHash<QString, QSet<QString>> m_namedByBackup;  // a backup never changes
};

}  // namespace cw
