#pragma once

#include <QDateTime>
#include <QStringList>

/// Finding projects on disk without opening them.
namespace cw {

/// `path` is a project's folder, or its project.json, recovery copy or a backup.
[[nodiscard]] bool isProject(const QString& path);
/// The absolute folder that such a path stands for.
[[nodiscard]] QString projectFolderOf(const QString& path);

struct Recoverable {
    QString folder, name;
    QDateTime edited;
};

/// Untitled projects, and those of `recentFolders`, that hold unsaved edits and are not open. The newest is first.
[[nodiscard]] QList<Recoverable> findRecoverable(const QStringList& recentFolders);

/// Where projects live until they are first saved.
[[nodiscard]] QString untitledRoot();
[[nodiscard]] bool isUntitledFolder(const QString& folder);
/// Removes the untitled projects that are not open and hold no work.
void sweepUntitled();

}  // namespace cw
