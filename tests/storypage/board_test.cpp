#include "tests/support/desk/story_desk.h"

#include "core/media/clip.h"
#include "core/story/edits.h"
#include "core/story/hand_edits.h"
#include "tests/support/desk/drop.h"
#include "widgets/common/canvas/canvas.h"
#include "widgets/style/style_workspace.h"

#include <QBuffer>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QGuiApplication>
#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QRandomGenerator>
#include <QScrollBar>

using namespace cw;
using namespace cw::test;

namespace {

using Phase = FakeProvider::Phase;
using Step = Director::Step;

QByteArray pngOf(QColor colour) {
    QImage image(64, 36, QImage::Format_ARGB32);
    image.fill(colour);
    QBuffer buffer;
    REQUIRE(image.save(&buffer, "png"));
    return buffer.data();
}

QByteArray clipAt(const QString& path) {
    QFile file(path);
    REQUIRE(file.open(QIODevice::ReadOnly));
    return file.readAll();
}

/// Of the middle of a tile's picture, as it is on the screen.
QColor seenOn(const StoryDesk& desk, int index) {
    const QRect tile = desk.view().tileOf(index);
    const QPoint middle(tile.center().x(), tile.top() + tile.width() / 4);
    return desk.view().viewport()->grab({middle, QSize(1, 1)}).toImage().pixelColor(0, 0);
}

QStringList picked(const QStringList& ids, std::initializer_list<int> indices) {
    QStringList chosen;
    for (const int index : indices) chosen.append(ids[index]);
    return chosen;
}

void undo(const StoryDesk& desk) {
    desk.press(Qt::Key_Z, Qt::ControlModifier);
}

}  // namespace

TEST_CASE("A script becomes a film, and a late panel finds its shot after the board was reordered") {
    StoryDesk desk;
    const QStringList ids = desk.begin();
    desk.useModels();
    desk.fal.serve(pngOf(Qt::red));
    desk.fal.keepJobs(Phase::Running);
    desk.clickShot(1);
    desk.showTab("Panel");
    waitUntil([&] { return desk.words().contains("1 run: about $"); });
    desk.clickWhenReady("Generate for shot 2");
    waitUntil([&] { return desk.view().stateOf(desk.board().shots[1]) == "Panel: being made"; });
    CHECK(desk.fal.submits()[0].input["prompt"].toString().contains("The fox trots in"));

    const ShotBoard& view = desk.view();
    desk.drag(*view.viewport(), {view.tileOf(1).center(), view.tileOf(4).center() + QPoint(30, 0)});
    REQUIRE(desk.order() == picked(ids, {0, 2, 3, 4, 1}));
    desk.clickShot(1);
    desk.fal.keepJobs(Phase::Done);
    waitUntil([&] { return seenOn(desk, 4) == Qt::red; });
    CHECK(std::ranges::count(desk.board().shots, QString(), &StoryShot::panel) == 4);
    CHECK(view.stateOf(desk.board().shots[4]).isEmpty());

    desk.clickShot(4);
    desk.showTab("Take");
    desk.fal.serve(clipAt(walkClip()));
    desk.clickWhenReady("Render shot 5");
    waitUntil([&] { return !desk.board().shots[4].take.isEmpty(); });
    const QString first = desk.board().shots[4].take;
    CHECK(QImage::fromData(desk.fal.uploaded(desk.fal.submits()[1].input["image_url"])).pixelColor(9, 9) == Qt::red);
    desk.fal.serve(clipAt(CYCLEWRIGHT_SOURCE_DIR "/resources/sample/fox-walk.mp4"));
    desk.clickWhenReady("Render shot 5 again");
    waitUntil([&] { return desk.board().shots[4].take != first; });
    CHECK((desk.fal.submitCount() == 3 && desk.named<QListWidget>("Takes").count() == 2));
    desk.click("Compare");
    desk.waitForKeyboard();
    desk.click("Use take 1");
    CHECK(desk.board().shots[4].take == first);

    desk.waitForKeyboard();
    desk.press(Qt::Key_E, Qt::ControlModifier);
    desk.waitForKeyboard();
    desk.named<QComboBox>("Size").setCurrentText("320 x 180");
    desk.click("Export…");
    const QString out = desk.folder.filePath("film.mp4");
    desk.answerFileDialog(out);
    desk.settle();
    const Clip film(out);
    CHECK(film.frameCount() == desk.board().starts().last());
    // The take is on a plain backdrop, where the cards before it are dark.
    const auto middleOf = [](const QImage& picture) { return picture.pixelColor(picture.width() * 3 / 10, 4); };
    CHECK(middleOf(film.frame(film.frameCount() - 1).picture()).value() >
          middleOf(film.frame(0).picture()).value() + 60);
}

