#include "core/ops/animate/animator.h"

#include "core/base/parallel.h"
#include "core/motion/gaits/strider.h"
#include "core/motion/presets/presets.h"
#include "core/motion/recut.h"
#include "core/motion/retarget/performer.h"
#include "core/ops/animate/import_motion.h"
#include "core/ops/rig/last_result.h"
#include "core/ops/rig/rigger.h"

#include <QCoreApplication>

#include <map>

namespace cw {
namespace {

using Kind = MotionSource::Kind;
using Way = FittedClip::Way;

constexpr float leastStride = 0.1F;  // legs that a loop which goes anywhere covers

/// All that decides the character.
struct CastKey {
    RigRecipe recipe;
    QString bones;

    explicit CastKey(const RigEntry& entry)
        : recipe(entry.recipe), bones(entry.recipe.kept == KeptRig::Nothing ? QString() : entry.bones) {}
    bool operator==(const CastKey&) const = default;
};

/// A correction that names a bone which is gone, as after a reload, is passed over.
MappedBones mapped(const Skeleton& skeleton, const QString& corrections) {
    QStringList sound;
    for (const QString& entry : corrections.split(',', Qt::SkipEmptyParts))
        if (const QString bone = entry.section('=', 1).trimmed(); bone.isEmpty() || skeleton.find(bone) >= 0)
            sound.append(entry);
    return {skeleton, mapBones(skeleton, sound.join(','))};
}

/// Their labels, in a row; empty if the map is usable.
QString missingIn(const MappedBones& bones) {
    const QStringList words = missingRoles(bones.skeleton, bones.map);
    QStringList labels;
    for (int role = 0; role < boneRoleCount; ++role)
        if (words.contains(wordFor(BoneRole(role)))) labels.append(labelOf(BoneRole(role)).toLower());
    return labels.join(", ");
}

/// The character, measured for motions of every kind.
struct Cast {
    RiggedMesh content;
    Strider strider;
    MappedBones bones;
    std::optional<Performer> performer;

