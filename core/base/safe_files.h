#pragma once

#include "core/base/error.h"
#include "core/base/job.h"

namespace cw {

/// Replaces `path` whole or not at all, and returns once the bytes are on the disk. Each of these throws Error.
void writeAtomically(const QString& path, const QByteArray& bytes);
/// The same for a copy of a file of any size.
void copyAtomically(const QString& from, const QString& to, const Job& job);

/// Hands `take` the file piece by piece.
void readInPieces(const QString& path, const Job& job, const std::function<void(const QByteArray&)>& take);
/// Refuses a file of more than `mostBytes`, a whole number of MiB.
[[nodiscard]] QByteArray readWhole(const QString& path, qint64 mostBytes);

/// `path` and those of its parents that do not exist, deepest first.
[[nodiscard]] QStringList missingFolders(const QString& path);
/// Makes one folder, if need be, in a parent that must exist: a project that has been moved away is not made again.
void makeFolder(const QString& path);
/// Removes a file, or a folder with all that it holds, as far as it can. A link goes, not what it points to.
void removeEntry(const QString& path);

[[nodiscard]] Error cannotWrite(const QString& path, const QString& cause);

}  // namespace cw
