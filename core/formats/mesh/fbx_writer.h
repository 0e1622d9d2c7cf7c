#pragma once

#include "core/base/job.h"
#include "core/motion/rigged_mesh.h"

namespace cw {

/// Binary FBX 7.4 in metres, Y up, that holds its pictures. The mesh is one object.
[[nodiscard]] QByteArray fbxOf(const RiggedMesh& content, const Job& job);

}  // namespace cw
