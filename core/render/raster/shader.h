#pragma once

#include "core/render/raster/lamp.h"
#include "core/render/raster/shadow_map.h"
#include "core/render/raster_look.h"

#include <optional>
#include <span>

namespace cw::raster {

/// A place on a triangle that can be seen.
struct Sight {
    int triangle = 0;
    QVector2D place{};
    bool isInk = false;  ///< it shows a line round the triangle
};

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
    /// One for each sight. They last until the next call.
    [[nodiscard]] std::span<const Shaded> shade(std::span<const Sight> sights);
    [[nodiscard]] Shaded at(const Sight& sight) { return shade({&sight, 1}).front(); }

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
    /// A sight on its way to being shaded.
    struct Point {
        const Coat* coat = nullptr;
        QVector4D colour{};
        QVector2D uv{};
        QVector3D place{}, normal{};
        float spread = 0, blur = 0;  ///< its facet's
        float reach = 1;             ///< see Lamp::lit()

        [[nodiscard]] QVector4D read(const MipMap& map, bool isSharp) const {
            return map.at(uv, map.levelFor(spread), isSharp);
        }
    };

    [[nodiscard]] const Facet& facetOf(int triangle);
    void prepare(Facet& facet) const;
    void prepareMaps(Facet& facet, float area) const;
    [[nodiscard]] static QVector3D sharesAt(const Facet& facet, QVector2D place);
    /// The colour without its map.
    [[nodiscard]] QVector4D tintAt(const Facet& facet, QVector3D shares) const;
    /// Begins `point`, and gives `shaded` its normal.
    void locate(const Sight& sight, Point& point, Shaded& shaded);
    [[nodiscard]] QVector3D lighted(const Point& point) const;

    const Mesh& m_mesh;
    const Coats& m_coats;
    const Projection& m_projection;
    const RasterLook& m_look;
    Lamp m_lamp;
    std::array<QVector3D, 3> m_axes;  // where a normal's go on the screen
    std::optional<ShadowMap> m_shadows;
    std::vector<Facet> m_facets;  // those met lately
    std::vector<Point> m_points;
    std::vector<Shaded> m_shaded;
};

}  // namespace cw::raster
