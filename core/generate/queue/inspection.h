#pragma once

#include "core/base/job.h"
#include "core/generate/request.h"

#include <QSize>

namespace cw {

/// What a file was found to be, by its content alone.
struct Inspection {
    QString ending{};       ///< without its dot
    QList<Medium> media{};  ///< those that it can be the result of
    QSize size{};
    int frameCount = 0;
};

/// Decodes all of a picture, a clip or a sound; holds any other file to the length that it declares. Throws Error if
/// it is cut off, damaged or of no kind that is known.
[[nodiscard]] Inspection inspect(const QString& path, const Job& job);

}  // namespace cw
