#pragma once

#include <QByteArray>
#include <QList>
#include <QString>
#include <QVector2D>
#include <QVector3D>
#include <QVector4D>

#include <array>
#include <cstdint>

namespace cw {

/// Places in Mesh::positions, anticlockwise when seen from outside.
using Triangle = std::array<std::uint32_t, 3>;

/// How a picture is laid on a surface.
struct TextureSampling {
    enum class Edge : std::uint8_t { Repeat, Clamp, Mirror };

    bool isSharp = false;  ///< enlarged texels stay squares, as pixel art needs
    Edge across = Edge::Repeat, down = Edge::Repeat;

    bool operator==(const TextureSampling&) const = default;
};

struct Texture {
    QString name{};
    QByteArray file{};  ///< a PNG or JPEG, so that it is written out as it came in
    TextureSampling sampling{};

    bool operator==(const Texture&) const = default;
};

/// glTF's metallic-roughness material. A map is a place in Mesh::textures, or -1.
struct Material {
    enum class Alpha : std::uint8_t { Opaque, Mask, Blend };

    QString name{};
    QVector4D colour{1, 1, 1, 1};  ///< linear
    QVector3D glow{};              ///< linear
    float metallic = 0, roughness = 1;
    int colourMap = -1, normalMap = -1, metalMap = -1, occlusionMap = -1, glowMap = -1;
    Alpha alpha = Alpha::Opaque;
    float alphaCutoff = 0.5F;
    bool isTwoSided = false, isUnlit = false;

    bool operator==(const Material&) const = default;
};

/// A run of triangles with one material.
struct MeshPart {
    QString name{};
    int first = 0, count = 0;
    int material = 0;

    bool operator==(const MeshPart&) const = default;
};

/// Triangles in one space. Seams stay split, so several vertices may share a place. Copies share their data.
struct Mesh {
    QList<QVector3D> positions{};  ///< finite
    QList<QVector3D> normals{};    ///< of unit length, one for each position
    QList<QVector2D> uvs{};        ///< from a texture's top left corner; empty, or one for each position
    QList<QVector4D> colours{};    ///< linear; empty, or one for each position
    QList<Triangle> triangles{};
    QList<MeshPart> parts{};  ///< they cover the triangles, in order
    QList<Material> materials{};
    QList<Texture> textures{};

    bool operator==(const Mesh&) const = default;
};

struct Bounds {
    QVector3D low{}, high{};

    [[nodiscard]] QVector3D size() const { return high - low; }
    [[nodiscard]] QVector3D middle() const { return (low + high) / 2; }
};

[[nodiscard]] Bounds boundsOf(const QList<QVector3D>& points);

}  // namespace cw
