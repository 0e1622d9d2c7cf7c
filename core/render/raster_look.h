#pragma once

#include <QPoint>

#include <cstdint>

namespace cw {

enum class Lighting : std::uint8_t {
    Flat,  ///< the materials' own colours
    Toon,  ///< those colours, with one shade and one highlight
    Lit,   ///< a key light, the sky and a rim
};

/// How a mesh is drawn.
struct RasterLook {
    static constexpr int widestOutline = 8;  // px

    Lighting lighting = Lighting::Lit;
    QPoint towardsLight{-1, -1};  ///< on the screen, with y down; the light is always on the viewer's side
    bool castsShadows = true;
    bool hasHardEdges = false;  ///< each pixel shows one surface, and is solid or clear
    int outline = 0;            ///< px of line round the figure, and round any part of it that lies before another
    bool wantsNormals = false;

    bool operator==(const RasterLook&) const = default;
};

}  // namespace cw
