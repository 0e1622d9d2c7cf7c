#pragma once

#include "widgets/common/canvas/underlay.h"
#include "widgets/generate/wall/wall_tile.h"

class QFont;

namespace cw {

/// How a tile is drawn at one moment.
struct TileLook {
    Underlay underlay{};
    std::optional<int> gameHeight{};  ///< as in GameLook; if empty, as large as the tile suits
    QSize room{};                     ///< of a larger preview that must fit at the same scale
    int cell = 0;
    bool showsPlace = false;  ///< tiles for several actions are shown together
    bool isSelected = false, isFocused = false, isHovered = false;
};

/// Of all that stands under the picture, in logical px.
[[nodiscard]] int captionHeight(const QFont& font);
/// `area` includes the gap round the tile.
[[nodiscard]] QRect pictureArea(const QRect& area, const QFont& font);
void drawTile(QPainter& painter, const QRect& area, const WallTile& tile, const TileLook& look);

}  // namespace cw
