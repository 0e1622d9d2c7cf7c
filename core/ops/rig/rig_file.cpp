#include "core/ops/rig/rig_file.h"

#include "core/base/error.h"
#include "core/base/output_batch.h"
#include "core/ops/rig/rig_output.h"
#include "core/ops/rig/rigger.h"
#include "core/rig/markers/marker_file.h"
#include "core/rig/markers/upright.h"

#include <QDir>

namespace cw {
namespace {

Upright uprightFor(const Rigger& rigger, const RigOptions& options, const Job& job) {
    const Mesh& mesh = rigger.file().content.mesh;
    const Upright found = rigger.upright(options.plan(), job);
    const QQuaternion turn = options.turn(found.turn);
    return turn == found.turn && options.height <= 0 ? found : uprightBy(mesh, turn, float(options.height));
}

RigRecipe recipeFor(const Rigger& rigger, const QString& input, const RigOptions& options, const Job& job) {
    RigRecipe recipe{.triangleBudget = options.triangles};
    if (options.keepsSkeleton) {
        if (!rigger.hasOwnRig())
            throw Error(QDir::toNativeSeparators(input), QObject::tr("It has no skeleton to keep."),
                        QObject::tr("Leave out --keep-skeleton."));
        recipe.kept = KeptRig::Skeleton;
        return recipe;
    }
    constexpr double uprightShare = 0.4, solidShare = 0.7;  // of the time, from the start
    recipe.upright = uprightFor(rigger, options, job.part(0, uprightShare));
    const Solid solid = rigger.solid(recipe, job.part(uprightShare, solidShare));
    const Markers given = options.markers.isEmpty() ? Markers() : readMarkerFile(options.markers, solid);
    return rigger.placed(recipe, options.plan(), given, job.part(solidShare, 1));
}

void requireMarkerDestination(const QString& path) {
    if (QFileInfo(path).suffix().toLower() != "json" || QFileInfo(path).isDir())
        throw UsageError("--save-markers", QObject::tr("Markers are written as a JSON file."),
                         QObject::tr("Give a name that ends in .json."));
}

}  // namespace

RigResult rigFile(const QString& input, const QString& out, const RigOptions& options, const Job& job) {
    constexpr double readShare = 0.35, recipeShare = 0.6, solveShare = 0.85;  // of the time, from the start
    options.requireSense();
    requireMeshDestination(out, {input});
    const QFileInfo markerFile(options.savedMarkers);
    std::optional<OutputBatch> markerBatch;
    if (!options.savedMarkers.isEmpty()) {
        requireMarkerDestination(options.savedMarkers);
        markerBatch.emplace(markerFile.path());
    }

    job.beginStage("read", QObject::tr("Reading the mesh"));
    const Rigger rigger(
        readMeshFile(input, options.keepsSkeleton ? MeshNeed::Whole : MeshNeed::Shape, job.part(0, readShare)));
    requireMeshDestination(out, rigger.file().companions);

    RigResult result{recipeFor(rigger, input, options, job.part(readShare, recipeShare)), {}, rigger.file().notes};
    if (rigger.hasOwnRig() && !options.keepsSkeleton)
        result.notes.append(QObject::tr("The file's own rig is replaced. --keep-skeleton keeps its joints and clips."));
    result.notes += rigger.doubts(result.recipe, job.part(recipeShare, recipeShare));
    result.content = rigger.evaluate(result.recipe, job.part(recipeShare, solveShare));

    if (markerBatch) markerBatch->add(markerFile.fileName(), markerFileOf(result.recipe.anatomy.markers));
    writeMeshFile(result.content, out, job.part(solveShare, 1));
    if (markerBatch) markerBatch->commit();
    return result;
}

}  // namespace cw
