#include "core/ops/spritify.h"
#include "tests/framepick/picking_desk.h"
#include "tests/support/files.h"
#include "widgets/common/canvas/canvas.h"

#include <QJsonArray>
#include <QRandomGenerator>
#include <QSlider>

using namespace cw;
using namespace cw::test;

namespace {

QByteArray sheetAt(const Desk& desk, const QString& name) {
    return bytesOf(desk.folder.filePath(name + ".png")) + bytesOf(desk.folder.filePath(name + ".json"));
}

/// Exports under one name, so that the files can be compared whole, and takes them away again.
QByteArray exported(const Desk& desk) {
    desk.waitForKeyboard();
    desk.exportAs("walk.png");
    const QByteArray bytes = sheetAt(desk, "walk");
    for (const char* file : {"walk.png", "walk.json"}) QFile::remove(desk.folder.filePath(file));
    desk.waitForKeyboard();
    return bytes;
}

void reopen(Desk& desk, const QString& folder) {
    desk.restart();
    desk.open(folder);
}

}  // namespace

TEST_CASE("With nothing changed, the window writes what the command line does") {
    const PickingDesk desk;
    const QByteArray fromWindow = exported(desk);
    spritify({walkClip()}, desk.folder.path(), {}, Job());
    CHECK(fromWindow == sheetAt(desk, "walk"));
}

TEST_CASE("Drop, scrub, pick, edit, undo, save, reopen and export") {
    PickingDesk desk;
    const int chosen = desk.frames()[3] + 1;
    desk.drag(desk.ruler(), {desk.onRuler(chosen + 4.5), desk.onRuler(chosen + 0.5)});
    desk.press(Qt::Key_X);
    desk.settle();
    desk.showTab("Frame");
    desk.enter("Events", "hit, footstep");
    desk.enter("Hold", "200");
    desk.press(Qt::Key_F);
    desk.press(Qt::Key_U);
    const Canvas& canvas = *desk.shown<Canvas>();
    desk.drag(canvas, {canvas.placeOf({10.1, -70}).toPoint(), canvas.placeOf({40.5, -50.5}).toPoint()});
    desk.settle();
    desk.press(Qt::Key_H, Qt::ShiftModifier);
    REQUIRE(desk.recipe().isMirrored);
    desk.press(Qt::Key_Z, Qt::ControlModifier);
    const Project edited = desk.project();
    const QString folder = desk.saveAs("My fox");

    reopen(desk, folder);
    CHECK(desk.project() == edited);
    desk.exportAs("hero.png");
    const QJsonDocument sheet = QJsonDocument::fromJson(bytesOf(desk.folder.filePath("hero.json")));
    const QJsonValue cell = sheet["frames"]["4"];
    CHECK(sheet["animations"]["walk"].toArray().size() == 13);
    CHECK(cell["sourceFrame"] == chosen);
    CHECK(cell["duration"] == 200);
    CHECK(cell["events"] == QJsonArray{"hit", "footstep"});
    CHECK(cell["hitBoxes"][0]["x"].toInt() == cell["frame"]["w"].toInt() / 2 + 10);
    CHECK(QImage(desk.folder.filePath("hero.png")).width() == sheet["meta"]["size"]["w"].toInt());

    // The same files again, after one more edit and with no question.
    desk.waitForKeyboard();
    desk.clickTile("Picked frames", 4);
    desk.press(Qt::Key_Delete);
    desk.press(Qt::Key_X, Qt::ControlModifier | Qt::ShiftModifier);
    desk.settle();
    CHECK(QJsonDocument::fromJson(bytesOf(desk.folder.filePath("hero.json")))["animations"]["walk"].toArray().size() ==
          12);
}

TEST_CASE("Hundreds of random edits can be saved, exported without the cache, and undone to the start") {
    PickingDesk desk;
    const Project start = desk.project();
    const QByteArray startSheet = exported(desk);
    const int firstStep = desk.steps();
    QRandomGenerator random(3);
    const auto any = [&](auto choices) { return *(choices.begin() + random.bounded(int(choices.size()))); };
    const auto anyPick = [&] { desk.clickTile("Picked frames", random.bounded(int(desk.recipe().picks.size()))); };
    const auto type = [&](const char* tab, const char* field, int least, int most) {
        desk.showTab(tab);
        desk.enter(field, QString::number(random.bounded(least, most)));
    };
    const auto stroke = [&](Qt::Key tool) {
        desk.press(tool);
        const Canvas& canvas = *desk.shown<Canvas>();
        const auto near = [&] {
            return canvas.rect().center() + QPoint(random.bounded(-40, 40), random.bounded(-60, 60));
        };
        desk.drag(canvas, {near(), near()});
    };
    const std::vector<std::function<void()>> edits{
        [&] { desk.clickTile("Filmstrip", random.bounded(60)); },
        [&] {
            desk.playhead().showFrame(random.bounded(60));
            desk.press(any(std::array{Qt::Key_I, Qt::Key_O, Qt::Key_X}));
        },
        [&] { desk.press(any(std::array{Qt::Key_D, Qt::Key_Left, Qt::Key_Up}), Qt::ControlModifier); },
        [&] { desk.press(any(std::array{Qt::Key_H, Qt::Key_Left, Qt::Key_Right}), Qt::ShiftModifier); },
        [&] { desk.press(Qt::Key_Delete); },
        [&] { desk.press(Qt::Key_I, Qt::AltModifier); },
        [&] { type("Frame", "Hold", 20, 300); },
        [&] { type("Frame", "Events", 1, 9); },
        [&] { type("Motion", any(std::array{"Frames", "Rate"}), 2, 9); },
        [&] { type("Motion", "Speed", 50, 300); },
        [&] {
            desk.showTab("Motion");
            desk.pickFrom("Anchor", any(std::array{Qt::Key_B, Qt::Key_F, Qt::Key_N}));
        },
        [&] {
            desk.showTab("Loop");
            desk.pickFrom("Plays", any(std::array{Qt::Key_O, Qt::Key_A, Qt::Key_P, Qt::Key_W}));
        },
        [&] {
            desk.showTab("Cut-out");
            desk.named<QSlider>("Despill").setValue(random.bounded(101));
        },
        [&] { stroke(any(std::array{Qt::Key_B, Qt::Key_E, Qt::Key_V, Qt::Key_U, Qt::Key_T})); },
        [&] { desk.press(Qt::Key_F); },
        [&] {
            random.bounded(8) == 0 ? desk.choose({"Frames", "New animation from this clip"})
                                   : desk.press(Qt::Key_Period);
        },
    };
    while (desk.steps() < firstStep + 200) {
        anyPick();
        any(edits)();
        desk.settle();
    }
    const Project edited = desk.project();
    const int lastStep = desk.steps();
    const QString current = desk.session().currentAnimation();
    const QByteArray editedSheet = exported(desk);

    while (desk.steps() > firstStep) desk.press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(desk.project() == start);
    CHECK(exported(desk) == startSheet);
    while (desk.steps() < lastStep) desk.press(Qt::Key_Y, Qt::ControlModifier);
    CHECK(desk.project() == edited);

    const QString folder = desk.saveAs("Random");
    desk.restart();
    REQUIRE(QDir(folder + "/cache").removeRecursively());
    desk.open(folder);
    CHECK(desk.project() == edited);
    desk.session().setCurrentAnimation(current);
    desk.settle();
    CHECK(exported(desk) == editedSheet);
}
