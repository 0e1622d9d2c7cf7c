#pragma once

#include "core/motion/map/bone_names.h"

namespace cw::mocap {

/// Fills in the arms and legs that `map` lacks from the two longest pairs of twin chains, if they stand like a
/// humanoid's. Of the names it uses only the side.
void findLimbsByShape(const BoneTree& tree, const std::vector<BoneName>& names, BoneMap& map);

}  // namespace cw::mocap
