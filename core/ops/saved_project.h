#pragma once

#include "core/ops/set_plan.h"

namespace cw {

class Store;

/// Throws Error if the project, which was opened by `path`, is damaged or too new.
void requireReadable(const Store& store, const QString& path);

/// A project as it was last saved. It may be open in the studio meanwhile.
struct SavedProject {
    QString folder;
    ExportSettings exporting;
    QList<SetPlan> plans;   ///< of each character that has an animation in its move set; never empty
    QList<Character> cast;  ///< all of them, as stored
};

/// `character` is a name, or empty for all. Throws Error if the project is damaged, too new, or lacks a file.
[[nodiscard]] SavedProject readSavedProject(const QString& path, const QString& character = {});

}  // namespace cw
