#pragma once

#include "core/rig/bones/body_parts.h"

namespace cw::armature {

/// Poses a skeleton in the mesh's space, whatever the axes of its bones. Work from the trunk outward: what hangs from
/// a bone goes along with it. Both arguments must outlive it.
class Poser {
public:
    Poser(const Skeleton& skeleton, const BodyParts& parts);

    /// Turns the whole figure about `pivot`, then shifts it.
    void moveBody(const QQuaternion& turn, QVector3D pivot, QVector3D shift);
    /// Turns each of `bones` by a share of `degrees` about `axis`, which is given as it lies at rest.
    void bend(const QList<int>& bones, QVector3D axis, float degrees);
    /// Swings one of a limb's bones the shortest way until it points along `direction`.
    void aim(const Extremity& limb, qsizetype bone, QVector3D direction);
    /// Folds a leg at every joint, the way that it bends, until its ankle is at `target` or as near as it gets. The
    /// foot is then turned by `footTurn` from how it rests. `slack` is 0 for a beast's foreleg that bears weight, whose
    /// wrist stays straight, and 1 for one that hangs free.
    void plant(const Extremity& leg, QVector3D target, const QQuaternion& footTurn = {}, float slack = 0);

    /// How far a bone has turned from its rest, with all that carries it. Bone -1 is the whole figure.
    [[nodiscard]] QQuaternion turnOf(int bone) const { return moveOf(bone).turn; }
    /// Where a bone has taken a point.
    [[nodiscard]] QVector3D placeOf(int bone, QVector3D resting) const { return moveOf(bone)(resting); }
    [[nodiscard]] SkeletonPose pose() const;

private:
    struct Move {
        QQuaternion turn;
        QVector3D shift;

        QVector3D operator()(QVector3D point) const { return turn.rotatedVector(point) + shift; }
    };

    [[nodiscard]] Move moveOf(int bone) const;
    [[nodiscard]] Move carried(const Move& carrier, int bone) const;
    void setTurn(int bone, const QQuaternion& turn);

    const Skeleton& m_skeleton;
    const BodyParts& m_parts;
    Move m_body;
    QList<QQuaternion> m_turns;  ///< of each bone against its carrier, about axes as they lie at rest
};

}  // namespace cw::armature
