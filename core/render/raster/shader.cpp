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

inline QVector4D Shader::tintAt(const Facet& facet, QVector3D shares) const {
    const QList<QVector4D>& colours = m_mesh.colours;
    if (colours.isEmpty()) return facet.coat->material.colour;
    const auto [a, b, c] = m_mesh.triangles[facet.triangle];
    return facet.coat->material.colour * mixed(std::array{colours[a], colours[b], colours[c]}, shares);
}

float Shader::alphaAt(int triangle, QVector2D place) {
    const Facet& facet = facetOf(triangle);
    const QVector3D shares = sharesAt(facet, place);
    const MipMap* map = facet.coat->colourMap.get();
    return tintAt(facet, shares).w() *
           (map ? map->at(mixed(facet.uvs, shares), map->levelFor(facet.spread), m_look.hasHardEdges).w() : 1);
}

inline void Shader::locate(const Sight& sight, Point& point, Shaded& shaded) {
    const Facet& facet = facetOf(sight.triangle);
    const Coat& coat = *facet.coat;
    const QVector3D shares = sharesAt(facet, sight.place), normal = unit(mixed(facet.normals, shares));
    point = {
        &coat,     tintAt(facet, shares), mixed(facet.uvs, shares), mixed(facet.places, shares), normal, facet.spread,
        facet.blur};
    shaded.normal = normal;
    if (!coat.normalMap || sight.isInk) return;
    // Green is up the picture, against v.
    const QVector3D bump = point.read(*coat.normalMap, false).toVector3D() * 2 - QVector3D(1, 1, 1);
    const auto flattened = [&](QVector3D way) { return way - normal * QVector3D::dotProduct(way, normal); };
    shaded.normal = unit(flattened(facet.alongU) * bump.x() - flattened(facet.alongV) * bump.y() + normal * bump.z());
    if (m_look.lighting == Lighting::Lit) point.normal = shaded.normal;  // toon's steps would break up into specks
}

inline QVector3D Shader::lighted(const Point& point) const {
    const QVector3D colour = point.colour.toVector3D();
    if (m_look.lighting == Lighting::Flat || point.coat->material.isUnlit) return colour;
    if (m_look.lighting == Lighting::Lit) return m_lamp.lit(colour, point.normal, point.reach, point.coat->gloss);
    const float blur = m_look.hasHardEdges || !m_shadows ? 0 : 1 / m_shadows->softness();
    return m_lamp.toon(colour, point.normal, stepAt(0.5F, point.reach, blur), point.blur);
}

// Each step of one point waits for the step before. So all points take a step together, and the processor can work on
// several at once.
std::span<const Shaded> Shader::shade(std::span<const Sight> sights) {
    if (m_points.size() < sights.size()) {
        m_points.resize(sights.size());
        m_shaded.resize(sights.size());
    }
    const std::span points(m_points.data(), sights.size());
    for (size_t index = 0; index < sights.size(); ++index) locate(sights[index], points[index], m_shaded[index]);
    for (Point& point : points)
        if (const MipMap* map = point.coat->colourMap.get()) point.colour *= point.read(*map, m_look.hasHardEdges);
    if (m_shadows)
        for (Point& point : points)
            if (QVector3D::dotProduct(point.normal, m_lamp.towards()) > 0)
                point.reach = m_shadows->lightAt(point.place, point.normal);
    for (size_t index = 0; index < sights.size(); ++index) {
        const Point& point = points[index];
        const Coat& coat = *point.coat;
        const QVector3D glow =
            coat.glowMap ? coat.material.glow * point.read(*coat.glowMap, false).toVector3D() : coat.material.glow;
        const bool isInk = sights[index].isInk;
        m_shaded[index].light = isInk ? Lamp::ink(point.colour.toVector3D()) : lighted(point) + glow;
        m_shaded[index].alpha = isInk ? 1 : point.colour.w();
    }
    return {m_shaded.data(), sights.size()};
}

}  // namespace cw::raster
