#pragma once

#include "core/base/job.h"
#include "core/motion/rigged_mesh.h"

namespace cw {

/// A clip as a sprite plays it: on the spot. Lengths are in the stage's space, where Y is up and +Z is the front.
struct StagedClip {
    MotionClip clip{};          ///< with no poses for a still. If it loops, its last pose leads into its first
    QList<QVector3D> drifts{};  ///< for each pose, the way from the pivot that is taken out of it
    QVector3D velocity{};       ///< m a second at which a loop covers ground; null if it does not

    [[nodiscard]] bool isStill() const { return clip.poses.size() < 2; }
    [[nodiscard]] QVector3D driftAt(double seconds) const;
};

/// `toStage` turns and shifts the model. Without `loops`, the clip's flag, its ends and its name tell.
[[nodiscard]] StagedClip staged(const RiggedMesh& model, const QMatrix4x4& toStage, MotionClip clip,
                                std::optional<bool> loops, const Job& job);

}  // namespace cw
