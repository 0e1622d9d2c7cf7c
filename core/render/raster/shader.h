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
    /// What changes across a triangle: a place, a normal and a UV. As eight numbers they are mixed at once.
    using Vertex = std::array<float, 8>;
    /// What is the same all over a triangle.
    struct Facet {
        int triangle = -1;
        const Coat* coat = nullptr;
        QVector2D origin{}, towardsB{}, towardsC{};  ///< a corner's share is a dot product with the way from `origin`
        std::array<Vertex, 3> vertices{};
        QVector3D alongU{}, alongV{};  ///< of unit length; only with a normal map
        float spread = 0;              ///< see MipMap::levelFor()
        float blur = 0;                ///< see Lamp::toon()
    };
    /// Sights on their way to being shaded.
    struct Batch;

    [[nodiscard]] const Facet& facetOf(int triangle);
    void prepare(Facet& facet) const;
    void prepareMaps(Facet& facet, float area) const;
    [[nodiscard]] static QVector3D sharesAt(const Facet& facet, QVector2D place);
    /// The colour without its map.
    [[nodiscard]] QVector4D tintAt(const Facet& facet, QVector3D shares) const;
    [[nodiscard]] static Vertex vertexAt(const Facet& facet, QVector3D shares);
    void locate(const Sight& sight, Batch& batch, int index);
    /// Gives each its normal as the normal map has it.
    void bump(std::span<const Sight> sights, Batch& batch, Shaded* shaded);
    void light(Batch& batch, int count) const;
    /// At most batchSize.
    void shadeBatch(std::span<const Sight> sights, Shaded* shaded);

    const Mesh& m_mesh;
    const Coats& m_coats;
    const Projection& m_projection;
    const RasterLook& m_look;
    Lamp m_lamp;
    std::array<QVector3D, 3> m_axes;  // where a normal's go on the screen
    std::optional<ShadowMap> m_shadows;
    std::vector<Facet> m_facets;  // those met lately
    std::vector<Shaded> m_shaded;
};

}  // namespace cw::raster
