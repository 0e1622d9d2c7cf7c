#include "core/formats/mesh/gltf_writer.h"

#include "core/base/error.h"
#include "core/formats/mesh/bone_use.h"
#include "core/formats/mesh/gltf_file.h"
#include "core/formats/mesh/gltf_sampler.h"
#include "core/formats/mesh/scene.h"
#include "core/formats/mesh/texture_file.h"

#include <QJsonDocument>
#include <QSet>
#include <QtEndian>

#include <algorithm>
#include <cmath>
#include <span>

namespace cw {
namespace {

using namespace gltf;

static_assert(Q_BYTE_ORDER == Q_LITTLE_ENDIAN, "numbers are written as they lie in memory");

enum Target : std::uint16_t { NoTarget, Vertices = 34962, Indices };

QJsonArray listOf(const QVector3D& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

QJsonArray listOf(const QVector4D& vector) {
    return {vector.x(), vector.y(), vector.z(), vector.w()};
}

/// A run of a mesh's vertices.
struct Run {
    std::uint32_t first = 0, end = 0;
};

/// Each part's own vertices, or nothing if parts share some.
QList<Run> runsOf(const Mesh& mesh, const QList<MeshPart>& parts) {
    QList<Run> runs;
    for (const MeshPart& part : parts) {
        Run run{~0U, 0};
        for (const Triangle& triangle : std::span(mesh.triangles.data() + part.first, size_t(part.count)))
            for (const std::uint32_t corner : triangle)
                run = {std::min(run.first, corner), std::max(run.end, corner + 1)};
        if (!runs.isEmpty() && run.first < runs.last().end) return {};
        runs.append(run);
    }
    return runs;
}

class Writer {
public:
    Writer(const RiggedMesh& content, const Job& job)
        : m_content(content), m_mesh(content.mesh), m_uses(scene::boneUsesOf(content)) {
        qsizetype bytes = m_mesh.positions.size() * 72 + m_mesh.triangles.size() * 12;  // at most, for the shape
        for (const Texture& texture : m_mesh.textures) bytes += texture.file.size() + 4;
        m_buffer.reserve(bytes);
        addBones();
        addShapes(job.part(0, 0.7));
        addMaterials();
        addClips(job.part(0.7, 1));
    }

    [[nodiscard]] const QByteArray& buffer() const { return m_buffer; }

    /// `buffer` is the buffer's entry, but for its length.
    [[nodiscard]] QJsonObject json(QJsonObject buffer) const {
        QJsonObject json{{"asset", QJsonObject{{"version", "2.0"}, {"generator", "Cyclewright " CYCLEWRIGHT_VERSION}}},
                         {"scene", 0},
                         {"scenes", QJsonArray{m_tops.isEmpty() ? QJsonObject() : QJsonObject{{"nodes", m_tops}}}}};
        for (auto list = m_lists.begin(); list != m_lists.end(); ++list) json[list.key()] = list.value();
        buffer["byteLength"] = m_buffer.size();
        if (!m_buffer.isEmpty()) json["buffers"] = QJsonArray{buffer};
        return json;
    }

private:
    int add(const char* list, const QJsonValue& entry) {
        QJsonArray& entries = m_lists[list];
        entries.append(entry);
        return int(entries.size()) - 1;
    }

    int addView(QByteArrayView bytes, Target target) {
        QJsonObject view{{"buffer", 0}, {"byteOffset", m_buffer.size()}, {"byteLength", bytes.size()}};
        if (target != NoTarget) view["target"] = target;
        m_buffer.append(bytes).append(-bytes.size() & 3, '\0');
        return add("bufferViews", view);
    }

    template <class Row>
    int addRows(const QList<Row>& rows, const char* type, Component component, Target target,
                QJsonObject accessor = {}) {
        accessor["bufferView"] =
            addView({reinterpret_cast<const char*>(rows.data()), rows.size() * qsizetype(sizeof(Row))}, target);
        accessor["componentType"] = component;
        accessor["count"] = rows.size();
        accessor["type"] = type;
        return add("accessors", accessor);
    }

    /// Engines find a bone by its name, so no other node may take one.
    QString spareName(QString name) {
        while (m_names.contains(name)) name += '_' + QString::number(m_names.size());
        m_names.insert(name);
        return name;
    }

    /// A bone's node has the bone's number.
    void addBones() {
        const QList<Bone>& bones = m_content.skeleton.bones;
        if (bones.isEmpty()) return;
        QList<QJsonArray> children(bones.size() + 1);  // the first holds the roots
        for (int bone = 0; bone < bones.size(); ++bone) {
            children[bones[bone].parent + 1].append(bone);
            m_names.insert(bones[bone].name);
        }

        const SkeletonPose rest = restPoseOf(m_content.skeleton);
        QJsonArray joints;
        QList<std::array<float, 16>> inverseBinds;
        for (int index = 0; index < bones.size(); ++index) {
            const Bone& bone = bones[index];
            const QJsonObject note{
                {"head", listOf(bone.head)}, {"tail", listOf(bone.tail)}, {"axes", listOf(bone.axes.toVector4D())}};
            QJsonObject node{{"name", bone.name},
                             {"translation", listOf(rest[index].translation)},
                             {"rotation", listOf(withinOne(rest[index].rotation))},
                             {"extras", QJsonObject{{ownKey, note}}}};
            if (!children[index + 1].isEmpty()) node["children"] = children[index + 1];
            add("nodes", node);
            m_jointOf.append(std::uint16_t(joints.size()));
            if (!m_uses[index].isJoint) continue;
            joints.append(index);
            QMatrix4x4 inverse = scene::matrixOf({bone.axes.conjugated()});
            inverse.translate(-bone.head);
            std::copy_n(inverse.constData(), 16, inverseBinds.emplace_back().begin());
        }
        // A skin's joints must have one root.
        m_tops.append(add("nodes", QJsonObject{{"name", spareName("Armature")}, {"children", children[0]}}));
        if (!joints.isEmpty())
            add("skins", QJsonObject{{"joints", joints},
                                     {"inverseBindMatrices", addRows(inverseBinds, "MAT4", Float, NoTarget)}});
    }

    static QVector4D withinOne(const QQuaternion& rotation) {
        QVector4D numbers = scene::unit(rotation).toVector4D();
        for (int place = 0; place < 4; ++place) numbers[place] = std::clamp(numbers[place], -1.0F, 1.0F);
        return numbers;
    }

    template <class Index> void addSkin(Run run, Component component, QJsonObject& attributes) {
        QList<std::array<Index, 4>> joints(run.end - run.first);
        QList<std::array<float, 4>> weights(joints.size());
        for (qsizetype row = 0; row < joints.size(); ++row) {
            const Influence& influence = m_content.skin[run.first + row];
            for (int place = 0; place < Influence::most; ++place)
                if (influence.shares[place] > 0) joints[row][place] = Index(m_jointOf.at(influence.bones[place]));
            weights[row] = scene::summingToOne(influence.shares);
        }
        attributes["JOINTS_0"] = addRows(joints, "VEC4", component, Vertices);
        attributes["WEIGHTS_0"] = addRows(weights, "VEC4", Float, Vertices);
    }

    QJsonObject addVertices(Run run) {
        const auto within = [&](const auto& values) { return values.mid(run.first, run.end - run.first); };
        const QList<QVector3D> positions = within(m_mesh.positions);
        const Bounds bounds = boundsOf(positions);
        QJsonObject attributes{{"POSITION", addRows(positions, "VEC3", Float, Vertices,
                                                    {{"min", listOf(bounds.low)}, {"max", listOf(bounds.high)}})}};
        if (!m_mesh.normals.isEmpty()) attributes["NORMAL"] = addRows(within(m_mesh.normals), "VEC3", Float, Vertices);
        if (!m_mesh.uvs.isEmpty()) attributes["TEXCOORD_0"] = addRows(within(m_mesh.uvs), "VEC2", Float, Vertices);
        if (!m_mesh.colours.isEmpty()) attributes["COLOR_0"] = addRows(within(m_mesh.colours), "VEC4", Float, Vertices);
        if (m_content.skin.isEmpty()) return attributes;
        if (m_jointOf.size() <= 256)
            addSkin<std::uint8_t>(run, UnsignedByte, attributes);
        else
            addSkin<std::uint16_t>(run, UnsignedShort, attributes);
        return attributes;
    }

    template <class Index> int addCorners(const MeshPart& part, Run run, Component component) {
        QList<Index> corners(qsizetype(part.count) * 3);
        Index* out = corners.data();
        for (const Triangle& triangle : std::span(m_mesh.triangles.data() + part.first, size_t(part.count)))
            for (const std::uint32_t corner : triangle) *out++ = Index(corner - run.first);
        return addRows(corners, "SCALAR", component, Indices);
    }

    /// Parts in a row that have one name become one object, as do all parts if they share vertices.
    void addShapes(const Job& job) {
        QList<MeshPart> parts = m_mesh.parts;
        parts.removeIf([](const MeshPart& part) { return part.count == 0; });
        const QList<Run> runs = runsOf(m_mesh, parts);
        QJsonObject attributes;
        QJsonArray primitives;
        for (qsizetype index = 0; index < parts.size(); ++index) {
            job.checkpoint(double(parts[index].first) / double(m_mesh.triangles.size()));
            const MeshPart& part = parts.at(index);
            const Run run = runs.value(index, {0, std::uint32_t(m_mesh.positions.size())});
            if (!runs.isEmpty() || index == 0) attributes = addVertices(run);
            constexpr std::uint32_t shortRun = 65'535;  // the highest number of 16 bits is reserved
            const int corners = run.end - run.first <= shortRun ? addCorners<std::uint16_t>(part, run, UnsignedShort)
                                                                : addCorners<std::uint32_t>(part, run, UnsignedInt);
            QJsonObject primitive{{"attributes", attributes},
                                  {"indices", corners},
                                  {"extras", QJsonObject{{ownKey, QJsonObject{{"name", part.name}}}}}};
            if (part.material >= 0 && part.material < m_mesh.materials.size()) primitive["material"] = part.material;
            primitives.append(primitive);
            if (index + 1 < parts.size() && (runs.isEmpty() || parts[index + 1].name == part.name)) continue;
            const QString name = spareName(part.name.isEmpty() ? "Mesh" : part.name);
            QJsonObject node{{"name", name},
                             {"mesh", add("meshes", QJsonObject{{"name", name}, {"primitives", primitives}})}};
            if (!m_content.skin.isEmpty()) node["skin"] = 0;
            m_tops.append(add("nodes", node));
            primitives = {};
        }
    }

    void addMaterials() {
        for (const Texture& texture : m_mesh.textures) {
            const QJsonObject image{{"name", texture.name},
                                    {"mimeType", scene::isJpeg(texture.file) ? "image/jpeg" : "image/png"},
                                    {"bufferView", addView(texture.file, NoTarget)}};
            QJsonObject json{{"source", add("images", image)}};
            if (texture.sampling != TextureSampling())
                json["sampler"] = add("samplers", gltf::samplerOf(texture.sampling));
            add("textures", json);
        }
        const auto setMap = [&](QJsonObject& holder, const char* key, int texture) {
            if (texture >= 0 && !m_mesh.uvs.isEmpty()) holder[key] = QJsonObject{{"index", texture}};
        };
        for (const Material& material : m_mesh.materials) {
            QJsonObject metal{{"baseColorFactor", listOf(material.colour)},
                              {"metallicFactor", material.metallic},
                              {"roughnessFactor", material.roughness}};
            setMap(metal, "baseColorTexture", material.colourMap);
            setMap(metal, "metallicRoughnessTexture", material.metalMap);
            QJsonObject json{{"name", material.name}, {"pbrMetallicRoughness", metal}};
            setMap(json, "normalTexture", material.normalMap);
            setMap(json, "occlusionTexture", material.occlusionMap);
            setMap(json, "emissiveTexture", material.glowMap);
            if (!material.glow.isNull()) json["emissiveFactor"] = listOf(material.glow);
            if (material.alpha != Material::Alpha::Opaque)
                json["alphaMode"] = material.alpha == Material::Alpha::Mask ? "MASK" : "BLEND";
            if (material.alpha == Material::Alpha::Mask) json["alphaCutoff"] = material.alphaCutoff;
            if (material.isTwoSided) json["doubleSided"] = true;
            if (material.isUnlit) {
                json["extensions"] = QJsonObject{{"KHR_materials_unlit", QJsonObject()}};
                m_lists["extensionsUsed"] = QJsonArray{"KHR_materials_unlit"};
            }
            add("materials", json);
        }
    }

    void addClips(const Job& job) {
        for (qsizetype index = 0; index < m_content.clips.size(); ++index) {
            job.checkpoint(double(index) / double(m_content.clips.size()));
            if (!m_uses.isEmpty() && !m_content.clips[index].poses.isEmpty()) addClip(m_content.clips[index]);
        }
    }

    int addTimes(const QList<float>& times) {
        return addRows(times, "SCALAR", Float, NoTarget, {{"min", QJsonArray{0}}, {"max", QJsonArray{times.last()}}});
    }

    void addClip(const MotionClip& clip) {
        QList<float> times;
        for (qsizetype frame = 0; frame < clip.poses.size(); ++frame) times.append(float(double(frame) / clip.fps));
        QHash<qsizetype, int> timesOfCount;
        QJsonArray samplers, channels;
        const auto addTrack = [&](int bone, const char* path, const char* type, auto values) {
            if (values.size() > 2 && values.count(values.first()) == values.size()) values.resize(2);
            if (!timesOfCount.contains(values.size()))
                timesOfCount[values.size()] = addTimes(values.size() == 2 ? QList<float>{0, times.last()} : times);
            channels.append(
                QJsonObject{{"sampler", samplers.size()}, {"target", QJsonObject{{"node", bone}, {"path", path}}}});
            samplers.append(QJsonObject{{"input", timesOfCount[values.size()]},
                                        {"output", addRows(values, type, Float, NoTarget)}});
        };
        for (int bone = 0; bone < m_uses.size(); ++bone) {
            QList<QVector4D> rotations;
            QList<QVector3D> translations, sizes;
            for (const SkeletonPose& pose : clip.poses) {
                const QVector4D rotation = scene::unit(pose[bone].rotation).toVector4D();
                // Not every engine takes the short way between two keys by itself.
                const bool isFar = !rotations.isEmpty() && QVector4D::dotProduct(rotation, rotations.last()) < 0;
                rotations.append(isFar ? -rotation : rotation);
                translations.append(pose[bone].translation);
                sizes.append(pose[bone].scale);
            }
            addTrack(bone, "rotation", "VEC4", rotations);
            if (m_uses[bone].shifts) addTrack(bone, "translation", "VEC3", translations);
            if (m_uses[bone].scales) addTrack(bone, "scale", "VEC3", sizes);
        }
        QJsonObject extras{{"loops", clip.loops}, {ownKey, QJsonObject{{"fps", clip.fps}}}};
        if (clip.strideSpeed) extras["strideSpeed"] = *clip.strideSpeed;
        add("animations",
            QJsonObject{{"name", clip.name}, {"samplers", samplers}, {"channels", channels}, {"extras", extras}});
    }

    const RiggedMesh& m_content;
    const Mesh& m_mesh;
    const QList<scene::BoneUse> m_uses;
    QByteArray m_buffer;
    QMap<QString, QJsonArray> m_lists;
    QJsonArray m_tops;
    QSet<QString> m_names;
    QList<std::uint16_t> m_jointOf;  ///< for each deforming bone, its place in the skin
};

QByteArray binaryOf(const Writer& writer, const QJsonObject& json) {
    QByteArray text = QJsonDocument(json).toJson(QJsonDocument::Compact);
    text.append(-text.size() & 3, ' ');
    const qint64 size = 20 + text.size() + (writer.buffer().isEmpty() ? 0 : 8 + writer.buffer().size());
    if (size > std::numeric_limits<quint32>::max())
        throw Error("GLB", QObject::tr("The file would be over the format's limit of 4 GiB."),
                    QObject::tr("Use smaller textures."));
    const auto word = [](qint64 value) {
        const auto stored = quint32(value);
        return QByteArray(reinterpret_cast<const char*>(&stored), sizeof stored);
    };
    QByteArray file;
    file.reserve(size);
    file.append("glTF").append(word(2)).append(word(size)).append(word(text.size())).append("JSON").append(text);
    if (!writer.buffer().isEmpty())
        file.append(word(writer.buffer().size())).append("BIN\0", 4).append(writer.buffer());
    return file;
}

}  // namespace

QByteArray glbOf(const RiggedMesh& content, const Job& job) {
    return notedGlbOf(content, {}, job);
}

QByteArray notedGlbOf(const RiggedMesh& content, const QStringList& notes, const Job& job) {
    const Writer writer(content, job);
    QJsonObject json = writer.json({});
    if (!notes.isEmpty())
        json["extras"] = QJsonObject{{ownKey, QJsonObject{{"notes", QJsonArray::fromStringList(notes)}}}};
    return binaryOf(writer, json);
}

QByteArray standingGlbOf(const Mesh& mesh, const QMap<QString, QVector3D>& markers, float turn, const Job& job) {
    const RiggedMesh content{mesh};
    const Writer writer(content, job);
    QJsonObject json = writer.json({}), asset = json["asset"].toObject(), places;
    for (auto marker = markers.begin(); marker != markers.end(); ++marker) places[marker.key()] = listOf(*marker);
    // An editor that saves the mesh again writes its own `asset`, so markers never outlive the shape that they fit.
    asset["extras"] = QJsonObject{{ownKey, QJsonObject{{"markers", places}, {"turn", turn}}}};
    json["asset"] = asset;
    return binaryOf(writer, json);
}

QByteArray gltfOf(const RiggedMesh& content, const Job& job) {
    const Writer writer(content, job);
    const QString uri = "data:application/octet-stream;base64," + QString::fromLatin1(writer.buffer().toBase64());
    return QJsonDocument(writer.json({{"uri", uri}})).toJson(QJsonDocument::Indented);
}

}  // namespace cw
