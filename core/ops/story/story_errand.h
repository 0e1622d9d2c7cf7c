#pragma once

#include "core/ops/generate/errand.h"
#include "core/ops/story/story_results.h"

/// Generating for a storyboard, by a program with no window.
namespace cw {

struct StoryErrandOptions {
    QString shots{};  ///< as "3", "2-5,9" or "all"; if empty, those that have no panel, or no take
    QString model{};
    int count = 1;
    int seed = -1;
    double seconds = 0;
    bool isFromText = false;
    bool endsOnNextPanel = false;
    bool loops = false;
    bool replaces = false;
    QString words{};
    QStringList settings{};  ///< as "resolution=720p"

    static const Fields<StoryErrandOptions>& fields();
    /// The keys of those that the task has a use for.
    [[nodiscard]] static QStringList keysFor(StoryTask task);
};

/// The ids of the shots with those numbers, which count from 1. Throws UsageError.
[[nodiscard]] QStringList shotsNumbered(const Storyboard& board, const QString& numbers);

/// Gives the board what has come since it was last saved, saves it, and tells of that. Returns the malformed answers.
QList<Error> deliverToStory(ProjectErrand& errand);

struct CommissionedStory {
    Reckoning reckoning{};
    QList<Error> problems{};  ///< malformed answers
};

/// Orders, waits, and delivers. `identity` is as for ProjectErrand::run(). Throws Error.
[[nodiscard]] CommissionedStory commissionStory(ProjectErrand& errand, StoryTask task,
                                                const StoryErrandOptions& options, const QByteArray& identity,
                                                const Job& job);

/// Makes a picture a shot's panel, or a clip its take, and saves. `asset` is a file, or the start of an asset's id.
/// Throws Error.
Asset giveToShot(ProjectErrand& errand, const QString& number, const QString& asset, const Job& job);

}  // namespace cw
