#pragma once

#include "core/base/job.h"

#include <QSet>
#include <QStringList>

/// Assets are named by a hash of what they hold.
namespace cw {

[[nodiscard]] QString contentId(const QByteArray& bytes);
/// Of one file, or of the frames of a run in their order. Names play no part. Throws Error.
[[nodiscard]] QString contentIdOfFiles(const QStringList& paths, const Job& job);

/// Whether `id` may be part of a file's name: it cannot lead out of a folder.
[[nodiscard]] bool isPlainId(const QString& id);
/// Every content id that stands in quotes in `text`, which need not be whole.
[[nodiscard]] QSet<QString> contentIdsIn(const QByteArray& text);
[[nodiscard]] bool isContentId(const QString& text);

}  // namespace cw
