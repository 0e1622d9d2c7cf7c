#include "tests/support/desk/desk.h"
#include "widgets/common/session.h"
#include "widgets/storyboard/scene/key_lanes.h"
#include "widgets/storyboard/scene/layer_form.h"
#include "widgets/storyboard/scene/scene_page.h"
#include "widgets/storyboard/scene/stage_view.h"
#include "widgets/storyboard/storyboard_workspace.h"

#include <QMenu>
#include <QPainter>
#include <QToolButton>
#include <QUndoStack>

using namespace cw;
using namespace cw::staging;
using namespace cw::test;

namespace {

constexpr QRgb red = 0xffd02020, blue = 0xff2040d0, black = 0xff000000;

/// A fox that walks, and two blank shots of four seconds, at the Scene step.
struct SceneDesk : Desk {
    SceneDesk() {
        open(smallClip("walk", 48));
        director().apply("Shots", {.shots = {{.id = "a", .frames = 96}, {.id = "b", .frames = 96}}});
        director().showStep(Director::Step::Scene);
        waitUntil([&] { return button("Compose this shot") != nullptr; });
    }

    [[nodiscard]] Director& director() const { return window->storyboardWorkspace().director(); }
    [[nodiscard]] Stagehand& hand() const {
        return static_cast<ScenePage*>(window->storyboardWorkspace().focusProxy())->hand();
    }
    [[nodiscard]] Canvas& stage() const { return named<Canvas>("Scene"); }
    [[nodiscard]] KeyLanes& lanes() const { return static_cast<KeyLanes&>(named("Layers and keys")); }
    [[nodiscard]] QPoint at(int x, int y) const { return stage().placeOf({x + 0.25, y + 0.25}).toPoint(); }
    /// What the film shows at a frame of the first shot.
    [[nodiscard]] QRgb filmed(int frame, int x, int y) const {
        return director().film().frame(frame, {320, 180}).pixel(x, y);
    }

    /// Two tiles of 16 px, red and blue, each with a speck so that it has no larger grid.
    void dropTiles() const {
        QImage tiles(32, 16, QImage::Format_ARGB32);
        tiles.fill(red);
        QPainter(&tiles).fillRect(16, 0, 16, 16, QColor(blue));
        for (const int x : {1, 4, 19, 22}) tiles.setPixel(x, x % 16, 0xffffffff);
        REQUIRE(tiles.save(folder.filePath("tîles.png")));
        open(folder.filePath("tîles.png"));
        waitUntil([&] { return hand().layer() && !hand().art().picture(hand().layer()->asset).isNull(); });
    }
    void addFox() const {
        // A click on the button would not return until its menu had closed.
        static_cast<QToolButton*>(button("Add a sprite"))->defaultAction()->menu()->popup({});
        choose({spritesOf(project()).first().first});
        waitUntil([&] { return hand().walk() != nullptr; });
        waitForKeyboard();
        stage().setFocus();
    }
};

}  // namespace

TEST_CASE("A dropped picture becomes tiles that are painted, erased and filled, a stroke to an undo step") {
    const SceneDesk desk;
    desk.dropTiles();
    CHECK(desk.project().animations.size() == 1);
    desk.click("Use as a tile set");
    CHECK(desk.filmed(0, 10, 10) == black);

    desk.clickAt(desk.named("Tiles"), {100, 20});
    desk.click("Paint tiles");
    const int steps = desk.session().history().count();
    desk.drag(desk.stage(), {desk.at(10, 170), desk.at(200, 170)});
    CHECK(desk.session().history().count() == steps + 1);
    for (const int x : {10, 106, 202}) CHECK(desk.filmed(0, x, 170) == blue);
    CHECK(desk.filmed(0, 218, 170) == black);
    CHECK(desk.stage().grab().toImage().pixel(desk.at(106, 170)) == blue);

    desk.press(Qt::Key_E);
    desk.clickAt(desk.stage(), desk.at(106, 170));
    CHECK(desk.filmed(0, 106, 170) == black);
    desk.clickAt(desk.named("Tiles"), {20, 20});
    desk.press(Qt::Key_G);
    desk.clickAt(desk.stage(), desk.at(100, 50));
    CHECK(desk.filmed(0, 298, 10) == red);
    CHECK(desk.filmed(0, 10, 170) == blue);
    desk.press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(desk.filmed(0, 298, 10) == black);
}