TEST_CASE("A premise becomes a board, and a malformed answer leaves the board as it was") {
    StoryDesk desk;
    desk.click("Storyboard a cutscene");
    desk.useModels();
    desk.ollama.serve(R"({"title": "Fog", "scenes": [{"heading": "Mill", "shots": [
        {"action": "A lamp flickers.", "dialogue": []}, {"action": "A door opens.", "dialogue": []}]}]})");
    desk.clickWhenReady("From a premise…");
    desk.waitForKeyboard();
    CHECK(!desk.button("Write the script")->isEnabled());
    desk.write("A fox looks for a light");
    desk.clickWhenReady("Write the script");
    waitUntil([&] { return desk.shown<ShotBoard>() && !desk.shown<QDialog>(); });
    REQUIRE(desk.board().shots.size() == 2);

    const Storyboard before = desk.board();
    const auto rewrite = [&](const QByteArray& answer) {
        desk.ollama.serve(answer);
        desk.action("story.rewrite").trigger();
        desk.waitForKeyboard();
        desk.clickWhenReady("Rewrite the shot");
    };
    int problems = 0;
    const QObject listener;
    QObject::connect(&desk.session(), &Session::reported, &listener, [&] { ++problems; });
    rewrite("Sure! Here is your shot: {");
    waitUntil([&] { return problems == 1 && !desk.shown<QDialog>(); });
    CHECK(desk.board() == before);

    rewrite(R"({"action": "The fox bolts.", "beat": "cut", "camera": "follow", "cast": [], "dialogue": [],
        "framing": "close", "seconds": 1.5})");
    waitUntil([&] { return desk.board() != before; });
    CHECK(desk.named<QPlainTextEdit>("Action").toPlainText() == "The fox bolts.");
    CHECK(desk.board().shots[1] == before.shots[1]);
}

TEST_CASE("A rewrite waits if the shot was changed meanwhile, and a failed order says so until it is dismissed") {
    StoryDesk desk;
    desk.begin();
    desk.useModels();
    desk.ollama.serve(R"({"action": "The fox bolts.", "beat": "cut", "camera": "follow", "cast": [], "dialogue": [],
        "framing": "close", "seconds": 1.5})");
    desk.ollama.hold(FakeProvider::Step::Submit);
    desk.clickWhenReady("Rewrite with a model…");
    desk.waitForKeyboard();
    desk.clickWhenReady("Rewrite the shot");
    waitUntil([&] { return !desk.shown<QDialog>(); });
    desk.director().editShot("Type", desk.director().current(), [](StoryShot& shot) { shot.action = "Mist."; });
    desk.ollama.release(FakeProvider::Step::Submit);
    waitUntil([&] { return desk.button("Use it anyway"); });
    CHECK(desk.board().shots[0].action == "Mist.");
    desk.button("Use it anyway")->click();
    CHECK(desk.board().shots[0].action == "The fox bolts.");

    desk.fal.endWith(FakeProvider::Outcome::Failed);
    desk.waitForKeyboard();
    desk.showTab("Panel");
    desk.clickWhenReady("Generate for shot 1");
    waitUntil([&] { return desk.view().stateOf(desk.board().shots[0]) == "Panel: failed"; });
    waitUntil([&] {
        const auto buttons = desk.window->storyboardWorkspace().findChildren<QAbstractButton*>();
        const auto cross =
            std::ranges::find_if(buttons, [](auto* each) { return each->isVisible() && each->text() == "Dismiss"; });
        if (cross != buttons.end()) (*cross)->click();
        return cross != buttons.end();
    });
    waitUntil([&] { return desk.view().stateOf(desk.board().shots[0]).isEmpty(); });
}

