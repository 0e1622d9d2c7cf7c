#include "core/ops/bake/bake.h"

#include "core/formats/sheet_files.h"
#include "core/ops/assemble.h"
#include "core/ops/bake/baked_clip.h"
#include "core/ops/bake/driving_video.h"
#include "core/ops/bake/normal_sheet.h"
#include "core/ops/bake/sitter.h"
#include "core/ops/dressing.h"
#include "core/ops/sheet_steps.h"
#include "core/recipe/frame_drawer.h"
#include "core/recipe/studies.h"
#include "core/sprite/still/pixel_blocks.h"

#include <QDir>
#include <QtMath>

namespace cw {
namespace {

/// The source of one of the sheet's animations.
struct Aspect {
    std::shared_ptr<BakedClip> clip;
    int direction = 0;

    /// A line is as wide as the options say at `singleHeight`, and twice that at twice the height.
    [[nodiscard]] QList<Rastered> frames(const Recipe& recipe, int singleHeight, const Job& job) const {
        const int outline = clip->stage().look.outline * (recipe.height == 2 * singleHeight ? 2 : 1);
        return clip->frames(direction, recipe.fittedHeight(), outline, job);
    }
};
/// By the id of an item's entry, which is its place.
using Aspects = QList<Aspect>;

class AspectDrawer : public FrameDrawer {
public:
    AspectDrawer(Aspect aspect, int singleHeight) : m_aspect(std::move(aspect)), m_singleHeight(singleHeight) {}

