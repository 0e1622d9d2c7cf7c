#pragma once

#include "core/base/job.h"
#include "core/motion/rigged_mesh.h"

#include <QStringList>

namespace cw {

/// Of the 3D files that can be written: in lower case, without the dot.
[[nodiscard]] QStringList writtenMeshSuffixes();

/// For use before the work starts. Throws UsageError if the ending names no such format, and Error if `path` is one of
/// the `sources`.
void requireMeshDestination(const QString& path, const QStringList& sources);

/// In the format that the ending names, whole or not at all. Its folder is made if need be. Throws Error.
void writeMeshFile(const RiggedMesh& content, const QString& path, const Job& job);

}  // namespace cw
