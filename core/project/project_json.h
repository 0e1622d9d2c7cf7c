#pragma once

#include "core/project/project.h"

namespace cw {

constexpr int projectFormat = 1;
constexpr qint64 projectFileBytes = 32 << 20;  ///< the most that is read or written

/// The text of project.json. It names pictures and does not hold them: each layer must have its picture's id in
/// `lostAsset`, as PaintShelf leaves it. Throws Error, about `subject`, in place of a text that could not be read
/// again.
[[nodiscard]] QByteArray projectToJson(const Project& project, const QString& subject);

struct ProjectFile {
    Project project;  ///< each layer has its picture's id in `lostAsset`
    int format = 0;   ///< of a newer format, `project` has the parts that could be understood
};

/// Throws Error for any value that could crash or mislead later.
[[nodiscard]] ProjectFile projectFromJson(const QByteArray& text, const QString& subject);

}  // namespace cw
