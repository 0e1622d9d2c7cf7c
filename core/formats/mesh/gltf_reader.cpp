#include "core/formats/mesh/gltf_reader.h"

#include "core/formats/mesh/mesh_refusal.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cw::gltf {
namespace {

using scene::Scene;

enum Mode : std::uint8_t { Triangles = 4, Strip, Fan };

void checkExtensions(const File& file, const QString& path) {
    static const QStringList known{"KHR_mesh_quantization", "EXT_meshopt_compression", dracoKey, "KHR_lights_punctual"};
    // One that only changes the look of a surface does not stand in the way of its shape.
    for (const QJsonValue& required : file.json()["extensionsRequired"].toArray())
        if (const QString name = required.toString();
            !known.contains(name) && !name.contains("_materials_") && !name.contains("_texture_"))
            throw refusal::unknownMeshFeature(path, name);
}

scene::Node nodeOf(const QJsonObject& json) {
    scene::Node node{.name = json["name"].toString()};
    if (const QJsonValue numbers = json["matrix"]; numbers.isArray()) {
        for (int place = 0; place < 16; ++place) node.matrix(place % 4, place / 4) = float(numbers[place].toDouble());
        node.pose = scene::poseOf(node.matrix);
    } else {
        node.pose = {scene::unit(QQuaternion(vectorOf(json["rotation"], {0, 0, 0, 1}))),
                     vectorOf(json["translation"], {}).toVector3D(),
                     vectorOf(json["scale"], {1, 1, 1, 1}).toVector3D()};
        node.matrix = scene::matrixOf(node.pose);
    }
    if (const QJsonValue note = json["extras"][ownKey]; note["head"].isArray()) {
        const QVector4D head = vectorOf(note["head"], {}), tail = vectorOf(note["tail"], head);
        if (std::isfinite(tail.lengthSquared()))
            node.noted = Bone{
                {}, -1, head.toVector3D(), tail.toVector3D(), scene::unit(QQuaternion(vectorOf(note["axes"], {})))};
    }
    return node;
}

class Reader {
public:
    Reader(File& file, const QString& path, scene::Companions& companions)
        : m_file(file), m_companions(companions), m_scene{.path = path} {}

    Scene read(MeshNeed need, const Job& job) {
        readNodes();
        readBindings();
        if (need != MeshNeed::Motion) {
            m_scene.materials = materialsOf(m_file, m_companions);
            readShapes(job);
        } else {
            markShapes();
        }
        if (need != MeshNeed::Shape)
            for (const QJsonValue& animation : m_file.json()["animations"].toArray()) {
                job.checkpoint(1);
                m_scene.clips.append(clipOf(animation.toObject()));
            }
        return m_scene;
    }

private:
    /// Takes the nodes of the file's scene in the file's order, but each after its parent.
    void readNodes() {
        const QJsonArray nodes = m_file.json()["nodes"].toArray();
        QList<int> parents(nodes.size(), -1);
        for (int node = 0; node < nodes.size(); ++node)
            for (const QJsonValue& child : nodes[node]["children"].toArray()) {
                if (parents.value(child.toInt(-1), 0) != -1) throw m_file.damage("nodes");
                parents[child.toInt()] = node;
            }
        const QJsonValue tops = m_file.json()["scenes"][m_file.json()["scene"].toInt()]["nodes"];
        m_isInScene.fill(!tops.isArray(), nodes.size());
        for (const QJsonValue& top : tops.toArray()) {
            if (top.toInt(-1) < 0 || top.toInt() >= nodes.size()) throw m_file.damage("scenes");
            m_isInScene[top.toInt()] = true;
        }
        m_placeOf.fill(-1, nodes.size());
        for (int node = 0; node < nodes.size(); ++node) {
            QList<int> line;
            for (int step = node; step >= 0 && m_placeOf[step] < 0; step = parents[step]) {
                if (line.size() == nodes.size()) throw m_file.damage("nodes");
                line.prepend(step);
            }
            for (const int step : line) {
                m_placeOf[step] = int(m_scene.nodes.size());
                m_isInScene[step] = m_isInScene[step] || m_isInScene.value(parents[step]);
                m_scene.nodes.append(nodeOf(nodes[step].toObject()));
                m_scene.nodes.last().parent = m_placeOf.value(parents[step], -1);
            }
        }
    }

    [[nodiscard]] int placeOf(const QJsonValue& node) const {
        const int place = m_placeOf.value(node.toInt(-1), -1);
        if (place < 0) throw m_file.damage("nodes");
        return place;
    }

