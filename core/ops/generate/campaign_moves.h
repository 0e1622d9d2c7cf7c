#pragma once

#include "core/project/design.h"
#include "core/sprite/direction.h"

namespace cw {

/// One action in one direction.
struct SetMove {
    QString action{};  ///< an ActionPreset's word
    Direction facing = Direction::East;

    bool operator==(const SetMove&) const = default;
};

/// Translated: "Walk, east".
[[nodiscard]] QString labelOf(const SetMove& move);

/// The words of the move set's actions, each once.
[[nodiscard]] QStringList setActionsOf(const Design& design);
/// For Brief::actions.
[[nodiscard]] QString actionList(const QStringList& actions);

/// All that are chosen, clockwise from the east. A word that is no direction is passed over.
[[nodiscard]] QList<Direction> setDirectionsOf(const Design& design);
/// For Brief::directions.
[[nodiscard]] QString directionList(const QList<Direction>& directions);
/// Those of them that are left to the export, which mirrors their opposites.
[[nodiscard]] QList<Direction> mirroredDirectionsOf(const Design& design);

/// Every action in every direction that needs clips of its own, whether or not it has a still.
[[nodiscard]] QList<SetMove> setMovesOf(const Design& design);

/// The brief, but if it still has the usual action or direction and that makes no sense, as a walk does not for a
/// flame, turned to the first of the move set.
[[nodiscard]] Brief openingBrief(const Design& design);

/// The design whose brief asks for that move, from its still.
[[nodiscard]] Design designFor(Design design, const SetMove& move);

}  // namespace cw
