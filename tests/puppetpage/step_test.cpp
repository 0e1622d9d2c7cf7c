#include "tests/support/desk/generate_desk.h"
#include "tests/support/desk/puppet_desk.h"

#include "core/project/edits.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/words/worded_take.h"
#include "widgets/export/export_workspace.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QSlider>
#include <QTest>

using namespace cw;
using namespace cw::test;

namespace {

QStringList namesIn(const Project& project) {
    QStringList names;
    for (const AnimationEntry& entry : project.animations) names.append(entry.name);
    return names;
}

QList<QImage> previewOf(const PuppetDesk& desk) {
    QList<QImage> frames;
    for (const ShownPuppet::Frame& frame : desk.puppets().shown()->frames) frames.append(frame.picture);
    return frames;
}

void undo(const PuppetDesk& desk) {
    desk.press(Qt::Key_Z, Qt::ControlModifier);
    desk.catchUp();
}

void addMotion(const PuppetDesk& desk, const QStringList& path) {
    desk.click("Add a motion");
    desk.choose(path);
    desk.waitForKeyboard();
}

/// Round, and with nothing like a limb.
QImage ball() {
    toy::Drawing drawing;
    drawing.add({200, 215, 200, 225}, 220, toy::shirt);
    return drawing.picture();
}

}  // namespace

TEST_CASE("A drawing dropped on the start page walks, is corrected, and is exported as a sheet") {
    PuppetDesk desk;
    CHECK(desk.words().contains("walks in seconds"));
    desk.begin(desk.saved("toy.png"));
    CHECK(desk.puppets().player.isPlaying());
    CHECK(desk.puppets().clip().name == "walk");
    CHECK(namesIn(desk.project()) == QStringList{"idle", "walk"});
    CHECK(desk.session().history().count() == 1);
    const Project first = desk.project();
    const QList<QImage> walk = previewOf(desk);

    const QPoint knee = desk.joint("left_knee");
    desk.drag(desk.picture(), {knee, knee + QPoint(4, 30)});
    desk.catchUp();
    CHECK((desk.joint("left_knee") - knee - QPoint(4, 30)).manhattanLength() <= 2);
    CHECK(desk.session().history().undoText() == "Move the left knee");
    CHECK(desk.session().history().count() == 2);
    CHECK(desk.puppets().player.isPlaying());
    CHECK(previewOf(desk) != walk);
    CHECK(desk.project().animations.last().source != first.animations.last().source);
    const Project second = desk.project();

    desk.showTab("Parts");
    desk.click("Hair, cape, tail");
    const QPoint crown(200, 22);
    desk.drag(desk.picture(),
              {desk.picture().shownAt({185, 22}).toPoint(), desk.picture().shownAt({215, 22}).toPoint()});
    desk.catchUp();
    CHECK(desk.puppets().shown()->parts.at(crown.x(), crown.y()) == PuppetPart::Loose);
    undo(desk);
    CHECK(desk.project() == second);
    CHECK(desk.puppets().shown()->parts.at(crown.x(), crown.y()) == PuppetPart::Head);
    desk.clickAt(desk.picture(), desk.picture().shownAt(crown).toPoint(), {}, Qt::RightButton);
    CHECK(desk.puppets().brushPart() == PuppetPart::Head);
    undo(desk);
    CHECK(desk.project() == first);
    CHECK(previewOf(desk) == walk);

    // A save that comes right after an edit waits for the frames.
    desk.showTab("Joints");
    desk.drag(desk.picture(), {knee, knee + QPoint(0, -20)});
    const QString saved = desk.saveAs("game");
    const Project last = desk.project();
    CHECK(last.animations != first.animations);
    CHECK_FALSE(desk.session().isModified());
    const QImage one(desk.exportAs("walk.png"));
    CHECK_FALSE(one.isNull());
    desk.click("Go to Export");
    CHECK(desk.window->exportWorkspace().isVisible());
    desk.settle();

    const QString game = desk.folder.filePath("out");
    REQUIRE(run({"export", saved, "--out", game}).status == 0);
    const QJsonObject sheet = QJsonDocument::fromJson(bytesOf(game + "/toy.json")).object();
    CHECK(sheet["meta"]["cyclewright"]["animations"].toArray().size() == 2);
    CHECK(run({"check", game + "/toy.json"}).status == 0);

    desk.restart();
    desk.session().open(saved);
    desk.settle();
    desk.action("workspace.generate").trigger();
    desk.catchUp();
    CHECK(desk.project().puppets == last.puppets);
    CHECK(desk.puppets().player.isPlaying());
    CHECK_FALSE(desk.session().isModified());
}

