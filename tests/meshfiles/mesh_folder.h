#pragma once

#include "core/formats/mesh/mesh_reader.h"
#include "tests/support/files.h"
#include "tests/support/meshes/capsules.h"

#include <QBuffer>
#include <QImage>

#include <random>

namespace cw::test {

class MeshFolder {
public:
    QString put(const QString& name, const QByteArray& bytes) const {
        const QString path = m_folder.filePath(name);
        REQUIRE(QDir().mkpath(QFileInfo(path).path()));
        writeBytes(path, bytes);
        return path;
    }
    MeshFile read(const QString& name, const QByteArray& bytes, MeshNeed need = MeshNeed::Whole) const {
        return readMeshFile(put(name, bytes), need, Job());
    }
    /// Why the file is refused. The error must name it and give a remedy.
    [[nodiscard]] QString refusalOf(const QString& name, const QByteArray& bytes) const {
        const Error error = errorFrom([&] { read(name, bytes); });
        CHECK(error.subject.endsWith(name));
        CHECK_FALSE(error.remedy.isEmpty());
        return error.cause;
    }

private:
    QTemporaryDir m_folder;
};

inline QByteArray pictureFile(QRgb colour, const char* format = "png") {
    QImage picture(4, 4, QImage::Format_ARGB32);
    picture.fill(colour);
    QBuffer file;
    REQUIRE(picture.save(&file, format));
    return file.data();
}

inline float farthestApart(const QList<QVector3D>& points, const QList<QVector3D>& others) {
    REQUIRE(points.size() == others.size());
    float farthest = 0;
    for (qsizetype index = 0; index < points.size(); ++index)
        if (const float apart = (points[index] - others[index]).length(); !(apart <= farthest)) farthest = apart;
    return farthest;
}

/// Three for each triangle, so that meshes compare however their vertices are numbered.
template <class Value> QList<Value> atCorners(const Mesh& mesh, const QList<Value>& values) {
    QList<Value> corners;
    for (const Triangle& triangle : mesh.triangles)
        for (const std::uint32_t corner : triangle) corners.append(values[corner]);
    return corners;
}

inline QList<QVector3D> posedCorners(const RiggedMesh& content, const SkeletonPose& pose) {
    return atCorners(content.mesh, deformed(content.mesh, content.skin, movesOf(content.skeleton, pose)).positions);
}

/// An upright worm of 2 m with a texture, four bones at any angle, an end marker and two wild clips.
inline RiggedMesh madeWorm(unsigned seed, const MeshMaking& making = {.triangles = 300}) {
    std::mt19937 dice(seed);
    const auto any = [&] { return float(dice() % 2001) / 1000 - 1; };
    const auto anyTurn = [&] { return QQuaternion(QVector4D{any(), any(), any(), any()}).normalized(); };
    RiggedMesh worm{meshOfCapsules({Capsule{{0, 0.3F, 0}, {0, 1.7F, 0}, 0.3F, 0.3F}}, making)};
    worm.mesh.parts[0].name = "Body";
    worm.mesh.textures = {{"skin", pictureFile(qRgb(200, 40, 10))}};
    worm.mesh.materials = {{.name = "Häut", .colourMap = 0}};
    for (int bone = 0; bone < 5; ++bone) {
        const QVector3D head{any() / 20, 0.5F * float(bone), any() / 20};
        worm.skeleton.bones.append(
            {QString("Bone %1").arg(bone), bone - 1, head, head + QVector3D(0, 0.5F, 0), anyTurn(), bone < 4});
    }
    for (const QVector3D& point : std::as_const(worm.mesh.positions)) {
        const auto bone = std::uint16_t(std::clamp(int(point.y() * 1.5F), 0, 2));
        worm.skin.append(Influence{{bone, std::uint16_t(bone + 1)}, {0.75F, 0.25F}});
    }
    worm.clips = {{"walk", 30, {}, true, 1.25}, {"fall over", 24}};
    for (MotionClip& clip : worm.clips)
        for (int frame = 0; frame < 7; ++frame) {
            SkeletonPose pose = restPoseOf(worm.skeleton);
            for (BonePose& bone : pose) bone.rotation = anyTurn();
            pose[0].translation = {any(), any(), any()};
            if (!clip.loops) pose[2].scale *= 1 + any() / 2;
            clip.poses.append(pose);
        }
    return worm;
}

}  // namespace cw::test
