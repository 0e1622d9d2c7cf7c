#include "core/formats/mesh/mesh_reader.h"

#include "core/base/fence.h"
#include "core/formats/mesh/assimp_reader.h"
#include "core/formats/mesh/gltf_reader.h"
#include "core/formats/mesh/mesh_refusal.h"
#include "core/formats/mesh/scene_rig.h"
#include "core/rig/markers/marker_edits.h"

#include <QFile>

namespace cw {
namespace {

using namespace scene;

/// What only a file of our own says.
struct OwnNote {
    decltype(MeshFile::markers) markers{};
    float turn = 0;
};

OwnNote ownNoteIn(const QJsonObject& json) {
    constexpr float furthest = 1e4F;  // m
    const QJsonValue note = json["asset"]["extras"][gltf::ownKey];
    if (!note["markers"].isObject()) return {};
    const QJsonObject places = note["markers"].toObject();
    QMap<QString, QVector3D> markers;
    for (const QString& name : humanoidMarkerNames())
        if (const QVector3D place = gltf::vectorOf(places[name], {}).toVector3D();
            places[name].isArray() && place.length() < furthest)
            markers[name] = place;
    return {markers, float(std::remainder(note["turn"].toDouble(), 360))};
}

Scene sceneIn(const QString& path, MeshNeed need, Companions& companions, OwnNote& note, const Job& job,
              const ClipChoice& choose) {
    requireWithinFence(path);
    const QFileInfo entry(path);
    if (!entry.exists()) throw refusal::missing(path);
    if (!entry.isFile()) throw refusal::notAMesh(path);
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) throw refusal::unreadable(path, file.errorString());
    if (file.size() == 0) throw refusal::empty(path);
    // Mapped, so that a file far past the limit is refused by its first part alone.
    const auto* mapped = reinterpret_cast<const char*>(file.map(0, file.size()));
    const QByteArray bytes = asUtf8(mapped ? QByteArray::fromRawData(mapped, file.size()) : file.readAll());

    const Format format = formatOf(path, bytes);
    if (format == Format::Gltf) {
        gltf::File document(path, bytes, companions, choose);
        note = ownNoteIn(document.json());
        return gltf::sceneOf(document, path, need, companions, job);
    }
    const auto source =
        imported(path, format, checkedForAssimp(path, format, bytes, job.part(0, 0.1)), companions, job.part(0.1, 0.7));
    return sceneOf(*source, path, format, need, companions, job.part(0.7, 1));
}

/// A map needs UVs, and glTF allows none without them.
void attachTextures(Mesh& mesh, const QList<Texture>& textures) {
    mesh.textures = textures;
    if (!mesh.uvs.isEmpty()) return;
    mesh.textures.clear();
    for (Material& material : mesh.materials)
        material.colourMap = material.normalMap = material.metalMap = material.occlusionMap = material.glowMap = -1;
}

}  // namespace

QStringList meshSuffixes() {
    return {"glb", "gltf", "fbx", "obj", "dae", "ply", "stl"};
}

bool isMeshPath(const QString& path) {
    return meshSuffixes().contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

MeshFile readMeshFile(const QString& path, MeshNeed need, const Job& job, const ClipChoice& choose) {
    Companions companions(path);
    OwnNote note;
    const Scene source = sceneIn(path, need, companions, note, job.part(0, 0.7), choose);
    const BindPose bind = bindPoseOf(source);
    MeshFile file{{.skeleton = bind.skeleton}, companions.notes(), companions.paths(), note.markers, note.turn};
    if (need != MeshNeed::Motion) {
        file.content = flattened(source, bind, job.part(0.7, 0.9));
        attachTextures(file.content.mesh, companions.textures());
    }
    file.content.clips = resampled(source, bind, file.notes, job.part(0.9, 1));
    job.checkpoint(1);
    return file;
}

}  // namespace cw
