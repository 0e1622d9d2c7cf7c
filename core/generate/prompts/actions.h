#pragma once

#include "core/sprite/direction.h"

#include <QMarginsF>
#include <QStringList>

namespace cw {

/// What it is that moves.
enum class Mover : std::uint8_t { Figure, Item, Effect };

/// `framing` is as in GuiseOptions.
[[nodiscard]] Mover moverOf(const QString& framing);

/// What is known of an action before any clip shows it.
struct ActionPreset {
    QString word{};   ///< "walk": a tag for the game, and so never translated
    QString label{};  ///< translated
    bool loops = true;
    QMarginsF room{};      ///< that it needs about a figure that faces east, in the figure's heights
    QString motion{};      ///< in English, for prompts, to follow its subject; empty for the artist's own words
    bool travels = false;  ///< left to itself it would cross the picture
    QStringList parts{};   ///< the words of the shorter actions that it can be split into
};

/// Those of a move set, most needed first.
[[nodiscard]] const QList<ActionPreset>& actionPresets();
/// The same for any mover.
[[nodiscard]] const QList<ActionPreset>& actionPresets(Mover mover);
/// For any words of the artist's: the preset that they name, or else one of their own with ample room.
[[nodiscard]] ActionPreset presetFor(const QString& action);
/// Turned to suit the direction.
[[nodiscard]] QMarginsF roomFor(const QString& action, Direction facing);

}  // namespace cw
