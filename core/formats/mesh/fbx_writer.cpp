#include "core/formats/mesh/fbx_writer.h"

#include "core/base/names.h"
#include "core/formats/mesh/fbx_mesh.h"
#include "core/formats/mesh/scene.h"

#include <QMap>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cw {
namespace {

using fbx::Id, fbx::numbersOf, fbx::plainName, fbx::sceneId;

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
        m_out.addConnections();
        addTakes();
        return m_out.finished();
    }

private:
    /// Engines find a bone by its name, so no other node may take one.
    QString spareName(const QString& name) { return m_names.emplace_back(distinctName(name, m_names)); }

    void addSettings() {
        // Blender plays every file at a whole rate. A key is at its true time whatever this is.
        const double fps = m_clips.isEmpty() ? 30 : std::max(1.0, std::round(m_clips.first().fps));
        constexpr int customRate = 14;
        const QMap<double, int> rates{{120, 1}, {60, 3}, {50, 4}, {30, 6}, {25, 10}, {24, 11}};
        m_out.nest("GlobalSettings", [&] {
            m_out.add("Version", 1000);
            m_out.addProperties([&] {
                for (const auto& [name, axis] :
                     {std::pair{"UpAxis", 1}, {"FrontAxis", 2}, {"CoordAxis", 0}, {"OriginalUpAxis", 1}}) {
                    m_out.setWhole(name, axis);
                    m_out.setWhole(QByteArray(name) + "Sign", 1);
                }
                // Centimetres in a unit. three.js takes no notice of it, so only metres are right everywhere.
                for (const char* name : {"UnitScaleFactor", "OriginalUnitScaleFactor"})
                    m_out.add("P", name, "double", "Number", "", 100.0);
                m_out.add("P", "TimeMode", "enum", "", "", rates.value(fps, customRate));
                m_out.setTime("TimeSpanStart", 0);
                m_out.setTime("TimeSpanStop",
                              m_clips.isEmpty() ? 0 : ticksOf(m_clips.first(), m_clips.first().poses.size() - 1));
                m_out.add("P", "CustomFrameRate", "double", "Number", "", fps);
            });
        });
        m_out.nest("Documents", [&] {
            m_out.add("Count", 1);
            m_out.nest("Document", [&] { m_out.add("RootNode", sceneId); }, m_out.newId(), "Scene", "Scene");
        });
        m_out.nest("References", [] {});
    }

    [[nodiscard]] bool needsArmature() const {
        return std::ranges::count(m_content.skeleton.bones, -1, &Bone::parent) > 1;
    }

    /// How many objects of each type follow.
    void addDefinitions() {
        const qsizetype meshes = m_mesh.triangles.isEmpty() ? 0 : 1, skins = m_content.skin.isEmpty() ? 0 : meshes;
        const qsizetype nodes = m_rest.size() + int(needsArmature()),
                        textures = meshes * fbx::usedTextures(m_mesh).size();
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
        const Id model = m_out.addObject("Model", "Model", kind, name, [&] {
            m_out.add("Version", 232);
            m_out.addProperties([&] {
                constexpr int asMatrices = 1;  // how a child takes on its parent's scale
                const Angles turn = anglesOf(rest.rotation);
                m_out.add("P", "PreRotation", "Vector3D", "Vector", "", turn[0], turn[1], turn[2]);
                m_out.add("P", "RotationActive", "bool", "", "", 1);
                m_out.add("P", "InheritType", "enum", "", "", asMatrices);
                m_out.setWhole("DefaultAttributeIndex", 0);
                m_out.setVector("Lcl Translation", "Lcl Translation", numbersOf(rest.translation));
                m_out.setVector("Lcl Rotation", "Lcl Rotation", {});
                m_out.setVector("Lcl Scaling", "Lcl Scaling", {1, 1, 1});
            });
            m_out.add("Shading", true);
            m_out.add("Culling", "CullingOff");
        });
        m_out.link(model, parent);
        return model;
    }

    void addBones() {
        if (needsArmature()) {
            m_armature = addModel(spareName("Armature"), "Null", {}, sceneId);
            m_out.link(
                m_out.addObject("NodeAttribute", "NodeAttribute", "Null", {}, [&] { m_out.add("TypeFlags", "Null"); }),
                m_armature);
        }
        for (const Bone& bone : m_content.skeleton.bones) {
            m_bones.append(
                addModel(bone.name, "LimbNode", m_rest[m_bones.size()], m_bones.value(bone.parent, m_armature)));
            m_out.link(m_out.addObject("NodeAttribute", "NodeAttribute", "LimbNode", bone.name,
                                       [&] { m_out.add("TypeFlags", "Skeleton"); }),
                       m_bones.last());
        }
    }

    void addMesh(const Job& job) {
        const QString name =
            spareName(m_mesh.parts.size() == 1 && !m_mesh.parts[0].name.isEmpty() ? m_mesh.parts[0].name : "Mesh");
        fbx::addMesh(m_out, m_content, {name, addModel(name, "Mesh", {}, sceneId), m_armature, m_bones}, m_uses, job);
    }

    void addClip(const MotionClip& clip) {
        QList<qint64> times;
        for (qsizetype frame = 0; frame < clip.poses.size(); ++frame) times.append(ticksOf(clip, frame));
        const Id stack = m_out.addObject("AnimationStack", "AnimStack", "", clip.name, [&] {
            m_out.addProperties([&] {
                for (const char* name : {"LocalStart", "ReferenceStart"}) m_out.setTime(name, 0);
                for (const char* name : {"LocalStop", "ReferenceStop"}) m_out.setTime(name, times.last());
            });
        });
        const Id layer = m_out.addObject("AnimationLayer", "AnimLayer", "", clip.name, [] {});
        m_out.link(layer, stack);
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
                m_out.link(channel, layer);
                m_out.link(channel, m_bones[bone], property);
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
        const Id channel = m_out.addObject("AnimationCurveNode", "AnimCurveNode", "", name, [&] {
            m_out.addProperties([&] {
                for (size_t axis = 0; axis < 3; ++axis) m_out.setNumber(axes[axis], values.first()[axis]);
            });
        });
        for (size_t axis = 0; axis < 3; ++axis) {
            QList<float> keys;
            for (qsizetype key = 0; key < times.size(); ++key) keys.append(float(values[key][axis]));
            const Id curve = m_out.addObject("AnimationCurve", "AnimCurve", "", {}, [&] {
                m_out.add("Default", values.first()[axis]);
                m_out.add("KeyVer", 4008);
                m_out.add("KeyTime", times);
                m_out.add("KeyValueFloat", keys);
                m_out.add("KeyAttrFlags", QList<qint32>{linear});
                m_out.add("KeyAttrDataFloat", QList<float>(4));
                m_out.add("KeyAttrRefCount", QList<qint32>{qint32(keys.size())});
            });
            m_out.link(curve, channel, axes[axis]);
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
    fbx::Objects m_out;
    QList<Id> m_bones;
    Id m_armature = sceneId;
};

}  // namespace

QByteArray fbxOf(const RiggedMesh& content, const Job& job) {
    return Writer(content).file(job);
}

}  // namespace cw
