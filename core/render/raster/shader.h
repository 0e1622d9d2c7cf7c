#pragma once

#include "core/render/raster/lamp.h"
#include "core/render/raster/shadow_map.h"
#include "core/render/raster_look.h"

#include <optional>

namespace cw::raster {

/// What a surface shows at one place.
struct Shaded {
    QVector3D light{};  ///< linear
    float alpha = 1;
    QVector3D normal{};  ///< on the screen, with y down
};

/// Colours the triangles of one picture. Places are px from the corner of the projection's box; one outside its
/// triangle is taken to the edge. One thread at a time, and all that it is given outlives it.
class Shader {
public:
    Shader(const Mesh& mesh, const Coats& coats, const Projection& projection, const QMatrix4x4& toScreen,
           const RasterLook& look);

    [[nodiscard]] float alphaAt(int triangle, QVector2D place);
    /// As a line round the triangle, if `isInk`.
    [[nodiscard]] Shaded at(int triangle, QVector2D place, bool isInk);

private:
    /// What is the same all over a triangle.
    struct Facet {
        int triangle = -1;
        const Coat* coat = nullptr;
        QVector2D origin{}, towardsB{}, towardsC{};  ///< a corner's share is a dot product with the way from `origin`
        std::array<QVector3D, 3> places{}, normals{};
        std::array<QVector2D, 3> uvs{};
        QVector3D alongU{}, alongV{};  ///< of unit length; only with a normal map
        float spread = 0;              ///< see MipMap::levelFor()
        float blur = 0;                ///< see Lamp::toon()
    };

    [[nodiscard]] const Facet& facetOf(int triangle);
    void prepare(Facet& facet) const;
    void prepareMaps(Facet& facet, float area) const;
    [[nodiscard]] static QVector3D sharesAt(const Facet& facet, QVector2D place);
    [[nodiscard]] QVector4D colourAt(const Facet& facet, QVector3D shares) const;
    [[nodiscard]] QVector3D lighted(const Facet& facet, QVector3D shares, QVector3D colour, QVector3D normal) const;

    const Mesh& m_mesh;
    const Coats& m_coats;
    const Projection& m_projection;
    const RasterLook& m_look;
    Lamp m_lamp;
    std::array<QVector3D, 3> m_axes;  // where a normal's go on the screen
    std::optional<ShadowMap> m_shadows;
    std::vector<Facet> m_facets;  // those met lately
};

}  // namespace cw::raster
