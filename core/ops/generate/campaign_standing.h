#pragma once

#include "core/ops/generate/appraiser.h"
#include "core/ops/generate/campaign.h"
#include "core/ops/generate/entrants.h"

#include <QSet>

namespace cw {

/// The candidate that a move would ship with.
struct BestClip {
    QString asset{};
    std::shared_ptr<const Appraisal> appraisal{};
    bool isKept = false;
    Casting casting{};

    [[nodiscard]] bool isAcceptable() const { return isKept || appraisal->score.isAcceptable; }
};

/// All that is known of one action in one direction.
struct MoveStanding {
    SetMove move{};
    MoveTally tally{};   ///< its attempts are the campaign's; its candidates are any from the same still, kept, or the
                         ///< artist's own
    double dollars = 0;  ///< spent or held by the campaign

    int unjudged = 0;  ///< of the pending, those that have arrived
    bool hasStill = true;
    bool isPaused = false;  ///< one of its orders waits for the artist
    Halt halt = Halt::None;
    QMap<QString, QString> acceptable{};  ///< assets, by Entrant::id
    std::optional<BestClip> best{};
    std::optional<Error> problem{};  ///< of the campaign's last order that brought nothing
};

/// What a standing is read from.
struct MoveEvidence {
    const Project& project;
    const Store& store;
    Appraiser& appraiser;
    QList<Entrant> entrants{};  ///< the character's
    QString batch{};            ///< the campaign's; empty for none
    QSet<QString> forgiven{};   ///< ids of failed orders that the artist has chosen to go on after
};

/// It asks the appraiser for what it lacks, and never waits. `view` is the approved still. Prices and the halt are left
/// to the caller.
[[nodiscard]] MoveStanding standingOf(const SetMove& move, const QString& view, const MoveEvidence& evidence);

/// A clip, and its place in the move set.
struct Keeping {
    QString asset{};
    Casting casting{};
};

/// The best of each move, if it is acceptable and the character has no shipped animation in its place.
[[nodiscard]] QList<Keeping> bestOfEach(const QList<MoveStanding>& moves, const Project& project,
                                        const QString& character);
/// With those clips marked as kept, and with mirroring on if the set leaves directions to it.
[[nodiscard]] Project withKept(Project project, const QString& character, const QList<Keeping>& keepings);
/// Null if the character ships nothing there.
[[nodiscard]] const AnimationEntry* shippedFor(const Project& project, const QString& character, const SetMove& move);

}  // namespace cw
