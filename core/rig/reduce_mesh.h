#pragma once

#include "core/base/job.h"
#include "core/rig/skin.h"

namespace cw {

/// Brings `mesh` down to `budget` triangles, or as near as its shape allows, and keeps its UVs, colours and parts.
/// `skin`, unless it is empty, stays in step with the vertices.
void reduceMesh(Mesh& mesh, Skin& skin, int budget, const Job& job);

}  // namespace cw
