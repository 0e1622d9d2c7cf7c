#include "tests/moves/motion_desk.h"

#include "widgets/generate/moves/move_grid.h"
#include "widgets/generate/wall/wall_view.h"

using namespace cw;
using namespace cw::test;
using Step = Atelier::Step;

namespace {

QModelIndex cellOf(const MotionDesk& desk, const QString& title) {
    const QAbstractItemModel& model = *desk.named<MoveGrid>("Actions and directions").model();
    for (int row = 0; row < model.rowCount(); ++row)
        for (int column = 0; column < model.columnCount(); ++column)
            if (model.index(row, column).data(Qt::AccessibleTextRole).toString().startsWith(title))
                return model.index(row, column);
    return {};
}

QString cardOf(const MotionDesk& desk, const QString& title) {
    return cellOf(desk, title).data(Qt::AccessibleTextRole).toString();
}

void untick(const MotionDesk& desk, const QStringList& actions) {
    for (const QString& action : actions) desk.reachAndClick(action);
}

void waitForCard(const MotionDesk& desk, const QString& title, const QString& words) {
    waitUntil([&] { return cardOf(desk, title).contains(words); });
}

}  // namespace

TEST_CASE("A move set is priced first, runs on while another step is shown, and its best clips reach the sheet") {
    MotionDesk desk(Step::Moves);
    CHECK(desk.words().contains("21 runs"));
    CHECK(desk.words().contains("At most 35 runs"));
    untick(desk, {"Jump", "Attack", "Hurt", "Death"});
    CHECK(desk.words().contains("9 runs"));
    desk.click("Make the move set");
    waitUntil([&] { return !desk.orders().orders().isEmpty(); });
    desk.show(Step::Queue);
    desk.waitForOrders(3 + 3 + 5);
    desk.show(Step::Moves);
    waitUntil([&] { return desk.button("Make the move set"); });
    CHECK(cardOf(desk, "Walk, east").contains("3 of 3 acceptable. 3 attempts, $"));
    CHECK(cardOf(desk, "Run, east").contains("Out of attempts"));
    CHECK(desk.fal.submitCount() == 11);

    desk.click("Keep the best of each");
    desk.settle();
    waitForCard(desk, "Walk, east", "In the move set");
    CHECK_FALSE(desk.button("Keep the best of each")->isEnabled());
    desk.action("workspace.export").trigger();
    desk.reachAndClick("Export character");
    desk.answerFileDialog(desk.folder.path());
    desk.settle();
    const QByteArray json = bytesOf(desk.folder.filePath("character.json"));
    for (const char* tag : {"idle_e", "idle_w", "walk_e", "walk_w"}) CHECK(json.contains(tag));
    CHECK_FALSE(json.contains("run_e"));
}

TEST_CASE("A card leads to its candidates, by mouse or keyboard, and one with no still to the character") {
    MotionDesk desk(Step::Moves);
    desk.reachAndClick("North");
    CHECK(cardOf(desk, "Idle, north").contains("Needs a still"));
    CHECK(desk.words().contains("21 runs"));
    auto& grid = desk.named<MoveGrid>("Actions and directions");
    desk.clickAt(*grid.viewport(), grid.visualRect(cellOf(desk, "Run, east")).center());
    CHECK(desk.prompt().contains("runs"));
    desk.show(Step::Moves);
    desk.press(Qt::Key_Right);
    desk.press(Qt::Key_Return);
    CHECK(desk.brief().facing == "n");
    CHECK(desk.action("generate.step.character").isChecked());
}

