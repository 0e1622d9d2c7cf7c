#include "tests/studio/desk.h"

#include <QSpinBox>

using namespace cw;
using namespace cw::test;

TEST_CASE("Drop, choose another action, undo and export gives the command line's sheet") {
    const Desk desk;
    desk.open(walkClip());
    const QList<Action> candidates = desk.editor().cut().candidates;
    const int row = int(std::ranges::find(candidates, Playback::PingPong, &Action::playback) - candidates.begin());
    const auto& list = desk.named<QListWidget>("Action");

    desk.clickRow("Action", row);
    desk.waitForCut();
    CHECK(list.currentItem()->text() == describe(candidates[row]));
    desk.exportAs("there-and-back.png");
    CHECK(desk.matchesSpritify(walkClip(), {.name = "there-and-back", .loop = loopOption(candidates[row])}));

    desk.press(Qt::Key_Z, Qt::ControlModifier);
    desk.waitForCut();
    CHECK(list.currentRow() == 0);
    desk.exportAs("walk.png");
    CHECK(desk.matchesSpritify(walkClip(), {.name = "walk"}));
}

TEST_CASE("Height and frame count are undone and redone, with either redo key") {
    const Desk desk;
    desk.open(walkClip());
    const auto shown = [&] {
        desk.waitForCut();
        const QList<Cell>& cells = desk.player().animation().cells;
        return std::pair(cells.first().picture.height(), cells.size());
    };
    const auto first = shown();
    desk.type("Height", "64");
    desk.press(Qt::Key_Return);
    const auto small = shown();
    CHECK(small.first < first.first * 0.6);
    desk.type("Frames", "5");
    desk.press(Qt::Key_Return);
    const auto few = shown();
    CHECK(few.second == 5);
    CHECK_FALSE(desk.named<QAbstractButton>("Automatic frame count").isChecked());

    desk.press(Qt::Key_Z, Qt::ControlModifier);
    desk.press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(shown() == first);
    CHECK(desk.named<QSpinBox>("Frames").value() == first.second);
    desk.press(Qt::Key_Y, Qt::ControlModifier);
    CHECK(shown() == small);
    desk.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
    CHECK(shown() == few);
    desk.click("Auto");
    CHECK(shown() == small);
}

TEST_CASE("One undo takes back a run of steps in a field, while the field still has the keyboard") {
    const Desk desk;
    desk.open(walkClip());
    desk.type("Height", "");
    for (int step = 0; step < 3; ++step) desk.press(Qt::Key_Up);
    REQUIRE(desk.editor().choices().height == 131);
    desk.press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(desk.editor().choices().height == 128);
    CHECK(desk.named<QSpinBox>("Height").value() == 128);
}

TEST_CASE("A height out of range becomes the nearest allowed, and cancelling its cut takes it back") {
    const Desk desk;
    desk.open(walkClip());
    const auto& height = desk.named<QSpinBox>("Height");
    const bool tooLarge = GENERATE(true, false);
    int asked = 0;
    QObject::connect(&desk.editor().runner(), &JobRunner::started, [&] {
        asked = desk.editor().choices().height;
        desk.editor().runner().cancel();
    });
    desk.type("Height", tooLarge ? "9000" : "2");
    desk.press(Qt::Key_Return);
    desk.waitForCut();
    CHECK(asked == (tooLarge ? height.maximum() : height.minimum()));
    CHECK(height.value() == 128);
    CHECK_FALSE(desk.editor().history().canUndo());
}

TEST_CASE("Space pauses, the arrows step, and a click on the strip shows that frame") {
    const Desk desk;
    desk.open(walkClip());
    desk.clickRow("Action", 0);  // the keys must work while the list has the keyboard
    const Player& player = desk.player();
    desk.press(Qt::Key_Space);
    CHECK_FALSE(player.isPlaying());
    desk.press(Qt::Key_Space);
    CHECK(player.isPlaying());

    desk.clickRow("Picked frames", 3);
    CHECK_FALSE(player.isPlaying());
    CHECK(player.cell() == 3);
    desk.press(Qt::Key_Right);
    CHECK(desk.words().contains("Frame 5 of"));
    desk.press(Qt::Key_Home);
    desk.press(Qt::Key_Left);
    CHECK(player.cell() == player.animation().cells.size() - 1);
    CHECK_FALSE(desk.editor().history().canUndo());
}

TEST_CASE("Space presses a button that was reached with Tab") {
    const Desk desk;
    desk.open(walkClip());
    desk.type("Frames", "");
    desk.press(Qt::Key_Tab);
    desk.press(Qt::Key_Space);
    CHECK(desk.editor().choices().frames > 0);  // Auto is off
    CHECK(desk.player().isPlaying());
}

TEST_CASE("The backdrop changes behind both views") {
    const Desk desk;
    desk.open(walkClip());
    for (const auto& [button, colour] : {std::pair("White backdrop", Qt::white), {"Black backdrop", Qt::black}}) {
        desk.click(button);
        for (const char* view : {"Animation", "Preview at actual size"})
            CHECK(desk.named(view).grab().toImage().pixelColor(2, 2) == colour);
    }
}
