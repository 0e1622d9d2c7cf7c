#pragma once

#include "core/rig/bones/path.h"
#include "core/rig/mesh.h"
#include "core/rig/skeleton.h"

namespace cw::armature {

/// Whether its name is that of an upper arm or a thigh.
[[nodiscard]] bool isNamedUpper(const Bone& bone);

/// The bones that move a mesh, as runs from a fork to a tip. Controls are left out. Bone -1 stands above all roots.
class BoneRuns {
public:
    explicit BoneRuns(const Skeleton& skeleton);

    [[nodiscard]] const Bone& operator[](int bone) const { return m_bones[bone]; }
    /// The axis that the two sides mirror each other along: X or Z.
    [[nodiscard]] QVector3D across() const { return m_across; }
    /// How far along across() a point lies from the middle.
    [[nodiscard]] float offsetOf(QVector3D point) const { return dot(point, m_across) - m_middle; }
    [[nodiscard]] const Bounds& bounds() const { return m_bounds; }
    [[nodiscard]] float size() const { return m_bounds.size().length(); }

    /// See BodyParts::carriers.
    [[nodiscard]] const QList<int>& carriers() const { return m_carriers; }
    [[nodiscard]] const QList<int>& childrenOf(int bone) const { return m_children[bone + 1]; }
    /// From the bone's head to the farthest tip beyond it.
    [[nodiscard]] float reachOf(int bone) const { return m_reaches[bone]; }
    /// The bones along that way.
    [[nodiscard]] QList<int> runFrom(int bone) const;
    /// Their heads, and the last one's tail.
    [[nodiscard]] Path pathOf(const QList<int>& run) const;

private:
    void link();
    void findMirror();
    void fastenLooseFeet();

    QList<Bone> m_bones;
    QList<bool> m_isUsed;
    QList<int> m_carriers, m_heirs;
    QList<QList<int>> m_children;
    QList<float> m_reaches;
    Bounds m_bounds;
    QVector3D m_across = leftward;
    float m_middle = 0;
};

}  // namespace cw::armature
