#include "core/formats/mesh/mesh_refusal.h"
#include "core/formats/mesh/scene_rig.h"
#include "core/rig/mesh_vertices.h"

#include <algorithm>
#include <cmath>

namespace cw::scene {
namespace {

constexpr float rounding = 1e-6F;  // a length this near to one is left alone, so that our files read back exactly

void checkPositions(const QString& path, const QList<QVector3D>& positions) {
    constexpr float furthest = 1e9F;  // the square of an area must still fit a float
    for (const QVector3D& point : positions)
        if (!(std::abs(point.x()) < furthest && std::abs(point.y()) < furthest && std::abs(point.z()) < furthest))
            throw refusal::notNumbers(path);
}

void move(Mesh& mesh, const QMatrix4x4& matrix) {
    if (matrix.isIdentity()) return;
    const QVector3D x = matrix.column(0).toVector3D(), y = matrix.column(1).toVector3D(),
                    z = matrix.column(2).toVector3D(), shift = matrix.column(3).toVector3D();
    for (QVector3D& point : mesh.positions) point = x * point.x() + y * point.y() + z * point.z() + shift;
    const float side = matrix.determinant() < 0 ? -1 : 1;
    const QVector3D normalX = QVector3D::crossProduct(y, z) * side, normalY = QVector3D::crossProduct(z, x) * side,
                    normalZ = QVector3D::crossProduct(x, y) * side;
    for (QVector3D& normal : mesh.normals) normal = normalX * normal.x() + normalY * normal.y() + normalZ * normal.z();
    if (side < 0)
        for (Triangle& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
}

/// A normal that is of no use becomes zero, to be worked out.
void mendVertices(Mesh& mesh) {
    for (QVector3D& normal : mesh.normals) {
        const float length = std::sqrt(normal.lengthSquared());
        if (!(length > 0) || !std::isfinite(length))
            normal = {};
        else if (std::abs(length - 1) > rounding)
            normal /= length;
    }
    for (QVector2D& uv : mesh.uvs)
        if (!std::isfinite(uv.x()) || !std::isfinite(uv.y())) uv = {};
    for (QVector4D& colour : mesh.colours)
        for (int channel = 0; channel < 4; ++channel)
            colour[channel] = colour[channel] < 1 ? std::max(colour[channel], 0.0F) : 1;
}

/// The piece's skin in the skeleton's bones. A vertex that no joint moves follows `carrier`.
Skin skinOf(const Piece& piece, const QList<int>& joints, const BindPose& bind, int carrier) {
    Skin skin(piece.mesh.positions.size(), Influence{{std::uint16_t(carrier)}, {1}});
    for (qsizetype vertex = 0; vertex < piece.skin.size(); ++vertex) {
        const Influence& given = piece.skin[vertex];
        Influence influence;
        for (int place = 0; place < Influence::most && given.shares[place] > 0; ++place)
            if (given.bones[place] < joints.size())
                addShare(influence, bind.boneOf[joints[given.bones[place]]], given.shares[place]);
        if (influence.shares[0] > 0) skin[vertex] = {influence.bones, summingToOne(influence.shares)};
    }
    return skin;
}

/// Adds `more` after `count` vertices. If only one of the two has such values, the other gets `absent`.
template <class Value>
void extend(QList<Value>& values, qsizetype count, const QList<Value>& more, qsizetype added, const Value& absent) {
    if (values.isEmpty() && more.isEmpty()) return;
    values.resize(count, absent);
    values += more;
    values.resize(count + added, absent);
}

void append(Mesh& whole, Mesh piece) {
    if (whole.positions.isEmpty()) {
        whole = std::move(piece);
        return;
    }
    const qsizetype count = whole.positions.size(), added = piece.positions.size();
    whole.positions += piece.positions;
    extend(whole.normals, count, piece.normals, added, {});
    extend(whole.uvs, count, piece.uvs, added, {});
    extend(whole.colours, count, piece.colours, added, {1, 1, 1, 1});
    for (MeshPart& part : piece.parts) part.first += int(whole.triangles.size());
    for (Triangle& triangle : piece.triangles)
        for (std::uint32_t& corner : triangle) corner += std::uint32_t(count);
    whole.parts += piece.parts;
    whole.triangles += piece.triangles;
}

float share(float value) {
    return value > 0 ? std::min(value, 1.0F) : 0;
}

/// Within glTF's ranges.
Material mended(Material material) {
    for (int channel = 0; channel < 4; ++channel) material.colour[channel] = share(material.colour[channel]);
    for (int channel = 0; channel < 3; ++channel) material.glow[channel] = share(material.glow[channel]);
    for (float* value : {&material.metallic, &material.roughness, &material.alphaCutoff}) *value = share(*value);
    return material;
}

}  // namespace

RiggedMesh flattened(const Scene& scene, const BindPose& bind, const Job& job) {
    qint64 triangles = 0;
    for (const Node& node : scene.nodes)
        for (const Shown& shown : node.shown) triangles += scene.pieces[shown.piece].mesh.triangles.size();
    refusal::checkTriangles(scene.path, triangles);
    if (triangles == 0) throw refusal::noFaces(scene.path);

    QList<Piece> pieces = scene.pieces;
    for (Piece& piece : pieces) {
        checkPositions(scene.path, piece.mesh.positions);
        dropUnusedVertices(piece.mesh, piece.skin);
    }
    RiggedMesh whole{.skeleton = bind.skeleton};
    for (qsizetype index = 0; index < scene.nodes.size(); ++index)
        for (const Shown& shown : scene.nodes[index].shown) {
            job.checkpoint(0.5 * double(whole.mesh.triangles.size()) / double(triangles));
            const Piece& piece = pieces[shown.piece];
            if (piece.mesh.triangles.isEmpty()) continue;
            const QList<int> joints = scene.bindings.value(shown.binding).joints;
            Mesh mesh = piece.mesh;
            move(mesh, joints.isEmpty() ? bind.places[index] : bind.skinPlaces[shown.binding]);
            for (MeshPart& part : mesh.parts)
                if (part.name.isEmpty()) part.name = scene.nodes[index].name;
            append(whole.mesh, std::move(mesh));
            if (bind.carrierOf[index] >= 0) whole.skin += skinOf(piece, joints, bind, bind.carrierOf[index]);
        }
    checkPositions(scene.path, whole.mesh.positions);
    // What is all in one place has no size to stand up or to scale by.
    if (!std::isnormal(boundsOf(whole.mesh.positions).size().length())) throw refusal::noFaces(scene.path);
    mendVertices(whole.mesh);
    job.checkpoint(0.5);
    fillNormals(whole.mesh, whole.skin);

    for (const Material& material : scene.materials) whole.mesh.materials.append(mended(material));
    for (MeshPart& part : whole.mesh.parts)
        if (part.material < 0) {
            part.material = int(scene.materials.size());
            whole.mesh.materials.resize(part.material + 1);
        }
    return whole;
}

}  // namespace cw::scene