    Cast(RiggedMesh rig, const QString& corrections)
        : content(std::move(rig)), strider(content), bones(mapped(content.skeleton, corrections)) {
        if (missingIn(bones).isEmpty()) performer.emplace(content, bones.map);
    }
};

/// Without what only the character's build makes use of.
MotionRecipe forRoutine(MotionRecipe recipe) {
    recipe.hasRootMotion = recipe.hasFreeArms = false;
    recipe.armSpacing = 0;
    return recipe;
}

const MotionClip& clipCalled(const QList<MotionClip>& clips, const MotionSource& source) {
    const auto found = std::ranges::find(clips, source.name, &MotionClip::name);
    if (found != clips.end()) return *found;
    // A motion file's lone clip has no name of its own.
    if (source.kind == Kind::File && !clips.isEmpty()) return clips.first();
    throw Error(source.name, QObject::tr("The character's file no longer has this clip."),
                QObject::tr("Delete the clip, or undo the reload."));
}

Way wayOf(const MotionSource& source, const RigEntry& entry, const Strider& strider) {
    if (source.kind == Kind::Own) return entry.recipe.kept == KeptRig::Nothing ? Way::Retargeted : Way::Recut;
    if (source.kind == Kind::File) return Way::Retargeted;
    // Walks and runs outlast a change of the body plan, but a person's wave is no gait.
    const bool isEither = source.name == "walk" || source.name == "run";
    return (isEither ? strider.isCreature() : source.kind == Kind::Gait) ? Way::Gait : Way::Preset;
}

void stride(FittedClip& fitted, const Strider& strider, const RigClip& clip, const Job& job) {
    if (!strider.takes(clip.source.name))
        throw Error(clip.name, QObject::tr("The character's legs do not suit this gait."),
                    QObject::tr("Choose another body plan in the Skeleton step, or delete the clip."));
    MotionRecipe whole = clip.recipe;
    whole.trimStart = whole.trimEnd = 0;
    const StriddenClip made = strider.play(clip.source.name, whole, job.part(0, 0.5));
    fitted.sourceSeconds = made.to;
    fitted.hasStride = fitted.hasBounce = true;
    const StriddenClip cut =
        whole == clip.recipe ? made : strider.play(clip.source.name, clip.recipe, job.part(0.5, 1));
    fitted.clip = cut.clip;
    fitted.span = {cut.from, cut.to, cut.clip.loops};
    fitted.velocity = cut.velocity;
    if (whole != clip.recipe && clip.recipe.loop == "always")
        fitted.notes.append(QObject::tr("A gait loops only as a whole cycle, so the trim does nothing."));
}

void replay(FittedClip& fitted, const RiggedMesh& content, const RigClip& clip) {
    const MotionClip& own = clipCalled(content.clips, clip.source);
    fitted.sourceSeconds = own.seconds();
    const RecutClip made = recut(own, content.skeleton, clip.recipe);
    fitted.clip = made.clip;
    fitted.span = made.span;
    fitted.velocity = made.velocity;
    fitted.isOneShot = made.isOneShot;
    if (made.isOneShot && made.clip.loops)
        fitted.notes.append(QObject::tr("%1 does not repeat, so it may look odd as a loop.").arg(clip.source.name));
}

void perform(FittedClip& fitted, const Cast& cast, const Routine& routine, const RigClip& clip, const Job& job) {
    if (!cast.performer)
        throw Error(
            clip.name,
            QObject::tr("It is a person's motion, and the character has no bone for: %1.").arg(missingIn(cast.bones)),
            cast.strider.isCreature() ? QObject::tr("Give a creature a gait instead.")
                                      : QObject::tr("Correct the bone map."));
    const PlayedClip played = cast.performer->play(routine, clip.recipe, job);
    fitted.clip = played.clip;
    fitted.span = {routine.from, routine.to, played.clip.loops, played.lead};
    fitted.velocity = played.velocity;
    fitted.isOneShot = routine.isOneShot;
    fitted.notes = played.notes;
    if (!cast.performer->standsUpright())
        fitted.notes.append(
            QObject::tr("The character does not stand on two legs, so a person's motion will look odd."));
}

}  // namespace

class Animator::Stages {
public:
    explicit Stages(std::shared_ptr<const Rigger> rigger) : m_rigger(std::move(rigger)) {}

    [[nodiscard]] const Rigger& rigger() const { return *m_rigger; }

    [[nodiscard]] std::shared_ptr<const Cast> cast(const RigEntry& entry, const Job& job) {
        const CastKey key(entry);
        return m_cast.get(key,
                          [&] { return std::make_shared<const Cast>(m_rigger->evaluate(key.recipe, job), key.bones); });
    }

    [[nodiscard]] FittedClip fit(const RigEntry& entry, const RigClip& clip, const AssetShelf& assets, const Job& job) {
        const std::shared_ptr<const Cast> actor = cast(entry, job.part(0, 0.3));
        const std::shared_ptr<ClipStages> stages = stagesOf(entry, clip.id);
        FittedClip fitted{wayOf(clip.source, entry, actor->strider)};
        try {
            // A failure is not kept, since a lost file may come back.
            return stages->fitted.get({CastKey(entry), clip.source, clip.recipe}, [&] {
                const Job rest = job.part(0.3, 1);
                rest.beginStage("retarget", QObject::tr("Fitting the motion"));
                if (fitted.way == Way::Gait) {
                    stride(fitted, actor->strider, clip, rest);
                } else if (fitted.way == Way::Recut) {
                    replay(fitted, actor->content, clip);
                } else {
                    fitted.characterBones = actor->bones;
                    const Routine routine = fitted.way == Way::Preset
                                                ? rehearse(fitted, *stages, clip)
                                                : capture(fitted, *stages, clip, assets, rest.part(0, 0.6));
                    perform(fitted, *actor, routine, clip, rest.part(0.6, 1));
                }
                return fitted;
            });
        } catch (const Error& error) {
            fitted.failure = error;
            return fitted;
        }
    }

private:
    struct ClipStages {
        LastResult<QString, std::shared_ptr<const RiggedMesh>> file;
        LastResult<QString, Routine> preset;
        LastResult<std::pair<MotionSource, MotionRecipe>, Routine> routine;
        LastResult<std::tuple<CastKey, MotionSource, MotionRecipe>, FittedClip> fitted;
    };

