#include "core/motion/map/bone_tree.h"

#include <algorithm>

namespace cw::mocap {

BoneTree::BoneTree(const Skeleton& skeleton)
    : m_bones(skeleton.bones), m_children(size()), m_longestChild(size(), -1), m_reach(size()) {
    for (int bone = 0; bone < size(); ++bone)
        if (const int parent = m_bones.at(bone).parent; parent >= 0) m_children[parent].push_back(bone);
    for (int bone = size() - 1; bone >= 0; --bone)
        for (const int child : m_children[bone])
            if (const float reach = distance(bone, child) + m_reach[child]; reach > m_reach[bone]) {
                m_reach[bone] = reach;
                m_longestChild[bone] = child;
            }
}

bool BoneTree::holds(int top, int bone) const {
    if (top < 0) return false;
    while (bone > top) bone = m_bones[bone].parent;
    return bone == top;
}

int BoneTree::commonAncestor(int one, int other) const {
    while (one != other) {
        int& later = one > other ? one : other;
        later = m_bones[later].parent;
    }
    return one;
}

std::vector<int> BoneTree::path(int top, int bone) const {
    std::vector<int> bones;
    if (!holds(top, bone)) return bones;
    for (; bone >= top; bone = m_bones[bone].parent) bones.push_back(bone);
    std::ranges::reverse(bones);
    return bones;
}

std::vector<int> BoneTree::longestChain(int top) const {
    std::vector<int> bones;
    for (int bone = top; bone >= 0; bone = m_longestChild[bone]) bones.push_back(bone);
    return bones;
}

}  // namespace cw::mocap
