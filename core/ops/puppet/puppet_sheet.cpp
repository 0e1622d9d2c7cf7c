#include "core/ops/puppet/puppet_sheet.h"

#include "core/base/names.h"
#include "core/base/output_batch.h"
#include "core/base/safe_files.h"
#include "core/formats/motion/motion_file.h"
#include "core/media/clip.h"
#include "core/motion/presets/presets.h"
#include "core/ops/assemble.h"
#include "core/ops/bake/clip_choice.h"
#include "core/ops/dressing.h"
#include "core/ops/sheet_steps.h"
#include "core/recipe/frame_drawer.h"
#include "core/recipe/studies.h"
#include "core/render/puppet/figure/cut_figure.h"
#include "core/render/puppet/puppeteer.h"
#include "core/rig/markers/marker_edits.h"
#include "core/rig/markers/marker_file.h"

#include <QDir>

#include <mutex>

namespace cw {
namespace {

struct NamedMove {
    QString name;
    PuppetMove move;
};

/// Motion files by their paths.
using MotionFiles = QMap<QString, RiggedMesh>;

/// It keeps what it has drawn, since palettes and cells are measured on the same frames.
class ActDrawer : public FrameDrawer {
public:
    explicit ActDrawer(PuppetAct act) : m_act(std::move(act)) {}

    DrawnFrames draw(const Recipe& recipe, const Job& job) override {
        const std::scoped_lock lock(m_mutex);
        DrawnFrames& frames = m_drawn[recipe.fittedHeight()];
        if (!frames.empty()) return frames;
        job.beginStage("draw", QObject::tr("Moving the puppet"));
        const QList<Patch> patches = m_act.frames(recipe.fittedHeight(), job);
        for (int frame = 0; frame < patches.size(); ++frame)
            frames.emplace(frame, DrawnFrame{patches[(m_first + frame) % patches.size()]});
        job.beginStage("assemble", QObject::tr("Putting the frames together"));
        return frames;
    }

