#pragma once

#include "core/base/job.h"
#include "core/rig/weights/net.h"
#include "core/rig/weights/weld.h"

namespace cw::weights {

/// A site on an open edge that lies against another open edge, as at a T-junction or a seam that does not quite close.
struct Stitch {
    int site;
    Triangle corners;
    QVector3D shares;
};

/// Any triangle soup, made fit for heat to flow over.
struct Surface {
    Welded mesh{};  ///< its faces all look outwards
    Net net{};      ///< a node for each site, with cotangent conductances and Voronoi areas
    std::vector<Stitch> stitches{};
    int pieceCount = 0;
};

[[nodiscard]] Surface surfaceOf(const Mesh& mesh, Crew& crew, const Job& job);

}  // namespace cw::weights
