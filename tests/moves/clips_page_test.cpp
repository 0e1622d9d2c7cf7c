#include "tests/moves/motion_desk.h"

#include "widgets/generate/clips/picture_button.h"
#include "widgets/generate/wall/wall_view.h"

#include <QClipboard>
#include <QComboBox>
#include <QRandomGenerator>
#include <QScrollBar>

using namespace cw;
using namespace cw::test;
using Step = Atelier::Step;

namespace {

void waitForStill(const MotionDesk& desk) {
    waitUntil([&] { return !desk.named<PictureButton>("Still in use").picture().isNull(); });
}

void chooseRoad(const MotionDesk& desk, const QString& road) {
    auto& box = desk.named<QComboBox>("Made");
    REQUIRE(box.findData(road) >= 0);
    box.setFocus();
    while (desk.brief().road != road) desk.press(Qt::Key_Down);
}

void waitForScores(const MotionDesk& desk, int tiles) {
    const WallView& wall = *desk.shown<WallView>();
    waitUntil([&] { return wall.model()->rowCount() == tiles && wall.current() && wall.current()->appraisal; });
}

}  // namespace

TEST_CASE("One click sends the prompt and the still that are shown, four times, and the clips come to the wall") {
    MotionDesk desk(Step::Clips);
    desk.enter("Details", "with a swagger");
    waitForStill(desk);
    CHECK(desk.prompt().contains("With a swagger."));
    CHECK(desk.words().contains("4 runs"));
    desk.click("Make 4 clips");
    desk.waitForOrders(4);
    REQUIRE(desk.fal.submitCount() == 4);
    const QJsonObject input = desk.fal.submits().first().input;
    const QString sent = input["prompt"].toString();
    CHECK(sent.startsWith(desk.prompt()));
    CHECK(desk.words().contains(sent.mid(desk.prompt().size())));
    CHECK(QImage::fromData(desk.fal.uploaded(input["image_url"])).convertToFormat(QImage::Format_ARGB32) ==
          desk.named<PictureButton>("Still in use").picture());
    waitForScores(desk, 4);

    while (desk.session().history().canUndo()) desk.session().history().undo();
    desk.settle();
    CHECK(desk.orders().orders().size() == 4);
}

TEST_CASE("An edited prompt is marked, stays with its action, and one click or one undo brings the composed one back") {
    MotionDesk desk(Step::Clips);
    waitForStill(desk);
    const QString composed = desk.prompt();
    desk.reach(desk.named("Prompt")).setFocus();
    desk.press(Qt::Key_End, Qt::ControlModifier);
    desk.write(" Keep <b>calm.");
    CHECK(desk.prompt() == composed + " Keep <b>calm.");
    waitUntil([&] { return desk.named<QPlainTextEdit>("Prompt").verticalScrollBar()->maximum() == 0; });
    CHECK(desk.words().contains("yours, for walk, east"));
    CHECK_FALSE(desk.named("Tempo").isEnabled());
    desk.session().history().undo();
    CHECK(desk.prompt() == composed);
    desk.session().history().redo();

    desk.reach(desk.named("Action"));
    desk.enter("Action", "tips its hat");
    CHECK(desk.prompt().contains("tips its hat"));
    CHECK_FALSE(desk.prompt().contains("calm"));
    desk.enter("Action", "walking");
    CHECK(desk.prompt().endsWith("calm."));
    desk.reachAndClick("Reset the prompt");
    CHECK(desk.prompt() == composed);
    CHECK(desk.named("Tempo").isEnabled());
}

TEST_CASE("An action that is still being typed is the one that is ordered") {
    MotionDesk desk(Step::Clips);
    desk.enter("Candidates", "1");
    desk.type("Action", "sneeze");
    desk.click("Make 1 clip");
    desk.waitForOrders(1);
    CHECK(desk.orders().orders().first().purpose.action == "sneeze");
}

TEST_CASE("A missing still, end frame or plain backdrop is explained, and nothing can be ordered") {
    MotionDesk desk(Step::Clips);
    SECTION("still") {
        desk.pickFrom("Direction", Qt::Key_N);
        CHECK(desk.words().contains("There is no still that faces north"));
    }
    SECTION("end frame") {
        chooseRoad(desk, "end");
        CHECK(desk.words().contains("There is no end frame"));
    }
    SECTION("backdrop") {
        QImage busy(12, 12, QImage::Format_RGB32);
        QRandomGenerator chance(3);
        for (int index = 0; index < 144; ++index)
            busy.setPixel(index % 12, index / 12, chance.generate() | 0xff000000U);
        REQUIRE(busy.scaled(300, 300).save(desk.folder.filePath("market.png")));
        desk.atelier().takeFile(desk.folder.filePath("market.png"), [&](const Asset& asset) {
            desk.atelier().edit("Approve", [&](Design& design) { design.guise.picture = asset.id; });
        });
        waitUntil([&] { return desk.words().contains("no plain backdrop"); });
    }
    CHECK_FALSE(desk.button("Make 4 clips")->isEnabled());
}

TEST_CASE("A dropped picture is the end frame, and a dropped video the driving clip, on their roads") {
    MotionDesk desk(Step::Clips);
    desk.enter("Candidates", "1");
    const bool isDriven = GENERATE(false, true);
    chooseRoad(desk, isDriven ? "drive" : "end");
    desk.drop(isDriven ? walkClip() : stillPicture());
    waitUntil([&] { return !desk.named<PictureButton>(isDriven ? "Driving clip" : "End frame").picture().isNull(); });
    desk.click("Make 1 clip");
    desk.waitForOrders(1);
    const QJsonObject input = desk.fal.submits().first().input;
    if (isDriven)
        CHECK(desk.fal.uploaded(input["video_url"]) == bytesOf(walkClip()));
    else
        CHECK(desk.fal.uploaded(input["end_image_url"]) != desk.fal.uploaded(input["image_url"]));
    CHECK(desk.project().animations.isEmpty());
}

TEST_CASE(
    "With no key the artist copies the prompt and the still, and the clip that they drop counts for the move set") {
    MotionDesk desk(Step::Clips, GenerateDesk::Start::NoKey);
    waitForStill(desk);
    desk.reachAndClick("Copy the prompt");
    CHECK(QGuiApplication::clipboard()->text().startsWith(desk.prompt()));
    desk.reachAndClick("Copy the still");
    CHECK(QGuiApplication::clipboard()->image().size() == desk.named<PictureButton>("Still in use").picture().size());
    desk.drop(walkClip());
    waitUntil([&] { return desk.shown<WallView>(); });
    waitForScores(desk, 1);
    desk.show(Step::Moves);
    waitUntil([&] { return desk.words().contains("1 of 7 with an acceptable clip"); });
    CHECK(desk.fal.calls().isEmpty());
}

TEST_CASE("A remedy goes to the action of the clip that has the fault, and orders nothing") {
    MotionDesk desk(Step::Clips);
    desk.enter("Candidates", "1");
    desk.enter("Action", "run");
    desk.click("Make 1 clip");
    desk.waitForOrders(1);
    desk.enter("Action", "idle");
    desk.action("wall.all").trigger();
    waitUntil([&] { return desk.shown<WallView>(); });
    waitForScores(desk, 1);
    const int steps = desk.session().history().count();
    desk.action("wall.remedy").trigger();
    CHECK(desk.brief().action == "run");
    CHECK(desk.session().history().count() == steps + 1);
    CHECK(desk.orders().orders().size() == 1);
}
