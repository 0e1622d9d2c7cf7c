#include "core/ops/sample/sample_project.h"

#include "core/media/clip.h"
#include "core/ops/animate/animator.h"
#include "core/ops/bake/bake_edits.h"
#include "core/ops/puppet/project/puppet_following.h"
#include "core/ops/puppet/project/puppet_making.h"
#include "core/ops/rig/import_mesh.h"
#include "core/ops/sample/sample_film.h"
#include "core/project/clip_edits.h"
#include "core/project/puppet_entry.h"
#include "core/project/rig_edits.h"

#include <QDir>

namespace cw {
namespace {

/// Where its artist would put them, in the picture's px.
PuppetRecipe jointsOfPicture() {
    constexpr float middle = 255;
    PuppetRecipe recipe{
        .markers = {{"chin", {middle, 300, 0}}, {"neck", {middle, 322, 0}}, {"pelvis", {middle, 456, 0}}}};
    using Joint = std::tuple<QString, float, float>;
    for (const auto& [name, aside, down] :
         {Joint{"shoulder", 66, 342}, Joint{"elbow", 123, 386}, Joint{"wrist", 163, 418}, Joint{"hip", 33, 470},
          Joint{"knee", 50, 567}, Joint{"ankle", 54, 657}}) {
        recipe.markers["left_" + name] = {middle + aside, down, 0};
        recipe.markers["right_" + name] = {middle - aside, down, 0};
    }
    return recipe;
}

Project withFoxAsPuppet(Project project, Store& store, const QDir& folder, const Job& job) {
    const QString path = folder.filePath(samplePictureName);
    const Asset record{
        .name = samplePictureName, .origin = Asset::Origin::Sample, .size = Clip(path).size(), .frameCount = 1};
    const QString picture = store.addAsset(record, {path}, job.part(0, 0)).asset.id;
    PuppetRack rack;
    PuppetEntry entry = puppetOfAsset(rack, store.assets(), picture, {"idle", "walk", "wave"}, job.part(0, 0.3)).entry;
    entry.recipe = jointsOfPicture();
    project = withPuppet(std::move(project), entry, QObject::tr("puppet fox"));
    const QList<DrawnClip> drawn =
        drawClips(project, staleClipsOf(project, store.assets()), rack, store, job.part(0.3, 1));
    return withDrawnClips(project, drawn, store.assets()).project;
}

/// Rigged, with a few clips, and with its walk baked in eight directions.
Project withFoxIn3d(Project project, Store& store, const QDir& folder, const Job& job) {
    constexpr double rigShare = 0.3;  // of the time
    const ImportedMesh imported =
        importMesh(store, project, folder.filePath(sampleMeshName), Asset::Origin::Sample, job.part(0, rigShare));
    if (!imported.entry) return project;
    const QString id = imported.entry->id;
    QList<RigClip> clips;
    for (const char* preset : {"walk", "idle", "run", "wave"}) clips << newClip({MotionSource::Kind::Preset, preset});
    project = withClips(withRigName(withRig(project, *imported.entry), id, QObject::tr("3D fox")), id, clips);

    RigBake bake = withClipsToBake(*project.rig(id), {clips.first().id});
    bake.options.shading = "toon";  // as the drawings are
    project = withRigBake(project, id, bake);
    const RigBaker baker(std::make_shared<const Animator>(imported.rigger));
    const StoredBake baked = baker.bake(*project.rig(id), project.bible.style, store, job.part(rigShare, 1));
    return withBake(project, baked, store.assets()).project;
}

template <class Entry> void addNew(QList<Entry>& entries, const QList<Entry>& before, const QList<Entry>& after) {
    for (const Entry& entry : after)
        if (std::ranges::find(before, entry.id, &Entry::id) == before.end()) entries.append(entry);
}

}  // namespace

Project withRestOfSample(Project project, Store& store, const QString& folder, const Job& job) {
    project = withSampleFilm(std::move(project), store, job.part(0, 0));
    project = withFoxAsPuppet(std::move(project), store, folder, job.part(0, 0.5));
    return withFoxIn3d(std::move(project), store, folder, job.part(0.5, 1));
}

Project withSampleAdditions(Project project, const Project& before, const Project& after) {
    if (project == before) return after;
    addNew(project.characters, before.characters, after.characters);
    addNew(project.animations, before.animations, after.animations);
    addNew(project.rigs, before.rigs, after.rigs);
    Puppets puppets = *project.puppets;
    addNew(puppets.entries, before.puppets->entries, after.puppets->entries);
    project.puppets = puppets;
    if (project.storyboard == before.storyboard) project.storyboard = after.storyboard;
    return project;
}

}  // namespace cw
