#pragma once

#include "core/motion/presets/presets.h"
#include "core/motion/retarget/performer.h"

namespace cw::test::motions {

/// In metres and degrees.
struct Build {
    float leg = 0.85F, trunk = 0.5F, arm = 0.55F, foot = 0.2F;
    float belly = 0.13F;  ///< the trunk's radius
    float armDrop = 0;
    bool hasLooseFeet = false;  ///< they hang from the root, as in rigs made for inverse kinematics
    unsigned rollSeed = 0;      ///< above 0, each bone has axes of its own
};

[[nodiscard]] Build randomBuild(unsigned seed);
/// With Mixamo's names, standing on y = 0. Each part of its mesh is a box that one bone carries.
[[nodiscard]] RiggedMesh madeRig(const Build& build = {});

[[nodiscard]] PlayedClip played(const RiggedMesh& rig, const QString& preset, const MotionRecipe& recipe = {});
/// The first clip of `source`, on `rig`.
[[nodiscard]] PlayedClip retargeted(const RiggedMesh& source, const RiggedMesh& rig, const MotionRecipe& recipe = {});
/// The usual rig with the frames `first` to `last` of a preset as its clip. A loop goes on, covering ground.
[[nodiscard]] RiggedMesh takeOf(const QString& preset, int first, int last);
/// Its skeleton and first clip, turned and scaled. The rig's bones have no axes of their own.
[[nodiscard]] QByteArray bvhOf(const RiggedMesh& take, const QQuaternion& turn = {}, float unit = 1);

[[nodiscard]] QVector3D jointAt(const RiggedMesh& rig, const SkeletonPose& pose, const QString& bone);

}  // namespace cw::test::motions
