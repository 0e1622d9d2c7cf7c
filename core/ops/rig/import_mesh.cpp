#include "core/ops/rig/import_mesh.h"

#include "core/base/safe_files.h"
#include "core/formats/mesh/gltf_writer.h"
#include "core/ops/generate/scratch_asset.h"
#include "core/project/asset_use.h"
#include "core/project/clip_edits.h"
#include "core/project/edits.h"

#include <QDir>

namespace cw {
namespace {

constexpr double readShare = 0.5, copyShare = 0.75;  // of the time, from the start

MeshFile readWholeMesh(const QString& path, const Job& job) {
    job.beginStage("read", QObject::tr("Reading the mesh"));
    return readMeshFile(path, MeshNeed::Whole, job);
}

RigEntry entryFor(const Asset& asset, const QString& name, const Rigger& rigger, const Job& job) {
    RigRecipe recipe = rigger.propose({}, job);
    if (rigger.hasOwnRig()) recipe.kept = KeptRig::Whole;
    RigEntry entry{newId(), isMeshPath(name) ? QFileInfo(name).completeBaseName() : name, asset.id, recipe};
    QList<RigClip> clips;
    if (rigger.hasOwnRig())
        for (const MotionClip& clip : rigger.file().content.clips)
            clips.append(newClip({MotionSource::Kind::Own, clip.name}));
    return withClips({.rigs = {entry}}, entry.id, clips).rigs.first();
}

bool hasEnding(const QString& path, const QStringList& endings) {
    return endings.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

bool areAlike(const Bounds& one, const Bounds& other) {
    const float leeway = 0.15F * one.size().length();  // for a new hat, but not for another unit or axis
    return one.low.distanceToPoint(other.low) <= leeway && one.high.distanceToPoint(other.high) <= leeway;
}

}  // namespace

SortedFiles sortOutMeshes(const QStringList& paths) {
    SortedFiles sorted;
    for (const QString& path : paths) (isMeshPath(path) ? sorted.meshes : sorted.others).append(path);
    const auto refersToFiles = [](const QString& path) { return !hasEnding(path, {"glb", "stl"}); };
    if (std::ranges::any_of(sorted.meshes, refersToFiles))
        sorted.others.removeIf([](const QString& path) {
            return hasEnding(path, {"mtl", "bin", "png", "jpg", "jpeg", "bmp", "tga", "webp", "tif", "tiff", "dds"});
        });
    return sorted;
}

ImportedMesh importMesh(Store& store, const Project& project, const QString& path, Asset::Origin origin,
                        const Job& job) {
    const MeshFile file = readWholeMesh(path, job.part(0, readShare));
    const Job copying = job.part(readShare, copyShare);
    copying.beginStage("copy", QObject::tr("Copying"));
    const QString from = origin == Asset::Origin::Imported ? QFileInfo(path).absoluteFilePath() : QString();
    const Asset record{.name = QFileInfo(path).fileName(), .origin = origin, .from = QDir::toNativeSeparators(from)};
    QSet<QString> known, sound;
    for (const Asset& asset : store.assets().list()) {
        known.insert(asset.id);
        if (store.assets().health(asset.id) == AssetShelf::Health::Sound) sound.insert(asset.id);
    }
    const auto gather = [&](const QString& copy) {
        writeAtomically(copy, notedGlbOf(file.content, file.notes, copying.part(0, 0)));
    };
    const bool isAlone = file.companions.isEmpty();
    const Asset asset =
        isAlone ? store.addAsset(record, {path}, copying).asset : addWritten(store, record, "glb", gather, copying);
    try {
        const Job rest = job.part(copyShare, 1);
        // The rig must rest on exactly the mesh that the project will open with.
        const auto rigger = isAlone ? std::make_shared<const Rigger>(file)
                                    : openRigger(store.assets(), asset.id, rest.part(0, readShare));
        ImportedMesh imported{asset, {}, rigger, file.notes};
        const bool isMended = !sound.contains(asset.id) && assetsNamedBy({project}).contains(asset.id);
        if (!isMended) imported.entry = entryFor(asset, record.name, *rigger, rest.part(readShare, 1));
        job.checkpoint(1);
        return imported;
    } catch (...) {
        if (!known.contains(asset.id) && !assetsNamedBy({project}).contains(asset.id)) store.withdrawAsset(asset.id);
        throw;
    }
}

ImportedMesh reloadMesh(Store& store, const Project& project, const RigEntry& entry, const Bounds& before,
                        const Job& job) {
    const QString path = QDir::fromNativeSeparators(store.assets().find(entry.source).value_or(Asset()).from);
    ImportedMesh imported = importMesh(store, project, path, Asset::Origin::Imported, job);
    RigRecipe recipe = entry.recipe;
    if (imported.entry && !areAlike(before, boundsOf(imported.rigger->file().content.mesh.positions))) {
        recipe = imported.entry->recipe;
        imported.notes.append(QObject::tr("The mesh has another size or place now, so it was rigged afresh."));
    }
    if (!imported.rigger->hasOwnRig()) recipe.kept = KeptRig::Nothing;
    imported.entry = entry;
    imported.entry->source = imported.asset.id;
    imported.entry->recipe = recipe;
    return imported;
}

ImportedMesh importMeshAgain(const AssetShelf& assets, const QString& id, const Job& job) {
    const Asset asset = intactAsset(assets, id);
    const auto rigger = openRigger(assets, id, job.part(0, copyShare));
    const RigEntry entry = entryFor(asset, asset.name, *rigger, job.part(copyShare, 1));
    return {asset, entry, rigger, rigger->file().notes};
}

std::shared_ptr<const Rigger> openRigger(const AssetShelf& assets, const QString& id, const Job& job) {
    const Asset asset = intactAsset(assets, id);
    try {
        return std::make_shared<const Rigger>(readWholeMesh(assets.pathOf(id), job));
    } catch (Error& error) {
        error.subject = asset.name;
        throw;
    }
}

}  // namespace cw
