#include "tests/wall/wall_desk.h"

#include "widgets/common/canvas/underlay_button.h"

#include <QScrollBar>
#include <QSignalSpy>

using namespace cw;
using namespace cw::test;

namespace {

const QStringList bestFirst{"clean.mp4", "unclosed.mp4", "cut-off.mp4"};

int countOf(const QImage& picture, const std::function<bool(QRgb)>& isSo) {
    int count = 0;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x) count += isSo(picture.pixel(x, y)) ? 1 : 0;
    return count;
}

bool isFur(QRgb pixel) {
    return qRed(pixel) > 220 && std::abs(qGreen(pixel) - 125) < 25 && qBlue(pixel) < 70;
}

bool isBackdrop(QRgb pixel) {
    return qGreen(pixel) > 150 && qRed(pixel) < 90 && qBlue(pixel) < 120;
}

QImage pictureOf(const WallDesk& desk, int row) {
    const WallView& view = desk.view();
    return view.viewport()
        ->grab(pictureArea(view.visualRect(view.model()->index(row, 0)), view.font()) - QMargins(4, 4, 4, 4))
        .toImage();
}

}  // namespace

TEST_CASE("With no key, dropped clips play cut out, best first, and a low one says why") {
    const WallDesk desk(WallDesk::Start::NoKey);
    CHECK(desk.words().contains("Clips will play here"));
    desk.dropTakes({Take::CutOff, Take::Unclosed, Take::Clean});
    CHECK(desk.titles() == bestFirst);
    CHECK(desk.project().animations.isEmpty());
    CHECK(desk.words().contains("2 of 3 acceptable"));

    const QImage first = pictureOf(desk, 0);
    CHECK(countOf(first, isFur) > 500);
    CHECK(countOf(first, isBackdrop) == 0);
    waitUntil([&] { return pictureOf(desk, 0) != first; });

    desk.clickTile(2);
    CHECK(desk.words().contains("cuts the character off"));
    desk.click("Fix the still");
    CHECK(desk.action("generate.step.still").isChecked());
}

TEST_CASE("Keeping puts a clip in the move set, a later one takes its place, and undo takes each back") {
    const WallDesk desk;
    desk.dropTakes({Take::Clean, Take::Unclosed});
    desk.click("Keep");
    desk.settle();
    CHECK(desk.shippedNames() == QStringList{"walk_e clean.mp4"});
    CHECK(desk.tiles()[0].state() == "In the move set");
    CHECK(!desk.button("Keep")->isEnabled());

    desk.clickTile(0);
    desk.press(Qt::Key_Right);
    desk.press(Qt::Key_K);
    desk.settle();
    CHECK(desk.shippedNames() == QStringList{"walk_e unclosed.mp4"});
    CHECK(desk.tiles()[0].state() == "Kept as a spare");

    desk.press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(desk.shippedNames() == QStringList{"walk_e clean.mp4"});
    desk.press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(desk.project().animations.isEmpty());
    CHECK(desk.project().generating.verdicts.isEmpty());
    CHECK(desk.tiles().size() == 2);
}

TEST_CASE("A rejected clip leaves the wall and the move set, and can be shown and restored") {
    const WallDesk desk;
    desk.dropTakes({Take::Clean, Take::Unclosed, Take::CutOff});
    desk.clickTile(1);
    desk.press(Qt::Key_K);
    desk.settle();
    desk.press(Qt::Key_X);
    CHECK(desk.titles() == QStringList{"clean.mp4", "cut-off.mp4"});
    CHECK(desk.view().current()->title == "cut-off.mp4");
    CHECK(desk.shippedNames().isEmpty());
    desk.press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(desk.shippedNames() == QStringList{"walk_e unclosed.mp4"});
    desk.press(Qt::Key_Y, Qt::ControlModifier);

    desk.click("Rejected (1)");
    REQUIRE(desk.titles().last() == "unclosed.mp4");
    desk.clickTile(2);
    desk.click("Restore");
    waitUntil([&] { return desk.titles() == bestFirst; });
    CHECK(desk.project().generating.verdicts.isEmpty());
}

