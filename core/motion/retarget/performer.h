#pragma once

#include "core/motion/retarget/bulk.h"
#include "core/motion/routine.h"

namespace cw {

struct PlayedClip {
    MotionClip clip{};
    QVector3D velocity{};  ///< at which it covers ground, in the rig's space, whether or not it plays in place
    QStringList notes{};   ///< translated warnings
    double lead = 0;       ///< the share of a looping routine that has been moved to its end
};

/// A rigged humanoid, measured once so that it can play any number of routines. Any thread may ask.
class Performer {
public:
    /// `map` comes from humanoidMapOf(). Without a mesh, feet of a usual size are assumed and arms are left as they
    /// are.
    Performer(const RiggedMesh& rig, const BoneMap& map);

    /// Whether its trunk is upright over its legs, unlike a four-legged animal's.
    [[nodiscard]] bool standsUpright() const;
    [[nodiscard]] PlayedClip play(const Routine& routine, const MotionRecipe& recipe, const Job& job) const;

private:
    [[nodiscard]] mocap::Performance fitted(mocap::Performance performance, const MotionRecipe& recipe,
                                            const Job& job) const;
    [[nodiscard]] QList<SkeletonPose> posesOf(const mocap::Performance& performance) const;

    mocap::Marionette m_marionette;
    mocap::Bulk m_bulk;
};

}  // namespace cw