TEST_CASE("A sprite walks to a click at its stride, the camera follows, and far scenery moves less") {
    SceneDesk desk;
    desk.dropTiles();
    desk.enter("X", "200");
    desk.enter("Y", "20");
    desk.hand().editLayer("Parallax", [](SceneLayer& layer) { layer.parallax = 0.5; });
    desk.addFox();
    const QString fox = desk.hand().chosen();
    const double speed = desk.hand().walk()->strideSpeed.value();

    desk.press(Qt::Key_W);
    desk.clickAt(desk.stage(), desk.at(120, 30));
    const SceneKey arrival = desk.hand().keys().last();
    CHECK(arrival.place == QPoint(120, 150));
    CHECK(arrival.isFlipped);
    CHECK(arrival.frame == qRound(40 / speed * 24));
    CHECK(desk.hand().frame() == arrival.frame);

    desk.press(Qt::Key_Home);
    desk.click("Camera follows from here");
    CHECK(keyAt(desk.hand().scene().camera, arrival.frame).place == QPoint(-40, 0));
    CHECK(desk.filmed(0, 210, 30) == red);
    CHECK(desk.filmed(arrival.frame, 210, 30) == black);
    CHECK(desk.filmed(arrival.frame, 230, 30) == red);

    const Project made = desk.project();
    const QString saved = desk.saveAs("tale");
    desk.restart();
    desk.open(saved);
    CHECK(desk.project().storyboard == made.storyboard);
}

TEST_CASE("Dragging sets a key for a sprite, but only moves scenery that stands still") {
    const SceneDesk desk;
    desk.dropTiles();
    const QString wall = desk.hand().chosen();
    desk.enter("X", "20");
    desk.enter("Y", "20");
    desk.addFox();
    const QString fox = desk.hand().chosen();
    desk.clickAt(desk.lanes(), desk.lanes().placeOf(fox, 40));
    desk.drag(desk.stage(), {desk.at(160, 125), desk.at(200, 115)});
    CHECK(keyAt(desk.hand().keys(), 0).place == QPoint(160, 150));
    CHECK(keyAt(desk.hand().keys(), 20).place == QPoint(180, 145));

    desk.drag(desk.stage(), {desk.at(30, 30), desk.at(60, 30)});
    REQUIRE(desk.hand().chosen() == wall);
    CHECK(desk.hand().keys() == QList<SceneKey>{{.place = {50, 20}}});

    desk.drag(desk.lanes(), {desk.lanes().placeOf(fox, 40), desk.lanes().placeOf(fox, 80)});
    CHECK(keyAt(desk.hand().keys(), 40).place == QPoint(180, 145));
    desk.press(Qt::Key_Up, Qt::ShiftModifier);
    CHECK(keyAt(desk.hand().keys(), 80).place == QPoint(200, 139));

    desk.press(Qt::Key_PageDown);
    desk.click("Carry on from the last scene");
    CHECK(findLayer(desk.hand().scene(), fox)->keys.size() == 1);
    CHECK(findLayer(desk.hand().scene(), fox)->keys.first().place == QPoint(200, 139));
    desk.press(Qt::Key_Down, Qt::ControlModifier);
    CHECK(desk.hand().scene().layers.first().id == fox);
    desk.press(Qt::Key_Delete, Qt::ShiftModifier);
    CHECK(desk.hand().scene().layers.size() == 1);
    CHECK(desk.director().board().shots.first().pixels.layers.size() == 2);

    desk.press(Qt::Key_Space);
    waitUntil([&] { return desk.hand().frame() > 2; });
    CHECK(desk.director().current() == "b");
}

TEST_CASE("A stroke across the join of a repeating layer paints only the cells under it") {
    SceneLayer strip = asTileSet({.id = "strip", .repeats = true}, {160, 16}, {16, 16});
    const PixelScene painted = withTileStroke({.layers = {strip}}, "strip", 0, {150, 8, 170, 8}, 3);
    CHECK(painted.layers.first().grid.cells == QList<int>{3, -1, -1, -1, -1, -1, -1, -1, -1, 3});
}
