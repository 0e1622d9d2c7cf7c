#include "core/render/raster/shader.h"

#include "core/media/colour_numbers.h"

namespace cw::raster {
namespace {

constexpr int facetBits = 9;  // room for the triangles along a few rows
constexpr float leastArea = 1e-20F;

template <class Value> Value mixed(const std::array<Value, 3>& values, QVector3D shares) {
    return values[0] * shares.x() + values[1] * shares.y() + values[2] * shares.z();
}

float crossOf(QVector2D one, QVector2D other) {
    return one.x() * other.y() - one.y() * other.x();
}

}  // namespace

Shader::Shader(const Mesh& mesh, const Coats& coats, const Projection& projection, const QMatrix4x4& toScreen,
               const RasterLook& look)
    : m_mesh(mesh), m_coats(coats), m_projection(projection), m_look(look), m_lamp(look.towardsLight),
      m_axes{unit(toScreen.column(0).toVector3D()), unit(toScreen.column(1).toVector3D()),
             unit(toScreen.column(2).toVector3D())},
      m_facets(size_t(1) << facetBits) {
    if (look.castsShadows && look.lighting != Lighting::Flat)
        m_shadows.emplace(mesh, coats, toScreen, m_lamp.towards(), projection.pixelsPerDepth * greatestDepth / 2);
}

inline const Shader::Facet& Shader::facetOf(int triangle) {
    Facet& facet = m_facets[hashedColour(QRgb(triangle), facetBits)];
    if (facet.triangle != triangle) {
        facet.triangle = triangle;
        prepare(facet);
    }
    return facet;
}

void Shader::prepare(Facet& facet) const {
    const Triangle& vertices = m_mesh.triangles[facet.triangle];
    const Corner &a = m_projection.corners[vertices[0]], &b = m_projection.corners[vertices[1]],
                 &c = m_projection.corners[vertices[2]];
    const auto area = float(doubleArea(a, b, c));
    facet.coat = &m_coats.on(facet.triangle);
    facet.origin = QVector2D(float(a.x), float(a.y)) / subpixels;
    facet.towardsB = QVector2D(float(c.y - a.y), float(a.x - c.x)) * (subpixels / area);
    facet.towardsC = QVector2D(float(a.y - b.y), float(b.x - a.x)) * (subpixels / area);
    facet.places = {m_projection.placeOf(a), m_projection.placeOf(b), m_projection.placeOf(c)};
    const float side = area < 0 ? 1 : -1;
    for (size_t corner = 0; corner < vertices.size(); ++corner)
        facet.normals[corner] = mixed(m_axes, m_mesh.normals[vertices[corner]]) * side;
    if (const Coat& coat = *facet.coat; coat.colourMap || coat.glowMap || coat.normalMap)
        prepareMaps(facet, std::abs(area) / (subpixels * subpixels));
    facet.blur = 0;
    if (m_look.lighting == Lighting::Toon && !m_look.hasHardEdges) {
        const auto rise = [&](int corner) {
            return QVector3D::dotProduct(facet.normals[corner] - facet.normals[0], m_lamp.towards());
        };
        constexpr float mostBlur = 0.3F;  // or a sliver would be all blur
        const float slope = std::sqrt((facet.towardsB * rise(1) + facet.towardsC * rise(2)).lengthSquared());
        facet.blur = std::min(slope, mostBlur);
    }
}

/// `area` is twice the triangle's, in px.
void Shader::prepareMaps(Facet& facet, float area) const {
    // A surface that turns away keeps its level, since a blurrier one would bleed in its neighbours in the atlas.
    constexpr float leastShareSeen = 0.5F;
    constexpr float mostSqueeze = 2;
    constexpr float sharpening = 0.6F;  // in halvings of the area, since blending texels blurs once more
    const Triangle& vertices = m_mesh.triangles[facet.triangle];
    for (size_t corner = 0; corner < vertices.size(); ++corner) facet.uvs[corner] = m_mesh.uvs[vertices[corner]];
    const QVector3D toB = facet.places[1] - facet.places[0], toC = facet.places[2] - facet.places[0];
    const QVector2D uvToB = facet.uvs[1] - facet.uvs[0], uvToC = facet.uvs[2] - facet.uvs[0];
    const float uvArea = crossOf(uvToB, uvToC);
    const float trueArea = std::sqrt(QVector3D::crossProduct(toB, toC).lengthSquared());
    // Where the picture is squeezed along one way only, the area says too little.
    const float squeeze =
        std::max({uvToB.lengthSquared() / toB.lengthSquared(), uvToC.lengthSquared() / toC.lengthSquared(),
                  (uvToC - uvToB).lengthSquared() / (toC - toB).lengthSquared()});
    const float byArea = std::abs(uvArea) / std::max(area, leastShareSeen * trueArea);
    facet.spread = std::log2(std::max({leastArea, byArea, squeeze / mostSqueeze})) - sharpening;
    if (!facet.coat->normalMap) return;
    const float way = uvArea < 0 ? -1 : 1;
    facet.alongU = unit((toB * uvToC.y() - toC * uvToB.y()) * way);
    facet.alongV = unit((toC * uvToB.x() - toB * uvToC.x()) * way);
}

inline QVector3D Shader::sharesAt(const Facet& facet, QVector2D place) {
    const QVector2D way = place - facet.origin;
    const float b = QVector2D::dotProduct(way, facet.towardsB), c = QVector2D::dotProduct(way, facet.towardsC);
    const QVector3D shares(std::max(0.F, 1 - b - c), std::max(0.F, b), std::max(0.F, c));
    return shares * (1 / (shares.x() + shares.y() + shares.z()));
}

inline QVector4D Shader::colourAt(const Facet& facet, QVector3D shares) const {
    const Coat& coat = *facet.coat;
    QVector4D colour = coat.material.colour;
    if (const QList<QVector4D>& colours = m_mesh.colours; !colours.isEmpty()) {
        const auto [a, b, c] = m_mesh.triangles[facet.triangle];
        colour *= mixed(std::array{colours[a], colours[b], colours[c]}, shares);
    }
    if (const MipMap* map = coat.colourMap.get())
        colour *= map->at(mixed(facet.uvs, shares), map->levelFor(facet.spread), m_look.hasHardEdges);
    return colour;
}

inline QVector3D Shader::lighted(const Facet& facet, QVector3D shares, QVector3D colour, QVector3D normal) const {
    const bool mayBeShadowed = m_shadows && QVector3D::dotProduct(normal, m_lamp.towards()) > 0;
    const float reach = mayBeShadowed ? m_shadows->lightAt(mixed(facet.places, shares), normal) : 1;
    if (m_look.lighting == Lighting::Lit) return m_lamp.lit(colour, normal, reach, facet.coat->gloss);
    const float blur = m_look.hasHardEdges || !m_shadows ? 0 : 1 / m_shadows->softness();
    return m_lamp.toon(colour, normal, stepAt(0.5F, reach, blur), facet.blur);
}

float Shader::alphaAt(int triangle, QVector2D place) {
    const Facet& facet = facetOf(triangle);
    return colourAt(facet, sharesAt(facet, place)).w();
}

Shaded Shader::at(int triangle, QVector2D place, bool isInk) {
    const Facet& facet = facetOf(triangle);
    const Coat& coat = *facet.coat;
    const QVector3D shares = sharesAt(facet, place);
    const QVector4D colour = colourAt(facet, shares);
    Shaded shaded{colour.toVector3D(), colour.w(), unit(mixed(facet.normals, shares))};
    if (isInk) return {Lamp::ink(shaded.light), 1, shaded.normal};

    const auto read = [&](const MipMap& map) {
        return map.at(mixed(facet.uvs, shares), map.levelFor(facet.spread), false).toVector3D();
    };
    QVector3D normal = shaded.normal;
    if (coat.normalMap) {
        // Green is up the picture, against v.
        const QVector3D bump = read(*coat.normalMap) * 2 - QVector3D(1, 1, 1);
        const auto flattened = [&](QVector3D way) { return way - normal * QVector3D::dotProduct(way, normal); };
        shaded.normal =
            unit(flattened(facet.alongU) * bump.x() - flattened(facet.alongV) * bump.y() + normal * bump.z());
        if (m_look.lighting == Lighting::Lit) normal = shaded.normal;  // toon's steps would break up into specks
    }
    if (m_look.lighting != Lighting::Flat && !coat.material.isUnlit)
        shaded.light = lighted(facet, shares, shaded.light, normal);
    shaded.light += coat.glowMap ? coat.material.glow * read(*coat.glowMap) : coat.material.glow;
    return shaded;
}

}  // namespace cw::raster
