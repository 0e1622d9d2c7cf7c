#pragma once

#include "core/sprite/direction.h"

#include <QMarginsF>

namespace cw {

/// What is known of an action before any clip shows it.
struct ActionPreset {
    QString word{};   ///< "walk": a tag for the game, and so never translated
    QString label{};  ///< translated
    bool loops = true;
    QMarginsF room{};  ///< that it needs about a figure that faces east, in the figure's heights
};

/// Those of a move set, most needed first.
[[nodiscard]] const QList<ActionPreset>& actionPresets();
/// For any words of the artist's: the preset that they name, or else one of their own with ample room.
[[nodiscard]] ActionPreset presetFor(const QString& action);
[[nodiscard]] QMarginsF roomFor(const QString& action, Direction facing);

}  // namespace cw