TEST_CASE("Enter opens a clip in Frame-pick, and a second time finds the same animation") {
    const WallDesk desk;
    desk.dropTakes({Take::Clean});
    for (int round = 0; round < 2; ++round) {
        desk.show(Atelier::Step::Clips);
        desk.clickTile(0);
        desk.press(Qt::Key_Return);
        waitUntil([&] { return desk.window->framePick().isVisible(); });
        desk.settle();
        REQUIRE(desk.project().animations.size() == 1);
        CHECK(desk.project().animation(desk.session().currentAnimation())->name == "walk_e");
    }
}

TEST_CASE("Two clips of different lengths are compared in step") {
    const WallDesk desk;
    desk.dropTakes({Take::Clean, Take::Unclosed, Take::CutOff});
    desk.clickTile(0);
    desk.clickTile(1, Qt::ControlModifier);
    desk.press(Qt::Key_C);
    REQUIRE(desk.titles() == bestFirst.first(2));
    const int cells = int(desk.tiles()[0].appraisal->preview.cells.size());
    desk.press(Qt::Key_Period);
    const std::pair start(desk.view().cellOf(0), desk.view().cellOf(1));
    QSet<int> seen;
    for (int step = 0; step < cells; ++step) {
        desk.press(Qt::Key_Period);
        seen.insert(desk.view().cellOf(1));
    }
    CHECK(std::pair(desk.view().cellOf(0), desk.view().cellOf(1)) == start);
    CHECK(seen.size() > cells / 2);
    desk.press(Qt::Key_Escape);
    CHECK(desk.titles() == bestFirst);

    // One alone meets the best of the others, and rejecting either ends it.
    desk.clickTile(2);
    desk.click("Compare");
    CHECK(desk.titles() == QStringList{"cut-off.mp4", "clean.mp4"});
    desk.press(Qt::Key_X);
    CHECK(desk.titles() == bestFirst.first(2));
    CHECK(!desk.button("Compare")->isChecked());
}

TEST_CASE("Tiles do not move under the pointer") {
    const WallDesk desk;
    desk.dropTakes({Take::CutOff});
    desk.clickTile(0);
    desk.dropTakes({Take::Clean});
    CHECK(desk.titles() == QStringList{"cut-off.mp4", "clean.mp4"});
    desk.pointAway();
    waitUntil([&] { return desk.titles().first() == "clean.mp4"; });
    CHECK(desk.view().current()->title == "cut-off.mp4");
}

TEST_CASE("An order shows as it runs, can be cancelled, and arrives with its model and cost") {
    WallDesk desk;
    desk.fal.serve(bytesOf(filmedTake(Take::Clean).path));
    desk.fal.keepJobs(FakeProvider::Phase::Running);
    desk.place(2);
    const auto isRunning = [](const WallTile& tile) { return tile.entrant.order.state == Order::State::Running; };
    waitUntil([&] { return std::ranges::count_if(desk.tiles(), isRunning) == 2; });
    CHECK(desk.words().contains("2 on the way"));
    CHECK(!desk.button("Keep")->isEnabled());
    desk.clickTile(1);
    desk.click("Cancel order");
    waitUntil([&] { return desk.orders().orders().last().state == Order::State::Cancelled; });
    desk.fal.keepJobs(FakeProvider::Phase::Done);
    desk.pointAway();
    desk.waitForScores(1);
    const QString told = desk.view().model()->index(0, 0).data(Qt::AccessibleTextRole).toString();
    for (const char* words : {"maker/clips", "$0.05", "Loop: ", "Identity: ", "Silhouette: ", "Acceptable"})
        CHECK(told.contains(words));
}

