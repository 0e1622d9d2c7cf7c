#include "core/ops/bake/rig_baker.h"

#include "core/base/safe_files.h"
#include "core/media/clip.h"
#include "core/ops/animate/animator.h"
#include "core/ops/bake/baked_clip.h"
#include "core/ops/bake/baked_frames.h"
#include "core/ops/bake/driving_video.h"
#include "core/ops/bake/sitter.h"
#include "core/ops/generate/scratch_asset.h"
#include "core/ops/rig/last_result.h"
#include "core/project/content_id.h"
#include "core/project/project_json.h"
#include "core/recipe/evaluate.h"
#include "core/sprite/set/move_set.h"
#include "core/sprite/style/pixel_sprite.h"

namespace cw {
namespace {

/// The character, ready to be drawn.
struct PosingModel {
    Baker baker;
    QMap<QString, ChosenClip> clips;  ///< by id
    QMap<QString, Error> failures;    ///< likewise

    [[nodiscard]] ChosenClip clip(const QString& id, const QString& subject) const {
        if (const auto failure = failures.find(id); failure != failures.end()) throw Error(*failure);
        if (!clips.contains(id))
            throw Error(subject, QObject::tr("It no longer has that clip."), QObject::tr("Choose another."));
        return clips[id];
    }
};

/// As it stands in a list with commas.
QString listedAs(QString part) {
    return part.replace(',', ' ');
}

RiggedMesh visiblePartsOf(RiggedMesh model, const RigEntry& entry) {
    const QString mark = "hidden";
    bool hidesAny = false;
    for (MeshPart& part : model.mesh.parts) {
        part.name = hidesPart(entry.bake, part.name) ? mark : QString();
        hidesAny |= !part.name.isEmpty();
    }
    return withoutParts(std::move(model), hidesAny ? mark : QString(), entry.name);
}

std::shared_ptr<const PosingModel> posingModelOf(const AnimatedRig& animated, const RigEntry& entry, const Job& job) {
    const RiggedMesh model = visiblePartsOf(animated.content, entry);
    // The rig's space is the stage's: the Mesh step has stood it up.
    const auto posing = std::make_shared<PosingModel>(PosingModel{Baker(model, {}, job), {}, {}});
    const QList<ChosenClip> playable =
        clipsNamed(model.clips + QList<MotionClip>{{.name = restPoseId}}, "all", entry.name);
    qsizetype place = 0, failed = 0;
    for (const RigClip& clip : entry.clips) {
        if (failed < animated.leftOut.size() && animated.leftOut[failed].subject == clip.name)
            posing->failures.insert(clip.id, animated.leftOut[failed++]);
        else
            posing->clips.insert(clip.id, playable.at(place++));
    }
    posing->clips.insert(restPoseId, playable.last());
    return posing;
}

std::shared_ptr<const BakeStage> stageFor(const Baker& baker, const BakeOptions& options, const StyleOptions& style) {
    const BakeStage stage{baker, compassOf(options), lookOf(options, style), baker.spanAt(options.pitchOrDefault())};
    return std::make_shared<const BakeStage>(stage);
}

SpritifyOptions timingOf(const RigBake& bake) {
    return {.frames = framesToBake(bake)};
}

Animation playedAs(const Recipe& recipe, const QList<Rastered>& frames, Patch Rastered::* layer, const QString& name,
                   const Job& job) {
    DrawnFrames drawn;
    for (const Rastered& frame : frames) drawn.emplace(int(drawn.size()), DrawnFrame{frame.*layer});
    return arrange(recipe, finishFrames(recipe, drawn, job), name);
}

/// A bought character may have a hundred clips, which would make 800 animations at one click.
QStringList firstChoiceOf(const RigEntry& entry) {
    constexpr int few = 4;
    QStringList ids;
    QList<RigClip> own;
    for (const RigClip& clip : entry.clips) {
        if (clip.source.kind == MotionSource::Kind::Own) own.append(clip);
        if (clip.source.kind != MotionSource::Kind::Own) ids.append(clip.id);
    }
    const QString firstOwn = own.value(0).id;
    // The shortest name is the plainest: "Walking" before "Walking_Backwards".
    std::ranges::stable_sort(own, {}, [](const RigClip& clip) { return clip.source.name.size(); });
    for (const char* staple : {"idle", "walk", "run"}) {
        const auto isIt = [&](const RigClip& clip) { return clip.source.name.contains(staple, Qt::CaseInsensitive); };
        if (const auto found = std::ranges::find_if(own, isIt); found != own.end()) ids.append(found->id);
    }
    if (own.size() <= few)
        for (const RigClip& clip : std::as_const(own)) ids.append(clip.id);
    return ids.isEmpty() ? QStringList{firstOwn} : ids;
}

/// As a project's file has it, which stays the same from one day to the next.
QByteArray textOf(const RigEntry& entry) {
    try {
        return projectToJson({.rigs = {entry}}, entry.name);
    } catch (const Error&) {
        return {};  // saving will say what is wrong
    }
}

}  // namespace

QStringList clipsToBake(const RigEntry& entry) {
    if (entry.clips.isEmpty()) return {restPoseId};
    const QString& choice = entry.bake.options.animation;
    const QStringList asked = choice.isEmpty() ? firstChoiceOf(entry) : choice.split(',');
    QStringList ids;
    for (const RigClip& clip : entry.clips)
        if (choice == "all" || asked.contains(clip.id)) ids.append(clip.id);
    if (asked.contains(restPoseId)) ids.append(restPoseId);
    return ids;
}

RigBake withClipsToBake(const RigEntry& entry, const QStringList& ids) {
    RigEntry chosen = entry;
    for (const QString& choice : {QString(), QString("all"), ids.isEmpty() ? "none" : ids.join(',')}) {
        chosen.bake.options.animation = choice;
        if (clipsToBake(chosen) == ids) break;
    }
    return chosen.bake;
}

QMap<QString, QString> premisesOf(const RigEntry& entry, const StyleOptions& style) {
    RigEntry body{entry.id, entry.id, entry.source, entry.recipe, {}, entry.bones, entry.bake};
    body.bake.character.clear();
    body.bake.options.animation.clear();
    body.bake.frames = framesToBake(body.bake);
    const QByteArray shared = contentId(textOf(body)).toLatin1() + (style.isPixelArt ? "pixel" : "smooth");
    QMap<QString, QString> premises;
    for (const QString& id : clipsToBake(entry)) {
        const RigClip* clip = entry.clip(id);
        premises[id] = contentId(clip ? shared + textOf({entry.id, entry.id, entry.source, {}, {*clip}}) : shared);
    }
    return premises;
}

bool hidesPart(const RigBake& bake, const QString& part) {
    return bake.options.hidden.split(',', Qt::SkipEmptyParts).contains(listedAs(part));
}

RigBake withPartHidden(RigBake bake, const QString& part, bool isHidden) {
    QStringList hidden = bake.options.hidden.split(',', Qt::SkipEmptyParts);
    hidden.removeAll(listedAs(part));
    if (isHidden) hidden.append(listedAs(part));
    bake.options.hidden = hidden.join(',');
    return bake;
}

int framesToBake(const RigBake& bake) {
    constexpr int usual = 8;
    return bake.frames > 0 ? bake.frames : usual;
}

class RigBaker::Stages {
public:
    explicit Stages(std::shared_ptr<const Animator> animator) : m_animator(std::move(animator)) {}

