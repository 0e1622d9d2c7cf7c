#pragma once

#include "core/ops/board.h"
#include "core/sprite/consistency/small_view.h"

/// Where a board's exhibits hang in the view. Lengths are in screen px.
namespace cw {

struct BoardLook {
    enum class View : std::uint8_t { LineUp, Screen, Small };
    enum class Filter : std::uint8_t { All, OneOfEach, Strays };

    View view = View::LineUp;
    Filter filter = Filter::All;
    SmallLook smallLook = SmallLook::AsItIs;
    bool marksPixels = false, showsScene = true;

    bool operator==(const BoardLook&) const = default;
};

struct HangingRoom {
    int width = 0;
    double zoom = 1;  ///< as in Lens
    int unit = 1;     ///< the height of a line of text, by which gaps are measured
};

struct Hanging {
    struct Spot {
        qsizetype exhibit = 0;
        QRect area{};    ///< the whole height of its row, with its captions
        QPoint pivot{};  ///< on the ground line
    };
    struct Row {
        QRect stage{};  ///< without the captions below it
        int ground = 0;
        QList<Spot> spots{};
    };

    QList<Row> rows{};
    QSize size{};

    /// Null if there is none.
    [[nodiscard]] const Spot* spotOf(qsizetype exhibit) const;
    [[nodiscard]] const Spot* spotAt(QPoint place) const;
};

/// The row of the game's screen on which figures stand.
[[nodiscard]] inline int groundIn(QSize screen) {
    return screen.height() * 7 / 8;
}

/// In rows that fill the room's width, or in the screen view, the game's.
[[nodiscard]] Hanging hangingOf(const StyleBoard& board, const BoardLook& look, const HangingRoom& room);

/// The largest whole zoom, or fraction for a screen that is too large, at which a fair part shows in `height`.
[[nodiscard]] double fittingZoom(const StyleBoard& board, const BoardLook& look, HangingRoom room, int height);

}  // namespace cw
