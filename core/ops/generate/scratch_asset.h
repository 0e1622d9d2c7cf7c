#pragma once

#include "core/project/store.h"

namespace cw {

/// Adds the file that `write` makes at the path that it is given, which has that ending. Throws Error.
[[nodiscard]] Asset addWritten(Store& store, const Asset& record, const QString& ending,
                               const std::function<void(const QString& path)>& write, const Job& job);

/// Throws Error if it is missing or damaged.
[[nodiscard]] Asset intactAsset(const AssetShelf& assets, const QString& id);

}  // namespace cw
