#pragma once

#include "core/story/story.h"

#include <QRect>

namespace cw {

/// Where a board's tiles lie, in px from the top of the first row.
struct TileLayout {
    /// Shots in a row that are in one scene.
    struct Run {
        QString scene;
        int first = 0, end = 0;  ///< indices of shots
        int frames = 0;
        QRect heading{};  ///< of no height if the board has no scenes
    };
    /// Where dragged shots would go.
    struct Gap {
        int index = 0;
        QString scene{};
        QRect mark{};
    };

    TileLayout() = default;
    /// Tiles are at least `tileWidth` wide if there is room, and have `captionHeight` under their pictures.
    TileLayout(const Storyboard& board, int width, int tileWidth, int captionHeight);

    QList<Run> runs{};
    QList<QRect> tiles{};  ///< one for each shot
    QRect spare{};         ///< the place of a next one's picture
    QSize picture{};
    int height = 0;

    /// The index of the first tile that reaches down to `y`, or the number of tiles.
    [[nodiscard]] int firstReaching(int y) const;
    /// -1 if there is none.
    [[nodiscard]] int tileAt(QPoint place) const;
    /// The nearest in the row at that height. There must be a tile.
    [[nodiscard]] int tileNear(QPoint place) const;
    /// The same in the row above or below a tile, or that tile if there is none.
    [[nodiscard]] int tileBeyond(int index, bool isBelow) const;
    [[nodiscard]] Gap gapNear(QPoint place) const;
};

}  // namespace cw
