#pragma once

#include "core/motion/map/bone_map.h"

#include <vector>

namespace cw::mocap {

/// Questions about a skeleton's tree. A bone of -1 is none.
class BoneTree {
public:
    explicit BoneTree(const Skeleton& skeleton);

    [[nodiscard]] int size() const { return int(m_bones.size()); }
    [[nodiscard]] const Bone& operator[](int bone) const { return m_bones[bone]; }
    [[nodiscard]] const std::vector<int>& childrenOf(int bone) const { return m_children[bone]; }
    /// Whether `bone` is `top` or hangs from it.
    [[nodiscard]] bool holds(int top, int bone) const;
    [[nodiscard]] int commonAncestor(int one, int other) const;
    /// From `top` down to `bone`, with both; empty unless it holds it.
    [[nodiscard]] std::vector<int> path(int top, int bone) const;
    /// From `top` down to the tip that is furthest along the bones.
    [[nodiscard]] std::vector<int> longestChain(int top) const;
    /// The length of that chain.
    [[nodiscard]] float reachOf(int top) const { return m_reach[top]; }
    [[nodiscard]] float distance(int one, int other) const {
        return m_bones[one].head.distanceToPoint(m_bones[other].head);
    }

private:
    QList<Bone> m_bones;
    std::vector<std::vector<int>> m_children;
    std::vector<int> m_longestChild;
    std::vector<float> m_reach;
};

}  // namespace cw::mocap