    /// Forgets clips that are gone.
    [[nodiscard]] std::shared_ptr<ClipStages> stagesOf(const RigEntry& entry, const QString& id) {
        const std::scoped_lock lock(m_mutex);
        std::erase_if(m_clips, [&](const auto& each) { return each.first != id && !entry.clip(each.first); });
        std::shared_ptr<ClipStages>& stages = m_clips[id];
        if (!stages) stages = std::make_shared<ClipStages>();
        return stages;
    }

    /// The clips of one file share it, and it is read once.
    [[nodiscard]] std::shared_ptr<const RiggedMesh> fileOf(const QString& id, const AssetShelf& assets,
                                                           const Job& job) {
        const std::scoped_lock lock(m_fileMutex);
        std::shared_ptr<const RiggedMesh> file = m_files[id].lock();
        if (!file) m_files[id] = file = std::make_shared<const RiggedMesh>(openMotion(assets, id, job));
        return file;
    }

    [[nodiscard]] static Routine rehearse(FittedClip& fitted, ClipStages& stages, const RigClip& clip) {
        const QString& name = clip.source.name;
        if (!presetNames().contains(name))
            throw Error(clip.name, QObject::tr("There is no built-in motion called \"%1\".").arg(name),
                        QObject::tr("Delete the clip."));
        const Routine whole = stages.preset.get(name, [&] { return presetRoutine(name, {}); });
        fitted.sourceSeconds = whole.to;
        fitted.hasBounce = whole.performance.loops;
        fitted.hasStride = fitted.hasBounce && whole.performance.travel().length() > leastStride;
        const MotionRecipe recipe = forRoutine(clip.recipe);
        return stages.routine.get({clip.source, recipe}, [&] { return presetRoutine(name, recipe); });
    }

    [[nodiscard]] Routine capture(FittedClip& fitted, ClipStages& stages, const RigClip& clip, const AssetShelf& assets,
                                  const Job& job) {
        const MotionSource& source = clip.source;
        const bool isOwn = source.kind == Kind::Own;
        const auto file =
            isOwn ? nullptr
                  : stages.file.get(source.asset, [&] { return fileOf(source.asset, assets, job.part(0, 0.4)); });
        const RiggedMesh& content = isOwn ? m_rigger->file().content : *file;
        MotionClip take = clipCalled(content.clips, source);
        take.name = source.name;  // it hints at whether the motion repeats
        fitted.sourceSeconds = take.seconds();
        const MappedBones& bones = fitted.motionBones.emplace(mapped(content.skeleton, clip.recipe.bones));
        if (const QString missing = missingIn(bones); !missing.isEmpty())
            throw Error(clip.name, QObject::tr("In the motion's skeleton, no bone was found for: %1.").arg(missing),
                        isOwn ? QObject::tr("Keep the file's skeleton in the Skeleton step, or correct the bone map.")
                              : QObject::tr("Correct the bone map, or use a person's motion."));
        const MotionRecipe recipe = forRoutine(clip.recipe);
        return stages.routine.get({source, recipe},
                                  [&] { return routineOf(bones.skeleton, bones.map, take, recipe, job.part(0.4, 1)); });
    }

