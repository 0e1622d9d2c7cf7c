#pragma once

#include "core/base/job.h"
#include "core/motion/rigged_mesh.h"

namespace cw {

[[nodiscard]] QByteArray glbOf(const RiggedMesh& content, const Job& job);
/// JSON text that holds its buffer and pictures.
[[nodiscard]] QByteArray gltfOf(const RiggedMesh& content, const Job& job);

}  // namespace cw
