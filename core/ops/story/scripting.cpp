#include "core/ops/story/scripting.h"

#include "core/base/size_limits.h"
#include "core/ops/generate/errand.h"
#include "core/ops/story/story_prompts.h"
#include "core/ops/story/story_results.h"
#include "core/project/edits.h"

#include <QJsonArray>

namespace cw {
namespace {

int picturedShotsOf(const Storyboard& board) {
    return int(std::ranges::count_if(board.shots, [](const StoryShot& shot) {
        return !shot.isComposed && !(shot.panel.isEmpty() && shot.take.isEmpty());
    }));
}

QJsonObject describeShot(const StoryShot& shot, int rate) {
    QJsonObject json = storytelling::planOf(shot, rate);
    json["id"] = shot.id;
    json["frames"] = shot.frames;
    for (const auto& [key, text] :
         {std::pair{"notes", shot.notes}, {"title", shot.title}, {"panel", shot.panel}, {"take", shot.take}})
        if (!text.isEmpty()) json[key] = text;
    if (shot.hasLeftScript) json["leftScript"] = true;
    return json;
}

}  // namespace

Project withStoryboard(Project project, Storyboard board) {
    project.storyboard = std::move(board);
    return project;
}

QStringList characterNamesOf(const Project& project) {
    QStringList names;
    for (const Character& character : project.characters) names.append(character.name);
    for (const RigEntry& rig : project.rigs) names.append(rig.name);
    names.removeDuplicates();
    return names;
}

ScriptRevision revisedStory(const Project& project, const QString& script, const QSet<QString>& inWork) {
    Storyboard board = *project.storyboard;
    if (board == Storyboard())
        board.nativeSize = QSize(project.bible.options.screenWidth, project.bible.options.screenHeight)
                               .boundedTo({limits::clipSide, limits::clipSide});
    return revisedByScript(board, script, characterNamesOf(project), newId, inWork);
}

const Fields<StoryOptions>& StoryOptions::fields() {
    static const Fields<StoryOptions> table{
        {&StoryOptions::rate,
         {"fps", "N", QT_TRANSLATE_NOOP("Options", "The board's frames a second; 24 at first. Shots keep their time"),
          1, mostStoryRate}},
    };
    return table;
}

ScriptRevision story(ProjectErrand& errand, const QString& script, const StoryOptions& options, const Job& job) {
    job.beginStage("read", QObject::tr("Reading the script"));
    ScriptRevision revision =
        revisedStory(errand.project(), script, shotsInWork(*errand.project().storyboard, errand.orders()));
    // An empty file is a slip, and would clear the board.
    const auto isScripted = [](const StoryShot& shot) { return !shot.origin.isEmpty() && !shot.hasLeftScript; };
    if (std::ranges::none_of(revision.board.shots, isScripted))
        throw Error(QObject::tr("Script"), QObject::tr("It has no scene, action or dialogue."),
                    QObject::tr("Give a screenplay, an outline or prose."));
    if (options.rate > 0) revision.board = withStoryRate(std::move(revision.board), options.rate);
    job.checkpoint(0.5);
    job.beginStage("save", QObject::tr("Saving"));
    errand.save(withStoryboard(errand.project(), revision.board));
    return revision;
}

QJsonObject describeStory(const Project& project) {
    const Storyboard& board = *project.storyboard;
    QHash<QString, QList<int>> members;
    QHash<QString, int> places;
    for (int index = 0; index < board.scenes.size(); ++index) places.insert(board.scenes[index].id, index + 1);
    QJsonArray shots, scenes, matched;
    for (int index = 0; index < board.shots.size(); ++index) {
        const StoryShot& shot = board.shots[index];
        QJsonObject json = describeShot(shot, board.rate);
        json["number"] = index + 1;
        json["scene"] = places.contains(shot.scene) ? QJsonValue(places[shot.scene]) : QJsonValue();
        shots.append(json);
        members[shot.scene].append(index);
    }
    for (const StoryScene& scene : board.scenes) {
        QJsonArray numbers;
        QList<StoryShot> own;
        for (const int index : members.value(scene.id)) {
            numbers.append(index + 1);
            own.append(board.shots[index]);
        }
        scenes.append(QJsonObject{{"heading", scene.heading},
                                  {"number", scene.number},
                                  {"synopsis", scene.synopsis},
                                  {"cast", QJsonArray::fromStringList(castOf(own))},
                                  {"shots", numbers}});
    }
    const QStringList cast = castOf(board.shots), characters = characterNamesOf(project);
    for (const QString& name : cast)
        if (characters.contains(name)) matched.append(name);
    return {{"title", board.title},
            {"fps", board.rate},
            {"frames", board.starts().last()},
            {"cast", QJsonArray::fromStringList(cast)},
            {"characters", matched},
            {"scenes", scenes},
            {"shots", shots}};
}

bool isComparisonDue(const Storyboard& board) {
    return picturedShotsOf(board) / shotsPerComparison > board.comparedShots / shotsPerComparison;
}

Storyboard withComparisonOffered(Storyboard board) {
    board.comparedShots = picturedShotsOf(board);
    return board;
}

}  // namespace cw