    const std::shared_ptr<const Rigger> m_rigger;
    LastResult<CastKey, std::shared_ptr<const Cast>> m_cast;
    std::mutex m_mutex, m_fileMutex;  // each guards one of the two that follow
    std::map<QString, std::shared_ptr<ClipStages>> m_clips;
    std::map<QString, std::weak_ptr<const RiggedMesh>> m_files;
};

Animator::Animator(std::shared_ptr<const Rigger> rigger) : m_stages(std::make_unique<Stages>(std::move(rigger))) {}

Animator::~Animator() = default;

AnimatedRig Animator::evaluate(const RigEntry& entry, const AssetShelf& assets, const Job& job) const {
    AnimatedRig result{m_stages->rigger().evaluate(entry.recipe, job.part(0, 0.4))};
    std::vector<FittedClip> fitted(entry.clips.size());
    const Job fitting = job.part(0.4, 1), cancelOnly = fitting.part(0, 0);
    parallelFor(int(fitted.size()), fitting,
                [&](int index) { fitted[index] = fit(entry, entry.clips[index], assets, cancelOnly); });
    result.content.clips.clear();
    for (qsizetype index = 0; index < entry.clips.size(); ++index) {
        const RigClip& clip = entry.clips[index];
        const FittedClip& each = fitted[index];
        if (each.failure) {
            result.leftOut.emplace_back(clip.name, each.failure->cause, each.failure->remedy);
            continue;
        }
        result.content.clips.append(withOffsets(each.clip, result.content.skeleton, clip.offsets, each.span));
        result.content.clips.last().name = clip.name;
    }
    return result;
}

FittedClip Animator::fit(const RigEntry& entry, const RigClip& clip, const AssetShelf& assets, const Job& job) const {
    return m_stages->fit(entry, clip, assets, job);
}

QList<MotionSource> Animator::offers(const RigEntry& entry, const Job& job) const {
    const std::shared_ptr<const Cast> cast = m_stages->cast(entry, job);
    const bool isCreature = cast->strider.isCreature();
    QList<MotionSource> offers;
    for (const QString& name : isCreature ? gaitNames() : presetNames())
        offers.append({isCreature ? Kind::Gait : Kind::Preset, name});
    if (m_stages->rigger().hasOwnRig())
        for (const MotionClip& clip : m_stages->rigger().file().content.clips) offers.append({Kind::Own, clip.name});
    return offers;
}

bool fitAlike(const RigClip& one, const RigClip& other) {
    return one.source == other.source && one.recipe == other.recipe;
}

QString withRoleCorrected(const QString& corrections, BoneRole role, const QString& bone) {
    const QString word = wordFor(role);
    QStringList entries = corrections.split(',', Qt::SkipEmptyParts);
    entries.removeIf([&](const QString& entry) { return entry.section('=', 0, 0).trimmed() == word; });
    entries.append(word + '=' + bone);
    return entries.join(',');
}

QString labelOf(BoneRole role) {
    static constexpr std::array<const char*, boneRoleCount> labels{QT_TRANSLATE_NOOP("Bones", "Hips"),
                                                                   QT_TRANSLATE_NOOP("Bones", "Spine"),
                                                                   QT_TRANSLATE_NOOP("Bones", "Chest"),
                                                                   QT_TRANSLATE_NOOP("Bones", "Neck"),
                                                                   QT_TRANSLATE_NOOP("Bones", "Head"),
                                                                   QT_TRANSLATE_NOOP("Bones", "Left collar"),
                                                                   QT_TRANSLATE_NOOP("Bones", "Left upper arm"),
                                                                   QT_TRANSLATE_NOOP("Bones", "Left forearm"),
                                                                   QT_TRANSLATE_NOOP("Bones", "Left hand"),
                                                                   QT_TRANSLATE_NOOP("Bones", "Left thigh"),
                                                                   QT_TRANSLATE_NOOP("Bones", "Left shin"),
                                                                   QT_TRANSLATE_NOOP("Bones", "Left foot"),
                                                                   QT_TRANSLATE_NOOP("Bones", "Left toes"),
                                                                   QT_TRANSLATE_NOOP("Bones", "Right collar"),
                                                                   QT_TRANSLATE_NOOP("Bones", "Right upper arm"),
                                                                   QT_TRANSLATE_NOOP("Bones", "Right forearm"),
                                                                   QT_TRANSLATE_NOOP("Bones", "Right hand"),
                                                                   QT_TRANSLATE_NOOP("Bones", "Right thigh"),
                                                                   QT_TRANSLATE_NOOP("Bones", "Right shin"),
                                                                   QT_TRANSLATE_NOOP("Bones", "Right foot"),
                                                                   QT_TRANSLATE_NOOP("Bones", "Right toes")};
    return QCoreApplication::translate("Bones", labels.at(size_t(role)));
}

}  // namespace cw
