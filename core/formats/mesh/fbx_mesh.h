#pragma once

#include "core/base/job.h"
#include "core/formats/mesh/bone_use.h"
#include "core/formats/mesh/fbx_objects.h"

namespace cw::fbx {

/// The nodes that a mesh hangs from and is bound to.
struct MeshNodes {
    QString name;
    Id model = sceneId;
    Id armature = sceneId;  ///< the scene, if the skeleton needs none
    QList<Id> bones;
};

/// The places of those that the file will hold.
[[nodiscard]] QList<int> usedTextures(const Mesh& mesh);

/// Adds the geometry, with its materials, textures and skin.
void addMesh(Objects& out, const RiggedMesh& content, const MeshNodes& nodes, const QList<scene::BoneUse>& uses,
             const Job& job);

}  // namespace cw::fbx
