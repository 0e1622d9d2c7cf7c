#pragma once

#include "core/project/project.h"
#include "core/story/script/script.h"

#include <QJsonObject>

/// A project's storyboard and its script.
namespace cw {

class Job;
class OrderQueue;
class ProjectErrand;

[[nodiscard]] Project withStoryboard(Project project, Storyboard board);
/// Those of the project that a script's cast is matched to.
[[nodiscard]] QStringList characterNamesOf(const Project& project);

/// revisedByScript() for a project: new shots get new ids, and a first script gives the board the bible's screen.
/// `inWork` is shotsInWork(). It may run on any thread. Throws Error.
[[nodiscard]] ScriptRevision revisedStory(const Project& project, const QString& script, const QSet<QString>& inWork);

struct StoryOptions {
    int rate = 0;  ///< 0 leaves it as it is

    static const Fields<StoryOptions>& fields();
};

/// Brings the project's board up to `script`, and saves it. Throws Error, also if the script has nothing to show.
ScriptRevision story(ProjectErrand& errand, const QString& script, const StoryOptions& options, const Job& job);

/// Its scenes, shots and cast, for programs. Shots are numbered from 1.
[[nodiscard]] QJsonObject describeStory(const Project& project);

/// Shots that show something, between one offer of the consistency board and the next.
constexpr int shotsPerComparison = 10;
/// Whether to offer it now. boardPlanOf() puts the latest shots on it.
[[nodiscard]] bool isComparisonDue(const Storyboard& board);
/// The artist has looked at it, or declined.
[[nodiscard]] Storyboard withComparisonOffered(Storyboard board);

}  // namespace cw
