#pragma once

#include "core/project/project.h"

/// Edits of the 3D characters. As in edits.h, each returns the next project, which is the same for an unknown id.
namespace cw {

/// Adds `entry` last. A name that another has already gets a number.
[[nodiscard]] Project withRig(Project project, RigEntry entry);
[[nodiscard]] Project withRigName(Project project, const QString& id, const QString& name);
[[nodiscard]] Project withRigRecipe(Project project, const QString& id, const RigRecipe& recipe);
[[nodiscard]] Project withRigSource(Project project, const QString& id, const QString& assetId);
[[nodiscard]] Project withRigCopy(Project project, const QString& id, const QString& copyId);
[[nodiscard]] Project withoutRig(Project project, const QString& id);

/// Which to show once the project has gone from `before` to `after`: one that is new or differs, `current` first, or
/// else the one that has taken its place. Empty if there is none.
[[nodiscard]] QString rigToShow(const Project& before, const Project& after, const QString& current);

}  // namespace cw
