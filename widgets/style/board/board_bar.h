#pragma once

#include <QFrame>

namespace cw {

class BoardView;

/// The choices of how the board is shown. Their keys work while the view has the keyboard.
[[nodiscard]] QFrame* makeBoardBar(BoardView& view);

}  // namespace cw
