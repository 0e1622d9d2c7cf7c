#pragma once

#include "core/project/store.h"

namespace cw {

/// Adds the file that `write` makes at the path that it is given, which has that ending. Throws Error.
[[nodiscard]] Asset addWritten(Store& store, const Asset& record, const QString& ending,
                               const std::function<void(const QString& path)>& write, const Job& job);

/// Throws Error if it is missing or damaged.
[[nodiscard]] Asset intactAsset(const AssetShelf& assets, const QString& id);

/// On white, at 512 to 1024 px: models drop alpha, and blur what they enlarge.
[[nodiscard]] QImage legiblePicture(QImage picture);
/// Of the asset's first frame. Throws Error.
[[nodiscard]] QImage legiblePicture(const AssetShelf& assets, const QString& id);

}  // namespace cw