    DrawnFrames draw(const Recipe& recipe, const Job& job) override {
        DrawnFrames frames;
        for (const Rastered& frame : m_aspect.frames(recipe, m_singleHeight, job))
            frames.emplace(int(frames.size()), DrawnFrame{frame.colours});
        return frames;
    }

private:
    Aspect m_aspect;
    int m_singleHeight;
};

std::shared_ptr<Studies> sourcesOf(const SetPlan& plan, const Aspects& aspects, int singleHeight) {
    const auto sources = std::make_shared<Studies>();
    for (qsizetype index = 0; index < aspects.size(); ++index)
        sources->adopt(plan.items[index].sourcePath, std::make_shared<AspectDrawer>(aspects[index], singleHeight));
    return sources;
}

SetPlan checkedPlanFor(const QString& input, const QString& folder, const BakeOptions& options,
                       const SpritifyOptions& sheet) {
    std::ignore = compassOf(options);
    if (options.scale > 0 && sheet.height > 0)
        throw UsageError("--pixels-per-metre", QObject::tr("The height sets the scale too."),
                         QObject::tr("Give only one of them."));
    if (options.writesNormals && (sheet.set.locksFeet || parseLoopOption(sheet.loop).playback == Playback::ClosedSeam))
        throw UsageError("--normal-map",
                         QObject::tr("Normals cannot follow frames that are moved or morphed afterwards."),
                         QObject::tr("Leave out --lock-feet and --loop close."));
    return emptyPlanFor(input, folder, sheet);
}

/// A camera that looks down sees a foot that steps towards it below the pivot, which so rises to the cell's middle.
SetOptions withRoomBelow(SetOptions set, float pitch) {
    const std::optional<QSize> cell = set.fixedCell();
    if (!cell || set.fixedPivot()) return set;
    const QPoint usual = usualPivot(*cell);
    const double steepness = std::abs(std::sin(qDegreesToRadians(double(pitch))));
    set.setFixedPivot(QPoint(usual.x(), qRound(std::lerp(double(usual.y()), cell->height() / 2.0, steepness))));
    return set;
}

SetPlan atScale(SetPlan plan, double height) {
    constexpr int least = 4;  // px
    if (height < least || height > limits::clipSide)
        throw Error("--pixels-per-metre",
                    QObject::tr("At that scale the model is %1 pixels tall.").arg(height, 0, 'f', 0),
                    QObject::tr("Give one at which it has %1 to %2.").arg(least).arg(limits::clipSide));
    plan = withChosenHeight(std::move(plan), qRound(height));
    for (SheetItem& item : plan.items) item.entry.recipe.fit.size = height / qRound(height);
    return plan;
}

SetPlan sized(SetPlan plan, const Aspects& aspects, const BakeOptions& options, const SpritifyOptions& sheet,
              const Job& job) {
    if (options.scale > 0) return atScale(std::move(plan), options.scale * aspects.first().clip->stage().span);
    const int usual = plan.bible.style.isPixelArt ? usualNativeHeight : sheet.heightOrDefault();
    plan = withChosenHeight(std::move(plan), sheet.height > 0 ? sheet.height : usual);
    if (sheet.height > 0 || !sheet.set.fixedCell()) return plan;
    Renderer measurer(sourcesOf(plan, aspects, 0));
    return heldInCell(std::move(plan), measurer, job);
}

/// Each parcel holds one sheet: that at single size, that at twice the size, or one and then the other.
void addNormals(Packed& packed, const SetPlan& plan, const Aspects& aspects, const ExportOptions& exporting,
                Renderer& renderer, const Job& job) {
    const double each = 1 / double(packed.parcels.size());
    for (int index = 0; index < packed.parcels.size(); ++index) {
        const Job share = job.part(each * index, each * (index + 1)), quiet = share.part(0, 0);
        Consignment& parcel = packed.parcels[index];
        const bool isDoubled = index > 0 || exporting.scales == "2x";
        const MoveSet& single = packed.sets.first();
        const QString name = parcel.label.section('/', 0, -2);
        const Sheet sheet =
            packFor(isDoubled ? doubled(single, plan, renderer, quiet) : single, exporting, name, quiet);
        parcel.files += normalPages({.sheet = sheet, .name = name, .job = share}, [&](const Animation& animation) {
            const int place = animation.id.toInt();
            Recipe recipe = plan.items[place].entry.recipe;
            const int singleHeight = recipe.height;
            if (isDoubled && !animation.isPixelArt) recipe.height *= 2;
            QList<Patch> normals;
            for (const Rastered& frame : aspects[place].frames(recipe, singleHeight, quiet)) {
                const Patch& own = frame.normals;
                const bool inSquares = isDoubled && animation.isPixelArt && !own.picture.isNull();
                normals.append(inSquares ? Patch{inBlocks(own.picture, 2), 2 * own.place} : own);
            }
            return normals;
        });
    }
}

void addVideos(Packed& packed, const Aspects& aspects, const Job& job) {
    Consignment& parcel = packed.parcels.first();
    Sheet originals{
        .pages = {}, .cellSize = {}, .pivot = {}, .animations = packed.sets.first(), .places = {}, .options = {}};
    originals.animations.removeIf([](const Animation& animation) { return animation.isMirrorCopy; });
    const QStringList stems = animationStems({originals, parcel.label.section('/', 0, -2)});
    const double each = 1 / double(stems.size());
    for (int index = 0; index < stems.size(); ++index) {
        const auto& [clip, direction] = aspects[originals.animations[index].id.toInt()];
        const QString name = stems[index] + ".mp4";
        parcel.files.append(
            {name, drivingVideoOf(clip->stage().baker, clip->staged(), clip->stage().compass[direction].angle, name,
                                  job.part(each * index, each * (index + 1)))});
    }
}

}  // namespace

BakeResult bake(const RiggedMesh& whole, const QString& input, const QString& folder, const BakeOptions& options,
                const SpritifyOptions& sheet, const Job& job) {
    const QString subject = QDir::toNativeSeparators(input);
    SetPlan plan = checkedPlanFor(input, folder, options, sheet);
    const RiggedMesh model = withoutParts(whole, options.hidden, input);
    const QList<ChosenClip> chosen = clipsNamed(model.clips, options.animation, subject);
    const Job sheetJob = job.part(0, options.writesVideo ? 0.05 : 1);

    job.beginStage("stage", QObject::tr("Setting the model up"));
    const QQuaternion stand = standOf(model, input, options.up, sheetJob.part(0, 0.05));
    const Baker baker(model, stand, sheetJob.part(0.05, 0.1));
    const auto stage = std::make_shared<const BakeStage>(BakeStage{
        baker, compassOf(options), lookOf(options, plan.bible.style), baker.spanAt(options.pitchOrDefault())});
    Aspects aspects;
    QMap<QString, QString> clipOf;
    for (const ChosenClip& each : chosen) {
        const auto clip = std::make_shared<BakedClip>(stage, each, sheet, subject, sheetJob.part(0.1, 0.1));
        for (int direction = 0; direction < stage->compass.size(); ++direction) {
            AnimationEntry entry = clip->entry(direction);
            entry.id = QString::number(aspects.size());
            plan.items.append({entry, subject + ": " + entry.name, {}});
            aspects.append({clip, direction});
            clipOf[entry.id] = each.clip.name;
        }
    }
    plan.character.set = withRoomBelow(sheet.set, options.pitchOrDefault());
    plan.character.set.mirrors &= options.directions <= 2;  // more have their own opposites
    plan.character.livery.stillFrom = input;                // a colour lock has no drift to take back
    plan = sized(inStyle(std::move(plan)), aspects, options, sheet, sheetJob.part(0.1, 0.15));

    const Recipe recipe = plan.items.first().entry.recipe;
    // The progress is told here, since each clip is drawn whole for the first direction that asks.
    const double each = 0.55 / double(aspects.size()), ofClip = each * double(stage->compass.size());
    for (int index = 0; index < aspects.size(); index += int(stage->compass.size()))
        std::ignore = aspects[index].frames(recipe, recipe.height,
                                            sheetJob.part(0.15 + each * index, 0.15 + each * index + ofClip));
    job.beginStage("assemble", QObject::tr("Putting the frames together"));
    Renderer renderer(sourcesOf(plan, aspects, recipe.height));
    plan = dressed(std::move(plan), renderer, sheetJob.part(0.7, 0.75));
    Packed packed = packPlan(plan, folder, sheet, renderer, sheetJob.part(0.75, 0.95));
    packed.notes += baker.notes();
    if (options.up == "auto" && !qFuzzyCompare(std::abs(stand.scalar()), 1.F))
        packed.notes.append(QObject::tr("The model was turned to find its front. Give --up y to take it as it is."));
    if (sheet.style.colourLock > 0)
        packed.notes.append(
            QObject::tr("A model's colours do not drift, so the colour lock has nothing to take back."));
    if (options.writesNormals) addNormals(packed, plan, aspects, sheet.exporting, renderer, sheetJob.part(0.95, 1));
    if (options.writesVideo) {
        job.beginStage("video", QObject::tr("Writing the videos"));
        addVideos(packed, aspects, job.part(0.05, 1));
    }

    QStringList clips;
    for (const MotionClip& clip : model.clips) clips.append(clip.name);
    return {deliverPlan(plan, packed, {input}, folder, sheet, job.part(1, 1)), recipe.fittedHeight() / stage->span,
            clips, clipOf, partNamesOf(whole.mesh)};
}

BakeResult bake(const QString& input, const QString& folder, const BakeOptions& options, const SpritifyOptions& sheet,
                const Job& job) {
    constexpr double readingShare = 0.1;  // of the time
    std::ignore = checkedPlanFor(input, folder, options, sheet);
    job.beginStage("read", QObject::tr("Reading the model"));
    QStringList clips;
    const MeshFile file = readSitter(input, options.animation, clips, job.part(0, readingShare));
    BakeResult result = bake(file.content, input, folder, options, sheet, job.part(readingShare, 1));
    result.clips = clips;
    result.sheet.exported.notes = file.notes + result.sheet.exported.notes;
    return result;
}

}  // namespace cw
