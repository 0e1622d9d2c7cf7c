#pragma once

#include "core/rig/mesh.h"

#include <vector>

namespace cw::weights {

/// Takes a mesh's space to one where its middle is at 0 and its longest side is 1. All lengths in this folder are in
/// that space.
struct UnitSpace {
    QVector3D middle{};
    float scale = 1;

    [[nodiscard]] QVector3D operator()(QVector3D point) const { return (point - middle) * scale; }
};

/// A mesh with its seams closed. A site is a place that one or more vertices share.
struct Welded {
    UnitSpace space{};
    std::vector<int> siteOf{};        ///< for each vertex
    std::vector<QVector3D> points{};  ///< for each site
    std::vector<Triangle> faces{};    ///< each of three different sites
};

[[nodiscard]] Welded welded(const Mesh& mesh);

}  // namespace cw::weights
