#pragma once

#include "core/base/error.h"
#include "core/project/asset_shelf.h"
#include "core/project/project.h"

#include <QSet>

namespace cw {

/// The ids of the sources, and of the lost pictures, that any of `projects` names.
[[nodiscard]] QSet<QString> assetsNamedBy(const QList<Project>& projects);

/// A sheet is in use for as long as the frames that were sliced from it are. What was generated always is.
[[nodiscard]] QStringList unusedAmong(const QList<Asset>& assets, QSet<QString> inUse);

/// One for each missing or damaged asset that `project` needs, and for each animation that has lost paint.
[[nodiscard]] QList<Error> assetProblems(const Project& project, const AssetShelf& assets, const QString& paintFolder);

}  // namespace cw
