#pragma once

#include "core/base/error.h"

#include <QStringList>

/// A process that works for other programs keeps to one folder. Files name other files and links lead anywhere, so
/// the rule is applied where files are opened, and not only to what was asked for.
namespace cw {

/// From now on, and before any other thread runs. `ownPrefixes` are the starts of the program's own paths elsewhere.
void fenceFiles(const QString& folder, const QStringList& ownPrefixes);

/// Whether `path`, which need not exist, is `folder` or lies under it, once every link has been followed.
[[nodiscard]] bool liesWithin(const QString& folder, const QString& path);

/// Always true without a fence.
[[nodiscard]] bool isWithinFence(const QString& path);
/// Each of these throws outsideFence().
void requireWithinFence(const QString& path);
/// The same for a folder and for every link under it.
void requireAllWithinFence(const QString& folder);

[[nodiscard]] Error outsideFence(const QString& path);

}  // namespace cw
