#include "tests/studio/desk.h"

#include <QMessageBox>
#include <QTest>

using namespace cw;
using namespace cw::test;

TEST_CASE("Export takes a height that was only just typed, and says where the sheet went") {
    const Desk desk;
    desk.open(walkClip());
    desk.type("Height", "48");
    desk.exportAs("hero.v2");
    CHECK(desk.matchesSpritify(walkClip(), {.name = "hero.v2", .height = 48}));
    waitUntil([&] { return desk.words().contains("hero.v2.png and hero.v2.json"); });
    CHECK(desk.words().contains(QDir::toNativeSeparators(desk.folder.path())));
}

TEST_CASE("Export asks before it replaces either file") {
    const Desk desk;
    desk.open(walkClip());
    const QString name = GENERATE("walk.png", "walk.json");
    writeFile(desk.folder.filePath(name), "older work");
    const auto answer = [&](const QString& button) {
        desk.click("Export sheet…");
        desk.answerFileDialog(desk.folder.filePath("walk.png"));
        auto* question = desk.dialog<QMessageBox>();
        REQUIRE(question);
        REQUIRE(QTest::qWaitForWindowExposed(question));
        CHECK(question->text().contains(name));
        desk.click(button);
        REQUIRE_FALSE(desk.dialog<QMessageBox>());
        waitUntil([&] { return desk.window->framePick().exportAction()->isEnabled(); });
    };

    answer("Cancel");
    CHECK(QDir(desk.folder.path()).entryList(QDir::Files) == QStringList{name});
    CHECK(bytesOf(desk.folder.filePath(name)) == "older work");
    answer("Replace");
    CHECK(desk.matchesSpritify(walkClip(), {.name = "walk"}));
}

TEST_CASE("A sheet that cannot be written gives an error and no half of it") {
    const Desk desk;
    desk.open(walkClip());
    REQUIRE(QDir(desk.folder.path()).mkdir("walk.json"));
    desk.press(Qt::Key_E, Qt::ControlModifier);
    desk.answerFileDialog(desk.folder.filePath("walk.png"));
    REQUIRE(QTest::qWaitForWindowExposed(desk.dialog<QMessageBox>()));
    desk.click("Replace");
    waitUntil([&] { return desk.words().contains("cannot be replaced"); });
    CHECK_FALSE(QFile::exists(desk.folder.filePath("walk.png")));
}

TEST_CASE("Closing straight after an export still writes the sheet") {
    Desk desk;
    desk.open(walkClip());
    desk.type("Height", "200");
    desk.press(Qt::Key_E, Qt::ControlModifier);
    desk.answerFileDialog(desk.folder.filePath("walk.png"));
    desk.window.reset();
    CHECK(desk.matchesSpritify(walkClip(), {.name = "walk", .height = 200}));
}
