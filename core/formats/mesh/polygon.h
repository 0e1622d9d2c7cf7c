#pragma once

#include "core/rig/mesh.h"

#include <span>

namespace cw::scene {

/// Adds the N - 2 triangles that fill a face of N corners, which may be concave.
void addPolygon(Mesh& mesh, std::span<const std::uint32_t> corners);

}  // namespace cw::scene
