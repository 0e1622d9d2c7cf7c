#include "core/motion/retarget/marionette.h"

namespace cw::mocap {
namespace {

using enum BoneRole;

/// The nearest role towards the hips that has a bone.
BoneRole roleBefore(BoneRole role, const BoneMap& map) {
    do {
        if (role == LeftCollar || role == RightCollar)
            role = Chest;
        else if (role == LeftThigh || role == RightThigh)
            role = Hips;
        else
            role = BoneRole(int(role) - 1);
    } while (map[role] < 0);
    return role;
}

}  // namespace

Marionette::Marionette(const Skeleton& skeleton, const Physique& physique)
    : m_skeleton(skeleton), m_rest(restPoseOf(skeleton)), m_physique(physique),
      m_knuckles(knucklesOf(skeleton, m_physique)) {
    const BoneMap& map = physique.map;
    for (const Bone& bone : skeleton.bones)
        m_strings.push_back({m_physique.stand.conjugated() * bone.head, bone.parent});
    for (int role = 0; role < boneRoleCount; ++role)
        if (map[role] >= 0) m_strings[map[role]].from = m_strings[map[role]].to = role;
    for (int role = 1; role < boneRoleCount; ++role)
        if (map[role] >= 0) tie(BoneRole(role), roleBefore(BoneRole(role), map));
    std::vector<bool> isListed(m_strings.size());
    for (int bone = 0; bone < int(m_strings.size()); ++bone) {
        const auto start = std::ssize(m_order);
        for (int each = bone; each >= 0 && !isListed[each]; each = m_strings[each].leader) {
            isListed[each] = true;
            m_order.push_back(each);
        }
        std::reverse(m_order.begin() + start, m_order.end());
    }
    for (const int bone : m_order) {
        String& string = m_strings[bone];
        string.isCarried = bone == map[Hips] || (string.leader >= 0 && m_strings[string.leader].isCarried);
    }
}

void Marionette::tie(BoneRole role, BoneRole before) {
    const int bone = m_physique.map[role], top = m_physique.map[before];
    std::vector<int> between;
    int each = m_strings[bone].leader;
    for (; each >= 0 && each != top; each = m_strings[each].leader) between.push_back(each);
    if (each < 0) {
        // A map that the artist has turned upside down must not close a ring.
        for (each = top; each >= 0 && each != bone;) each = m_strings[each].leader;
        if (each < 0) m_strings[bone].leader = top;
        return;
    }
    for (size_t index = 0; index < between.size(); ++index) {
        String& string = m_strings[between[index]];
        if (string.from >= 0) continue;
        string.from = string.to = int(before);
        if (role > Head) continue;  // the trunk bends along its length, but a limb only at its joints
        string.to = int(role);
        string.share = 1 - float(index + 1) / float(between.size() + 1);
    }
}

std::vector<Placing> Marionette::placed(const ByRole<QQuaternion>& turns, QVector3D seat) const {
    const auto moveOf = [&](int role) { return turns[role] * m_physique.turns[role].conjugated(); };
    std::vector<Placing> placings(m_strings.size());
    for (const int bone : m_order) {
        const String& string = m_strings[bone];
        Placing& placing = placings[bone];
        placing.head = string.head;
        if (string.leader >= 0) {
            const Placing& leader = placings[string.leader];
            placing = {leader.move, leader.head + leader.move * (string.head - m_strings[string.leader].head)};
        }
        if (string.from >= 0) placing.move = QQuaternion::slerp(moveOf(string.from), moveOf(string.to), string.share);
    }
    const BoneMap& map = m_physique.map;
    const QVector3D shift = seat - (placings[map[LeftThigh]].head + placings[map[RightThigh]].head) / 2;
    for (size_t bone = 0; bone < placings.size(); ++bone)
        if (m_strings[bone].isCarried) placings[bone].head += shift;
    return placings;
}

SkeletonPose Marionette::poseOf(const Moment& moment) const {
    const std::vector<Placing> placings = placed(moment.turns, moment.seat);
    const QQuaternion& stand = m_physique.stand;
    const auto axesOf = [&](int bone) {
        return bone < 0 ? QQuaternion()
                        : stand * placings[bone].move * stand.conjugated() * m_skeleton.bones[bone].axes;
    };
    SkeletonPose pose = m_rest;
    for (int bone = 0; bone < pose.size(); ++bone) {
        const String& string = m_strings[bone];
        const int parent = m_skeleton.bones[bone].parent;
        const QQuaternion intoParent = axesOf(parent).conjugated();
        if (string.from >= 0) pose[bone].rotation = (intoParent * axesOf(bone)).normalized();
        if (string.leader != parent || bone == m_physique.map[Hips])
            pose[bone].translation =
                intoParent * (stand * (placings[bone].head - (parent < 0 ? QVector3D() : placings[parent].head)));
    }
    for (const Knuckle& knuckle : m_knuckles)
        pose[knuckle.bone].rotation *=
            about(m_skeleton.bones[knuckle.bone].axes.conjugated() * knuckle.axis,
                  std::max(knuckle.shut * moment.grips[knuckle.side] - knuckle.resting, 0.0F));
    return pose;
}

}  // namespace cw::mocap
