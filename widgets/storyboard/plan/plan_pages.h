#pragma once

class QWidget;

namespace cw {

class ShotCommands;
class StoryCourier;
class StoryPage;

[[nodiscard]] StoryPage* makeScriptPage(ShotCommands& commands, StoryCourier& courier);
[[nodiscard]] StoryPage* makeShotsPage(ShotCommands& commands, StoryCourier& courier);
/// What shows in their place while the board has no shots.
[[nodiscard]] QWidget* makeStoryInvitation(ShotCommands& commands, StoryCourier& courier);
/// The side of the board: the current shot's plan, panel and take, and the film's settings. A field that is done with
/// gives the keyboard to `board`.
[[nodiscard]] QWidget* makeShotTabs(ShotCommands& commands, StoryCourier& courier, QWidget& board);

}  // namespace cw
