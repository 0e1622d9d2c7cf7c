#pragma once

#include "core/ops/generate/appraisal.h"
#include "core/ops/generate/entrants.h"

namespace cw {

/// An entrant with all that the wall shows of it.
struct WallTile {
    Entrant entrant{};
    Contender contender{};
    std::shared_ptr<const Appraisal> appraisal{};  ///< null until it has a clip that has been judged
    QString title{};                               ///< its model, or its file
    std::optional<bool> verdict{};
    bool isShipped = false;  ///< it is the take of its place in the move set

    [[nodiscard]] bool hasClip() const { return !entrant.asset.isEmpty(); }
    [[nodiscard]] bool isOnItsWay() const { return !entrant.order.hasEnded(); }
    [[nodiscard]] bool isScored() const { return appraisal && !appraisal->problem; }
    /// Why there is nothing to play, if that is not just a matter of time.
    [[nodiscard]] std::optional<Error> problem() const;
    /// Null unless a mark is low.
    [[nodiscard]] const Score::Reason* reason() const;
    /// Higher comes first: the scored by their marks, then those on their way, then those that came to nothing.
    [[nodiscard]] int rank() const;

    // Translated.
    [[nodiscard]] QString state() const;
    [[nodiscard]] QString price() const;
    [[nodiscard]] QString place() const;
    /// Loop, identity and silhouette, by name.
    [[nodiscard]] QList<std::pair<QString, std::optional<int>>> marks() const;
    /// All that the tile shows, for a tool tip or a screen reader.
    [[nodiscard]] QString description() const;
};

}  // namespace cw
