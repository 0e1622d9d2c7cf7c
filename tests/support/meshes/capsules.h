#pragma once

#include "core/rig/mesh.h"

namespace cw::test {

/// Two balls and the cone between them.
struct Capsule {
    QVector3D from{}, to{};
    float fromRadius = 0.05F, toRadius = 0.05F;
    float depthShare = 1;  ///< below 1 it is flattened along Z
};

/// How a mesh is put together, with the flaws that real ones have.
struct MeshMaking {
    int triangles = 6000;        ///< met within about 5%; below 2000 or so, thin limbs swell
    bool hasSplitSeams = false;  ///< cut into some hundreds of pieces whose edges share places
    bool hasLooseParts = false;  ///< each capsule is a closed piece, and they overlap
    bool isHollow = false;       ///< a second wall, facing inwards, lies just inside the first
    bool hasHoles = false;       ///< one triangle in fifty is missing
};

/// The skin round `capsules`, with normals, UVs, one part and one material.
[[nodiscard]] Mesh meshOfCapsules(const QList<Capsule>& capsules, const MeshMaking& making = {});
/// Adds the triangles of `piece` to the last part of `mesh`. Both have UVs.
void addPiece(Mesh& mesh, const Mesh& piece);

}  // namespace cw::test