    void readBindings() {
        for (const QJsonValue& skin : m_file.json()["skins"].toArray()) {
            scene::Binding binding;
            for (const QJsonValue& joint : skin["joints"].toArray()) binding.joints.append(placeOf(joint));
            if (const QJsonValue matrices = skin["inverseBindMatrices"]; !matrices.isUndefined()) {
                for (const auto& numbers : m_file.rows<std::array<float, 16>>(matrices))
                    binding.inverseBinds.append(QMatrix4x4(numbers.data()).transposed());
                if (binding.inverseBinds.size() < binding.joints.size()) throw m_file.damage("skins");
            }
            binding.inverseBinds.resize(binding.joints.size());
            m_scene.bindings.append(binding);
        }
    }

    /// The primitives of a node's mesh that have faces.
    [[nodiscard]] QList<QJsonObject> primitivesOf(const QJsonObject& node) const {
        QList<QJsonObject> primitives;
        for (const QJsonValue& primitive : m_file.entry("meshes", node["mesh"]).value("primitives").toArray())
            if (primitive["attributes"]["POSITION"].isDouble() && trianglesIn(primitive.toObject()) > 0)
                primitives.append(primitive.toObject());
        return primitives;
    }

    [[nodiscard]] qsizetype trianglesIn(const QJsonObject& primitive) const {
        const qsizetype corners =
            m_file.rowsOf(primitive.contains("indices") ? primitive["indices"] : primitive["attributes"]["POSITION"]);
        const int mode = primitive["mode"].toInt(Triangles);
        return mode == Triangles ? corners / 3 : mode == Strip || mode == Fan ? corners - 2 : 0;
    }

    [[nodiscard]] int bindingOf(const QJsonObject& node) const {
        const int binding = node["skin"].toInt(-1);
        if (binding < -1 || binding >= m_scene.bindings.size()) throw m_file.damage("skins");
        return binding;
    }

    /// Which nodes show something decides which are bones, so that is noted even if no shape is read.
    void markShapes() {
        m_scene.pieces.resize(1);
        for (int node = 0; node < m_placeOf.size(); ++node)
            if (const QJsonObject json = m_file.entry("nodes", node); m_isInScene[node] && json.contains("mesh"))
                m_scene.nodes[m_placeOf[node]].shown.append({0, bindingOf(json)});
    }

    void readShapes(const Job& job) {
        QList<int> holders;
        qint64 triangles = 0;
        for (int node = 0; node < m_placeOf.size(); ++node) {
            const QJsonObject json = m_file.entry("nodes", node);
            if (!m_isInScene[node] || !json.contains("mesh")) continue;
            holders.append(node);
            for (const QJsonObject& primitive : primitivesOf(json)) triangles += trianglesIn(primitive);
            refusal::checkTriangles(m_scene.path, triangles);
        }
        QHash<int, QList<int>> piecesOfMesh;
        for (qsizetype done = 0; done < holders.size(); ++done) {
            const QJsonObject json = m_file.entry("nodes", holders[done]);
            const int mesh = json["mesh"].toInt(), binding = bindingOf(json);
            const Job part = job.part(double(done) / double(holders.size()), double(done + 1) / double(holders.size()));
            if (!piecesOfMesh.contains(mesh)) piecesOfMesh.insert(mesh, readPieces(primitivesOf(json), part));
            for (const int piece : piecesOfMesh.value(mesh))
                m_scene.nodes[m_placeOf[holders[done]]].shown.append({piece, binding});
        }
    }

    /// Primitives in a row that share their vertices become one piece.
    QList<int> readPieces(const QList<QJsonObject>& primitives, const Job& job) {
        QList<int> pieces;
        std::pair<QJsonObject, Mapping> last;
        for (const QJsonObject& primitive : primitives) {
            job.checkpoint(double(pieces.size()) / double(primitives.size()));
            m_file.unpackDraco(primitive, job.part(0, 0));
            const int given = primitive["material"].toInt(-1);
            const int material = given >= 0 && given < m_scene.materials.size() ? given : -1;
            const std::pair source(primitive["attributes"].toObject(),
                                   mappingOf(m_file.json()["materials"][material].toObject()));
            if (source != last || primitive["extensions"][dracoKey].isObject()) {
                pieces.append(int(m_scene.pieces.size()));
                m_scene.pieces.append(verticesOf(source.first, source.second));
                last = source;
            }
            if (primitive.contains("targets")) m_companions.note(QObject::tr("Its blend shapes are left out."));
            Mesh& mesh = m_scene.pieces.last().mesh;
            mesh.parts.append({primitive["extras"][ownKey]["name"].toString(), int(mesh.triangles.size()),
                               int(trianglesIn(primitive)), material});
            addTriangles(primitive, mesh);
        }
        return pieces;
    }

