#pragma once

#include <QFrame>

namespace cw {

class WallCommands;
class WallView;

/// The strip under the wall: all that there is to say of the current tile, and the buttons that act on it.
[[nodiscard]] QFrame* makeWallFoot(WallView& view, WallCommands& commands, QAction* compare);

}  // namespace cw