TEST_CASE("Shots are selected, moved, copied and deleted by mouse and keyboard, each in one undo step") {
    const StoryDesk desk;
    const QStringList ids = desk.begin();
    const Storyboard before = desk.board();
    const ShotBoard& view = desk.view();
    desk.clickShot(0);
    desk.clickShot(2, Qt::ControlModifier);
    desk.drag(*view.viewport(), {view.tileOf(0).center(), view.tileOf(3).center() + QPoint(30, 0)});
    CHECK(desk.order() == picked(ids, {1, 3, 0, 2, 4}));
    CHECK(desk.board().shots[2].scene == before.shots[3].scene);
    undo(desk);
    REQUIRE(desk.board() == before);

    desk.press(Qt::Key_Home);
    desk.press(Qt::Key_Right, Qt::ShiftModifier);
    desk.press(Qt::Key_Right, Qt::AltModifier);
    CHECK(desk.order() == picked(ids, {2, 0, 1, 3, 4}));
    desk.press(Qt::Key_Right, Qt::AltModifier);
    CHECK((desk.order() == picked(ids, {2, 0, 1, 3, 4}) && desk.board().shots[1].scene == before.shots[3].scene));
    desk.press(Qt::Key_D);
    CHECK(desk.director().selection() == desk.order().mid(3, 2));
    desk.press(Qt::Key_Delete);
    CHECK(desk.director().current() == ids[4]);
    desk.press(Qt::Key_N);
    CHECK(desk.director().currentIndex() == 5);
    for (int step = 0; step < 5; ++step) undo(desk);
    CHECK(desk.board() == before);

    desk.press(Qt::Key_A, Qt::ControlModifier);
    desk.press(Qt::Key_Delete);
    CHECK(desk.words().contains("Drop a script or pictures here"));
    desk.click("One blank shot");
    CHECK((desk.board().shots.size() == 1 && view.isVisible()));
}

TEST_CASE("The side panel edits the shot as it is typed, and the film's rate keeps its time") {
    const StoryDesk desk;
    desk.begin();
    const Storyboard before = desk.board();
    auto& dialogue = desk.named<QPlainTextEdit>("Dialogue");
    desk.clickAt(*dialogue.viewport(), {20, 10});
    desk.write("Owl:  Dinner at 9:30 ");
    CHECK(dialogue.toPlainText() == "Owl:  Dinner at 9:30 ");
    CHECK(desk.board().shots[0].dialogue == QList<SpokenLine>{{"Owl", "Dinner at 9:30"}});
    CHECK(desk.board().shots.size() == 5);
    undo(desk);
    CHECK((desk.board() == before && dialogue.toPlainText().isEmpty()));

    desk.clickShot(0);
    desk.clickShot(1, Qt::ShiftModifier);
    desk.enter("Length", "36");
    desk.enter("Cast", "Fox, , Owl");

    CHECK(desk.board().shots[1].cast == QStringList{"Fox", "Owl"});
    desk.showTab("Film");
    desk.enter("Rate", "12");
    desk.enter("Width", "240");
    CHECK(desk.board().nativeSize.width() == 240);
    desk.showTab("Shot");
    desk.pickFrom("Framing", Qt::Key_D);
    for (const StoryShot& shot : desk.board().shots.first(2))
        CHECK((shot.frames == 18 && shot.framing == StoryShot::Framing::Detail));
}