    [[nodiscard]] std::shared_ptr<const PosingModel> model(const RigEntry& entry, const AssetShelf& assets,
                                                           const Job& job) {
        RigEntry shape = entry;
        shape.bake = {};
        shape.bake.options.hidden = entry.bake.options.hidden;
        // A lost motion may be back.
        QList<AssetShelf::Health> healths;
        for (const RigClip& clip : entry.clips) healths.append(assets.health(clip.source.asset));
        return m_model.get({shape, healths}, [&] {
            return posingModelOf(m_animator->evaluate(entry, assets, job.part(0, 0.9)), entry, job.part(0.9, 1));
        });
    }

private:
    std::shared_ptr<const Animator> m_animator;
    LastResult<std::pair<RigEntry, QList<AssetShelf::Health>>, std::shared_ptr<const PosingModel>> m_model;
};

RigBaker::RigBaker(std::shared_ptr<const Animator> animator)
    : m_stages(std::make_unique<Stages>(std::move(animator))) {}

RigBaker::~RigBaker() = default;

BakePreview RigBaker::preview(const RigEntry& entry, const QString& clipId, Style style, const AssetShelf& assets,
                              const Job& job) const {
    const auto model = m_stages->model(entry, assets, job.part(0, 0.3));
    const auto stage = stageFor(model->baker, entry.bake.options, style.options);
    BakedClip clip(stage, model->clip(clipId, entry.name), timingOf(entry.bake), entry.name, job.part(0.3, 0.3));
    QList<QList<Rastered>> drawn;
    QList<Patch> all;
    for (int direction = 0; direction < stage->compass.size(); ++direction) {
        drawn.append(clip.frames(direction, entry.bake.height, stage->look.outline, job.part(0.3, 0.8)));
        for (const Rastered& frame : std::as_const(drawn).last()) all.append(frame.colours);
    }
    if (style.options.isPixelArt && style.colours.isEmpty())
        style.colours = spritePalette(all, style.options, {}, job.part(0.8, 0.9));

    BakePreview shown;
    for (int direction = 0; direction < drawn.size(); ++direction) {
        Recipe recipe = clip.entry(direction).recipe;
        recipe.height = entry.bake.height;
        if (stage->look.wantsNormals)
            shown.normals.append(
                playedAs(recipe, drawn[direction], &Rastered::normals, entry.name, job.part(0.9, 0.9)));
        recipe.style = style;
        shown.colours.append(playedAs(recipe, drawn[direction], &Rastered::colours, entry.name, job.part(0.9, 0.9)));
        shown.directions.append(stage->compass[direction].word);
    }
    const QRect cell = cellFor(extentOf(shown.colours), {});
    for (QList<Animation>* layer : {&shown.colours, &shown.normals})
        for (Animation& animation : *layer) animation = inCell(std::move(animation), cell);
    return shown;
}

StoredBake RigBaker::bake(const RigEntry& entry, const StyleOptions& style, Store& store, const Job& job) const {
    constexpr double posingShare = 0.1, drawingShare = 0.5;  // of the time, and of that for one clip
    const auto model = m_stages->model(entry, store.assets(), job.part(0, posingShare));
    const auto stage = stageFor(model->baker, entry.bake.options, style);
    const QStringList ids = clipsToBake(entry);
    if (ids.isEmpty()) throw Error(entry.name, QObject::tr("No clip is chosen."), QObject::tr("Tick at least one."));
    const QMap<QString, QString> premises = premisesOf(entry, style);
    StoredBake stored{entry.id, entry.bake.height};
    const double each = (1 - posingShare) / double(ids.size()), ofDirection = 1 / double(stage->compass.size());
    for (int index = 0; index < ids.size(); ++index) {
        const QString& id = ids[index];
        if (const auto failure = model->failures.find(id); failure != model->failures.end()) {
            stored.leftOut.append(*failure);
            continue;
        }
        const Job share = job.part(posingShare + each * index, posingShare + each * (index + 1));
        BakedClip clip(stage, model->clip(id, entry.name), timingOf(entry.bake), entry.name, share.part(0, 0));
        for (int direction = 0; direction < stage->compass.size(); ++direction) {
            const QList<Rastered> frames =
                clip.frames(direction, stored.height, stage->look.outline, share.part(0, drawingShare));
            AnimationEntry animation = clip.entry(direction);
            const Recipe& recipe = animation.recipe;
            const Compass& point = stage->compass[direction];
            const BakeRecord record{entry.id,
                                    id,
                                    point.word,
                                    animation.name,
                                    int(frames.size()),
                                    stored.height,
                                    recipe.picks.first().duration,
                                    recipe.action.playback == Playback::Loop,
                                    recipe.stride,
                                    point.nearest,
                                    {},
                                    premises[id]};
            job.beginStage("store", QObject::tr("Storing the frames"));
            const Asset asset = storeBakedFrames(
                store, entry.name + ' ' + animation.name, record, frames,
                share.part(drawingShare, 1).part(ofDirection * direction, ofDirection * (direction + 1)));
            animation.source = asset.id;
            animation.recipe = bakeRecordOf(asset).value().recipe();
            stored.animations.append(animation);
        }
    }
    if (stored.animations.isEmpty()) throw Error(stored.leftOut.first());
    return stored;
}

Asset RigBaker::drivingClip(const RigEntry& entry, const QString& clipId, Direction facing, Store& store,
                            const Job& job) const {
    const auto model = m_stages->model(entry, store.assets(), job.part(0, 0.1));
    const ChosenClip chosen = model->clip(clipId, entry.name);
    BakeOptions options = entry.bake.options;
    options.facing = wordOf(facing);
    const QString name = QString("%1 %2_%3.mp4").arg(entry.name, chosen.word, options.facing);
    job.beginStage("video", QObject::tr("Writing the video"));
    const QByteArray bytes = drivingVideoOf(model->baker, model->baker.stage(chosen.clip, {}, job.part(0.1, 0.1)),
                                            compassOf(options).first().angle, name, job.part(0.1, 0.95));
    Asset record{.name = name, .origin = Asset::Origin::Prepared};
    const auto write = [&](const QString& path) {
        writeAtomically(path, bytes);
        const Clip clip(path);
        record.size = clip.size();
        record.frameCount = clip.frameCount();
    };
    return addWritten(store, record, "mp4", write, job.part(0.95, 1));
}

}  // namespace cw
