#pragma once

#include "core/rig/bones/path.h"
#include "core/rig/skeleton.h"

namespace cw::armature {

/// An arm or a leg.
struct Extremity {
    int side = 1;        ///< 1 on the character's left, -1 on its right
    int anchor = -1;     ///< the collar or pelvic bone before it, if it has one
    QList<int> bones{};  ///< those that fold, from the shoulder or hip on
    int end = -1;        ///< the hand or foot; -1 if it ends in a point
    Path joints{};       ///< at rest: the heads of `bones`, and then the wrist, ankle or point
    QVector3D tip{};     ///< of the fingers or toes
};

/// Whether a leg is under the body, as a horse's is, or sprawls like a spider's.
[[nodiscard]] bool standsUpright(const Extremity& leg);

/// A tail, ear, wing or the like.
struct Trimming {
    int side = 0;  ///< as for an Extremity, or 0 in the middle
    QList<int> bones{};
    QVector3D course{};  ///< of unit length, from root to tip
};

/// What a skeleton's bones are for. Y is up.
struct BodyParts {
    QVector3D left = leftward, ahead = forward;
    /// For each bone, the one that it moves with: its parent, but the shin for a foot that hangs from the root.
    QList<int> carriers{};
    QVector3D pelvis{};
    QList<int> spine{};       ///< beyond the pelvis, up to the chest
    QList<int> neck{};        ///< with the head
    QList<Extremity> legs{};  ///< from front to back
    QList<Extremity> arms{};
    QList<Trimming> trimmings{};
};

/// Goes by the shape of the tree, so any names will do.
[[nodiscard]] BodyParts partsOf(const Skeleton& skeleton);

}  // namespace cw::armature
