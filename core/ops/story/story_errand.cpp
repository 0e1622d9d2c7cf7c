#include "core/ops/story/story_errand.h"

#include "core/ops/generate/commission.h"
#include "core/ops/story/scripting.h"
#include "core/project/store.h"

namespace cw {
namespace {

/// A card with only a title on it needs no picture.
QStringList shotsLacking(const Storyboard& board, StoryTask task) {
    QStringList ids;
    for (const StoryShot& shot : board.shots)
        if (!shot.isComposed && shot.take.isEmpty() && (task == StoryTask::Take || shot.panel.isEmpty()) &&
            !(shot.action.isEmpty() && shot.dialogue.isEmpty()))
            ids.append(shot.id);
    return ids;
}

QStringList shotsFor(const Storyboard& board, StoryTask task, const StoryErrandOptions& options) {
    if (task == StoryTask::Script && !board.script.trimmed().isEmpty() && !options.replaces)
        throw UsageError("--replace", QObject::tr("The project has a script already."),
                         QObject::tr("Add --replace to write over it. Shots with work in them are kept."));
    if (!options.shots.isEmpty()) return shotsNumbered(board, options.shots);
    if (task == StoryTask::Script || task == StoryTask::Sound) return {};
    if (task == StoryTask::Rewrite || board.shots.isEmpty()) return shotsNumbered(board, {});
    return shotsLacking(board, task);
}

}  // namespace

const Fields<StoryErrandOptions>& StoryErrandOptions::fields() {
    using Options = StoryErrandOptions;
    static const Fields<Options> table{
        {&Options::shots, {"shots", "LIST", QT_TRANSLATE_NOOP("Options", "By their numbers, as 3 or 2-5,9, or all")}},
        {&Options::model,
         {"model", "ID", QT_TRANSLATE_NOOP("Options", "By default the first that you have a key for")}},
        {&Options::count, {"count", "N", QT_TRANSLATE_NOOP("Options", "How many for each shot; 1 by default"), 1, 100}},
        {&Options::seed,
         {"seed", "N", QT_TRANSLATE_NOOP("Options", "The first order's seed; a new one by default"), 0, 2'000'000'000}},
        {&Options::seconds,
         {"seconds", "S", QT_TRANSLATE_NOOP("Options", "The length; by default 30 for a script, and a sound's shot's"),
          0.1, 600}},
        {&Options::isFromText,
         {"from-text", "", QT_TRANSLATE_NOOP("Options", "Go by the shot's words, though it has a panel")}},
        {&Options::endsOnNextPanel,
         {"end-on-next", "", QT_TRANSLATE_NOOP("Options", "End on the next shot's panel, now and from now on")}},
        {&Options::loops, {"loop", "", QT_TRANSLATE_NOOP("Options", "Play it over and over, to the film's end")}},
        {&Options::replaces,
         {"replace", "", QT_TRANSLATE_NOOP("Options", "Write over the script that the project has")}},
    };
    return table;
}

QStringList StoryErrandOptions::keysFor(StoryTask task) {
    return QList<QStringList>{{"model", "seconds", "replace"},
                              {"model", "shots"},
                              {"model", "shots", "count", "seed"},
                              {"model", "shots", "count", "seed", "from-text", "end-on-next"},
                              {"model", "shots", "seed", "seconds", "loop"}}[int(task)];
}

QStringList shotsNumbered(const Storyboard& board, const QString& numbers) {
    if (board.shots.isEmpty())
        throw Error(QObject::tr("Storyboard"), QObject::tr("The project has no shots."),
                    QObject::tr("Make some with \"story SCRIPT\" or \"generate script\"."));
    const int count = int(board.shots.size());
    QList<bool> isChosen(count, numbers == "all");
    for (const QString& part : numbers == "all" ? QStringList() : numbers.split(',')) {
        const int first = part.section('-', 0, 0).toInt(),
                  last = part.contains('-') ? part.section('-', 1).toInt() : first;
        if (first < 1 || last < first || last > count)
            throw UsageError(QObject::tr("Shots"),
                             numbers.isEmpty() ? QObject::tr("None is named.")
                                               : QObject::tr("There is no shot \"%1\".").arg(part),
                             QObject::tr("Give numbers from 1 to %1.").arg(count));
        std::fill(isChosen.begin() + first - 1, isChosen.begin() + last, true);
    }
    QStringList ids;
    for (int index = 0; index < count; ++index)
        if (isChosen[index]) ids.append(board.shots[index].id);
    return ids;
}

QList<Error> deliverToStory(ProjectErrand& errand) {
    if (errand.isDryRun()) return {};
    StoryInbox inbox;
    const StoryDelivery delivery = inbox.collect(errand.project(), errand.orders(), errand.store()->assets());
    errand.save(delivery.project);
    inbox.closeDelivered(errand.orders());
    errand.orders().flush();
    for (const QString& sentence : delivery.news) errand.tell(sentence);
    for (const Error& problem : delivery.problems) errand.tell(problem.message());
    return delivery.problems;
}

CommissionedStory commissionStory(ProjectErrand& errand, StoryTask task, const StoryErrandOptions& options,
                                  const QByteArray& identity, const Job& job) {
    const auto drafting = [&](const Job& part) -> QList<Draft> {
        deliverToStory(errand);
        Naming naming{.settings = options.settings, .isForAll = true};
        if (!options.model.isEmpty()) naming.models = {options.model};
        Commission commission(errand, naming, false);
        Storyboard board = *commission.project.storyboard;
        const StoryAsk ask{task,
                           shotsFor(board, task, options),
                           options.words,
                           options.count,
                           options.seed,
                           options.seconds,
                           options.isFromText,
                           options.loops};
        if (ask.shots.isEmpty() && (task == StoryTask::Panel || task == StoryTask::Take)) {
            errand.tell(
                QObject::tr("No shot lacks one, so nothing is ordered. Name shots with --shots to make them again."));
            return {};
        }
        for (StoryShot& shot : board.shots)
            if (options.endsOnNextPanel && ask.shots.contains(shot.id) && &shot != &board.shots.last())
                shot.endsOnNextPanel = true;
        commission.project.storyboard = board;
        const auto suits = [task](const Model& model) { return suitsStory(task, model); };
        const Model model = commission.models(keyOf(task), mediumOf(task), suits, part).first();
        Project asked = commission.project;  // settings that are given for one run are not saved
        asked.generating.settings[model.ref()] = commission.settingsFor(model);
        const Catalogue catalogue = readCatalogue();
        const QList<Draft> drafts = storyDrafts(asked, ask, model, catalogue, commission.store(), part);
        for (const QString& note : {storyOffer(asked, ask, model, catalogue).note, model.note})
            if (!note.isEmpty()) errand.tell(note);
        return commission.saveFor(drafts);
    };
    CommissionedStory made{errand.run(identity, drafting, job)};
    made.problems = deliverToStory(errand);
    return made;
}

Asset giveToShot(ProjectErrand& errand, const QString& number, const QString& asset, const Job& job) {
    deliverToStory(errand);
    const Commission commission(errand, {.isForAll = true}, false);
    Storyboard board = *commission.project.storyboard;
    const QStringList shots = shotsNumbered(board, number);
    const Asset given = commission.store().assets().find(commission.assetNamed(asset, job)).value_or(Asset());
    if (given.frameCount < 1)
        throw UsageError(asset, QObject::tr("It is neither a picture nor a clip."), QObject::tr("Choose another."));
    for (const QString& shot : shots) board = withShotGiven(std::move(board), shot, given, errand.orders());
    errand.orders().flush();
    errand.save(withStoryboard(commission.project, board));
    return given;
}

}  // namespace cw
