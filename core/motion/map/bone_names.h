#pragma once

#include "core/motion/map/bone_tree.h"

namespace cw::mocap {

/// The lower-case words of a name, split at marks, digits and capitals.
[[nodiscard]] QStringList wordsOf(const QString& name);

/// What a bone's name says.
struct BoneName {
    int side = -1;   ///< 0 left, 1 right
    QString part{};  ///< a known word such as "forearm", without prefix, side or number; empty for a control
};

[[nodiscard]] std::vector<BoneName> namesOf(const BoneTree& tree);

/// Fills in the arms and legs that the names give and the tree bears out.
void findLimbsByName(const BoneTree& tree, const std::vector<BoneName>& names, BoneMap& map);

/// The first bone with this side that is called one of `parts`, which are parted by spaces and come in order of
/// preference. One that deforms beats one that does not. With `top`, it must hang from that.
[[nodiscard]] int boneCalled(const BoneTree& tree, const std::vector<BoneName>& names, int side, const QString& parts,
                             int top = -1);

}  // namespace cw::mocap
