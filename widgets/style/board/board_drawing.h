#pragma once

#include "widgets/common/canvas/lens.h"
#include "widgets/style/board/hanging.h"

class QPainter;

/// The painter's unit is the screen pixel.
namespace cw {

/// The lens gives the zoom, the ratio and the part of the hanging that is in view.
void drawBoard(QPainter& painter, const Lens& lens, const StyleBoard& board, const Hanging& hanging,
               const BoardLook& look, const Exhibit* chosen);

/// The remark's frame, with the px that stray in a colour that art seldom has.
[[nodiscard]] QImage markedFrame(const Remark& remark);

/// A mid grey, on which dark and light art both show. Small views blur to mid greys, so theirs is paler.
[[nodiscard]] QColor stageColour(bool isSmall);

/// What is wrong with it, in a word for each: "Palette, Light".
[[nodiscard]] QString aspectsOf(const Exhibit& exhibit);

}  // namespace cw
