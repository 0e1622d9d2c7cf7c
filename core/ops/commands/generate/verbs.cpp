#include "core/ops/commands/generate/verbs.h"

#include "core/generate/prompts/motion_words.h"
#include "core/ops/commands/animate_command.h"
#include "core/ops/commands/generate/commissioning.h"
#include "core/ops/commands/generate/queue_verbs.h"
#include "core/ops/commands/generate/score_verb.h"
#include "core/ops/commands/story_command.h"
#include "core/ops/generate/commission_motion.h"
#include "core/ops/generate/errand_plain.h"

#include <QDir>

namespace cw::ops {
namespace {

const std::vector<Parameter> repeatable{
    Parameter("reference", "FILE", QT_TRANSLATE_NOOP("Options", "A picture to keep to; give it once for each"))
        .repeated(),
    settingFlag,
};

Report runPlain(Medium medium, const Request& request, const Job& job) {
    auto options = request.over<PlainOptions>();
    options.references = request.flags.values("reference");
    options.settings = request.flags.values("set");
    requireFlag(request, "model");
    return runOrders(request, job, [&](ProjectErrand& errand, const Job& part) {
        const Model model = modelFor(errand, options.model, medium, part);
        return seededDrafts(model, plainWish(errand, model, options, part), options.count);
    });
}

Command plainVerb(Medium medium, const QString& summary) {
    Command verb =
        orderingVerb(wordOf(medium), summary, {fieldsOf<PlainOptions>(), repeatable},
                     [medium](const Request& request, const Job& job) { return runPlain(medium, request, job); });
    verb.needed = {"model"};
    return verb;
}

Report runAnimate(const Request& request, const Job& job) {
    const auto options = request.over<MotionErrandOptions>();
    const MotionWish wish = request.over(MotionWish{request.inputs.join(' ')});
    const auto errand =
        errandFor(request, options.mesh.isEmpty() ? ProjectErrand::Access::Write : ProjectErrand::Access::Make);
    const CommissionedMotion made = commissionMotion(*errand, wish, options, job);
    Report report = reportOn(errand, made.reckoning, request);
    report.json["character"] = made.character;
    report.json["reused"] = made.wasFree;
    if (!made.clip) return report;
    const MotionClip& clip = made.clip->clip;
    QJsonObject record{{"name", clip.name}, {"seconds", clip.seconds()}, {"loops", clip.loops}};
    if (clip.strideSpeed) record["strideSpeed"] = *clip.strideSpeed;
    report.json["clip"] = record;
    for (const QString& line : QStringList{lineOn(clip)} + made.clip->notes) report.lines.append(printable(line));
    if (options.out.isEmpty()) return report;
    report.json["path"] = options.out;
    report.files.prepend(options.out);
    report.lines.append(printable(QObject::tr("Wrote %1").arg(QDir::toNativeSeparators(options.out))));
    return report;
}

Command animateVerb() {
    Command verb = orderingVerb("animate", QObject::tr("A clip for a 3D character, from words or a --preset"),
                                {fieldsOf<MotionErrandOptions, MotionWish>()}, runAnimate);
    QStringList presets;
    for (const WordedMotion& preset : wordedMotions()) presets.append(preset.word);
    verb.input = "[WORDS]...";
    verb.inputHelp = QObject::tr("What a person does, in English. The presets are: %1").arg(presets.join(", "));
    return verb;
}

std::vector<Command> plainAndQueueVerbs() {
    const QString ids = QObject::tr("Orders, by the start of their ids; all if none is given");
    const auto none = Command::Out::None;
    return {
        plainVerb(Medium::Image, QObject::tr("Pictures, from --model ID --prompt TEXT [--image FILE] [--count N]")),
        plainVerb(Medium::Video,
                  QObject::tr("Clips, from a --model and a --prompt; one that starts from an --image loops")),
        plainVerb(Medium::Mesh, QObject::tr("3D meshes, from a --model and an --image")),
        plainVerb(Medium::Motion, QObject::tr("Motions for a skeleton, from a --model and a --prompt")),
        plainVerb(Medium::Sound, QObject::tr("Sounds, from a --model and a --prompt")),
        plainVerb(Medium::Text, QObject::tr("Text, from a chat --model and a --prompt")),
        {"generate jobs",
         QObject::tr("List a project's orders and what they have cost"),
         {},
         {},
         none,
         {projectFlag},
         runJobs},
        Command{"generate resume",
                QObject::tr("Carry on open and paused orders, and fetch again what was not delivered"),
                "[ID]...",
                ids,
                none,
                {projectFlag},
                runResume}
            .with(Command::Effect::OnMoney),
        Command{"generate cancel", QObject::tr("Cancel open orders"), "[ID]...", ids, none, {projectFlag}, runCancel}
            .with(Command::Effect::OnProject),
        {"generate models",
         QObject::tr("List the catalogue, or one model's controls"),
         "[WORD]",
         QObject::tr("A medium, a model's id, or a part of a name"),
         none,
         {},
         runModels},
    };
}

}  // namespace

std::vector<Command> generateVerbs() {
    std::vector<Command> verbs;
    for (const std::vector<Command>& group : {pictureVerbs(),
                                              clipVerbs(),
                                              {scoreVerb()},
                                              mendingVerbs(),
                                              {animateVerb()},
                                              storyVerbs(),
                                              plainAndQueueVerbs()})
        verbs.insert(verbs.end(), group.begin(), group.end());
    return verbs;
}

}  // namespace cw::ops
