#pragma once

#include "core/project/folder_lock.h"

#include <QStringList>

#include <memory>

namespace cw {

/// A folder, new or empty, that is locked to become a project. Without keep(), the disk is left as it was found.
class NewFolder {
public:
    /// `folder` is absolute and clean. Throws Error if it holds anything or cannot be written.
    explicit NewFolder(QString folder);
    ~NewFolder();
    Q_DISABLE_COPY_MOVE(NewFolder)

    [[nodiscard]] std::unique_ptr<FolderLock> keep();

private:
    void unmake();

    QString m_folder;
    QStringList m_made;  // deepest first
    std::unique_ptr<FolderLock> m_lock;
};

/// Makes an empty project, as NewFolder would have it. Returns the folders that it had to make.
[[nodiscard]] QStringList makeProject(const QString& folder);
/// Takes that back, with all that the project has gained since.
void unmakeProject(const QString& folder, const QStringList& made);

/// Throws Error if `folder`, which need not exist, is `other` or lies in it.
void requireOutside(const QString& folder, const QString& other);

}  // namespace cw
