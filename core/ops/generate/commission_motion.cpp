#include "core/ops/generate/commission_motion.h"

#include "core/generate/prompts/motion_words.h"
#include "core/ops/generate/commission.h"
#include "core/ops/rig/import_mesh.h"
#include "core/ops/rig/rig_output.h"
#include "core/project/clip_edits.h"
#include "core/project/edits.h"
#include "core/project/rig_edits.h"

#include <QJsonDocument>

namespace cw {
namespace {

QString promptOf(const QString& typed, const QString& preset) {
    if (preset.isEmpty()) return guidedPrompt(typed);
    if (!typed.isEmpty())
        throw UsageError("--preset", QObject::tr("There are words too."), QObject::tr("Give one or the other."));
    const QList<WordedMotion> presets = wordedMotions();
    QStringList words;
    for (const WordedMotion& each : presets) {
        if (each.word.compare(preset, Qt::CaseInsensitive) == 0) return each.prompt;
        words.append(each.word);
    }
    throw UsageError("--preset", QObject::tr("There is none called \"%1\".").arg(preset),
                     QObject::tr("Give one of: %1.").arg(words.join(", ")));
}

struct Actor {
    QString id;
    std::shared_ptr<const Rigger> rigger;
};

/// A mesh that is new to `project` is added to it.
Actor actorOf(Project& project, Store& store, const MotionErrandOptions& options, const Job& job) {
    QList<RigEntry> matches = project.rigs;
    QStringList names;
    for (const RigEntry& entry : std::as_const(matches)) names.append(entry.name);
    matches.removeIf([&](const RigEntry& entry) {
        return !options.character.isEmpty() && entry.name.compare(options.character, Qt::CaseInsensitive) != 0;
    });
    if (!options.mesh.isEmpty()) {
        const ImportedMesh mesh = importMesh(store, project, options.mesh, Asset::Origin::Imported, job);
        matches.removeIf([&](const RigEntry& entry) { return entry.source != mesh.asset.id; });
        if (matches.isEmpty() && mesh.entry) {
            RigEntry entry = *mesh.entry;
            if (!options.character.isEmpty()) entry.name = options.character;
            project = withRig(project, entry);
            return {entry.id, mesh.rigger};
        }
    }
    if (matches.size() == 1) return {matches.first().id, openRigger(store.assets(), matches.first().source, job)};
    throw UsageError("--character",
                     matches.isEmpty() ? QObject::tr("The project has no such 3D character.")
                                       : QObject::tr("More than one 3D character could be meant."),
                     names.isEmpty() ? QObject::tr("Add one with --mesh FILE.")
                                     : QObject::tr("Give one of: %1.").arg(names.join(", ")));
}

/// All that decides what is paid for, so that a run is taken up whatever is then done with its result.
QByteArray identityOf(const Model& model, const MotionWish& wish, const QString& rig) {
    return QJsonDocument(QJsonArray{motionKind, model.ref(), rig, wish.prompt, cleanLength(wish.seconds), wish.guidance,
                                    wish.seed})
        .toJson();
}

/// `clip`, or the clip of the character that it would only repeat.
RigClip placeFor(RigClip clip, const RigEntry& entry) {
    for (const RigClip& other : entry.clips)
        if (fitAlike(other, clip)) return other;
    if (entry.clip(clip.id)) clip.id = newId();
    return clip;
}

void writeCharacter(ProjectErrand& errand, const Animator& animator, const RigEntry& entry, const QString& path,
                    const Job& job) {
    const AnimatedRig whole = animator.evaluate(entry, errand.store()->assets(), job.part(0, 0.7));
    for (const Error& problem : whole.leftOut) errand.tell(problem.message());
    writeMeshFile(whole.content, path, job.part(0.7, 1));
}

}  // namespace

const Fields<MotionErrandOptions>& MotionErrandOptions::fields() {
    using Options = MotionErrandOptions;
    const auto isLoop = [](const Field<MotionRecipe>& field) { return field.info.key == QLatin1String("loop"); };
    const Field<MotionRecipe>& loop = *std::ranges::find_if(MotionRecipe::fields(), isLoop);
    static const Fields<Options> table{
        {&Options::preset, {"preset", "NAME", QT_TRANSLATE_NOOP("Options", "A ready-made prompt, in place of words")}},
        {&Options::character,
         {"character", "NAME", QT_TRANSLATE_NOOP("Options", "Needed if the project has several 3D characters")}},
        {&Options::mesh,
         {"mesh", "FILE", QT_TRANSLATE_NOOP("Options", "The 3D character; it is added and rigged if it is new")}},
        {&Options::model,
         {"model", "ID", QT_TRANSLATE_NOOP("Options", "By default the first that you have a key for")}},
        {&Options::loop, loop.info},
        {&Options::out,
         {"export", "FILE",
          QT_TRANSLATE_NOOP("Options", "Write the character with all its clips, as GLB, glTF or FBX")}},
    };
    return table;
}

CommissionedMotion commissionMotion(ProjectErrand& errand, MotionWish wish, const MotionErrandOptions& options,
                                    const Job& job) {
    Store& store = *errand.store();
    wish.prompt = promptOf(wish.prompt, options.preset);
    if (!options.out.isEmpty()) requireMeshDestination(options.out, {options.mesh});
    Naming naming{.isForAll = true};
    if (!options.model.isEmpty()) naming.models = {options.model};
    Commission commission(errand, naming, false);
    const Model model = commission.models(motionKind, Medium::Motion, makesMotionFromWords, job.part(0, 0)).first();
    const Request request = motionDraft(model, wish, {}).request;  // a bad prompt is refused before a mesh is read
    const Actor actor = actorOf(commission.project, store, options, job.part(0, 0.2));
    const auto entry = [&]() -> const RigEntry& { return *commission.project.rig(actor.id); };
    const Animator animator(actor.rigger);
    requirePerson(animator, entry(), store.assets(), job.part(0.2, 0.3));

    CommissionedMotion made{.character = entry().name};
    const std::optional<Order> twin = errand.isAgain() ? std::nullopt : orderLike(errand.orders().orders(), request);
    made.wasFree = twin && !twin->results.isEmpty();
    const auto drafting = [&](const Job&) -> QList<Draft> {
        if (made.wasFree) return {};
        if (twin)
            throw Error(clipNameFor(wish.prompt),
                        QObject::tr("The same motion has been ordered, and has not come yet."),
                        QObject::tr("Run \"generate resume\" and then this again, or add --again to pay for another."));
        for (const QString& sentence : adviceOnPrompt(wish.prompt)) errand.tell(sentence);
        if (!model.note.isEmpty()) errand.tell(QObject::tr("%1: %2").arg(model.label, model.note));
        return commission.saveFor({motionDraft(model, wish, actor.id)});
    };
    made.reckoning = errand.run(identityOf(model, wish, actor.id), drafting, job.part(0.3, 0.8));
    if (made.wasFree) errand.tell(QObject::tr("The project has this motion already, so nothing is ordered."));
    const Order order = made.wasFree && twin ? *twin : made.reckoning.orders.value(0);
    if (errand.isDryRun() || order.results.isEmpty()) return made;

    RigClip clip = clipFromOrder(order, wish.rotationScale, store, job.part(0.8, 0.85));
    if (!options.loop.isEmpty()) clip.recipe.loop = options.loop;
    clip = placeFor(clip, entry());
    commission.project = withClips(commission.project, actor.id, {clip});
    errand.save(commission.project);
    if (rigOf(order) == actor.id) closeMotionOrder(errand.orders(), order.id);
    errand.orders().flush();
    FittedClip& fitted = made.clip.emplace(animator.fit(entry(), clip, store.assets(), job.part(0.85, 0.9)));
    if (fitted.failure) throw Error(*fitted.failure);
    fitted.clip.name = entry().clip(clip.id)->name;
    if (!options.out.isEmpty()) writeCharacter(errand, animator, entry(), options.out, job.part(0.9, 1));
    return made;
}

}  // namespace cw
