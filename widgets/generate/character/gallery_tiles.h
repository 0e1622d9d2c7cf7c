#pragma once

#include "widgets/generate/character/approvals.h"
#include "widgets/generate/character/tile_list.h"

namespace cw {

/// The main picture, and then the views of the turnaround. A view's key is its direction's word.
[[nodiscard]] QList<PictureTile> slotTiles(const Atelier& atelier);
/// All that has been ordered for the slot, newest click first, and then the artist's own.
[[nodiscard]] QList<PictureTile> candidateTiles(const Atelier& atelier, PictureSlot slot);
/// Empty if it has none of its own.
[[nodiscard]] QString approvedIn(const Atelier& atelier, PictureSlot slot);

/// "Front", "Side" and so on.
[[nodiscard]] QString slotLabel(PictureSlot slot);
/// The pictures of the character's versions, in the order in which the project got them.
[[nodiscard]] QStringList versionsByAge(const Atelier& atelier);

}  // namespace cw
