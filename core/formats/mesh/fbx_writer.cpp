#include "core/formats/mesh/fbx_writer.h"

#include "core/base/names.h"
#include "core/formats/mesh/bone_use.h"
#include "core/formats/mesh/fbx_records.h"
#include "core/formats/mesh/scene.h"
#include "core/formats/mesh/texture_file.h"

#include <QFileInfo>
#include <QMap>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cw {
namespace {

using fbx::Records;
using Id = qint64;

constexpr Id sceneId = 0;
constexpr double ticksPerSecond = 46'186'158'000;

/// Degrees about X, then Y, then Z.
using Angles = std::array<double, 3>;

/// Of all the angles that give `rotation`, the nearest to `before`, since readers blend them one by one.
Angles anglesOf(const QQuaternion& rotation, const Angles& before = {}) {
    constexpr double degrees = 180 / std::numbers::pi;
    constexpr double locked = 1e-6;  // of the cosine about Y; under it X and Z are one axis, within a float's rounding
    const double w = rotation.scalar(), x = rotation.x(), y = rotation.y(), z = rotation.z();
    const double xx = w * w + x * x - y * y - z * z, xy = 2 * (x * y + w * z), cosine = std::hypot(xx, xy);
    Angles plain{std::atan2(2 * (y * z + w * x), w * w - x * x - y * y + z * z) * degrees,
                 std::atan2(2 * (w * y - x * z), cosine) * degrees, std::atan2(xy, xx) * degrees};
    if (cosine < locked)
        plain = {2 * std::atan2(x, w) * degrees + (plain[1] > 0 ? before[2] : -before[2]), plain[1], before[2]};
    Angles flipped{plain[0] + 180, 180 - plain[1], plain[2] + 180};
    const auto bringNear = [&](Angles& angles) {
        double distance = 0;
        for (size_t axis = 0; axis < 3; ++axis) {
            const double step = std::remainder(angles[axis] - before[axis], 360.0);
            angles[axis] = before[axis] + step;
            distance += std::abs(step);
        }
        return distance;
    };
    const double plainDistance = bringNear(plain);
    return bringNear(flipped) < plainDistance ? flipped : plain;
}

std::array<double, 3> numbersOf(const QVector3D& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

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

/// Control characters would end a name, and "::" would start its class.
QByteArray plainName(QString name) {
    static const QRegularExpression reserved(R"([\x00-\x1f]|::)");
    return name.replace(reserved, "_").toUtf8();
}

qint64 ticksOf(const MotionClip& clip, qsizetype frame) {
    return std::llround(double(frame) / clip.fps * ticksPerSecond);
}

class Writer {
public:
    explicit Writer(const RiggedMesh& content)
        : m_content(content), m_mesh(content.mesh), m_rest(restPoseOf(content.skeleton)),
          m_uses(scene::boneUsesOf(content)) {
        for (const MotionClip& clip : content.clips)
            if (!m_rest.isEmpty() && !clip.poses.isEmpty()) m_clips.append(clip);
        for (const Bone& bone : content.skeleton.bones) m_names.append(bone.name);
    }

    QByteArray file(const Job& job) {
        addSettings();
        addDefinitions();
        m_out.nest("Objects", [&] {
            addBones();
            if (!m_mesh.triangles.isEmpty()) addMesh(job.part(0, 0.7));
            for (qsizetype index = 0; index < m_clips.size(); ++index) {
                job.checkpoint(0.7 + 0.3 * double(index) / double(m_clips.size()));
                addClip(m_clips[index]);
            }
        });
        m_out.nest("Connections", [&] {
            for (const Link& link : std::as_const(m_links))
                if (link.property)
                    m_out.add("C", "OP", link.from, link.to, link.property);
                else
                    m_out.add("C", "OO", link.from, link.to);
        });
        addTakes();
        return m_out.finished();
    }

private:
    struct Link {
        Id from = 0, to = 0;
        const char* property = nullptr;  ///< of `to`
    };

    void link(Id from, Id to, const char* property = nullptr) { m_links.append(Link{from, to, property}); }

    template <class Fill>
    Id addObject(const char* record, const char* type, const char* kind, const QString& name, const Fill& fill) {
        m_out.nest(record, fill, ++m_lastId, plainName(name) + QByteArray("\0\1", 2) + type, kind);
        return m_lastId;
    }
    template <class Fill> void addProperties(const Fill& fill) { m_out.nest("Properties70", fill); }
    void setWhole(const QByteArray& name, int value) { m_out.add("P", name, "int", "Integer", "", value); }
    void setTime(const char* name, qint64 ticks) { m_out.add("P", name, "KTime", "Time", "", ticks); }
    void setNumber(const char* name, double value) { m_out.add("P", name, "Number", "", "A", value); }
    void setVector(const char* name, const char* type, const std::array<double, 3>& value) {
        m_out.add("P", name, type, "", "A", value[0], value[1], value[2]);
    }

    /// Engines find a bone by its name, so no other node may take one.
    QString spareName(const QString& name) { return m_names.emplace_back(distinctName(name, m_names)); }

    void addSettings() {
        // Blender plays every file at a whole rate. A key is at its true time whatever this is.
        const double fps = m_clips.isEmpty() ? 30 : std::max(1.0, std::round(m_clips.first().fps));
        constexpr int customRate = 14;
        const QMap<double, int> rates{{120, 1}, {60, 3}, {50, 4}, {30, 6}, {25, 10}, {24, 11}};
        m_out.nest("GlobalSettings", [&] {
            m_out.add("Version", 1000);
            addProperties([&] {
                for (const auto& [name, axis] :
                     {std::pair{"UpAxis", 1}, {"FrontAxis", 2}, {"CoordAxis", 0}, {"OriginalUpAxis", 1}}) {
                    setWhole(name, axis);
                    setWhole(QByteArray(name) + "Sign", 1);
                }
                // Centimetres in a unit. three.js takes no notice of it, so only metres are right everywhere.
                for (const char* name : {"UnitScaleFactor", "OriginalUnitScaleFactor"})
                    m_out.add("P", name, "double", "Number", "", 100.0);
                m_out.add("P", "TimeMode", "enum", "", "", rates.value(fps, customRate));
                setTime("TimeSpanStart", 0);
                setTime("TimeSpanStop",
                        m_clips.isEmpty() ? 0 : ticksOf(m_clips.first(), m_clips.first().poses.size() - 1));
                m_out.add("P", "CustomFrameRate", "double", "Number", "", fps);
            });
        });
        m_out.nest("Documents", [&] {
            m_out.add("Count", 1);
            m_out.nest("Document", [&] { m_out.add("RootNode", sceneId); }, ++m_lastId, "Scene", "Scene");
        });
        m_out.nest("References", [] {});
    }

    [[nodiscard]] bool needsArmature() const {
        return std::ranges::count(m_content.skeleton.bones, -1, &Bone::parent) > 1;
    }

    /// The maps that FBX has a place for, with the names of those places.
    [[nodiscard]] QList<std::pair<const char*, int>> mapsOf(const Material& material) const {
        QList<std::pair<const char*, int>> maps{{"DiffuseColor", material.colourMap},
                                                {"NormalMap", material.normalMap},
                                                {"EmissiveColor", material.glowMap}};
        maps.removeIf([&](const auto& map) { return map.second < 0 || m_mesh.uvs.isEmpty(); });
        return maps;
    }

    [[nodiscard]] QList<int> usedTextures() const {
        QList<int> used;
        for (const Material& material : m_mesh.materials)
            for (const auto& map : mapsOf(material))
                if (!used.contains(map.second)) used.append(map.second);
        return used;
    }

    /// How many objects of each type follow.
    void addDefinitions() {
        const qsizetype meshes = m_mesh.triangles.isEmpty() ? 0 : 1, skins = m_content.skin.isEmpty() ? 0 : meshes;
        const qsizetype nodes = m_rest.size() + int(needsArmature()), textures = meshes * usedTextures().size();
        qsizetype joints = 0, channels = 0;
        for (const scene::BoneUse& use : m_uses) {
            joints += int(use.isJoint);
            channels += (1 + int(use.shifts) + int(use.scales)) * m_clips.size();
        }
        const QList<std::pair<const char*, qsizetype>> counts{{"GlobalSettings", 1},
                                                              {"NodeAttribute", nodes},
                                                              {"Model", nodes + meshes},
                                                              {"Geometry", meshes},
                                                              {"Material", meshes * m_mesh.materials.size()},
                                                              {"Texture", textures},
                                                              {"Video", textures},
                                                              {"Deformer", skins * (1 + joints)},
                                                              {"Pose", skins},
                                                              {"AnimationStack", m_clips.size()},
                                                              {"AnimationLayer", m_clips.size()},
                                                              {"AnimationCurveNode", channels},
                                                              {"AnimationCurve", 3 * channels}};
        m_out.nest("Definitions", [&] {
            int total = 0;
            for (const auto& type : counts) total += int(type.second);
            m_out.add("Version", 100);
            m_out.add("Count", total);
            for (const auto& type : counts)
                if (type.second > 0)
                    m_out.nest("ObjectType", [&] { m_out.add("Count", int(type.second)); }, type.first);
        });
    }

    /// The rest rotation is kept apart, so that keys start from zero, far from where Euler angles lock.
    Id addModel(const QString& name, const char* kind, const BonePose& rest, Id parent) {
        const Id model = addObject("Model", "Model", kind, name, [&] {
            m_out.add("Version", 232);
            addProperties([&] {
                constexpr int asMatrices = 1;  // how a child takes on its parent's scale
                const Angles turn = anglesOf(rest.rotation);
                m_out.add("P", "PreRotation", "Vector3D", "Vector", "", turn[0], turn[1], turn[2]);
                m_out.add("P", "RotationActive", "bool", "", "", 1);
                m_out.add("P", "InheritType", "enum", "", "", asMatrices);
                setWhole("DefaultAttributeIndex", 0);
                setVector("Lcl Translation", "Lcl Translation", numbersOf(rest.translation));
                setVector("Lcl Rotation", "Lcl Rotation", {});
                setVector("Lcl Scaling", "Lcl Scaling", {1, 1, 1});
            });
            m_out.add("Shading", true);
            m_out.add("Culling", "CullingOff");
        });
        link(model, parent);
        return model;
    }

    void addBones() {
        if (needsArmature()) {
            m_armature = addModel(spareName("Armature"), "Null", {}, sceneId);
            link(addObject("NodeAttribute", "NodeAttribute", "Null", {}, [&] { m_out.add("TypeFlags", "Null"); }),
                 m_armature);
        }
        for (const Bone& bone : m_content.skeleton.bones) {
            m_bones.append(
                addModel(bone.name, "LimbNode", m_rest[m_bones.size()], m_bones.value(bone.parent, m_armature)));
            link(addObject("NodeAttribute", "NodeAttribute", "LimbNode", bone.name,
                           [&] { m_out.add("TypeFlags", "Skeleton"); }),
                 m_bones.last());
        }
    }

    void addMesh(const Job& job) {
        const QString name =
            spareName(m_mesh.parts.size() == 1 && !m_mesh.parts[0].name.isEmpty() ? m_mesh.parts[0].name : "Mesh");
        const Id model = addModel(name, "Mesh", {}, sceneId);
        const Id geometry = addObject("Geometry", "Geometry", "Mesh", name, [&] { addGeometry(); });
        link(geometry, model);
        job.checkpoint(0.6);
        const QMap<int, Id> textures = addTextures();
        for (const Material& material : m_mesh.materials) {
            const Id id = addObject("Material", "Material", "", material.name, [&] { addShading(material); });
            link(id, model);
            for (const auto& [property, texture] : mapsOf(material)) link(textures[texture], id, property);
        }
        if (!m_content.skin.isEmpty()) addSkin(model, geometry);
    }

    void addGeometry() {
        QList<qint32> corners, faceMaterials;
        corners.reserve(m_mesh.triangles.size() * 3);
        for (const Triangle& triangle : m_mesh.triangles)
            for (const std::uint32_t corner : triangle) corners.append(qint32(corner));
        for (const MeshPart& part : m_mesh.parts)
            faceMaterials.resize(faceMaterials.size() + part.count, part.material);
        QList<qint32> faces = corners;
        for (qsizetype last = 2; last < faces.size(); last += 3) faces[last] = ~faces[last];  // it marks a face's end
        m_out.add("GeometryVersion", 124);
        m_out.add("Vertices", numbersOf(m_mesh.positions));
        m_out.add("PolygonVertexIndex", faces);

        QList<const char*> elements;
        const auto addElement = [&](const char* element, const char* name, const char* mapping, const char* reference,
                                    const auto& fill) {
            elements.append(element);
            const auto fillAll = [&] {
                m_out.add("Version", 101);
                m_out.add("Name", name);
                m_out.add("MappingInformationType", mapping);
                m_out.add("ReferenceInformationType", reference);
                fill();
            };
            m_out.nest(element, fillAll, 0);
        };
        if (!m_mesh.normals.isEmpty())
            addElement("LayerElementNormal", "", "ByVertice", "Direct",
                       [&] { m_out.add("Normals", numbersOf(m_mesh.normals)); });
        if (!m_mesh.colours.isEmpty())
            addElement("LayerElementColor", "Color", "ByPolygonVertex", "IndexToDirect", [&] {
                QList<double> levels = numbersOf(m_mesh.colours);
                for (qsizetype at = 0; at < levels.size(); ++at)
                    if (at % 4 != 3) levels[at] = encoded(levels[at]);
                m_out.add("Colors", levels);
                m_out.add("ColorIndex", corners);
            });
        if (!m_mesh.uvs.isEmpty())
            addElement("LayerElementUV", "UVMap", "ByPolygonVertex", "IndexToDirect", [&] {
                QList<double> uvs = numbersOf(m_mesh.uvs);
                for (qsizetype v = 1; v < uvs.size(); v += 2) uvs[v] = 1 - uvs[v];
                m_out.add("UV", uvs);
                m_out.add("UVIndex", corners);
            });
        if (!m_mesh.materials.isEmpty())
            addElement("LayerElementMaterial", "", "ByPolygon", "IndexToDirect",
                       [&] { m_out.add("Materials", faceMaterials); });
        const auto listElements = [&] {
            m_out.add("Version", 100);
            for (const char* element : std::as_const(elements))
                m_out.nest("LayerElement", [&] {
                    m_out.add("Type", element);
                    m_out.add("TypedIndex", 0);
                });
        };
        m_out.nest("Layer", listElements, 0);
    }

    /// Readers unpack pictures into files, and tell them apart and know their kind by those files' names.
    QMap<int, Id> addTextures() {
        QMap<int, Id> textures;
        QStringList stems;
        for (const int index : usedTextures()) {
            const Texture& texture = m_mesh.textures[index];
            const QString stem = distinctName(asFileName(QFileInfo(texture.name).completeBaseName()), stems);
            stems.append(stem);
            const QByteArray name = plainName(stem) + (scene::isJpeg(texture.file) ? ".jpg" : ".png");
            const Id picture = addObject("Video", "Video", "Clip", stem, [&] {
                m_out.add("Type", "Clip");
                addProperties([&] { m_out.add("P", "Path", "KString", "XRefUrl", "", name); });
                m_out.add("UseMipMap", 0);
                m_out.add("Filename", name);
                m_out.add("RelativeFilename", name);
                m_out.add("Content", fbx::Raw{texture.file});
            });
            textures[index] = addObject("Texture", "Texture", "", stem, [&] {
                m_out.add("Type", "TextureVideoClip");
                m_out.add("Version", 202);
                m_out.add("TextureName", plainName(stem) + QByteArray("\0\1Texture", 9));
                addProperties([&] {
                    m_out.add("P", "UseMaterial", "bool", "", "", 1);
                    m_out.add("P", "WrapModeU", "enum", "", "",
                              int(texture.sampling.across == TextureSampling::Edge::Clamp));
                    m_out.add("P", "WrapModeV", "enum", "", "",
                              int(texture.sampling.down == TextureSampling::Edge::Clamp));
                });
                m_out.add("Media", plainName(stem) + QByteArray("\0\1Video", 7));
                m_out.add("FileName", name);
                m_out.add("RelativeFilename", name);
            });
            link(picture, textures[index]);
        }
        return textures;
    }

    /// Roughness and metal go where Blender looks for them.
    void addShading(const Material& material) {
        const double opacity = material.alpha == Material::Alpha::Blend ? material.colour.w() : 1;
        const double gloss = 1 - material.roughness, shininess = 100 * gloss * gloss;
        m_out.add("Version", 102);
        m_out.add("ShadingModel", "Phong");
        m_out.add("MultiLayer", 0);
        addProperties([&] {
            setVector("DiffuseColor", "Color", numbersOf(material.colour.toVector3D()));
            setNumber("DiffuseFactor", 1);
            setVector("EmissiveColor", "Color", numbersOf(material.glow));
            setNumber("EmissiveFactor", 1);
            setVector("SpecularColor", "Color", {gloss / 2, gloss / 2, gloss / 2});
            setNumber("Shininess", shininess);
            setNumber("ShininessExponent", shininess);
            setNumber("ReflectionFactor", material.metalMap < 0 ? material.metallic : 0);
            setVector("TransparentColor", "Color", {1, 1, 1});
            setNumber("TransparencyFactor", 1 - opacity);
            setNumber("Opacity", opacity);
        });
    }

    void addSkin(Id model, Id geometry) {
        const QList<Bone>& bones = m_content.skeleton.bones;
        QList<QList<qint32>> vertices(bones.size());
        QList<QList<double>> shares(bones.size());
        for (qint32 vertex = 0; vertex < m_content.skin.size(); ++vertex) {
            const Influence& influence = m_content.skin[vertex];
            for (int place = 0; place < Influence::most && influence.shares[place] > 0; ++place) {
                vertices[influence.bones[place]].append(vertex);
                shares[influence.bones[place]].append(influence.shares[place]);
            }
        }
        const Id skin = addObject("Deformer", "Deformer", "Skin", "Skin", [&] {
            m_out.add("Version", 101);
            m_out.add("Link_DeformAcuracy", 50.0);
        });
        link(skin, geometry);
        QMap<Id, QMatrix4x4> places{{model, {}}};
        if (m_armature != sceneId) places[m_armature] = {};
        for (qsizetype bone = 0; bone < bones.size(); ++bone) {
            const QMatrix4x4 place = places[m_bones[bone]] = scene::matrixOf({bones[bone].axes, bones[bone].head});
            if (!m_uses[bone].isJoint) continue;
            const Id cluster = addObject("Deformer", "SubDeformer", "Cluster", bones[bone].name, [&] {
                m_out.add("Version", 100);
                m_out.add("UserData", "", "");
                if (!vertices[bone].isEmpty()) {
                    m_out.add("Indexes", vertices[bone]);
                    m_out.add("Weights", shares[bone]);
                }
                m_out.add("Transform", numbersOf(place.inverted()));
                m_out.add("TransformLink", numbersOf(place));
            });
            link(cluster, skin);
            link(m_bones[bone], cluster);
        }
        addObject("Pose", "Pose", "BindPose", "BindPose", [&] {
            m_out.add("Type", "BindPose");
            m_out.add("Version", 100);
            m_out.add("NbPoseNodes", int(places.size()));
            for (auto place = places.cbegin(); place != places.cend(); ++place)
                m_out.nest("PoseNode", [&] {
                    m_out.add("Node", place.key());
                    m_out.add("Matrix", numbersOf(place.value()));
                });
        });
    }

    void addClip(const MotionClip& clip) {
        QList<qint64> times;
        for (qsizetype frame = 0; frame < clip.poses.size(); ++frame) times.append(ticksOf(clip, frame));
        const Id stack = addObject("AnimationStack", "AnimStack", "", clip.name, [&] {
            addProperties([&] {
                for (const char* name : {"LocalStart", "ReferenceStart"}) setTime(name, 0);
                for (const char* name : {"LocalStop", "ReferenceStop"}) setTime(name, times.last());
            });
        });
        const Id layer = addObject("AnimationLayer", "AnimLayer", "", clip.name, [] {});
        link(layer, stack);
        for (qsizetype bone = 0; bone < m_rest.size(); ++bone) {
            QList<std::array<double, 3>> translations, rotations, scales;
            for (const SkeletonPose& pose : clip.poses) {
                translations.append(numbersOf(pose[bone].translation));
                rotations.append(anglesOf(m_rest[bone].rotation.conjugated() * scene::unit(pose[bone].rotation),
                                          rotations.value(rotations.size() - 1)));
                scales.append(numbersOf(pose[bone].scale));
            }
            const auto addChannel = [&](const char* name, const char* property,
                                        const QList<std::array<double, 3>>& values) {
                const Id channel = addCurves(name, times, values);
                link(channel, layer);
                link(channel, m_bones[bone], property);
            };
            if (m_uses[bone].shifts) addChannel("T", "Lcl Translation", translations);
            addChannel("R", "Lcl Rotation", rotations);
            if (m_uses[bone].scales) addChannel("S", "Lcl Scaling", scales);
        }
    }

    Id addCurves(const char* name, QList<qint64> times, const QList<std::array<double, 3>>& values) {
        constexpr std::array axes{"d|X", "d|Y", "d|Z"};
        constexpr qint32 linear = 0x4;
        if (times.size() > 2 && values.count(values.first()) == values.size()) times.remove(1, times.size() - 2);
        const Id channel = addObject("AnimationCurveNode", "AnimCurveNode", "", name, [&] {
            addProperties([&] {
                for (size_t axis = 0; axis < 3; ++axis) setNumber(axes[axis], values.first()[axis]);
            });
        });
        for (size_t axis = 0; axis < 3; ++axis) {
            QList<float> keys;
            for (qsizetype key = 0; key < times.size(); ++key) keys.append(float(values[key][axis]));
            const Id curve = addObject("AnimationCurve", "AnimCurve", "", {}, [&] {
                m_out.add("Default", values.first()[axis]);
                m_out.add("KeyVer", 4008);
                m_out.add("KeyTime", times);
                m_out.add("KeyValueFloat", keys);
                m_out.add("KeyAttrFlags", QList<qint32>{linear});
                m_out.add("KeyAttrDataFloat", QList<float>(4));
                m_out.add("KeyAttrRefCount", QList<qint32>{qint32(keys.size())});
            });
            link(curve, channel, axes[axis]);
        }
        return channel;
    }

    void addTakes() {
        m_out.nest("Takes", [&] {
            m_out.add("Current", plainName(m_clips.value(0).name));
            for (const MotionClip& clip : std::as_const(m_clips)) {
                const auto fill = [&] {
                    m_out.add("FileName", plainName(asFileName(clip.name)) + ".tak");
                    for (const char* span : {"LocalTime", "ReferenceTime"})
                        m_out.add(span, qint64(0), ticksOf(clip, clip.poses.size() - 1));
                };
                m_out.nest("Take", fill, plainName(clip.name));
            }
        });
    }

    const RiggedMesh& m_content;
    const Mesh& m_mesh;
    const SkeletonPose m_rest;
    const QList<scene::BoneUse> m_uses;
    QList<MotionClip> m_clips;  ///< those that move anything
    QStringList m_names;
    Records m_out;
    QList<Link> m_links;
    QList<Id> m_bones;
    Id m_armature = sceneId;
    Id m_lastId = 1'000'000;  // readers keep small numbers for themselves
};

}  // namespace

QByteArray fbxOf(const RiggedMesh& content, const Job& job) {
    return Writer(content).file(job);
}

}  // namespace cw
