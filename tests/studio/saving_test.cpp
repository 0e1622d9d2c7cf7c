#include "tests/support/desk/desk.h"

#include "core/project/edits.h"
#include "tests/support/files.h"

#include <QMessageBox>
#include <QWindow>

using namespace cw;
using namespace cw::test;

namespace {

QString savedProject(const Desk& desk, const QString& name = "fox") {
    desk.open(stillPicture());
    return desk.saveAs(name);
}

void edit(const Desk& desk) {
    desk.session().apply("Rename", withAnimationName(desk.project(), desk.session().currentAnimation(), "edited"));
}

QString animationName(const Desk& desk) {
    return desk.project().animations.value(0).name;
}

/// The start page lists its projects a moment after it shows.
void clickListed(const Desk& desk, const QString& name) {
    waitUntil([&] { return desk.button(name) != nullptr; });
    desk.click(name);
    desk.settle();
}

}  // namespace

TEST_CASE("The first save asks for a name, and the title marks unsaved work") {
    const Desk desk;
    desk.open(stillPicture());
    desk.press(Qt::Key_S, Qt::ControlModifier);
    desk.answerFileDialog(desk.folder.filePath("fox"));
    desk.settle();
    CHECK(desk.window->windowHandle()->title() == "fox");
    edit(desk);
    CHECK(desk.window->windowHandle()->title() == "fox*");
    desk.press(Qt::Key_S, Qt::ControlModifier);
    desk.settle();
    CHECK(desk.window->windowHandle()->title() == "fox");
    CHECK(bytesOf(desk.folder.filePath("fox/project.json")).contains("edited"));
}

TEST_CASE("A saved project opens again by every way in") {
    Desk desk;
    const QString folder = savedProject(desk);
    const Project saved = desk.project();
    const std::function<void()> ways[]{
        [&] { clickListed(desk, "fox"); },
        [&] { desk.choose({"File", "Open recent", "fox"}); },
        [&] { desk.drop(folder); },
        [&] { desk.window->open({folder + "/project.json"}); },
        [&] {
            desk.click("Open project…");
            desk.answerFileDialog(folder);
        },
    };
    for (const std::function<void()>& way : ways) {
        desk.press(Qt::Key_W, Qt::ControlModifier);
        REQUIRE_FALSE(desk.session().hasProject());
        way();
        desk.settle();
        CHECK(desk.project() == saved);
    }
}

TEST_CASE("Every way of leaving unsaved work asks first, and Cancel keeps it") {
    const Desk desk;
    const QString other = savedProject(desk, "other");
    desk.saveAs("fox");
    edit(desk);
    const std::function<void()> ways[]{
        [&] { desk.press(Qt::Key_N, Qt::ControlModifier); },
        [&] { desk.press(Qt::Key_W, Qt::ControlModifier); },
        [&] { desk.press(Qt::Key_Q, Qt::ControlModifier); },
        [&] { desk.window->close(); },
        [&] { desk.drop(other); },
        [&] { desk.choose({"File", "Try the sample"}); },
    };
    for (const std::function<void()>& way : ways) {
        way();
        REQUIRE(desk.words().contains("Save the changes to “fox”"));
        desk.click("Cancel");
        desk.settle();
        CHECK(desk.window->isVisible());
        CHECK(animationName(desk) == "edited");
    }
}

TEST_CASE("Quitting saves or gives up the changes, as answered") {
    Desk desk;
    const QString folder = savedProject(desk);
    edit(desk);
    const bool saves = GENERATE(true, false);
    desk.press(Qt::Key_Q, Qt::ControlModifier);
    desk.click(saves ? "Save" : "Don't save");
    waitUntil([&] { return !desk.window->isVisible(); });
    desk.restart();
    desk.open(folder);
    CHECK((animationName(desk) == "edited") == saves);
    CHECK_FALSE(desk.button("Recover"));
}

TEST_CASE("A failed save keeps the window open, and stays on screen until a save succeeds") {
    const Desk desk;
    const QString folder = savedProject(desk);
    desk.session().waitForWrites();
    REQUIRE(QDir().rename(folder, folder + "-away"));
    edit(desk);
    desk.press(Qt::Key_Q, Qt::ControlModifier);
    desk.click("Save");
    desk.settle();
    CHECK(desk.window->isVisible());
    desk.click("Dismiss");
    CHECK(desk.words().contains("was not saved"));
    CHECK(desk.button("Save as…"));

    REQUIRE(QDir().rename(folder + "-away", folder));
    desk.click("Save again");
    desk.settle();
    CHECK_FALSE(desk.words().contains("was not saved"));
    CHECK(desk.window->isVisible());  // the wish to quit ended with the failure
}

TEST_CASE("Cancelling the name of an untitled project cancels the quitting too") {
    const Desk desk;
    desk.open(stillPicture());
    desk.press(Qt::Key_Q, Qt::ControlModifier);
    desk.click("Save");
    desk.click("Cancel");
    desk.saveAs("fox");
    CHECK(desk.window->isVisible());
}

TEST_CASE("After a crash the start page recovers an untitled project") {
    Desk desk;
    desk.open(stillPicture());
    edit(desk);
    desk.restart();
    clickListed(desk, "Recover " + findRecoverable({}).value(0).name);
    CHECK(animationName(desk) == "edited");
    CHECK(desk.window->isWindowModified());
}

TEST_CASE("A project with unsaved work offers it on opening, and declining does not delete it") {
    Desk desk;
    const QString folder = savedProject(desk);
    edit(desk);
    desk.restart();
    desk.open(folder);
    desk.click("Not now");
    CHECK_FALSE(desk.button("Recover"));
    CHECK(animationName(desk) != "edited");

    desk.press(Qt::Key_W, Qt::ControlModifier);
    desk.open(folder);
    desk.click("Recover");
    CHECK(animationName(desk) == "edited");
    CHECK_FALSE(desk.button("Recover"));
}

TEST_CASE("A recent project that has gone is marked, explained and can be taken off the list") {
    Desk desk;
    const QString folder = savedProject(desk);
    desk.window.reset();
    REQUIRE(QDir(folder).removeRecursively());
    desk.restart();
    clickListed(desk, "fox");
    CHECK(desk.words().contains("Not found"));
    CHECK(desk.button("Dismiss"));
    desk.click("Take off this list");
    waitUntil([&] { return !desk.button("fox"); });
}

TEST_CASE("A project that is open elsewhere is read-only, and offers Save As") {
    const Desk desk;
    const QString folder = savedProject(desk);
    desk.press(Qt::Key_W, Qt::ControlModifier);
    desk.session().waitForWrites();
    Session elsewhere;
    elsewhere.open(folder);
    elsewhere.waitForWrites();
    desk.open(folder);
    CHECK(desk.words().contains("Read-only"));
    CHECK_FALSE(desk.button("Save again"));
    CHECK_FALSE(desk.action("library.delete").isEnabled());

    desk.click("Save as…");
    desk.answerFileDialog(desk.folder.filePath("copy"));
    desk.settle();
    CHECK_FALSE(desk.words().contains("Read-only"));
    CHECK(desk.action("library.delete").isEnabled());
}