TEST_CASE("A refused or lost order shows its cause and remedy, and can be dismissed") {
    WallDesk desk;
    if (GENERATE(true, false))
        desk.fal.endWith(FakeProvider::Outcome::Refused);
    else
        desk.fal.spoil(FakeProvider::Step::Submit, FakeProvider::Mishap::Drop);
    desk.place(1);
    desk.waitForOrders(1);
    const Error problem = desk.orders().orders().first().problem.value();
    waitUntil([&] { return desk.words().contains(problem.cause + ' ' + problem.remedy); });
    desk.click("Dismiss");
    CHECK(desk.tiles().isEmpty());
    CHECK(desk.fal.submitCount() == 1);
}

TEST_CASE("Imported clips are scored too, and one for another action is a click away") {
    const WallDesk desk;
    desk.session().importFiles({smallClip("walk_e"), smallClip("jump_e")});
    desk.waitForScores(1);
    desk.show(Atelier::Step::Clips);
    CHECK(desk.tiles().first().state() == "In the move set");
    CHECK(desk.words().contains("1 for other actions"));
    desk.click("All actions");
    desk.waitForScores(2);
    desk.click("All actions");

    // Its name tells its action, and the wall widens so that it is seen.
    desk.drop(smallClip("idle_e"));
    desk.waitForScores(3);
    CHECK(desk.button("All actions")->isChecked());
}

TEST_CASE("The wall is the same after Save As and after a restart") {
    WallDesk desk;
    desk.dropTakes({Take::Clean, Take::Unclosed, Take::CutOff});
    desk.clickTile(2);
    desk.press(Qt::Key_X);
    const Score score = desk.tiles().first().appraisal->score;
    const QString folder = desk.saveAs("fox");
    waitUntil([&] { return desk.tiles().first().contender.path.startsWith(folder); });
    CHECK(desk.tiles().first().isScored());
    desk.restart();
    desk.session().open(folder);
    desk.settle();
    desk.show(Atelier::Step::Clips);
    desk.waitForScores(2);
    CHECK(desk.titles() == bestFirst.first(2));
    CHECK(desk.tiles().first().appraisal->score == score);
}

TEST_CASE("Game size and the underlay change how a clip is seen") {
    const WallDesk desk;
    desk.dropTakes({Take::Clean});
    desk.click("Keep");
    desk.settle();
    desk.clickTile(0);
    desk.press(Qt::Key_Space);
    const int large = countOf(pictureOf(desk, 0), isFur);
    Project next = desk.project();
    next.animations.first().recipe.height = 64;
    desk.session().apply("Shrink", next);
    desk.press(Qt::Key_N);
    CHECK(countOf(pictureOf(desk, 0), isFur) == Approx(large / 4.0).epsilon(0.4));
    desk.shown<UnderlayButton>()->useColour(Qt::blue);
    CHECK(countOf(pictureOf(desk, 0), [](QRgb pixel) { return pixel == qRgb(0, 0, 255); }) > 10'000);
}

TEST_CASE("Of two hundred tiles only those in sight are drawn, and nothing runs while the wall is hidden") {
    WallDesk desk;
    desk.dropTakes({Take::Clean});
    desk.fal.keepJobs(FakeProvider::Phase::Queued);
    desk.place(200);
    waitUntil([&] { return desk.tiles().size() == 201; });
    WallView& view = desk.view();
    CHECK(view.rowsInSight().size() < 30);
    desk.clickTile(0);
    desk.press(Qt::Key_End);
    CHECK(view.rowsInSight().last() == 200);
    const int scrolled = view.verticalScrollBar()->value();
    desk.place(1);
    waitUntil([&] { return desk.tiles().size() == 202; });
    CHECK(view.verticalScrollBar()->value() == scrolled);

    desk.show(Atelier::Step::More);
    CHECK(!view.isTicking());
    const QSignalSpy changes(view.model(), &QAbstractItemModel::dataChanged);
    QSignalSpy news(&desk.orders(), &OrderQueue::changed);
    desk.place(1);
    waitUntil([&] { return news.size() > 1; });
    CHECK(changes.isEmpty());
    desk.show(Atelier::Step::Clips);
    CHECK(desk.tiles().size() == 203);
    CHECK(view.isTicking());
}