    /// Pixel art holds a pose for several frames, and a loop that starts within one seems to stall at its seam.
    void startAtAChange(int height, const Job& job) {
        const DrawnFrames frames = draw({.height = height}, job);
        const int count = int(frames.size());
        const auto isHeld = [&](int frame) {
            const Patch &own = frames.at(frame).patch, &before = frames.at((frame + count - 1) % count).patch;
            return own.place == before.place && own.picture == before.picture;
        };
        while (m_first + 1 < count && isHeld(m_first)) ++m_first;
        if (m_first > 0) m_drawn.clear();
    }

private:
    PuppetAct m_act;
    int m_first = 0;
    std::mutex m_mutex;
    std::map<double, DrawnFrames> m_drawn;  // by height
};

QString builtInNames() {
    return (presetNames() + wholeMoveNames() + QStringList{"rest"}).join(", ");
}

QList<NamedMove> movesCalled(const QString& motion, const PuppetOptions& options, MotionFiles& files, const Job& job) {
    if (const std::optional<PuppetMove> move = builtInMove(motion)) return {{move->name, *move}};
    const QString subject = QDir::toNativeSeparators(motion);
    if (const QFileInfo file(motion); file.suffix().isEmpty() && !file.exists())
        throw UsageError(subject, QObject::tr("It is neither a built-in motion nor a file."),
                         QObject::tr("The built-in ones are: %1.").arg(builtInNames()));
    if (motion.endsWith(".json", Qt::CaseInsensitive)) return {{stemOf(motion), {PuppetMove::Kind::Keyed, {}, motion}}};
    const RiggedMesh& content = files[motion] = readMotionFile(motion, job);
    std::ignore = humanoidMapOf(content.skeleton, options.motion.bones, subject, "--bones");
    if (content.clips.size() == 1) return {{content.clips.first().name, {PuppetMove::Kind::File, {}, motion}}};
    QList<NamedMove> moves;
    for (const ChosenClip& chosen : clipsNamed(content.clips, options.clips.isEmpty() ? "all" : options.clips, subject))
        moves.append({chosen.word, chosen.clip.poses.isEmpty()
                                       ? PuppetMove{PuppetMove::Kind::Rest}
                                       : PuppetMove{PuppetMove::Kind::File, chosen.clip.name, motion}});
    return moves;
}

QList<NamedMove> movesOf(const QStringList& motions, const PuppetOptions& options, const SpritifyOptions& sheet,
                         MotionFiles& files, const Job& job) {
    if (motions.isEmpty())
        throw UsageError("--motion", QObject::tr("No motion was given."),
                         QObject::tr("Give a file, or any of: %1.").arg(builtInNames()));
    const LoopRequest loop = parseLoopOption(sheet.loop);
    if (loop.range)
        throw UsageError("--loop", QObject::tr("A puppet's motion has no frames to count."),
                         QObject::tr("Trim it with --from and --to, in seconds."));
    QList<NamedMove> moves;
    for (const QString& motion : motions) moves += movesCalled(motion, options, files, job);
    QStringList taken;
    for (auto& [name, move] : moves) {
        taken.append(name = distinctName(name, taken));
        move.motion = options.motion;
        if (loop.playback) move.motion.loop = loop.playback == Playback::ClosedSeam ? "always" : "once";
        move.settings = options.settings;
        move.frames = loop.playback == Playback::PingPong && sheet.frames > 0 ? sheet.frames / 2 + 1 : sheet.frames;
        move.fps = sheet.fps;
    }
    return moves;
}

/// Empty for "auto".
QStringList freeLimbsIn(const PuppetOptions& options) {
    const QStringList all{"legs", "left-arm", "right-arm"};
    QStringList words = options.free.toLower().remove(' ').split(',');
    if (words == QStringList{"auto"}) return {};
    if (words == QStringList{"all"}) return all;
    if (words.removeAll("arms") > 0) words += all.mid(1);
    if (words != QStringList{"none"} &&
        !std::ranges::all_of(words, [&](const QString& word) { return all.contains(word); }))
        throw UsageError(
            "--free", QObject::tr("\"%1\" is no list of limbs.").arg(options.free),
            QObject::tr("Give auto, all, none, or any of legs, left-arm and right-arm with commas between."));
    return words;
}

/// `rest` tells where the figure stands.
Markers givenMarkers(const QString& path, const PuppetAct& rest, const QImage& cutout) {
    constexpr float largestShare = 3;  // larger numbers are px
    const QString remedy = QObject::tr("Give [x, y] as shares of the height, or [x, y, 0] in the picture's pixels.");
    const auto middle = float(QRectF(trimmed({cutout, {}}).box()).center().x()), height = float(rest.span);
    const QStringList known = humanoidMarkerNames();
    return readMarkerFile(path, remedy, [&](const QString& name, const QList<float>& numbers, float side) {
        const QString subject = QDir::toNativeSeparators(path);
        if (!known.contains(name) && !known.contains("left_" + name))
            throw Error(subject, QObject::tr("A humanoid has no marker called \"%1\".").arg(name),
                        QObject::tr("Use any of these: %1.").arg(known.join(", ")));
        QVector3D point(numbers[0], numbers[1], 0);
        if (numbers.size() == 2 && point.length() < largestShare)
            point = {middle + numbers[0] * height, float(rest.pivot.y()) - numbers[1] * height, 0};
        if (!QRectF(cutout.rect()).adjusted(-height, -height, height, height).contains(point.toPointF()))
            throw Error(subject, QObject::tr("The marker \"%1\" lies far outside the picture.").arg(name), remedy);
        return side > 0 ? point : QVector3D(2 * middle - point.x(), point.y(), 0);
    });
}

/// Whoever moves a limb's marker vouches for that limb.
PuppetRecipe withMarkers(PuppetRecipe recipe, const Markers& given) {
    for (auto marker = given.begin(); marker != given.end(); ++marker) {
        const QString& name = marker.key();
        const bool isMoved = recipe.markers.value(name).distanceToPoint(marker.value()) >= 1;
        if (isMoved) recipe.markers[name] = marker.value();
        if (!isMoved || !name.contains('_')) continue;
        if (QStringList{"hip", "knee", "ankle"}.contains(name.section('_', 1)))
            recipe.areLegsFree = true;
        else
            (name.startsWith("left") ? recipe.isLeftArmFree : recipe.isRightArmFree) = true;
    }
    return recipe;
}

PuppetRecipe withChoices(PuppetRecipe recipe, const PuppetOptions& options) {
    using enum PuppetRecipe::View;
    if (options.view != "auto")
        recipe.view = options.view == "front" ? Front : options.view == "left" ? FacingLeft : FacingRight;
    if (const QStringList free = freeLimbsIn(options); !free.isEmpty()) {
        recipe.areLegsFree = free.contains("legs");
        recipe.isLeftArmFree = free.contains("left-arm");
        recipe.isRightArmFree = free.contains("right-arm");
    }
    return recipe;
}

QStringList doubtsOn(const PuppetRecipe& recipe, const PuppetProposal& proposal, const PuppetOptions& options) {
    const auto limbsOf = [](const PuppetRecipe& one) {
        return std::array{one.areLegsFree, one.isLeftArmFree, one.isRightArmFree};
    };
    if (options.free != "auto" || limbsOf(recipe) != limbsOf(proposal.recipe) || proposal.doubts.isEmpty()) return {};
    QStringList doubts = proposal.doubts;
    if (limbsOf(recipe) == std::array{false, false, false})
        doubts.append(
            QObject::tr("With no free limb, the picture moves as a whole: it breathes for an idle, and waddles "
                        "for a walk."));
    doubts.append(QObject::tr("These moves need no limbs: %1. To place the joints yourself, edit the file that "
                              "--write-markers gives, and pass it to --markers.")
                      .arg(wholeMoveNames().join(", ")));
    return doubts;
}

/// `span` is the height at which its frames are finished art; 0 if they have yet to be styled.
AnimationEntry entryOf(const QString& name, const PuppetAct& act, PuppetRecipe::View view, int span,
                       const SpritifyOptions& sheet) {
    using enum PuppetRecipe::View;
    const int count = int(act.beats.size());
    const std::optional<Playback> asked = parseLoopOption(sheet.loop).playback;
    const bool bounces = asked == Playback::PingPong && count > 1;
    const Playback playback = bounces                                ? Playback::PingPong
                              : act.loops && asked != Playback::Once ? Playback::Loop
                                                                     : Playback::Once;
    Recipe recipe{.action = {{0, count}, playback},
                  .track = QList<Placement>(count, {{}, double(std::max(span, 1))}),
                  .stride = act.stride,
                  .anchor = span > 0 ? Anchor::None : Anchor::Body,
                  .fit = {.isSet = true},
                  .facing = view == Front        ? Direction::South
                            : view == FacingLeft ? Direction::West
                                                 : Direction::East,
                  .isDrawn = span > 0};
    const int cells = !bounces ? count : sheet.frames > 0 ? sheet.frames : 2 * count - 2;
    for (int cell = 0; cell < cells; ++cell)
        recipe.picks.append({bounces ? std::min(cell, cells - cell) : cell, act.beats.first().duration});
    return {.name = name, .recipe = recipe};
}

}  // namespace

const Fields<PuppetOptions>& PuppetOptions::fields() {
    static const Fields<PuppetOptions> fields{
        {&PuppetOptions::markers,
         {"markers", "FILE", QT_TRANSLATE_NOOP("Options", "Joints to use in place of those that are found, as JSON")}},
        {&PuppetOptions::markersOut,
         {"write-markers", "FILE", QT_TRANSLATE_NOOP("Options", "Also write the joints, to be edited for --markers")}},
        {&PuppetOptions::view,
         {"view",
          "HOW",
          QT_TRANSLATE_NOOP("Options", "Which way the figure faces"),
          0,
          0,
          QT_TRANSLATE_NOOP("Options", "View"),
          {{"auto", QT_TRANSLATE_NOOP("Options", "As it looks")},
           {"front", QT_TRANSLATE_NOOP("Options", "Front")},
           {"right", QT_TRANSLATE_NOOP("Options", "Right")},
           {"left", QT_TRANSLATE_NOOP("Options", "Left")}}}},
        {&PuppetOptions::free,
         {"free", "LIMB,...",
          QT_TRANSLATE_NOOP("Options", "The limbs that move by themselves: auto, all, none, or any of legs, left-arm "
                                       "and right-arm")}},
        {&PuppetOptions::clips,
         {"clip", "NAME,...", QT_TRANSLATE_NOOP("Options", "Take only these clips from a file that holds several")}},
        {&PuppetOptions::hasNoGrid, {"no-grid", "", QT_TRANSLATE_NOOP("Options", "Take pixel art for a painting")}},
    };
    return fields;
}

const Fields<MotionRecipe>& PuppetOptions::motionFields() {
    static const Fields<MotionRecipe> fields = [] {
        Fields<MotionRecipe> own = MotionRecipe::fields();
        std::erase_if(own, [](const Field<MotionRecipe>& field) {
            return QStringList{"loop", "mirror", "root-motion", "free-arms"}.contains(field.info.key);
        });
        return own;
    }();
    return fields;
}

PuppetResult puppetSheet(const QString& input, const QStringList& motions, const QString& folder,
                         const PuppetOptions& options, const SpritifyOptions& sheet, const Job& job) {
    const QString subject = QDir::toNativeSeparators(input);
    SetPlan plan = emptyPlanFor(input, folder, sheet);
    std::ignore = freeLimbsIn(options);
    const QStringList sources = QStringList{input, options.markers} + motions;
    if (!options.markersOut.isEmpty() && QFileInfo::exists(options.markersOut) && !sheet.overwrites)
        throw Error(QDir::toNativeSeparators(options.markersOut),
                    QObject::tr("The file is there already, and may hold your edits."),
                    QObject::tr("Choose another name, or give --overwrite."));
    job.beginStage("read", QObject::tr("Reading"));
    MotionFiles files;
    const QList<NamedMove> moves = movesOf(motions, options, sheet, files, job.part(0, 0.05));
    const QImage picture = Clip(input).frame(0).picture();

    job.beginStage("matte", QObject::tr("Cutting the figure out"));
    const FigureStudy study(cutFigureOut(picture, subject, job.part(0.05, 0.3)));
    job.beginStage("grid", QObject::tr("Finding the grid"));
    const Puppeteer puppeteer(study, !options.hasNoGrid, job.part(0.3, 0.45));
    job.beginStage("joints", QObject::tr("Finding the joints"));
    const PuppetProposal proposal = study.propose(job.part(0.45, 0.5));
    PuppetRecipe recipe = proposal.recipe;
    if (!options.markers.isEmpty()) {
        const PuppetAct rest = puppeteer.act(recipe, {PuppetMove::Kind::Rest}, job.part(0.5, 0.5));
        recipe = withMarkers(std::move(recipe), givenMarkers(options.markers, rest, study.cutout()));
    }
    recipe = withChoices(std::move(recipe), options);

    const int native = puppeteer.nativeHeight();
    const int usual = native > 0 ? native : plan.bible.style.isPixelArt ? usualNativeHeight : sheet.heightOrDefault();
    const int height = sheet.height > 0 ? sheet.height : usual;
    const bool isOnGrid = puppeteer.keepsGridAt(height);
    QStringList notes;
    if (native > 0 && !isOnGrid)
        notes.append(QObject::tr("The picture is pixel art, %1 px tall. Only a whole multiple of that keeps its grid.")
                         .arg(native));
    if (isOnGrid) plan.bible.style.isPixelArt = true;
    const StyleOptions style = plan.bible.style;
    const bool isFinished =
        isOnGrid && style.outline == StyleOptions().outline && style.colours == 0 && !style.reservesBlackAndWhite;

    job.beginStage("pose", QObject::tr("Fitting the motion"));
    const auto drawers = std::make_shared<Studies>();
    for (const auto& [name, move] : moves) {
        const PuppetAct act = puppeteer.act(recipe, move, job.part(0.5, 0.5),
                                            [&](const QString& path, const Job&) { return files.value(path); });
        AnimationEntry entry = entryOf(name, act, recipe.view, isFinished ? native : 0, sheet);
        entry.id = QString::number(plan.items.size());
        const auto drawer = std::make_shared<ActDrawer>(act);
        if (isOnGrid && entry.recipe.action.playback == Playback::Loop)
            drawer->startAtAChange(height, job.part(0.5, 0.5));
        plan.items.append({entry, subject + ": " + name, {}});
        drawers->adopt(plan.items.last().sourcePath, drawer);
        notes += act.notes;
    }
    Renderer renderer(drawers);
    plan.character.livery.stillFrom = input;  // a colour lock has no drift to take back
    plan = withChosenHeight(inStyle(std::move(plan)), height);
    if (sheet.height == 0 && sheet.set.fixedCell() && !isOnGrid)
        plan = heldInCell(std::move(plan), renderer, job.part(0.5, 0.55));
    plan = dressed(std::move(plan), renderer, job.part(0.55, 0.65));
    Packed packed = packPlan(plan, folder, sheet, renderer, job.part(0.65, 1));
    packed.notes = notes + packed.notes;

    std::optional<OutputBatch> markerFile;
    if (const QFileInfo file(options.markersOut); !options.markersOut.isEmpty()) {
        if (std::ranges::any_of(sources, [&](const QString& source) {
                return source != options.markers && file.exists() && QFileInfo(source) == file;
            }))
            throw Error(QDir::toNativeSeparators(options.markersOut),
                        QObject::tr("The markers would replace an input."), QObject::tr("Choose another name."));
        markerFile.emplace(file.path()).add(file.fileName(), markerFileOf(recipe.markers));
    }
    const SpritifyResult delivered = deliverPlan(plan, packed, sources, folder, sheet, job.part(1, 1));
    if (markerFile) markerFile->commit();
    return {delivered, recipe, doubtsOn(recipe, proposal, options), native};
}

}  // namespace cw
