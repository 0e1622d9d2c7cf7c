#pragma once

#include "widgets/common/canvas/underlay.h"

namespace cw {

class Sight;

constexpr QRgb hitBoxColour = 0xffff6b7d, attachmentColour = 0xff5fe0d0;

/// The underlay, the frame, its onion skins, the guides and the marks.
void drawSight(QPainter& painter, const Lens& lens, Sight& sight, const Underlay& underlay);

}  // namespace cw
