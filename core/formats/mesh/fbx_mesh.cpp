#include "core/formats/mesh/fbx_mesh.h"

#include "core/base/names.h"
#include "core/formats/mesh/scene.h"
#include "core/formats/mesh/texture_file.h"

#include <QFileInfo>
#include <QMap>

#include <cmath>

namespace cw::fbx {
namespace {

using fbx::numbersOf;

QList<double> numbersOf(const QMatrix4x4& matrix) {
    return {matrix.constData(), matrix.constData() + 16};
}

template <class Vector> QList<double> numbersOf(const QList<Vector>& vectors) {
    const auto* first = reinterpret_cast<const float*>(vectors.constData());
    return {first, first + vectors.size() * qsizetype(sizeof(Vector) / sizeof(float))};
}

double encoded(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

/// The maps that FBX has a place for, with the names of those places.
QList<std::pair<const char*, int>> mapsOf(const Material& material, const Mesh& mesh) {
    QList<std::pair<const char*, int>> maps{
        {"DiffuseColor", material.colourMap}, {"NormalMap", material.normalMap}, {"EmissiveColor", material.glowMap}};
    maps.removeIf([&](const auto& map) { return map.second < 0 || mesh.uvs.isEmpty(); });
    return maps;
}

void addGeometry(Objects& out, const Mesh& mesh) {
    QList<qint32> corners, faceMaterials;
    corners.reserve(mesh.triangles.size() * 3);
    for (const Triangle& triangle : mesh.triangles)
        for (const std::uint32_t corner : triangle) corners.append(qint32(corner));
    for (const MeshPart& part : mesh.parts) faceMaterials.resize(faceMaterials.size() + part.count, part.material);
    QList<qint32> faces = corners;
    for (qsizetype last = 2; last < faces.size(); last += 3) faces[last] = ~faces[last];  // it marks a face's end
    out.add("GeometryVersion", 124);
    out.add("Vertices", numbersOf(mesh.positions));
    out.add("PolygonVertexIndex", faces);

    QList<const char*> elements;
    const auto addElement = [&](const char* element, const char* name, const char* mapping, const char* reference,
                                const auto& fill) {
        elements.append(element);
        const auto fillAll = [&] {
            out.add("Version", 101);
            out.add("Name", name);
            out.add("MappingInformationType", mapping);
            out.add("ReferenceInformationType", reference);
            fill();
        };
        out.nest(element, fillAll, 0);
    };
    if (!mesh.normals.isEmpty())
        addElement("LayerElementNormal", "", "ByVertice", "Direct",
                   [&] { out.add("Normals", numbersOf(mesh.normals)); });
    if (!mesh.colours.isEmpty())
        addElement("LayerElementColor", "Color", "ByPolygonVertex", "IndexToDirect", [&] {
            QList<double> levels = numbersOf(mesh.colours);
            for (qsizetype at = 0; at < levels.size(); ++at)
                if (at % 4 != 3) levels[at] = encoded(levels[at]);
            out.add("Colors", levels);
            out.add("ColorIndex", corners);
        });
    if (!mesh.uvs.isEmpty())
        addElement("LayerElementUV", "UVMap", "ByPolygonVertex", "IndexToDirect", [&] {
            QList<double> uvs = numbersOf(mesh.uvs);
            for (qsizetype v = 1; v < uvs.size(); v += 2) uvs[v] = 1 - uvs[v];
            out.add("UV", uvs);
            out.add("UVIndex", corners);
        });
    if (!mesh.materials.isEmpty())
        addElement("LayerElementMaterial", "", "ByPolygon", "IndexToDirect",
                   [&] { out.add("Materials", faceMaterials); });
    const auto listElements = [&] {
        out.add("Version", 100);
        for (const char* element : std::as_const(elements))
            out.nest("LayerElement", [&] {
                out.add("Type", element);
                out.add("TypedIndex", 0);
            });
    };
    out.nest("Layer", listElements, 0);
}

/// Readers unpack pictures into files, and tell them apart and know their kind by those files' names.
QMap<int, Id> addTextures(Objects& out, const Mesh& mesh) {
    QMap<int, Id> textures;
    QStringList stems;
    for (const int index : usedTextures(mesh)) {
        const Texture& texture = mesh.textures[index];
        const QString stem = distinctName(asFileName(QFileInfo(texture.name).completeBaseName()), stems);
        stems.append(stem);
        const QByteArray name = plainName(stem) + (scene::isJpeg(texture.file) ? ".jpg" : ".png");
        const Id picture = out.addObject("Video", "Video", "Clip", stem, [&] {
            out.add("Type", "Clip");
            out.addProperties([&] { out.add("P", "Path", "KString", "XRefUrl", "", name); });
            out.add("UseMipMap", 0);
            out.add("Filename", name);
            out.add("RelativeFilename", name);
            out.add("Content", Raw{texture.file});
        });
        textures[index] = out.addObject("Texture", "Texture", "", stem, [&] {
            out.add("Type", "TextureVideoClip");
            out.add("Version", 202);
            out.add("TextureName", plainName(stem) + QByteArray("\0\1Texture", 9));
            out.addProperties([&] {
                out.add("P", "UseMaterial", "bool", "", "", 1);
                out.add("P", "WrapModeU", "enum", "", "", int(texture.sampling.across == TextureSampling::Edge::Clamp));
                out.add("P", "WrapModeV", "enum", "", "", int(texture.sampling.down == TextureSampling::Edge::Clamp));
            });
            out.add("Media", plainName(stem) + QByteArray("\0\1Video", 7));
            out.add("FileName", name);
            out.add("RelativeFilename", name);
        });
        out.link(picture, textures[index]);
    }
    return textures;
}

/// Roughness and metal go where Blender looks for them.
void addShading(Objects& out, const Material& material) {
    const double opacity = material.alpha == Material::Alpha::Blend ? material.colour.w() : 1;
    const double gloss = 1 - material.roughness, shininess = 100 * gloss * gloss;
    out.add("Version", 102);
    out.add("ShadingModel", "Phong");
    out.add("MultiLayer", 0);
    out.addProperties([&] {
        out.setVector("DiffuseColor", "Color", numbersOf(material.colour.toVector3D()));
        out.setNumber("DiffuseFactor", 1);
        out.setVector("EmissiveColor", "Color", numbersOf(material.glow));
        out.setNumber("EmissiveFactor", 1);
        out.setVector("SpecularColor", "Color", {gloss / 2, gloss / 2, gloss / 2});
        out.setNumber("Shininess", shininess);
        out.setNumber("ShininessExponent", shininess);
        out.setNumber("ReflectionFactor", material.metalMap < 0 ? material.metallic : 0);
        out.setVector("TransparentColor", "Color", {1, 1, 1});
        out.setNumber("TransparencyFactor", 1 - opacity);
        out.setNumber("Opacity", opacity);
    });
}

void addSkin(Objects& out, const RiggedMesh& content, const MeshNodes& nodes, const QList<scene::BoneUse>& uses,
             Id geometry) {
    const QList<Bone>& bones = content.skeleton.bones;
    QList<QList<qint32>> vertices(bones.size());
    QList<QList<double>> shares(bones.size());
    for (qint32 vertex = 0; vertex < content.skin.size(); ++vertex) {
        const Influence& influence = content.skin[vertex];
        for (int place = 0; place < Influence::most && influence.shares[place] > 0; ++place) {
            vertices[influence.bones[place]].append(vertex);
            shares[influence.bones[place]].append(influence.shares[place]);
        }
    }
    const Id skin = out.addObject("Deformer", "Deformer", "Skin", "Skin", [&] {
        out.add("Version", 101);
        out.add("Link_DeformAcuracy", 50.0);
    });
    out.link(skin, geometry);
    QMap<Id, QMatrix4x4> places{{nodes.model, {}}};
    if (nodes.armature != sceneId) places[nodes.armature] = {};
    for (qsizetype bone = 0; bone < bones.size(); ++bone) {
        const QMatrix4x4 place = places[nodes.bones[bone]] = scene::matrixOf({bones[bone].axes, bones[bone].head});
        if (!uses[bone].isJoint) continue;
        const Id cluster = out.addObject("Deformer", "SubDeformer", "Cluster", bones[bone].name, [&] {
            out.add("Version", 100);
            out.add("UserData", "", "");
            if (!vertices[bone].isEmpty()) {
                out.add("Indexes", vertices[bone]);
                out.add("Weights", shares[bone]);
            }
            out.add("Transform", numbersOf(place.inverted()));
            out.add("TransformLink", numbersOf(place));
        });
        out.link(cluster, skin);
        out.link(nodes.bones[bone], cluster);
    }
    out.addObject("Pose", "Pose", "BindPose", "BindPose", [&] {
        out.add("Type", "BindPose");
        out.add("Version", 100);
        out.add("NbPoseNodes", int(places.size()));
        for (auto place = places.cbegin(); place != places.cend(); ++place)
            out.nest("PoseNode", [&] {
                out.add("Node", place.key());
                out.add("Matrix", numbersOf(place.value()));
            });
    });
}

}  // namespace

QList<int> usedTextures(const Mesh& mesh) {
    QList<int> used;
    for (const Material& material : mesh.materials)
        for (const auto& map : mapsOf(material, mesh))
            if (!used.contains(map.second)) used.append(map.second);
    return used;
}

void addMesh(Objects& out, const RiggedMesh& content, const MeshNodes& nodes, const QList<scene::BoneUse>& uses,
             const Job& job) {
    const Mesh& mesh = content.mesh;
    const Id geometry = out.addObject("Geometry", "Geometry", "Mesh", nodes.name, [&] { addGeometry(out, mesh); });
    out.link(geometry, nodes.model);
    job.checkpoint(0.6);
    const QMap<int, Id> textures = addTextures(out, mesh);
    for (const Material& material : mesh.materials) {
        const Id id = out.addObject("Material", "Material", "", material.name, [&] { addShading(out, material); });
        out.link(id, nodes.model);
        for (const auto& [property, texture] : mapsOf(material, mesh)) out.link(textures[texture], id, property);
    }
    if (!content.skin.isEmpty()) addSkin(out, content, nodes, uses, geometry);
}

}  // namespace cw::fbx