TEST_CASE("After a restart nothing more is ordered until Continue, and undo neither starts nor alters the set") {
    MotionDesk desk(Step::Moves);
    untick(desk, {"Idle", "Run", "Jump", "Attack", "Hurt", "Death"});
    const QString project = desk.saveAs("fox");
    desk.fal.keepJobs(FakeProvider::Phase::Running);
    desk.click("Make the move set");
    REQUIRE(desk.fal.waitFor(FakeProvider::Step::Poll));
    CHECK_FALSE(desk.named("Walk").isEnabled());
    desk.session().history().undo();
    CHECK_FALSE(cellOf(desk, "Death").isValid());
    desk.session().history().redo();

    desk.restart();
    desk.open(project);
    desk.show(Step::Moves);
    desk.fal.keepJobs(FakeProvider::Phase::Done);
    waitForCard(desk, "Walk, east", "1 of 3 acceptable");
    desk.settle();
    CHECK(desk.orders().orders().size() == 1);
    desk.click("Continue");
    waitForCard(desk, "Walk, east", "Done");
    CHECK(desk.fal.submitCount() == 3);
    waitUntil([&] { return !desk.button("Stop"); });
    CHECK_FALSE(desk.button("Continue"));
    CHECK_FALSE(desk.button("Make the move set")->isEnabled());
}

TEST_CASE("Stop orders no more, and an empty balance is said in the artist's words") {
    MotionDesk desk(Step::Moves);
    untick(desk, {"Idle", "Run", "Jump", "Attack", "Hurt", "Death"});
    desk.fal.keepJobs(FakeProvider::Phase::Running);
    desk.click("Make the move set");
    REQUIRE(desk.fal.waitFor(FakeProvider::Step::Poll));
    desk.reachAndClick("Stop");
    desk.fal.keepJobs(FakeProvider::Phase::Done);
    waitForCard(desk, "Walk, east", "Stopped");
    CHECK(desk.orders().orders().size() == 1);

    desk.fal.spoil(FakeProvider::Step::Submit, FakeProvider::Mishap::NoCredit, FakeProvider::always);
    desk.click("Continue");
    waitUntil([&] { return cardOf(desk, "Walk, east").contains("Paused") && desk.button("Continue"); });
    waitUntil([&] { return desk.words().contains(desk.orders().orders().last().problem->cause); });
    CHECK(desk.fal.submitCount() == 1);
}

TEST_CASE("A move set asks before its first upload, and orders nothing if the artist declines") {
    MotionDesk desk(Step::Moves, GenerateDesk::Start::Unasked);
    untick(desk, {"Idle", "Run", "Jump", "Attack", "Hurt", "Death"});
    desk.click("Make the move set");
    waitUntil([&] { return desk.words().contains("Your pictures and clips leave this computer"); });
    desk.waitForKeyboard();
    desk.click("Cancel");
    desk.settle();
    CHECK(desk.fal.calls().isEmpty());
    CHECK_FALSE(desk.button("Continue"));
    CHECK(desk.button("Make the move set")->isEnabled());
}

TEST_CASE("The Tab key goes down the move set's panel, through controls that all have names") {
    MotionDesk desk(Step::Moves);
    waitUntil([&] { return desk.button("Cheer"); });
    QStringList names;
    for (int press = 0; press < 32; ++press) {
        desk.press(Qt::Key_Tab);
        const QWidget& focus = *desk.window->focusWidget();
        const auto* button = qobject_cast<const QAbstractButton*>(&focus);
        names.append(focus.accessibleName().isEmpty() && button ? button->text() : focus.accessibleName());
    }
    CAPTURE(names.join(", "));
    CHECK_FALSE(names.contains(QString()));
    QList<qsizetype> places;
    for (const char* name : {"Idle", "Cheer", "Another action", "East", "Attempts", "Make the move set"})
        places.append(names.indexOf(name));
    CHECK(places.first() >= 0);
    CHECK(std::ranges::is_sorted(places));
}

TEST_CASE("A move set goes on through Save As, and ends with its project") {
    MotionDesk desk(Step::Moves);
    untick(desk, {"Idle", "Run", "Jump", "Attack", "Hurt", "Death"});
    desk.fal.keepJobs(FakeProvider::Phase::Running);
    desk.click("Make the move set");
    REQUIRE(desk.fal.waitFor(FakeProvider::Step::Poll));
    const QString project = desk.saveAs("fox");
    const bool isReopened = GENERATE(false, true);
    if (isReopened) {
        desk.session().close();
        desk.open(project);
        desk.show(Step::Moves);
    }
    desk.fal.keepJobs(FakeProvider::Phase::Done);
    waitForCard(desk, "Walk, east", isReopened ? "Stopped" : "Done");
    CHECK(desk.fal.submitCount() == (isReopened ? 1 : 3));
}
