#pragma once

#include "core/rig/skin.h"
#include "core/rig/triangle_tree.h"
#include "core/rig/weights/surface.h"

namespace cw::weights {

/// What paint does to one site.
struct Coat {
    int site = 0;
    float amount = 0;  ///< 0 to 1
    Influence influence{};
};

/// A surface with the look-ups that painting needs.
struct PaintSurface : Surface {
    TriangleTree tree{};
    Rows<int> verticesAt{};  ///< for each site
    Rows<int> sitesOf{};     ///< for each piece
    std::vector<float> pieceAreas{};
    std::vector<Bounds> pieceBounds{};

    [[nodiscard]] const Influence& influenceAt(int site, const Skin& skin) const {
        return skin[verticesAt[site].front()];
    }
    [[nodiscard]] int pieceOf(int face) const { return net.nodes[mesh.faces[face][0]].piece; }
    [[nodiscard]] QVector3D normalOf(int face) const {
        const auto [a, b, c] = mesh.faces[face];
        return unit(QVector3D::crossProduct(mesh.points[b] - mesh.points[a], mesh.points[c] - mesh.points[a]));
    }
    /// In the plane where the mesh's own x is 0.
    [[nodiscard]] QVector3D mirrored(QVector3D point) const {
        return {2 * mesh.space(QVector3D()).x() - point.x(), point.y(), point.z()};
    }
    /// Whether one piece could be the other's mirror image.
    [[nodiscard]] bool areAlike(int piece, int other) const {
        return pieceAreas[piece] <= 2 * pieceAreas[other] && pieceAreas[other] <= 2 * pieceAreas[piece];
    }
};

}  // namespace cw::weights