TEST_CASE("A second drawing gets a character of its own and is shown whole, and undo leads back to the first") {
    const PuppetDesk desk;
    desk.begin(desk.saved("toy.png"));
    desk.named<FigureCanvas>("Picture").zoomBy(4);
    desk.begin(desk.saved("large.png", paintedToy().scaledToHeight(700, Qt::SmoothTransformation)));
    CHECK(namesIn(desk.project()) == QStringList{"idle", "walk", "idle", "walk"});
    CHECK(desk.project().character(desk.puppet().character)->name == "large");
    for (const char* joint : {"chin", "left_ankle", "right_wrist"})
        CHECK(desk.picture().rect().contains(desk.joint(joint)));
    undo(desk);
    CHECK(desk.project().character(desk.puppet().character)->name == "toy");
    CHECK(desk.puppets().shown()->source == desk.puppet().source);
}

TEST_CASE("A sheet or an empty picture dropped on the start page is imported as before") {
    const PuppetDesk desk;
    QImage sheet(1300, 440, QImage::Format_ARGB32);
    sheet.fill(0);
    const bool isSheet = GENERATE(true, false);
    for (int pose = 0; isSheet && pose < 3; ++pose) QPainter(&sheet).drawImage(pose * 450, 0, toy::inTPose());
    desk.drop(desk.saved("poses.png", sheet));
    desk.catchUp();
    CHECK(desk.project().puppets->entries.isEmpty());
    CHECK(desk.window->framePick().isVisible());
    if (isSheet)
        CHECK(desk.project().animations.value(0).recipe.picks.size() == 3);
    else
        CHECK(desk.session().jobs().entries().last().error.has_value());
}

TEST_CASE("In a project a picture is a still, one click from a puppet, and one click back") {
    const PuppetDesk desk;
    desk.open(desk.saved("toy.png"));
    CHECK(namesIn(desk.project()) == QStringList{"toy"});
    desk.click("Make it move");
    desk.catchUp();
    CHECK(namesIn(desk.project()) == QStringList{"idle", "walk"});
    CHECK(desk.project().characters.size() == 1);
    CHECK(desk.puppets().player.isPlaying());

    desk.click("Keep as a still");
    desk.catchUp();
    CHECK(namesIn(desk.project()) == QStringList{"toy"});
    CHECK(desk.window->framePick().isVisible());
    desk.click("Keep it still");
    CHECK_FALSE(desk.button("Make it move"));
}

TEST_CASE("With no key Generate offers the puppet, and a picture with no limbs gets the reason and whole moves") {
    const PuppetDesk desk;
    desk.click("Generate a character");
    waitUntil([&] { return desk.button("Make a puppet") != nullptr; });
    desk.click("Make a puppet");
    CHECK(desk.words().contains("Drop a drawing here"));
    QGuiApplication::clipboard()->setImage(ball());
    desk.press(Qt::Key_V, Qt::ControlModifier);
    desk.catchUp();
    REQUIRE(desk.puppets().shown());
    CHECK(desk.words().contains(desk.puppets().shown()->ready.proposal.doubts.value(0, "no doubt")));
    CHECK(namesIn(desk.project()).first() == "breathe");

    // Vouching for the limbs takes the reason away, but not from under the hand.
    const Markers found = desk.puppet().recipe.markers;
    for (const char* name : {"left_wrist", "left_ankle"}) {
        const QPoint from = desk.joint(name);
        desk.drag(desk.picture(), {from, from + QPoint(20, 0)}, Qt::ShiftModifier);
    }
    desk.catchUp();
    const QVector3D step = desk.puppet().recipe.markers["left_ankle"] - found["left_ankle"];
    CHECK(step.x() > 0);
    CHECK(step.y() == Approx(0).margin(0.01));
    CHECK(desk.puppet().recipe.markers["right_ankle"].x() == Approx(found["right_ankle"].x() - step.x()));
    CHECK_FALSE(desk.button("Move it as a whole…"));
    desk.session().history().setIndex(1);
    desk.catchUp();
    CHECK(desk.button("Move it as a whole…"));

    addMotion(desk, {"Spin"});
    desk.catchUp();
    CHECK(desk.puppets().clip().name == "spin");
    desk.showTab("Motion");
    const Time slow = desk.project().animations.last().recipe.length();
    desk.named<QSlider>("Speed %").setValue(200);
    desk.catchUp();
    CHECK(toSeconds(desk.project().animations.last().recipe.length()) == Approx(toSeconds(slow) / 2).margin(0.001));
    desk.click("Delete");
    CHECK_FALSE(namesIn(desk.project()).contains("spin"));
}

