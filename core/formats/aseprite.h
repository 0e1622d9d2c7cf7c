#pragma once

#include "core/formats/engine.h"

namespace cw {

/// NAME.aseprite: the cells as the frames of one RGBA layer, with a tag for each animation.
[[nodiscard]] QList<OutputFile> asepriteFiles(const Shipment& shipment);
/// The same file with a second layer, which is hidden, if there are `hidden` cells: one for each of the sheet's.
[[nodiscard]] OutputFile asepriteFile(const Shipment& shipment, const QString& hiddenName, const QList<Cell>& hidden);
[[nodiscard]] QStringList asepriteLosses(const Sheet& sheet);

}  // namespace cw
