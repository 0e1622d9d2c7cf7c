#include "core/ops/commands/story_command.h"

#include "core/ops/commands/generate/ordering.h"
#include "core/ops/story/scripting.h"
#include "core/ops/story/story_errand.h"
#include "core/project/store.h"
#include "core/story/words.h"

#include <QDir>
#include <QJsonArray>

namespace cw::ops {
namespace {

QString lineOn(const StoryShot& shot, qsizetype number, int rate) {
    constexpr qsizetype longest = 72;  // characters
    QStringList words{shot.hasLeftScript ? QObject::tr("[not in the script]") : QString(), shot.action, shot.title};
    for (const SpokenLine& line : shot.dialogue)
        words << (line.speaker.isEmpty() ? QString() : line.speaker + ':') << '"' + line.words + '"';
    const QString text = words.join(' ').simplified();
    return printable(QString("%1 %2 s  %3 %4 %5")
                         .arg(number, 4)
                         .arg(double(shot.frames) / rate, 5, 'f', 1)
                         .arg(QString(beatChoices()[size_t(shot.beat)].word).leftJustified(9),
                              QString(framingChoices()[size_t(shot.framing)].word).leftJustified(6),
                              text.size() > longest ? text.left(longest - 1) + u'…' : text));
}

/// `after` gives the lines that follow a shot's.
QStringList linesOn(const Storyboard& board, const std::function<QStringList(const StoryShot&)>& after = {}) {
    QHash<QString, QString> headings;
    for (const StoryScene& scene : board.scenes)
        headings.insert(scene.id, scene.heading.isEmpty() ? sceneLabel(board, scene.id) : scene.heading);
    QStringList lines;
    QString scene;
    for (qsizetype index = 0; index < board.shots.size(); ++index) {
        const StoryShot& shot = board.shots[index];
        if (std::exchange(scene, shot.scene) != shot.scene) lines << printable(headings.value(scene));
        lines << lineOn(shot, index + 1, board.rate) << (after ? after(shot) : QStringList());
    }
    const int seconds = qRound(double(board.starts().last()) / board.rate);
    lines << QObject::tr("Scenes: %1. Shots: %2. Length: %3:%4.")
                 .arg(board.scenes.size())
                 .arg(board.shots.size())
                 .arg(seconds / 60)
                 .arg(seconds % 60, 2, 10, QChar('0'));
    if (const QStringList cast = castOf(board.shots); !cast.isEmpty())
        lines << printable(QObject::tr("Cast: %1.").arg(cast.join(", ")));
    return lines;
}

Report runStory(const Request& request, const Job& job) {
    requireFlag(request, "project");
    const auto options = request.over<StoryOptions>();
    const QString path = request.inputs.first(), script = readScriptFile(path);
    const std::shared_ptr<ProjectErrand> errand = errandFor(request, ProjectErrand::Access::Make);
    deliverToStory(*errand);
    ScriptRevision revision;
    try {
        revision = story(*errand, script, options, job);
    } catch (const Error& error) {
        if (error.subject != QObject::tr("Script")) throw;
        throw Error(QDir::toNativeSeparators(path), error.cause, error.remedy);
    }
    Report report{describeStory(errand->project()), linesOn(revision.board)};
    report.json["project"] = QDir::toNativeSeparators(errand->store()->folder());
    report.looked = {errand->store()->folder()};
    report.json["form"] = wordOf(revision.form);
    report.json["changes"] = QJsonObject{{"added", revision.added.size()},
                                         {"changed", revision.changed.size()},
                                         {"removed", revision.dropped.size()},
                                         {"keptWithoutScript", QJsonArray::fromStringList(revision.stranded)},
                                         {"keptAsEdited", QJsonArray::fromStringList(revision.overruled)}};
    const QString summary = revision.summary();
    report.lines << (summary.isEmpty() ? QObject::tr("No shot has changed.") : summary);
    return report;
}

Report runShots(const Request& request, const Job& job) {
    const bool gives = !request.inputs.isEmpty();
    const std::shared_ptr<ProjectErrand> errand =
        errandFor(request, gives ? ProjectErrand::Access::Write : ProjectErrand::Access::Read);
    if (gives) giveToShot(*errand, requireFlag(request, "shots"), request.inputs.first(), job);
    const Storyboard& board = *errand->project().storyboard;
    const AssetShelf& assets = errand->store()->assets();
    Report report{describeStory(errand->project()), {}};
    const QJsonArray described = report.json["shots"].toArray();
    const QSet<QString> inWork = shotsInWork(board, errand->orders());
    QJsonArray shots;
    report.lines = linesOn(board, [&](const StoryShot& shot) {
        QJsonObject json = described[shots.size()].toObject();
        const bool hasAny = inWork.contains(shot.id) || !shot.kin.isEmpty() || !(shot.panel + shot.take).isEmpty();
        QStringList lines;
        for (const StoryTask task : {StoryTask::Panel, StoryTask::Take}) {
            QJsonArray paths;
            for (const Asset& asset :
                 hasAny ? assetsOfShot(board, shot.id, task, errand->orders(), assets) : QList<Asset>()) {
                paths.append(QDir::toNativeSeparators(assets.pathOf(asset.id)));
                lines << QString("%1 %2 %3")
                             .arg(asset.id == shot.panel || asset.id == shot.take ? "*" : "", 12)
                             .arg(keyOf(task).leftJustified(5), paths.last().toString());
            }
            json[keyOf(task) + 's'] = paths;
        }
        shots.append(json);
        return lines;
    });
    report.json["shots"] = shots;
    report.looked = {errand->store()->folder()};
    return report;
}

Command storyVerb(StoryTask task, const QString& word, const QString& summary, const QString& inputHelp) {
    Fields<StoryErrandOptions> fields = StoryErrandOptions::fields();
    std::erase_if(fields,
                  [&](const auto& field) { return !StoryErrandOptions::keysFor(task).contains(field.info.key); });
    std::vector<Parameter> flags{settingFlag};
    flags.insert(flags.end(), fields.begin(), fields.end());
    const auto run = [task, fields](const Request& request, const Job& job) {
        const auto options = request.over(
            StoryErrandOptions{.words = request.inputs.join(' '), .settings = request.flags.values("set")}, fields);
        const std::shared_ptr<ProjectErrand> errand =
            errandFor(request, task == StoryTask::Script ? ProjectErrand::Access::Make : ProjectErrand::Access::Write);
        const CommissionedStory made = commissionStory(*errand, task, options, identityOf(request), job);
        Report report = reportOn(errand, made.reckoning, request);
        report.hasFailed |= !made.problems.isEmpty();
        report.looked = {errand->store()->folder()};
        report.json["storyboard"] = describeStory(errand->project());
        if (mediumOf(task) == Medium::Text && !report.hasFailed && !errand->isDryRun())
            report.lines = linesOn(*errand->project().storyboard) << report.lines.last();
        return report;
    };
    Command verb = orderingVerb(word, summary, {flags}, run);
    if (task != StoryTask::Script) verb.fields.front() = projectFlag;
    verb.input = task == StoryTask::Script ? "PREMISE..." : "[WORDS]...";
    verb.inputHelp = inputHelp;
    return verb;
}

}  // namespace

Command storyCommand() {
    std::vector<Parameter> fields = fieldsOf<StoryOptions>();
    fields.insert(fields.begin(),
                  {"project", "DIR", QT_TRANSLATE_NOOP("Options", "The project's folder; it is made if need be")});
    return {"story",
            QObject::tr("Split a script into a storyboard's scenes, shots and cast, or update the board"),
            "SCRIPT",
            QObject::tr("A Fountain screenplay, an outline or prose"),
            Command::Out::None,
            fields,
            runStory,
            nullptr,
            Command::Effect::OnProject};
}

std::vector<Command> storyVerbs() {
    const QString more = QObject::tr("More for the prompt");
    return {
        storyVerb(StoryTask::Script, "script", QObject::tr("A script and its storyboard, from a premise"),
                  QObject::tr("What happens, in a sentence or two")),
        storyVerb(StoryTask::Rewrite, "rewrite", QObject::tr("Shots of the storyboard, rewritten"),
                  QObject::tr("What to change")),
        storyVerb(StoryTask::Panel, "panels", QObject::tr("Storyboard panels for --shots, or for all that have none"),
                  more),
        storyVerb(StoryTask::Take, "takes",
                  QObject::tr("Video takes for --shots, or for all that have none, each from its panel or its text"),
                  more),
        storyVerb(StoryTask::Sound, "cue", QObject::tr("A sound on the storyboard's track, at the first of --shots"),
                  QObject::tr("What is heard; by default the shot's action")),
        {"generate shots",
         QObject::tr("List the shots with all their panels and takes, or choose one for --shots"),
         "[FILE|ID]",
         QObject::tr("A picture or a clip to import, or the start of an asset's id"),
         Command::Out::None,
         {projectFlag, StoryErrandOptions::fields().front()},
         runShots,
         nullptr,
         Command::Effect::OnProject},
    };
}

}  // namespace cw::ops