TEST_CASE("The board follows the script as it is typed, keeps its shots and says what changed") {
    const StoryDesk desk;
    const QStringList ids = desk.begin();
    const Storyboard before = desk.board();
    desk.press(Qt::Key_F5);
    auto& editor = desk.named<QPlainTextEdit>("Script");
    REQUIRE(editor.toPlainText() == millScript);
    desk.press(Qt::Key_End, Qt::ControlModifier);
    desk.press(Qt::Key_Return);
    desk.write("The lantern falls");
    waitUntil([&] { return desk.board().shots.size() == 6; });
    desk.write(" and goes out.");
    desk.press(Qt::Key_Return, Qt::ControlModifier);
    waitUntil([&] { return desk.board().shots.last().action == "The lantern falls and goes out."; });
    CHECK(desk.order().first(5) == ids);
    CHECK(desk.named<QLabel>("What changed").text().contains("1"));
    desk.session().history().undo();
    CHECK((desk.board() == before && editor.toPlainText() == millScript));

    // Words that the board has not been asked to follow are saved all the same.
    desk.button("As I type")->click();
    desk.press(Qt::Key_End, Qt::ControlModifier);
    desk.press(Qt::Key_Return);
    desk.write("Dawn breaks.");
    CHECK(desk.board() == before);
    desk.saveAs("mill");
    CHECK((desk.board().shots.last().action == "Dawn breaks." && !desk.session().isModified()));
}

TEST_CASE("Pasted text is a script, and a file that is none changes nothing") {
    const StoryDesk desk;
    desk.click("Storyboard a cutscene");
    QGuiApplication::clipboard()->setText("- A fox wakes.\n- It runs.\n- Rain falls.");
    GENERATE(true, false) ? desk.clickWhenReady("Paste or write") : desk.press(Qt::Key_V, Qt::ControlModifier);
    waitUntil([&] { return desk.board().shots.size() == 3; });
    const Storyboard before = desk.board();
    desk.open(desk.written("empty.txt", " \n"));
    CHECK(desk.words().contains("It is empty"));
    desk.open(desk.written("broken.png", "not a picture"));
    CHECK(desk.board() == before);
}

TEST_CASE("Dropped pictures become shots after the current one, and the tenth brings the consistency board") {
    const StoryDesk desk;
    const QStringList ids = desk.begin();
    QList<QUrl> urls;
    for (int index = 0; index < 10; ++index)
        urls << QUrl::fromLocalFile(desk.written(QString("%1.png").arg(index), pngOf(QColor(20 * index, 0, 200))));
    CHECK(!desk.button("Check consistency"));
    drop(*desk.window, urls, desk.window->rect().center());
    desk.settle();
    REQUIRE(desk.board().shots.size() == 15);
    CHECK((desk.order()[0] == ids[0] && desk.order()[11] == ids[1] && desk.project().animations.isEmpty()));
    desk.view().verticalScrollBar()->setValue(0);
    waitUntil([&] { return seenOn(desk, 2) == QColor(20, 0, 200); });

    desk.click("Check consistency");
    CHECK(desk.window->styleWorkspace().isVisible());
    desk.press(Qt::Key_6, Qt::AltModifier);
    CHECK(!desk.button("Check consistency"));
    desk.click("Make it a pixel scene");
    waitUntil([&] { return desk.director().step() == Step::Scene; });
    CHECK((desk.director().currentShot()->isComposed && desk.director().currentShot()->pixels.layers.size() == 1));
}

