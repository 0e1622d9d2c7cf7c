#include "core/ops/animate/animate.h"

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/parallel.h"
#include "core/formats/mesh/mesh_reader.h"
#include "core/formats/motion/motion_file.h"
#include "core/motion/gaits/strider.h"
#include "core/motion/presets/presets.h"
#include "core/ops/rig/rig_output.h"

#include <QDir>

namespace cw {
namespace {

/// One clip that is still to be made.
struct PlannedClip {
    AnimatedClip clip;
    std::function<Routine(const Job&)> routine{};  ///< none for a gait
};

NamedBones namedBonesOf(const Skeleton& skeleton, const BoneMap& map) {
    NamedBones names;
    for (int role = 0; role < boneRoleCount; ++role)
        if (map[role] >= 0) names.append({wordFor(BoneRole(role)), skeleton.bones[map[role]].name});
    return names;
}

QList<MotionClip> chosenClips(const QList<MotionClip>& clips, const QString& names, const QString& subject) {
    if (names.isEmpty() || clips.size() == 1) return clips;
    QStringList known;
    for (const MotionClip& clip : clips) known.append(clip.name);
    QList<MotionClip> chosen;
    for (const QString& name : known.contains(names) ? QStringList{names} : names.split(',')) {
        const auto found = std::ranges::find_if(
            clips, [&](const MotionClip& clip) { return clip.name.compare(name.trimmed(), Qt::CaseInsensitive) == 0; });
        if (found == clips.end())
            throw Error(subject, QObject::tr("It has no clip called \"%1\".").arg(name.trimmed()),
                        QObject::tr("Its clips are: %1.").arg(known.join(", ")));
        chosen.append(*found);
    }
    return chosen;
}

QList<PlannedClip> plansFor(const QString& motion, const Strider& strider, const AnimateOptions& options,
                            const MotionRecipe& recipe, const Job& job) {
    const QString subject = QDir::toNativeSeparators(motion);
    if (strider.takes(motion)) return {{{motion}}};
    if (const QString preset = presetCalled(motion); !preset.isEmpty())
        return {{{preset}, [=](const Job&) { return presetRoutine(preset, recipe); }}};
    if (gaitNames().contains(motion, Qt::CaseInsensitive))
        throw Error(subject, QObject::tr("No pair of legs was found in the character's skeleton."),
                    QObject::tr("Give it a skeleton with \"cyclewright rig\"."));
    if (const QFileInfo file(motion); file.suffix().isEmpty() && !file.exists())
        throw UsageError(subject, QObject::tr("It is neither a built-in motion nor a file."),
                         QObject::tr("The built-in ones are: %1.").arg(builtInMotions().join(", ")));
    if (motion.endsWith(".json", Qt::CaseInsensitive))
        return {{{motion}, [=](const Job&) { return keyedRoutine(motion, recipe); }}};
    const RiggedMesh content = readMotionFile(motion, job);
    const Skeleton& skeleton = content.skeleton;
    const BoneMap map = humanoidMapOf(skeleton, recipe.bones, subject, "--bones");
    QList<PlannedClip> plans;
    for (const MotionClip& clip : chosenClips(content.clips, options.clips, subject))
        plans.append({{motion, namedBonesOf(skeleton, map)},
                      [=](const Job& part) { return routineOf(skeleton, map, clip, recipe, part); }});
    return plans;
}

BoneMap characterMapOf(const Skeleton& skeleton, const Strider& strider, const AnimateOptions& options,
                       const QString& subject) {
    try {
        return humanoidMapOf(skeleton, options.rigBones, subject, "--rig-bones");
    } catch (Error& error) {
        if (strider.isCreature())
            error.remedy += ' ' + QObject::tr("A creature has these motions instead: %1.").arg(gaitNames().join(", "));
        throw;
    }
}

}  // namespace

QStringList builtInMotions() {
    QStringList names = presetNames() + gaitNames();
    names.removeDuplicates();
    return names;
}

const Fields<AnimateOptions>& AnimateOptions::fields() {
    static const Fields<AnimateOptions> fields{
        {&AnimateOptions::clips,
         {"clip", "NAME,...", QT_TRANSLATE_NOOP("Options", "Take only these clips from a file that holds several")}},
        {&AnimateOptions::rigBones,
         {"rig-bones", "ROLE=BONE,...",
          QT_TRANSLATE_NOOP("Options", "Correct which of the character's bones does what")}},
        {&AnimateOptions::keepsClips,
         {"keep-clips", "", QT_TRANSLATE_NOOP("Options", "Keep the clips that the character already has")}},
    };
    return fields;
}

AnimateResult animate(const QString& rig, const QStringList& motions, const QString& out, const AnimateOptions& options,
                      const MotionRecipe& recipe, const Job& job) {
    if (motions.isEmpty())
        throw UsageError("--motion", QObject::tr("No motion was given."),
                         QObject::tr("Give a file, or one of: %1.").arg(builtInMotions().join(", ")));
    requireMeshDestination(out, motions + QStringList{rig});
    job.beginStage("read", QObject::tr("Reading"));
    const QString subject = QDir::toNativeSeparators(rig);
    MeshFile file = readMeshFile(rig, options.keepsClips ? MeshNeed::Whole : MeshNeed::Shape, job.part(0, 0.2));
    requireMeshDestination(out, file.companions);
    RiggedMesh& character = file.content;
    if (character.skeleton.bones.isEmpty())
        throw Error(subject, QObject::tr("It has no skeleton."), QObject::tr("Give it one with \"cyclewright rig\"."));
    const Strider strider(character);
    QList<PlannedClip> plans;
    const Job reading = job.part(0.2, 0.5);
    const auto count = double(motions.size());
    for (qsizetype index = 0; index < motions.size(); ++index)
        plans += plansFor(motions[index], strider, options, recipe,
                          reading.part(double(index) / count, double(index + 1) / count));

    job.beginStage("retarget", QObject::tr("Fitting the motion"));
    AnimateResult result{{}, {}, file.notes};
    std::optional<Performer> performer;
    if (std::ranges::any_of(plans, [](const PlannedClip& plan) { return bool(plan.routine); })) {
        const BoneMap map = characterMapOf(character.skeleton, strider, options, subject);
        result.bones = namedBonesOf(character.skeleton, map);
        if (!performer.emplace(character, map).standsUpright())
            result.notes.append(
                QObject::tr("The character does not stand on two legs, so a person's motion will look odd."));
    }
    std::vector<AnimatedClip> clips(plans.size());
    const Job fitting = job.part(0.5, 0.9), cancelOnly = fitting.part(0, 0);
    parallelFor(int(plans.size()), fitting, [&](int index) {
        AnimatedClip& clip = clips[index] = plans.at(index).clip;
        if (!plans.at(index).routine) {
            const StriddenClip gait = strider.play(clip.motion, recipe, cancelOnly);
            clip = {clip.motion, {}, gait.from, gait.to, false, {gait.clip, gait.velocity}};
            return;
        }
        const Routine routine = plans.at(index).routine(cancelOnly);
        clip.from = routine.from;
        clip.to = routine.to;
        clip.isOneShot = routine.isOneShot;
        clip.played = performer->play(routine, recipe, cancelOnly);
    });
    QStringList names;
    for (const MotionClip& clip : character.clips) names.append(clip.name);
    for (AnimatedClip& clip : clips) {
        names.append(clip.played.clip.name = distinctName(clip.played.clip.name, names));
        character.clips.append(clip.played.clip);
        result.notes += clip.played.notes;
        result.clips.append(clip);
    }
    writeMeshFile(character, out, job.part(0.9, 1));
    return result;
}

}  // namespace cw
