#include "core/ops/animate/import_motion.h"

#include "core/base/safe_files.h"
#include "core/formats/mesh/gltf_writer.h"
#include "core/formats/mesh/mesh_reader.h"
#include "core/formats/motion/motion_file.h"
#include "core/ops/generate/scratch_asset.h"
#include "core/project/asset_use.h"
#include "core/project/clip_edits.h"

#include <QDir>

namespace cw {

QStringList motionSuffixes() {
    return {"bvh", "fbx", "glb", "gltf", "dae"};
}

bool mayHoldMotion(const QString& path) {
    return motionSuffixes().contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

ImportedMotion importMotion(Store& store, const Project& project, const QString& path, const Job& job) {
    job.beginStage("read", QObject::tr("Reading the motion"));
    const RiggedMesh content = readMotionFile(path, job.part(0, 0.7));
    QSet<QString> lost = assetsNamedBy({project});
    lost.removeIf([&](const QString& id) { return store.assets().health(id) == AssetShelf::Health::Sound; });

    const Job copying = job.part(0.7, 1);
    copying.beginStage("copy", QObject::tr("Copying"));
    const QFileInfo file(path);
    const Asset record{.name = file.fileName(), .from = QDir::toNativeSeparators(file.absoluteFilePath())};
    // A glTF may keep its keys in other files.
    const auto gather = [&](const QString& copy) { writeAtomically(copy, glbOf(content, copying.part(0, 0))); };
    ImportedMotion imported{path.endsWith(".gltf", Qt::CaseInsensitive)
                                ? addWritten(store, record, "glb", gather, copying)
                                : store.addAsset(record, {path}, copying).asset};
    if (!lost.contains(imported.asset.id)) imported.clips = clipsIn(content, imported.asset.id);
    return imported;
}

QList<RigClip> clipsIn(const RiggedMesh& motion, const QString& assetId) {
    QList<RigClip> clips;
    for (const MotionClip& clip : motion.clips) clips.append(newClip({MotionSource::Kind::File, clip.name, assetId}));
    return clips;
}

RiggedMesh openMotion(const AssetShelf& assets, const QString& id, const Job& job) {
    const Asset asset = intactAsset(assets, id);
    job.beginStage("read", QObject::tr("Reading the motion"));
    try {
        RiggedMesh motion = readMotionFile(assets.pathOf(id), job);
        // A clip with no name of its own has taken the copy's.
        for (MotionClip& clip : motion.clips)
            if (clip.name == id) clip.name = QFileInfo(asset.name).completeBaseName();
        return motion;
    } catch (Error& error) {
        error.subject = asset.name;
        throw;
    }
}

}  // namespace cw
