#pragma once

#include "core/media/png.h"
#include "core/render/rasteriser.h"

namespace cw::test {

inline Material paint(QVector4D colour) {
    return {.colour = colour};
}

/// Adds a part of its own, whose corners run anticlockwise from the bottom left.
inline void addQuad(Mesh& mesh, const std::array<QVector3D, 4>& corners, const Material& material) {
    const auto first = std::uint32_t(mesh.positions.size());
    for (const QVector3D corner : corners) {
        mesh.positions.append(corner);
        mesh.normals.append(QVector3D::normal(corners[0], corners[1], corners[2]));
    }
    mesh.uvs += {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    mesh.parts.append({{}, int(mesh.triangles.size()), 2, int(mesh.materials.size())});
    mesh.triangles += {Triangle{first, first + 1, first + 2}, Triangle{first, first + 2, first + 3}};
    mesh.materials.append(material);
}

/// It faces +Z.
inline void addCard(Mesh& mesh, QVector2D low, QVector2D high, float z, const Material& material) {
    addQuad(mesh, {QVector3D(low, z), {high.x(), low.y(), z}, QVector3D(high, z), {low.x(), high.y(), z}}, material);
}

inline void addBox(Mesh& mesh, QVector3D low, QVector3D high, const Material& material) {
    // Each corner is three bits, which choose the high side in x, y and z.
    constexpr int faces[6][4]{{4, 5, 7, 6}, {1, 0, 2, 3}, {5, 1, 3, 7}, {0, 4, 6, 2}, {6, 7, 3, 2}, {0, 1, 5, 4}};
    for (const auto& face : faces) {
        std::array<QVector3D, 4> corners;
        for (int place = 0; place < 4; ++place)
            for (int axis = 0; axis < 3; ++axis) corners[place][axis] = (face[place] >> axis & 1 ? high : low)[axis];
        addQuad(mesh, corners, material);
    }
}

inline int addTexture(Mesh& mesh, const QImage& picture) {
    mesh.textures.append({"picture", encodePng(picture, PngEffort::Fast)});
    return int(mesh.textures.size()) - 1;
}

inline QRgb colourAt(const Patch& patch, int x, int y) {
    return patch.box().contains(x, y) ? patch.picture.pixel(QPoint(x, y) - patch.place) : 0;
}

inline QList<QRgb> pixelsOf(const QImage& picture) {
    QList<QRgb> pixels;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x) pixels.append(picture.pixel(x, y));
    return pixels;
}

}  // namespace cw::test
