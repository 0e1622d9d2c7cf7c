#include "core/formats/mesh/assimp_reader.h"
#include "core/formats/mesh/gltf_file.h"
#include "core/formats/mesh/mesh_refusal.h"

#include <QJsonDocument>

#include <assimp/scene.h>

#include <algorithm>
#include <span>

namespace cw::gltf {
namespace {

/// A file of one primitive, whose accessor 0 has the corners and accessor N + 1 attribute N of `names`. All but the
/// first pose as colours, which Assimp hands on untouched.
QByteArray fileOf(QByteArrayView packed, const QJsonArray& accessors, const QStringList& names, const QJsonValue& ids) {
    QJsonObject attributes, packedAttributes;
    for (int place = 0; place < names.size(); ++place) {
        const QString key = place == 0 ? names[0] : "COLOR_" + QString::number(place - 1);
        attributes[key] = place + 1;
        packedAttributes[key] = ids[names[place]];
    }
    const auto one = [](const QJsonObject& entry) { return QJsonArray{entry}; };
    const QJsonObject packing{{"bufferView", 0}, {"attributes", packedAttributes}};
    const QJsonObject primitive{
        {"attributes", attributes}, {"indices", 0}, {"extensions", QJsonObject{{dracoKey, packing}}}};
    const QString uri = "data:application/octet-stream;base64," + QString::fromLatin1(packed.toByteArray().toBase64());
    return QJsonDocument(QJsonObject{{"asset", QJsonObject{{"version", "2.0"}}},
                                     {"extensionsUsed", QJsonArray{dracoKey}},
                                     {"extensionsRequired", QJsonArray{dracoKey}},
                                     {"buffers", one({{"byteLength", packed.size()}, {"uri", uri}})},
                                     {"bufferViews", one({{"buffer", 0}, {"byteLength", packed.size()}})},
                                     {"accessors", accessors},
                                     {"meshes", one({{"primitives", one(primitive)}})},
                                     {"nodes", one({{"mesh", 0}})},
                                     {"scenes", one({{"nodes", QJsonArray{0}}})},
                                     {"scene", 0}})
        .toJson(QJsonDocument::Compact);
}

/// Draco scales whole numbers to one only if its own stream says so, which not every encoder sees to.
void normalise(std::vector<double>& numbers, int component) {
    const double most = component == Byte           ? 127
                        : component == UnsignedByte ? 255
                        : component == Short        ? 32'767
                                                    : 65'535;
    if (std::ranges::any_of(numbers, [](double number) { return std::abs(number) > 1.5; }))
        for (double& number : numbers) number /= most;
}

}  // namespace

void File::unpackDraco(const QJsonObject& primitive, const Job& job) {
    const QJsonValue packing = primitive["extensions"][dracoKey], attributes = primitive["attributes"];
    if (!packing.isObject()) return;
    QStringList names{"POSITION"};
    // Assimp 5.2 loses corners of 32 bits, so they are asked for only where they are needed.
    const Component cornerType = rowsOf(attributes["POSITION"]) <= 65'536 ? UnsignedShort : UnsignedInt;
    QJsonArray accessors{
        QJsonObject{{"count", rowsOf(primitive["indices"])}, {"type", "SCALAR"}, {"componentType", cornerType}}};
    for (const char* name :
         {"NORMAL", "COLOR_0", "TEXCOORD_0", "TEXCOORD_1", "JOINTS_0", "WEIGHTS_0", "JOINTS_1", "WEIGHTS_1"})
        if (packing["attributes"][name].isDouble()) names.append(name);
    for (const QString& name : std::as_const(names))
        accessors.append(QJsonObject{{"count", rowsOf(attributes["POSITION"])},
                                     {"type", entry("accessors", attributes[name]).value("type")},
                                     {"componentType", Float}});

    const QByteArray file = fileOf(view(packing["bufferView"]), accessors, names, packing["attributes"]);
    std::shared_ptr<const aiScene> scene;
    try {
        scene = scene::imported(m_path, scene::Format::Gltf, file, m_companions, job);
    } catch (const Error&) {
        throw refusal::unknownMeshFeature(m_path, QObject::tr("a form of Draco compression"));
    }
    if (scene->mNumMeshes != 1 || !scene->mMeshes[0]->mVertices) throw damage("meshes");
    const aiMesh& mesh = *scene->mMeshes[0];

    Decoded corners;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
        corners.numbers.insert(corners.numbers.end(), face.mIndices, face.mIndices + face.mNumIndices);
    if (corners.numbers.empty()) throw damage("meshes");
    m_decoded[primitive["indices"].toInt()] = std::move(corners);
    for (int place = 0; place < names.size(); ++place) {
        if (place > 0 && !mesh.mColors[place - 1]) throw damage("meshes");
        const QJsonObject accessor = entry("accessors", attributes[names[place]]);
        Decoded decoded{std::clamp(widthOf(accessor), 1, place == 0 ? 3 : 4)};
        for (unsigned vertex = 0; vertex < mesh.mNumVertices; ++vertex)
            for (unsigned column = 0; column < unsigned(decoded.width); ++column)
                decoded.numbers.push_back(place == 0 ? mesh.mVertices[vertex][column]
                                                     : mesh.mColors[place - 1][vertex][column]);
        if (accessor["normalized"].toBool()) normalise(decoded.numbers, accessor["componentType"].toInt());
        m_decoded[attributes[names[place]].toInt()] = std::move(decoded);
    }
}

}  // namespace cw::gltf
