#pragma once

#include "core/formats/mesh/scene.h"

namespace cw::scene {

/// A scene in its bind pose, and the bones among its nodes.
struct BindPose {
    Skeleton skeleton{};
    QList<QMatrix4x4> places{};      ///< for each node, from its space to the scene's
    QList<QMatrix4x4> skinPlaces{};  ///< for each binding, from its pieces' space to the scene's
    QList<int> boneOf{};             ///< for each node, or -1
    QList<int> carrierOf{};          ///< for each node, the deforming bone that its props follow, or -1 without bones
};

/// In a scene without a skin, the nodes that its clips move are the bones. Throws Error.
[[nodiscard]] BindPose bindPoseOf(const Scene& scene);

/// All that the nodes show, as one mesh without textures, and its skin. Throws Error.
[[nodiscard]] RiggedMesh flattened(const Scene& scene, const BindPose& bind, const Job& job);

/// The clips, as poses of the bind pose's skeleton. One that is too long to hold is named in `notes`.
[[nodiscard]] QList<MotionClip> resampled(const Scene& scene, const BindPose& bind, QStringList& notes, const Job& job);

}  // namespace cw::scene