    scene::Piece verticesOf(const QJsonObject& attributes, const Mapping& mapping) {
        scene::Piece piece;
        Mesh& mesh = piece.mesh;
        mesh.positions = m_file.rows<QVector3D>(attributes["POSITION"]);
        const auto has = [&](const QString& key) {
            if (attributes.contains(key) && m_file.rowsOf(attributes[key]) != mesh.positions.size())
                throw m_file.damage("meshes");
            return attributes.contains(key);
        };
        if (has("NORMAL")) mesh.normals = m_file.rows<QVector3D>(attributes["NORMAL"]);
        if (has("COLOR_0")) mesh.colours = m_file.rows<QVector4D>(attributes["COLOR_0"], {1, 1, 1, 1});
        if (const QString key = "TEXCOORD_" + QString::number(mapping.set); has(key))
            mesh.uvs = m_file.rows<QVector2D>(attributes[key]);
        if (!mapping.transform.isIdentity())
            for (QVector2D& uv : mesh.uvs) uv = QVector2D(mapping.transform.map(uv.toPointF()));
        for (int set = 0;; ++set) {
            const QString jointsKey = "JOINTS_" + QString::number(set), weightsKey = "WEIGHTS_" + QString::number(set);
            if (!has(jointsKey) || !has(weightsKey)) return piece;
            const std::vector<std::uint32_t> joints = m_file.integers(attributes[jointsKey], 4);
            const QList<QVector4D> weights = m_file.rows<QVector4D>(attributes[weightsKey]);
            piece.skin.resize(weights.size());
            Influence* influences = piece.skin.data();
            for (qsizetype vertex = 0; vertex < weights.size(); ++vertex)
                for (int place = 0; place < 4; ++place)
                    scene::addShare(influences[vertex], std::uint16_t(joints[size_t(vertex * 4 + place)]),
                                    weights[vertex][place]);
        }
    }

    void addTriangles(const QJsonObject& primitive, Mesh& mesh) {
        std::vector<std::uint32_t> corners;
        if (primitive.contains("indices")) {
            corners = m_file.integers(primitive["indices"], 1);
        } else {
            corners.resize(size_t(mesh.positions.size()));
            std::iota(corners.begin(), corners.end(), 0U);
        }
        if (std::ranges::max(corners) >= mesh.positions.size()) throw m_file.damage("meshes");
        const int mode = primitive["mode"].toInt(Triangles);
        const auto count = size_t(mesh.parts.last().count);
        mesh.triangles.resize(mesh.triangles.size() + qsizetype(count));
        Triangle* out = mesh.triangles.data() + mesh.parts.last().first;
        for (size_t face = 0; face < count; ++face)
            out[face] = mode == Strip
                            ? Triangle{corners[face], corners[face + 1 + face % 2], corners[face + 2 - face % 2]}
                        : mode == Fan ? Triangle{corners[face + 1], corners[face + 2], corners[0]}
                                      : Triangle{corners[face * 3], corners[face * 3 + 1], corners[face * 3 + 2]};
    }

    scene::Clip clipOf(const QJsonObject& animation) {
        using scene::Channel, scene::Curve;
        static const QHash<QString, Channel> channels{
            {"translation", Channel::Translation}, {"rotation", Channel::Rotation}, {"scale", Channel::Scale}};
        static const QHash<QString, Curve> curves{{"STEP", Curve::Step}, {"CUBICSPLINE", Curve::Cubic}};
        const QJsonValue extras = animation["extras"];
        scene::Clip clip{
            {animation["name"].toString(), extras[ownKey]["fps"].toDouble(), {}, extras["loops"].toBool()}};
        if (extras["strideSpeed"].isDouble()) clip.noted.strideSpeed = extras["strideSpeed"].toDouble();
        for (const QJsonValue& channel : animation["channels"].toArray()) {
            const QJsonValue target = channel["target"], sampler = animation["samplers"][channel["sampler"].toInt(-1)];
            if (!channels.contains(target["path"].toString()) || target["node"].isUndefined()) continue;
            scene::Track track{placeOf(target["node"]), channels.value(target["path"].toString()),
                               curves.value(sampler["interpolation"].toString(), Curve::Linear)};
            for (const float time : m_file.rows<float>(sampler["input"])) track.times.append(time);
            track.values = m_file.rows<QVector4D>(sampler["output"]);
            if (track.values.size() != track.times.size() * (track.curve == Curve::Cubic ? 3 : 1) ||
                !std::ranges::all_of(track.times, [](double time) { return std::isfinite(time); }))
                throw m_file.damage("animations");
            if (!track.times.isEmpty()) clip.tracks.append(track);
        }
        return clip;
    }

    File& m_file;
    scene::Companions& m_companions;
    Scene m_scene;
    QList<int> m_placeOf;  ///< for each of the file's nodes, its place in the scene's
    QList<bool> m_isInScene;
};

}  // namespace

Scene sceneOf(File& file, const QString& path, MeshNeed need, scene::Companions& companions, const Job& job) {
    checkExtensions(file, path);
    for (const QJsonValue& note : file.json()["extras"][ownKey]["notes"].toArray())
        if (!note.toString().isEmpty()) companions.note(note.toString());
    return Reader(file, path, companions).read(need, job);
}

}  // namespace cw::gltf
