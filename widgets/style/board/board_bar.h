#pragma once

#include <QFrame>

namespace cw {

class BoardView;

/// The choices of how the board is shown. Their keys work anywhere in `page`.
[[nodiscard]] QFrame* makeBoardBar(BoardView& view, QWidget& page);

}  // namespace cw
