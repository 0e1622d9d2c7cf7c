#pragma once

#include "tests/project/made_up.h"
#include "tests/support/files.h"
#include "tests/support/own_data_folder.h"

#include "core/project/store.h"

#include <QDirIterator>

namespace cw::test {

/// A folder that holds `project`, saved and closed.
struct Home {
    explicit Home(const Project& project) { Store().saveAs(folder, project, Job()); }

    [[nodiscard]] QString path(const QString& name) const { return folder + '/' + name; }
    [[nodiscard]] Contents opened(Opening opening = Opening::Saved) const { return Store(folder, opening).contents(); }

    OwnDataFolder data;
    QTemporaryDir parent;
    QString folder = parent.filePath("Héros du jeu");
};

/// Every file under `folder`, by relative path.
inline QMap<QString, QByteArray> filesUnder(const QString& folder) {
    QMap<QString, QByteArray> files;
    for (QDirIterator file(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); file.hasNext();) {
        const QString path = file.next();
        files[QDir(folder).relativeFilePath(path)] = bytesOf(path);
    }
    return files;
}

}  // namespace cw::test
