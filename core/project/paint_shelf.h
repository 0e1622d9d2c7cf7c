#pragma once

#include "core/project/project.h"

#include <QHash>

namespace cw {

/// The pictures of touch-up layers, as PNG files in one folder, named by content. For one thread at a time.
class PaintShelf {
public:
    /// Writes the pictures that `folder` lacks, and returns the project with each one's id in its place. Throws Error.
    [[nodiscard]] Project shelved(Project project, const QString& folder);
    /// The other way. A layer whose file is missing or damaged keeps its id.
    [[nodiscard]] Project fetched(Project project, const QString& folder);

    [[nodiscard]] static QString pathOf(const QString& id, const QString& folder);

private:
    QString put(const QImage& picture, const QString& folder);

    QHash<qint64, QString> m_ids;  // by QImage::cacheKey(), so that a picture is encoded once
};

}  // namespace cw
