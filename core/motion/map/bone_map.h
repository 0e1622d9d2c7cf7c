#pragma once

#include "core/rig/skeleton.h"

#include <QStringList>

#include <array>

namespace cw {

/// What a bone does in a humanoid. Each comes after the one that it hangs from.
enum class BoneRole : std::uint8_t {
    Hips,
    Spine,
    Chest,
    Neck,
    Head,
    LeftCollar,
    LeftUpperArm,
    LeftForearm,
    LeftHand,
    LeftThigh,
    LeftShin,
    LeftFoot,
    LeftToes,
    RightCollar,
    RightUpperArm,
    RightForearm,
    RightHand,
    RightThigh,
    RightShin,
    RightFoot,
    RightToes,
};

constexpr int boneRoleCount = int(BoneRole::RightToes) + 1;

/// The role on the left (`side` 0) or the right (1), given the left one.
[[nodiscard]] constexpr BoneRole onSide(BoneRole left, int side) {
    return BoneRole(int(left) + side * (int(BoneRole::RightCollar) - int(BoneRole::LeftCollar)));
}

/// One value for each role.
template <class Value> struct ByRole : std::array<Value, boneRoleCount> {
    using std::array<Value, boneRoleCount>::operator[];
    Value& operator[](BoneRole role) { return (*this)[size_t(role)]; }
    const Value& operator[](BoneRole role) const { return (*this)[size_t(role)]; }
};

/// A place in Skeleton::bones for each role, or -1.
struct BoneMap : ByRole<int> {
    BoneMap() { fill(-1); }
};

/// Such as "left-forearm"; it never changes.
[[nodiscard]] QString wordFor(BoneRole role);

/// Goes by names where the tree bears them out, and else by the tree's shape. `corrections`, such as
/// "head=Bone.007,left-toes=", overrule both, and an empty name leaves a role out. Throws UsageError for a role or a
/// bone that does not exist.
[[nodiscard]] BoneMap mapBones(const Skeleton& skeleton, const QString& corrections = {});

/// The words for the roles that retargeting cannot do without and that have no usable bone.
[[nodiscard]] QStringList missingRoles(const Skeleton& skeleton, const BoneMap& map);

}  // namespace cw