TEST_CASE("A pose is keyed by hand over a ghosted clip, and Escape takes a drag back") {
    const PuppetDesk desk;
    desk.begin(desk.saved("toy.png"));
    addMotion(desk, {"Posed by hand"});
    desk.catchUp();
    CHECK_FALSE(desk.puppets().player.isPlaying());
    const QImage bare = desk.named("Preview").grab().toImage();
    desk.drop(walkClip());
    desk.catchUp();
    CHECK(desk.puppets().ghost().cells.size() > 1);
    CHECK(desk.named("Preview").grab().toImage() != bare);
    CHECK(namesIn(desk.project()) == QStringList{"idle", "walk", "pose"});

    const auto wrist = [&] { return desk.preview().shownAt(desk.puppets().beat()->joints["left_wrist"].toPointF()); };
    const QPoint rest = wrist().toPoint();
    desk.drag(desk.preview(), {rest, rest + QPoint(-30, -60)});
    desk.catchUp();
    CHECK(wrist().y() < rest.y() - 30);
    for (int step = 0; step < 4; ++step) desk.press(Qt::Key_PageDown);
    desk.drag(desk.preview(), {wrist().toPoint(), wrist().toPoint() + QPoint(0, 110)});
    desk.catchUp();
    CHECK(wrist().y() > rest.y());
    CHECK(desk.puppets().clip().move.keys["left_wrist"].size() == 2);

    const Project before = desk.project();
    const int steps = desk.session().history().count();
    QWidget& view = desk.named("Preview");
    const QPoint from = view.mapTo(desk.window.get(), wrist().toPoint());
    QTest::mousePress(desk.window->windowHandle(), Qt::LeftButton, {}, from);
    QTest::mouseMove(desk.window->windowHandle(), from + QPoint(-20, -20));
    REQUIRE(desk.project() != before);
    desk.press(Qt::Key_Escape);
    QTest::mouseRelease(desk.window->windowHandle(), Qt::LeftButton, {}, from + QPoint(-20, -20));
    desk.catchUp();
    CHECK(desk.project() == before);
    CHECK(desk.session().history().count() == steps);
    desk.click("Clear this frame");
    CHECK(desk.puppets().clip().move.keys["left_wrist"].size() == 1);
}

TEST_CASE("A puppet plays a dropped motion file and one that is ordered in words") {
    WithFal provider(true);
    provider.fal.serve(wordedFbx());
    const PuppetDesk desk;
    desk.begin(desk.saved("toy.png"));
    writeBytes(desk.folder.filePath("take.fbx"), wordedFbx());
    desk.drop(desk.folder.filePath("take.fbx"));
    desk.catchUp();
    CHECK(desk.project().rigs.isEmpty());
    REQUIRE(desk.project().animations.size() == 3);
    CHECK(previewOf(desk).first() != previewOf(desk).value(2));

    addMotion(desk, {"From words…"});
    waitUntil([&] { return !desk.session().accounts().isLoading(); });
    desk.write("walk proudly");
    desk.click("Order the motion");
    waitUntil([&] { return desk.project().animations.size() == 4; });
    desk.catchUp();
    CHECK(desk.project().animations.last().name == "walk_proudly");
    CHECK_FALSE(desk.puppets().trouble());
}

TEST_CASE("A puppet whose picture is lost keeps its animations, says so, and goes on when the picture is back") {
    PuppetDesk desk;
    const QString picture = desk.saved("toy.png");
    desk.begin(picture);
    const QString saved = desk.saveAs("game"), copy = desk.session().pathOf(desk.puppet().source);
    const Project before = desk.project();
    desk.restart();
    REQUIRE(QFile::remove(copy));
    desk.session().open(saved);
    desk.settle();
    desk.action("workspace.generate").trigger();
    desk.catchUp();
    CHECK(desk.words().contains("the puppet of toy"));
    desk.session().apply("Height", withCharacterHeight(desk.project(), desk.puppet().character, 64));
    desk.catchUp();
    CHECK(desk.project().animations.first().source == before.animations.first().source);

    desk.begin(picture);
    CHECK(desk.project().characters.size() == 1);
    CHECK(desk.project().animations.first().source != before.animations.first().source);
    CHECK_FALSE(desk.puppets().trouble());
}

TEST_CASE("Beside the video models, the character's picture plays the chosen action as a puppet") {
    const GenerateDesk desk;
    REQUIRE(paintedToy().save(desk.folder.filePath("toy.png")));
    desk.atelier().takeFile(desk.folder.filePath("toy.png"), [&](const Asset& asset) {
        desk.atelier().edit("Approve", [&](Design& design) { design.guise.picture = asset.id; });
    });
    desk.settle();
    desk.show(Atelier::Step::Clips);
    desk.atelier().edit("Action", [](Design& design) { design.brief.action = "run"; });
    desk.button("Or as a puppet: free, and at once")->click();
    desk.settle();
    CHECK(namesIn(desk.project()) == QStringList{"run"});
    CHECK(desk.project().characters.size() == 1);
    CHECK(desk.workspace().showsPuppet());
    CHECK(desk.fal.submitCount() == 0);
}

TEST_CASE("A puppet's frames that have been lost are drawn again") {
    PuppetDesk desk;
    desk.begin(desk.saved("toy.png"));
    const QString saved = desk.saveAs("game"), frames = desk.session().pathOf(desk.project().animations.last().source);
    const QByteArray bytes = bytesOf(frames);
    desk.restart();
    REQUIRE(QFile::remove(frames));
    desk.session().open(saved);
    desk.catchUp();
    CHECK(bytesOf(frames) == bytes);
    CHECK(desk.session().standingProblems().isEmpty());
    CHECK_FALSE(desk.session().isModified());
}
