#pragma once

#include <QList>
#include <QMatrix4x4>
#include <QQuaternion>
#include <QString>

namespace cw {

/// A joint and what it moves, at rest, in the mesh's space.
struct Bone {
    QString name{};
    int parent = -1;  ///< it comes before its children
    QVector3D head{};
    QVector3D tail{};     ///< where it ends; the same as `head` if that is not known
    QQuaternion axes{};   ///< of the bones that we make, Y runs from head to tail
    bool deforms = true;  ///< false for a control or an end marker, which gets no weight

    bool operator==(const Bone&) const = default;
};

struct Skeleton {
    QList<Bone> bones{};  ///< their names differ

    /// -1 if there is none.
    [[nodiscard]] int find(const QString& name) const;
    bool operator==(const Skeleton&) const = default;
};

/// A bone in its parent's space, as a glTF node holds it.
struct BonePose {
    QQuaternion rotation{};
    QVector3D translation{};
    QVector3D scale{1, 1, 1};

    bool operator==(const BonePose&) const = default;
};

/// One for each bone.
using SkeletonPose = QList<BonePose>;

[[nodiscard]] SkeletonPose restPoseOf(const Skeleton& skeleton);
/// For each bone, from its own space to the mesh's.
[[nodiscard]] QList<QMatrix4x4> placesOf(const Skeleton& skeleton, const SkeletonPose& pose);
/// For each bone, from where a vertex rests to where the bone takes it.
[[nodiscard]] QList<QMatrix4x4> movesOf(const Skeleton& skeleton, const SkeletonPose& pose);

}  // namespace cw
