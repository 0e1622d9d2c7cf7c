#pragma once

#include "core/base/job.h"
#include "core/motion/rigged_mesh.h"

namespace cw {

/// The skeleton and the clips, of which there is at least one, in a BVH, FBX, GLB, glTF or DAE file. A leading frame
/// of reference pose is left out. A lone clip is named after the file. Throws Error.
[[nodiscard]] RiggedMesh readMotionFile(const QString& path, const Job& job);

}  // namespace cw
