#pragma once

#include "core/motion/mocap/physique.h"

namespace cw::mocap {

/// Where a bone is, in the space of Physique::joints.
struct Placing {
    QQuaternion move{};  ///< its turn away from rest
    QVector3D head{};
};

/// A skeleton that is posed by its roles, however its bones are parented: a foot that hangs from the root still
/// follows its shin.
class Marionette {
public:
    Marionette(const Skeleton& skeleton, const Physique& physique);

    [[nodiscard]] const Physique& physique() const { return m_physique; }
    [[nodiscard]] QVector3D restHead(int bone) const { return m_strings[bone].head; }
    /// The role that a bone has, or that of the bone before it if it lies between two; -1 for any other.
    [[nodiscard]] int roleOf(int bone) const { return m_strings[bone].from; }

    /// One for each bone.
    [[nodiscard]] std::vector<Placing> placed(const ByRole<QQuaternion>& turns, QVector3D seat) const;
    [[nodiscard]] SkeletonPose poseOf(const Moment& moment) const;

private:
    /// What moves one bone: it hangs from `leader`, and is turned `share` of the way from one role to another.
    struct String {
        QVector3D head{};
        int leader = -1;
        int from = -1, to = -1;
        float share = 0;
        bool isCarried = false;  ///< by the hips
    };

    void tie(BoneRole role, BoneRole before);

    Skeleton m_skeleton;
    SkeletonPose m_rest;
    Physique m_physique;
    std::vector<Knuckle> m_knuckles;
    std::vector<String> m_strings;
    std::vector<int> m_order;  // leaders first
};

}  // namespace cw::mocap