TEST_CASE("A sketch becomes the panel, and the one before it is kept") {
    const StoryDesk desk;
    desk.begin();
    const auto sketch = [&](Qt::Key tool, const QList<QList<QPointF>>& paths) {
        const QString before = desk.board().shots[0].panel;
        desk.action("story.sketch").trigger();
        desk.waitForKeyboard();
        const auto& paper = desk.named<Canvas>("Paper");
        waitUntil([&] { return paper.placeOf({480, 270}).toPoint().x() <= paper.rect().center().x() + 2; });
        desk.press(tool);
        for (const QList<QPointF>& path : paths) {
            QList<QPoint> places;
            for (const QPointF point : path) places.append(paper.placeOf(point).toPoint());
            desk.drag(paper, places);
        }
        desk.click("Use as the panel");
        waitUntil([&] { return desk.board().shots[0].panel != before; });
        return QImage(desk.session().pathOf(desk.board().shots[0].panel));
    };
    const QImage line = sketch(Qt::Key_B, {{{100, 270}, {860, 270}}});
    CHECK((line.size() == QSize(960, 540) && line.pixelColor(480, 270).value() < 60));
    CHECK(line.pixelColor(480, 200) == Qt::white);
    const QImage gap = sketch(Qt::Key_E, {{{480, 200}, {480, 340}}});
    CHECK((gap.pixelColor(480, 270) == Qt::white && gap.pixelColor(200, 270).value() < 60));
    const QImage moved = sketch(Qt::Key_Q, {{{60, 240}, {300, 240}, {300, 300}, {60, 300}}, {{200, 270}, {100, 370}}});
    CHECK((moved.size() == line.size() && moved.pixelColor(200, 270) == Qt::white));
    CHECK((moved.pixelColor(100, 370).value() < 60 && moved.pixelColor(700, 270).value() < 60));
    desk.waitForKeyboard();
    desk.showTab("Panel");
    desk.clickRow("Panels", 0);
    CHECK(QImage(desk.session().pathOf(desk.board().shots[0].panel)) == line);

    // As a pixel scene, it still has all of the line on the screen.
    desk.action("story.compose").trigger();
    waitUntil([&] { return desk.board().shots[0].isComposed; });
    const QImage scene = desk.director().film().shotPicture(0, 0, desk.board().nativeSize);
    for (const int x : {40, 280})
        CHECK(std::min(scene.pixelColor(x, 89).value(), scene.pixelColor(x, 90).value()) < 160);
}

TEST_CASE("On any board, tiles never overlap, are found where they lie, and steps can be taken back") {
    QRandomGenerator random(7);
    for (int round = 0; round < 60; ++round) {
        Storyboard board{.scenes = {{"a"}, {"b"}}, .nativeSize = {random.bounded(16, 900), random.bounded(16, 900)}};
        for (int index = 0, count = random.bounded(1, 40); index < count; ++index)
            board.shots.append({.id = QString::number(index), .scene = index < count / 3 ? "a" : "b"});
        const TileLayout layout(board, random.bounded(60, 2000), random.bounded(130, 440), 60);
        for (int index = 0; index < layout.tiles.size(); ++index) {
            const QRect tile = layout.tiles[index];
            REQUIRE(std::ranges::count_if(layout.tiles, [&](auto& other) { return other.intersects(tile); }) == 1);
            REQUIRE((layout.tileAt(tile.topLeft()) == index && layout.tileAt(tile.bottomRight()) == index));
            const TileLayout::Gap gap = layout.gapNear(tile.topRight());
            REQUIRE((gap.index == index + 1 && gap.scene == board.shots[index].scene));
        }
        if (board.shots.size() < 9) continue;
        const QStringList one{QString::number(random.bounded(1, int(board.shots.size()) - 1))};
        REQUIRE(withShotsStepped(withShotsStepped(board, one, true), one, false) == board);
    }
}

TEST_CASE("Dialogue reads back as it was typed") {
    const QList<SpokenLine> lines{{"Fox", "Listen: nothing."}, {{}, "Beware: fog"}, {{}, "At 9:30."}, {"R2", "Beep"}};
    CHECK(dialogueTypedAs(typedDialogue(lines)) == lines);
}
