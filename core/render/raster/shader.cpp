#include "core/render/raster/shader.h"

#include "core/base/wide.h"
#include "core/media/colour_numbers.h"

namespace cw::raster {
namespace {

constexpr int facetBits = 9;  // room for the triangles along a few rows
constexpr float leastArea = 1e-20F;

template <class Value> Value mixed(const std::array<Value, 3>& values, QVector3D shares) {
    return values[0] * shares.x() + values[1] * shares.y() + values[2] * shares.z();
}

QVector3D placeIn(const std::array<float, 8>& vertex) {
    return {vertex[0], vertex[1], vertex[2]};
}
QVector3D normalIn(const std::array<float, 8>& vertex) {
    return {vertex[3], vertex[4], vertex[5]};
}
QVector2D uvIn(const std::array<float, 8>& vertex) {
    return {vertex[6], vertex[7]};
}

float crossOf(QVector2D one, QVector2D other) {
    return one.x() * other.y() - one.y() * other.x();
}

}  // namespace

struct Shader::Batch : Swatches {
    std::array<const Coat*, batchSize> coats;
    Vectors places, normals, lights;
    Floats glosses;
    Floats blurs;    ///< their facets'
    Floats reaches;  ///< see Lamp::lit()

    [[nodiscard]] QVector4D read(const MipMap& map, int index, bool isSharp) const {
        return map.at({us[index], vs[index]}, map.levelFor(spreads[index]), isSharp);
    }
};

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
    const float side = area < 0 ? 1 : -1;
    for (size_t corner = 0; corner < vertices.size(); ++corner) {
        const std::uint32_t vertex = vertices[corner];
        const QVector3D place = m_projection.placeOf(m_projection.corners[vertex]),
                        normal = mixed(m_axes, m_mesh.normals[vertex]) * side;
        const QVector2D uv = m_mesh.uvs.value(vertex);
        facet.vertices[corner] = {place.x(), place.y(), place.z(), normal.x(), normal.y(), normal.z(), uv.x(), uv.y()};
    }
    if (const Coat& coat = *facet.coat; coat.colourMap || coat.glowMap || coat.normalMap)
        prepareMaps(facet, std::abs(area) / (subpixels * subpixels));
    facet.blur = 0;
    if (m_look.lighting == Lighting::Toon && !m_look.hasHardEdges) {
        const auto rise = [&](int corner) {
            return QVector3D::dotProduct(normalIn(facet.vertices[corner]) - normalIn(facet.vertices[0]),
                                         m_lamp.towards());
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
    const auto& [a, b, c] = facet.vertices;
    const QVector3D toB = placeIn(b) - placeIn(a), toC = placeIn(c) - placeIn(a);
    const QVector2D uvToB = uvIn(b) - uvIn(a), uvToC = uvIn(c) - uvIn(a);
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
    const QVector3D shares(larger(0, 1 - b - c), larger(0, b), larger(0, c));
    return shares * (1 / (shares.x() + shares.y() + shares.z()));
}

inline QVector4D Shader::tintAt(const Facet& facet, QVector3D shares) const {
    const QList<QVector4D>& colours = m_mesh.colours;
    if (colours.isEmpty()) return facet.coat->material.colour;
    const auto [a, b, c] = m_mesh.triangles[facet.triangle];
    return facet.coat->material.colour * mixed(std::array{colours[a], colours[b], colours[c]}, shares);
}

inline Shader::Vertex Shader::vertexAt(const Facet& facet, QVector3D shares) {
    const std::array<Vertex, 3>& corners = facet.vertices;
    const float ofA = shares.x(), ofB = shares.y(), ofC = shares.z();
    Vertex mix;
    CW_LANES
    for (size_t lane = 0; lane < mix.size(); ++lane)
        mix[lane] = corners[0][lane] * ofA + corners[1][lane] * ofB + corners[2][lane] * ofC;
    return mix;
}

float Shader::alphaAt(int triangle, QVector2D place) {
    const Facet& facet = facetOf(triangle);
    const QVector3D shares = sharesAt(facet, place);
    const MipMap* map = facet.coat->colourMap.get();
    return tintAt(facet, shares).w() *
           (map ? map->at(uvIn(vertexAt(facet, shares)), map->levelFor(facet.spread), m_look.hasHardEdges).w() : 1);
}

inline void Shader::locate(const Sight& sight, Batch& batch, int index) {
    const Facet& facet = facetOf(sight.triangle);
    const QVector3D shares = sharesAt(facet, sight.place);
    const Vertex vertex = vertexAt(facet, shares);
    const QVector4D tint = tintAt(facet, shares);
    batch.coats[index] = facet.coat;
    batch.places.set(index, placeIn(vertex));
    batch.normals.set(index, normalIn(vertex));
    batch.colours.set(index, tint.toVector3D());
    batch.alphas[index] = tint.w();
    batch.us[index] = uvIn(vertex).x();
    batch.vs[index] = uvIn(vertex).y();
    batch.glosses[index] = facet.coat->gloss;
    batch.spreads[index] = facet.spread;
    batch.blurs[index] = facet.blur;
}

inline void Shader::bump(std::span<const Sight> sights, Batch& batch, Shaded* shaded) {
    for (int index = 0; index < std::ssize(sights); ++index) {
        const QVector3D normal = shaded[index].normal = batch.normals.at(index);
        const MipMap* map = batch.coats[index]->normalMap.get();
        if (!map || sights[index].isInk) continue;
        const Facet& facet = facetOf(sights[index].triangle);
        // Green is up the picture, against v.
        const QVector3D tilt = batch.read(*map, index, false).toVector3D() * 2 - QVector3D(1, 1, 1);
        const auto flattened = [&](QVector3D way) { return way - normal * QVector3D::dotProduct(way, normal); };
        shaded[index].normal =
            unit(flattened(facet.alongU) * tilt.x() - flattened(facet.alongV) * tilt.y() + normal * tilt.z());
        // Toon's steps would break up into specks.
        if (m_look.lighting == Lighting::Lit) batch.normals.set(index, shaded[index].normal);
    }
}

inline void Shader::light(Batch& batch, int count) const {
    batch.reaches.fill(1);
    if (m_shadows) m_shadows->lightAt(batch.places, batch.normals, count, batch.reaches);
    const Lamp lamp = m_lamp;
    const float softness = m_look.hasHardEdges || !m_shadows ? 0 : 1 / m_shadows->softness();
    if (m_look.lighting == Lighting::Flat)
        for (int index = 0; index < count; ++index) batch.lights.set(index, batch.colours.at(index));
    else if (m_look.lighting == Lighting::Lit)
        for (int index = 0; index < count; ++index)
            batch.lights.set(index, lamp.lit(batch.colours.at(index), batch.normals.at(index), batch.reaches[index],
                                             batch.glosses[index]));
    else
        for (int index = 0; index < count; ++index)
            batch.lights.set(index, lamp.toon(batch.colours.at(index), batch.normals.at(index),
                                              stepAt(0.5F, batch.reaches[index], softness), batch.blurs[index]));
}

// Each step of one point waits for the step before. So all points take a step together, and the processor can work on
// several at once.
CW_WIDE void Shader::shadeBatch(std::span<const Sight> sights, Shaded* shaded) {
    const int count = int(sights.size());
    Batch batch;
    for (int index = 0; index < count; ++index) locate(sights[index], batch, index);
    for (int index = 0; index < count; ++index) batch.normals.set(index, unit(batch.normals.at(index)));
    bump(sights, batch, shaded);
    for (int first = 0, end = 0; first < count; first = end) {
        const MipMap* map = batch.coats[first]->colourMap.get();
        while (end < count && batch.coats[end]->colourMap.get() == map) ++end;
        if (map) map->tint(batch, first, end, m_look.hasHardEdges);
    }
    light(batch, count);
    for (int index = 0; index < count; ++index) {
        const Coat& coat = *batch.coats[index];
        const QVector3D glow = coat.glowMap ? coat.material.glow * batch.read(*coat.glowMap, index, false).toVector3D()
                                            : coat.material.glow;
        const bool isInk = sights[index].isInk;
        shaded[index].light = isInk ? Lamp::ink(batch.colours.at(index))
                                    : (coat.material.isUnlit ? batch.colours : batch.lights).at(index) + glow;
        shaded[index].alpha = isInk ? 1 : batch.alphas[index];
    }
}

std::span<const Shaded> Shader::shade(std::span<const Sight> sights) {
    if (m_shaded.size() < sights.size()) m_shaded.resize(sights.size());
    for (size_t first = 0; first < sights.size(); first += batchSize)
        shadeBatch(sights.subspan(first, std::min<size_t>(batchSize, sights.size() - first)), &m_shaded[first]);
    return {m_shaded.data(), sights.size()};
}

}  // namespace cw::raster
