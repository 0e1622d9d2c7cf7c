#pragma once

#include "core/motion/motion_clip.h"
#include "core/rig/skin.h"

namespace cw {

/// What a 3D file holds. A bare mesh has no bones and no skin, and a motion file may have no mesh.
struct RiggedMesh {
    Mesh mesh{};  ///< in the bind pose
    Skeleton skeleton{};
    Skin skin{};
    QList<MotionClip> clips{};

    bool operator==(const RiggedMesh&) const = default;
};

}  // namespace cw
