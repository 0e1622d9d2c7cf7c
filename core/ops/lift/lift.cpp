#include "core/ops/lift/lift.h"

#include "core/base/error.h"
#include "core/base/output_batch.h"
#include "core/formats/mesh/gltf_writer.h"
#include "core/media/clip.h"
#include "core/media/png.h"
#include "core/ops/rig/rig_options.h"
#include "core/ops/rig/rig_output.h"
#include "core/render/puppet/figure/cut_figure.h"

#include <QDir>

namespace cw {
namespace {

constexpr auto noBack = "none";

/// After the first, in the order of PuppetRecipe::View.
const std::vector<Choice> views{{"auto", QT_TRANSLATE_NOOP("Options", "Automatic")},
                                {"front", QT_TRANSLATE_NOOP("Options", "From the front")},
                                {"right", QT_TRANSLATE_NOOP("Options", "Facing right")},
                                {"left", QT_TRANSLATE_NOOP("Options", "Facing left")}};

std::optional<PuppetRecipe::View> viewNamed(const QString& word) {
    for (size_t place = 1; place < views.size(); ++place)
        if (word == views[place].word) return PuppetRecipe::View(place - 1);
    return {};
}

QImage firstFrameOf(const QString& path, const Job& job) {
    job.beginStage("read", QObject::tr("Reading the picture"));
    return Clip(path).frame(0).picture();
}

QImage cutoutOf(const QImage& picture, const QString& name, const Job& job) {
    job.beginStage("matte", QObject::tr("Cutting out"));
    return cutFigureOut(picture.convertToFormat(QImage::Format_ARGB32), name, job);
}

}  // namespace

const Fields<LiftOptions>& LiftOptions::fields() {
    static const Fields<LiftOptions> fields{
        {&LiftOptions::back,
         {"back", "FILE",
          QT_TRANSLATE_NOOP("Options", "The figure from behind; none also ignores a back view in the picture")}},
        {&LiftOptions::view,
         {"view", "VIEW",
          QT_TRANSLATE_NOOP("Options", "Whether the figure is drawn from the front, or faces to a side"), 0, 0,
          QT_TRANSLATE_NOOP("Options", "Drawn"), views}},
        {&LiftOptions::height,
         {"height", "METRES", QT_TRANSLATE_NOOP("Options", "The mesh's height; 1.8 by default"), leastRigHeight,
          mostRigHeight, QT_TRANSLATE_NOOP("Options", "Height")}},
        {&LiftOptions::savedCutout,
         {"save-cutout", "FILE",
          QT_TRANSLATE_NOOP("Options", "Also write the cut-out as a PNG, to retouch and lift again")}}};
    return fields;
}

QString liftCaveat() {
    return QObject::tr("Lift blows the picture up like a soft toy: a stand-in for what an image-to-3D model makes.");
}

QString liftViewWord(PuppetRecipe::View view) {
    return views[size_t(view) + 1].word;
}

QStringList LiftFacts::notes() const {
    QStringList notes{liftCaveat()};
    if (isSheet) notes.append(QObject::tr("The picture was taken for a turnaround, with the front before the back."));
    if (isFromSide)
        notes.append(QObject::tr("It was taken for a side view, so its far side mirrors the near one."));
    else if (!hasBackView)
        notes.append(QObject::tr("With no back view, its back is plain."));
    if (!hasJoints) notes.append(QObject::tr("No arms or legs could be made out, so it may not rig well."));
    return notes;
}

LiftResult liftPicture(const QString& input, const LiftOptions& options, const Job& job) {
    return liftPicture(firstFrameOf(input, job), QDir::toNativeSeparators(input), options, job);
}

LiftResult liftPicture(const QImage& picture, const QString& name, const LiftOptions& options, const Job& job) {
    constexpr double frontShare = 0.3, backShare = 0.4;  // of the time, from the start
    const bool isBackGiven = !options.back.isEmpty() && options.back != noBack;
    LiftSource source{.view = viewNamed(options.view), .height = float(options.height), .name = name};
    const bool isFromSide = source.view.value_or(PuppetRecipe::View::Front) != PuppetRecipe::View::Front;
    if (isBackGiven && isFromSide)
        throw UsageError("--back", QObject::tr("A back view goes with a picture of the front."),
                         QObject::tr("Leave out the back view, or say that the picture is of the front."));
    source.cutout = cutoutOf(picture, name, job.part(0, frontShare));

    LiftResult result;
    if (const auto sheet = options.back == noBack || isFromSide ? std::nullopt : turnaroundIn(source.cutout)) {
        source.cutout = sheet->front;
        source.back = sheet->back;
        result.facts.isSheet = true;
    }
    if (isBackGiven)
        source.back = cutoutOf(firstFrameOf(options.back, job), QDir::toNativeSeparators(options.back),
                               job.part(frontShare, backShare));
    result.cutout = source.cutout;
    result.lifted = liftedMeshOf(source, job.part(backShare, 1));
    if (result.lifted.mesh.triangles.isEmpty())
        throw Error(name, QObject::tr("Nothing in it is solid enough to inflate."),
                    QObject::tr("Use a picture of one figure on a plain backdrop, or on none."));
    result.facts.isFromSide = result.lifted.view != PuppetRecipe::View::Front;
    result.facts.hasBackView = !source.back.isNull();
    result.facts.hasJoints = !result.lifted.markers.isEmpty();
    return result;
}

LiftResult liftFile(const QString& input, const QString& out, const LiftOptions& options, const Job& job) {
    constexpr double liftShare = 0.95;  // of the time
    const QFileInfo file(out);
    if (file.suffix().toLower() != "glb")
        throw UsageError(QDir::toNativeSeparators(out), QObject::tr("A lifted mesh is written as a GLB file."),
                         QObject::tr("Give a name that ends in .glb. rig and animate also write glTF and FBX."));
    requireMeshDestination(out, {input, options.back});
    const QFileInfo cutoutFile(options.savedCutout);
    const bool savesCutout = !options.savedCutout.isEmpty();
    if (savesCutout && (cutoutFile.suffix().toLower() != "png" || cutoutFile.isDir() ||
                        cutoutFile == QFileInfo(input) || cutoutFile == QFileInfo(options.back)))
        throw UsageError("--save-cutout", QObject::tr("The cut-out is written as a PNG file of its own."),
                         QObject::tr("Give another name that ends in .png."));
    LiftResult result = liftPicture(input, options, job.part(0, liftShare));
    job.beginStage("write", QObject::tr("Writing"));
    OutputBatch batch(file.path());
    batch.add(file.fileName(),
              standingGlbOf(result.lifted.mesh, result.lifted.markers, result.lifted.turn, job.part(liftShare, 1)));
    std::optional<OutputBatch> cutoutBatch;
    if (savesCutout)
        cutoutBatch.emplace(cutoutFile.path()).add(cutoutFile.fileName(), encodePng(result.cutout, PngEffort::Fast));
    job.checkpoint(1);
    batch.commit();
    if (cutoutBatch) cutoutBatch->commit();
    return result;
}

}  // namespace cw
