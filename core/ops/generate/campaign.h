#pragma once

#include "core/ops/generate/campaign_moves.h"
#include "core/ops/generate/campaign_rules.h"
#include "core/ops/generate/clips.h"

namespace cw {

/// A whole move set's orders, frozen when the artist starts it.
struct Campaign {
    struct Line {
        SetMove move{};
        QList<ClipPattern> patterns{};  ///< at least one; they take turns

        /// The approved still that it starts from.
        [[nodiscard]] QString view() const { return patterns.first().draft.purpose.more["view"].toString(); }
        bool operator==(const Line&) const = default;
    };

    QString batch{};  ///< of all its orders
    QString character{};
    Quota quota{};
    double limit = 0;  ///< as in Brief
    QList<Line> lines{};

    [[nodiscard]] QStringList providers() const;
    bool operator==(const Campaign&) const = default;
};

/// For one move of the set, with those of the models that can make it. If none can, it has them all, and an obstacle.
[[nodiscard]] ClipPlan planFor(const ClipPlan& set, const SetMove& move);
/// Those of setMovesOf() that have a still.
[[nodiscard]] QList<SetMove> readyMovesOf(const Design& design);
/// What must be done before a move set can be ordered.
[[nodiscard]] std::optional<Error> obstacleToSet(const ClipPlan& set);

/// Prepares every still, so that a picture which cannot be cut out throws its Error before anything is ordered.
[[nodiscard]] Campaign prepareCampaign(const ClipPlan& set, Store& store, const Job& job);

[[nodiscard]] QJsonObject memoOf(const Campaign& campaign);
/// It has no lines if the memo is empty.
[[nodiscard]] Campaign campaignIn(const QJsonObject& memo);

}  // namespace cw
