#pragma once

#include "core/base/job.h"
#include "core/motion/rigged_mesh.h"

namespace cw {

/// A Biovision hierarchy as a skeleton and one clip. The format names no unit and no up axis, so both stay as they
/// are. Throws Error, about `subject`, with the line that is at fault.
[[nodiscard]] RiggedMesh parsedBvh(const QByteArray& text, const QString& subject, const Job& job);

}  // namespace cw
