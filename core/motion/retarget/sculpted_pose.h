#pragma once

#include "core/motion/mocap/physique.h"
#include "core/motion/rigged_mesh.h"

namespace cw::mocap {

/// As physiqueOf, but a stoop that is part of a crouch and a foot on tiptoe count as a pose that the figure was
/// sculpted in, which no motion keeps. A hunched back on straight legs, a high heel and a paw are part of its build.
[[nodiscard]] Physique sculptedPhysiqueOf(const RiggedMesh& rig, const BoneMap& map);

}  // namespace cw::mocap
