#include "core/generate/prompts/motion_memory.h"
#include "core/ops/commands/generate/commissioning.h"
#include "core/ops/commands/generate/score_verb.h"
#include "core/ops/generate/commission_clips.h"

#include <QDir>
#include <QJsonArray>

namespace cw::ops {
namespace {

const Parameter keepFlag{"keep", "", QT_TRANSLATE_NOOP("Options", "Add the best acceptable clip to the move set")};
const Parameter actionFlag{"action", "NAME",
                           QT_TRANSLATE_NOOP("Options", "By default what it was ordered for, or its name tells")};
const Parameter facingFlag{
    "facing", "DIRECTION",
    QT_TRANSLATE_NOOP("Options", "By default the way that it was ordered for, or that its name tells")};

QString pathOf(const Commission& commission, const QString& asset) {
    return QDir::toNativeSeparators(commission.store().assets().pathOf(asset));
}

ClipPlan planOf(const Request& request, Commission& commission, const Job& job) {
    BriefExtras extras;
    takeFlags(extras, BriefExtras::fields(), request);
    const auto restyle = [&](Design& design) {
        takeFlags(design.guise.options, GuiseOptions::fields(), request);
        Brief asked = openingBrief(design);
        takeFlags(asked, Brief::fields(), request);
        design.brief = briefFor(design.brief, asked.action, directionIn(asked.facing, "--facing"));
        takeFlags(design.brief, Brief::fields(), request, {"action", "facing"});
        takeFlags(design.still, StillOptions::fields(), request);
    };
    return planClips(commission, extras, restyle, job.part(0, 0));
}

void addKept(Report& report, const QStringList& names) {
    report.json["kept"] = QJsonArray::fromStringList(names);
    if (!names.isEmpty()) report.lines.append(printable(QObject::tr("In the move set: %1").arg(names.join(", "))));
}

Report runClips(const Request& request, const std::shared_ptr<ProjectErrand>& errand, Commission& commission,
                const Job& job) {
    const auto drafting = [&](const Job& part) {
        const ClipPlan plan = planOf(request, commission, part);
        return commission.saveFor(clipDrafts(plan, errand->orders().orders(), commission.store(), part));
    };
    const Reckoning reckoning = errand->run(identityOf(request), drafting, job);
    Report report = reportOn(errand, reckoning, request);
    const QList<JudgedClip> judged = judgeClips(*errand, reckoning.orders, job);
    QJsonArray clips;
    for (const JudgedClip& clip : judged) {
        clips.append(jsonOf(pathOf(commission, clip.asset), clip.appraisal));
        report.lines += linesOn(pathOf(commission, clip.asset), clip.appraisal);
    }
    report.json["clips"] = clips;
    if (request.flags.isSet(keepFlag.key) && !judged.isEmpty() && judged.first().appraisal.score.isAcceptable) {
        addKept(report, {keepClip(commission, judged.first().asset, {}, job.part(1, 1))});
        errand->save(commission.project);
    }
    return report;
}

Report runSet(const Request& request, const std::shared_ptr<ProjectErrand>& errand, Commission& commission,
              const Job& job) {
    const ClipPlan plan = planOf(request, commission, job);
    const SetOutcome outcome = runMoveSet(commission, plan, identityOf(request), job);
    Report report = reportOn(*errand, outcome.orders);
    report.hasFailed = false;
    QJsonArray moves;
    for (const MoveStanding& move : outcome.standing.moves) {
        QJsonObject json{{"action", move.move.action},      {"facing", wordOf(move.move.facing)},
                         {"hasStill", move.hasStill},       {"acceptable", move.tally.acceptable},
                         {"attempts", move.tally.attempts}, {"cost", move.dollars}};
        if (move.best) json["best"] = jsonOf(pathOf(commission, move.best->asset), *move.best->appraisal);
        moves.append(json);
        report.lines.append(printable(move.hasStill
                                          ? QObject::tr("%1: %2 acceptable, %3 attempts, %4")
                                                .arg(labelOf(move.move), QString::number(move.tally.acceptable),
                                                     QString::number(move.tally.attempts), inDollars(move.dollars))
                                          : QObject::tr("%1: no approved still").arg(labelOf(move.move))));
        report.hasFailed |= move.tally.acceptable == 0 && !errand->isDryRun();
    }
    report.json["moves"] = moves;
    if (const std::optional<Error>& problem = outcome.standing.problem) {
        report.json["problem"] = problem->message();
        report.lines.append(printable(problem->message()));
        report.hasFailed = true;
    }
    if (request.flags.isSet(keepFlag.key) && !errand->isDryRun()) {
        addKept(report, keepBest(commission, plan, outcome.standing, job));
        errand->save(commission.project);
    }
    return report;
}

Report runKeep(const Request& request, const std::shared_ptr<ProjectErrand>& errand, Commission& commission,
               const Job& job) {
    Casting casting{.action = request.flags.value(actionFlag.key)};
    if (request.flags.isSet(facingFlag.key))
        casting.facing = directionIn(request.flags.value(facingFlag.key), "--facing");
    QStringList names;
    const double each = 1 / double(request.inputs.size());
    for (const QString& clip : request.inputs) {
        const double done = each * double(names.size());
        names.append(keepClip(commission, clip, casting, job.part(done, done + each)));
    }
    errand->save(commission.project);
    Report report;
    report.looked = request.inputs;
    addKept(report, names);
    return report;
}

}  // namespace

std::vector<Command> clipVerbs() {
    const std::vector<Parameter> guise = fieldsOf<GuiseOptions>(), still = fieldsOf<StillOptions>();
    return {
        commandOf(
            {.word = "clips",
             .summary = QObject::tr("Scored clips of one --action, from the prepared still; --model may be repeated"),
             .tables = {flagsOf(Brief::clipFields()), fieldsOf<BriefExtras>(), guise, still, {keepFlag}},
             .mayBegin = true,
             .run = runClips}),
        commandOf({.word = "set",
                   .summary = QObject::tr("A whole move set, until each move has enough acceptable clips"),
                   .tables = {flagsOf(Brief::setFields()),
                              flagsOf(BriefExtras::fields(), {"prompt", "negative", "end-image", "clip"}),
                              guise,
                              still,
                              {keepFlag}},
                   .mayBegin = true,
                   .run = runSet}),
        commandOf({.word = "keep",
                   .summary = QObject::tr("Add clips to the character's move set, ready for \"export\""),
                   .input = "CLIP...",
                   .inputHelp = QObject::tr("A generated clip, or one of your own"),
                   .tables = {{actionFlag, facingFlag}},
                   .mayBegin = true,
                   .orders = false,
                   .run = runKeep}),
    };
}

}  // namespace cw::ops
