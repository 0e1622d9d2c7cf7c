#include "tests/support/desk/cut_desk.h"

#include "core/generate/accounts.h"
#include "core/generate/queue/order_queue.h"
#include "core/media/clip.h"
#include "core/ops/film/export_film.h"
#include "core/ops/story/story_results.h"
#include "core/sound/synthesiser.h"
#include "core/story/edits.h"
#include "tests/support/desk/drop.h"
#include "tests/support/fakes/fake_provider.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <QComboBox>
#include <QDataStream>
#include <QRandomGenerator>
#include <QScrollBar>
#include <QSettings>
#include <QSpinBox>
#include <QTest>

using namespace cw;
using namespace cw::test;
using Kind = cutting::InHand::Kind;

namespace {

/// A buzz, in one channel.
QByteArray waveFile(double seconds) {
    constexpr quint32 rate = 8000;
    const auto count = quint32(seconds * rate);
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out.setByteOrder(QDataStream::LittleEndian);
    out.writeRawData("RIFF", 4);
    out << 36 + 2 * count;
    out.writeRawData("WAVEfmt ", 8);
    out << quint32(16) << quint16(1) << quint16(1) << rate << 2 * rate << quint16(2) << quint16(16);
    out.writeRawData("data", 4);
    out << 2 * count;
    for (quint32 index = 0; index < count; ++index) out << qint16(index / 16 % 2 == 0 ? 9000 : -9000);
    return bytes;
}

QString saved(const CutDesk& desk, const QString& name, const QByteArray& bytes) {
    writeBytes(desk.folder.filePath(name), bytes);
    return desk.folder.filePath(name);
}

/// The next tenth of a second from the loudspeaker; empty if nothing plays.
std::vector<float> listen(const CutDesk& desk) {
    std::vector<float> samples(Sound::rate / 10 * Sound::channels);
    return desk.feed->fill(samples, std::chrono::steady_clock::now()) ? samples : std::vector<float>();
}

void expectToHear(const CutDesk& desk, const ChipSound& chip) {
    const Sound sound = synthesise(chip);
    std::vector<float> wanted(Sound::rate / 10 * Sound::channels);
    mixSounds({{.sound = sound, .length = sound.ticks()}}, 0, wanted);
    bool wasHeard = false;
    waitUntil([&] { return wasHeard = wasHeard || listen(desk) == wanted; });
    desk.feed->stop();
}

/// Typed letters would run together with those of the choice before.
void takeRow(QComboBox& list, int row) {
    list.setCurrentIndex(row);
    emit list.activated(row);
}

QStringList orderOf(const CutDesk& desk) {
    QStringList ids;
    for (const StoryShot& shot : desk.board().shots) ids.append(shot.id);
    return ids;
}

QImage seen(const CutDesk& desk) {
    desk.rest();
    return desk.screen().grab().toImage().convertToFormat(QImage::Format_ARGB32);
}

QPointF startOf(const QRectF& box) {
    return {box.left() + 2, box.center().y()};
}

QPointF endOf(const QRectF& box) {
    return {box.right() - 3, box.center().y()};
}

}  // namespace

TEST_CASE("The screen shows a pixel film's own frame at a whole zoom in screen pixels", "[ratio]") {
    const CutDesk desk;
    desk.beginWithSample();
    desk.clickLane({desk.lanes().xOf(40.5), 10});
    REQUIRE(desk.director().playhead() == 40);
    const QImage whole = seen(desk);
    const QSize size = desk.screen().shownSize(), spare = whole.size() - size;
    const int zoom = size.width() / desk.board().nativeSize.width();
    REQUIRE(size == desk.board().nativeSize * zoom);
    const QImage wanted = desk.director().film().frame(40, size);
    const auto liesAt = [&](int across, int down) {
        QImage part = whole.copy({QPoint(spare.width() / 2 + across, spare.height() / 2 + down), size});
        part.setDevicePixelRatio(1);
        return part == wanted;
    };
    CHECK((liesAt(0, 0) || liesAt(-1, 0) || liesAt(0, -1) || liesAt(-1, -1)));
}

TEST_CASE("The film plays by the clock with its sound, and the usual keys move the playhead") {
    const CutDesk desk;
    desk.beginWithSample();
    const Director& director = desk.director();
    const int steps = desk.session().history().count();
    CHECK(listen(desk).empty());
    desk.press(Qt::Key_Space);
    waitUntil([&] { return director.playhead() >= 2; });
    CHECK(std::ranges::any_of(listen(desk), [](float sample) { return sample != 0; }));
    desk.press(Qt::Key_K);
    CHECK(listen(desk).empty());

    desk.press(Qt::Key_Home);
    desk.press(Qt::Key_Right);
    desk.press(Qt::Key_Right, Qt::ShiftModifier);
    CHECK(director.playhead() == 1 + desk.board().rate);
    desk.press(Qt::Key_Period);
    CHECK(director.playhead() == desk.board().shots[0].frames);
    desk.press(Qt::Key_End);
    desk.press(Qt::Key_Left);
    CHECK(director.playhead() == desk.board().starts().last() - 2);
    desk.press(Qt::Key_Backslash);
    for (int press = 0; press < 4; ++press) desk.press(Qt::Key_J);
    CHECK(desk.words().contains("backwards ×8"));
    waitUntil([&] { return !desk.words().contains("backwards"); });
    CHECK(director.playhead() == 0);
    CHECK(desk.session().history().count() == steps);

    desk.press(Qt::Key_L);
    desk.press(Qt::Key_1, Qt::AltModifier);
    CHECK(listen(desk).empty());
    CHECK_FALSE(desk.action("cut.delete").isEnabled());
}

TEST_CASE("Shots are trimmed, faded and put in order with the mouse, each in one undo step") {
    const CutDesk desk;
    desk.beginWithSample();
    const Storyboard before = desk.board();
    const auto second = [&] { return *desk.board().shot(before.shots[1].id); };
    const auto undone = [&] {
        desk.undo();
        return desk.board() == before;
    };
    desk.pull(endOf(desk.lanes().shotBox(1)), -6);
    CHECK((second().frames == before.shots[1].frames - 6 && second().skipped == before.shots[1].skipped &&
           desk.director().playhead() == before.starts()[2] - 7));
    CHECK(undone());
    desk.pull(startOf(desk.lanes().shotBox(1)), 5);
    CHECK((second().frames == before.shots[1].frames - 5 && second().skipped == before.shots[1].skipped + 5));
    CHECK(undone());
    desk.pull(desk.lanes().fadeHandles(desk.lanes().shotBox(1), second().fadeIn, 0).first(), 7);
    CHECK(second().fadeIn == before.shots[1].fadeIn + 7);
    CHECK(undone());
    desk.pull(desk.lanes().shotBox(1).center(), 3 - before.starts()[1] - before.shots[1].frames / 2.0);
    CHECK(orderOf(desk) == QStringList{before.shots[1].id, before.shots[0].id, before.shots[2].id});
    CHECK(undone());

    QWidget* view = desk.timeline().viewport();
    const QPoint edge = endOf(desk.lanes().shotBox(0)).toPoint();
    const QPoint inWindow = view->mapTo(desk.window.get(), edge);
    QTest::mousePress(desk.window->windowHandle(), Qt::LeftButton, {}, inWindow);
    QTest::mouseMove(desk.window->windowHandle(), inWindow - QPoint(60, 0));
    REQUIRE(desk.board() != before);
    desk.press(Qt::Key_Escape);
    QTest::mouseRelease(desk.window->windowHandle(), Qt::LeftButton, {}, inWindow - QPoint(70, 0));
    CHECK(desk.board() == before);
}

TEST_CASE("A cut is made by keyboard alone") {
    const CutDesk desk;
    desk.beginWithCards(3);
    const Storyboard before = desk.board();
    const int steps = desk.session().history().index();
    desk.director().setPlayhead(30);
    desk.press(Qt::Key_I);
    CHECK((desk.board().shots[1].frames == 18 && desk.director().playhead() == 24));
    desk.director().setPlayhead(33);
    desk.press(Qt::Key_O);
    CHECK(desk.board().shots[1].frames == 10);
    desk.press(Qt::Key_S);
    CHECK(desk.board().starts() == QList{0, 24, 33, 34, 58});
    desk.press(Qt::Key_Delete);
    desk.press(Qt::Key_Left, Qt::AltModifier);
    CHECK(orderOf(desk) == QStringList{"0", "2", "1"});
    desk.press(Qt::Key_F);
    CHECK(desk.board().shots[1].fadeIn == 12);

    desk.press(Qt::Key_N);
    desk.press(Qt::Key_Right, Qt::AltModifier);
    desk.press(Qt::Key_D);
    desk.rest();
    desk.press(Qt::Key_Down, Qt::AltModifier);
    desk.press(Qt::Key_M);
    CHECK((desk.cue().track == 1 && desk.board().sound.tracks[1].isMuted));
    desk.press(Qt::Key_Up);
    desk.press(Qt::Key_Period);
    CHECK((desk.cue().track == 0 && desk.cue().frames.first == 25));
    desk.press(Qt::Key_Delete);
    CHECK((desk.board().sound.tracks[0].cues.isEmpty() && desk.cutter().inHand().kind == Kind::Track));
    desk.session().history().setIndex(steps);
    CHECK(desk.board() == before);
}

TEST_CASE("Titles and subtitles show as they are typed, in the artist's font") {
    const CutDesk desk;
    desk.beginWithCards(2);
    desk.director().editShot("Words", "0", [](StoryShot& shot) { shot.dialogue = {{"Fox", "Hello"}}; });
    const QImage bare = seen(desk);
    desk.type("Title", "Dusk is <b>");
    CHECK((desk.board().shots[0].title == "Dusk is <b>" && desk.board().shots.size() == 2));
    const QImage titled = seen(desk);
    CHECK(titled != bare);
    desk.type("Subtitles", "Who is there?");
    CHECK(desk.board().shots[0].dialogue == QList<SpokenLine>{{"Fox", "Who is there?"}});
    desk.press(Qt::Key_Escape);
    desk.undo();
    CHECK(seen(desk) == titled);

    desk.drop(saved(desk, "broken.ttf", "no font"));
    desk.settle();
    CHECK((desk.board().font.isEmpty() && desk.words().contains("broken.ttf")));
    if (const QString font = "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf"; QFile::exists(font)) {
        desk.drop(font);
        CHECK(seen(desk) != titled);
        CHECK(desk.named<QComboBox>("Font").currentText() == "DejaVu Serif");
    }
}

TEST_CASE("Takes are swapped, and a still is panned over") {
    const CutDesk desk;
    desk.beginWithCards(1);
    QStringList ids;
    for (const QString& path :
         {stillPicture(), walkClip(), QString(CYCLEWRIGHT_SOURCE_DIR "/resources/sample/fox-walk.mp4")}) {
        const Asset record{.name = QFileInfo(path).fileName(), .frameCount = Clip(path).frameCount()};
        const Asset asset = desk.session().store()->addAsset(record, {path}, Job()).asset;
        desk.session().refreshAssets();
        desk.director().apply("Give", withShotGiven(desk.board(), "0", asset, desk.session().orders()));
        ids.append(asset.id);
    }
    const QImage last = seen(desk);
    REQUIRE(desk.board().shots[0].take == ids[2]);
    desk.press(Qt::Key_T);
    CHECK((desk.board().shots[0].take == ids[1] && seen(desk) != last));
    desk.pickFrom("Shows", Qt::Key_I);
    REQUIRE(desk.board().shots[0].take.isEmpty());
    desk.pickFrom("Camera", Qt::Key_P);
    CHECK(desk.board().shots[0].cameraMove == StoryShot::CameraMove::PanLeft);
    const QImage first = seen(desk);
    desk.director().setPlayhead(23);
    CHECK(seen(desk) != first);
}

TEST_CASE("A dropped sound lands where it fell, and is moved, trimmed, faded and looped") {
    const CutDesk desk;
    desk.beginWithCards(4);
    const QPoint place(int(desk.lanes().xOf(30.5)), desk.lanes().trackLane(0).center().y());
    CHECK(drop(*desk.window, {QUrl::fromLocalFile(saved(desk, "Bücher fall.WAV", waveFile(1)))},
               desk.timeline().viewport()->mapTo(desk.window.get(), place)) == Qt::CopyAction);
    desk.rest();
    CHECK((desk.cue().frames == FrameRange{30, 54} && desk.cue().cue.name == "Bücher fall"));
    const auto box = [&] { return desk.lanes().cueBox(desk.cue()); };

    desk.pull(box().center(), 22.3);
    CHECK((desk.cue().frames == FrameRange{52, 76} && desk.cue().cue.shot == "2"));
    desk.pull(startOf(box()), 4);
    CHECK((desk.cue().frames == FrameRange{56, 76} && desk.cue().cue.skipped == 4));
    desk.pull(endOf(box()), 9);
    CHECK(desk.cue().frames.end == 76);
    desk.pull(desk.lanes().fadeHandles(box(), 0, 0).last(), -5);
    CHECK(desk.cue().cue.fadeOut == 5);
    desk.button("Loop")->click();
    CHECK(desk.cue().frames == FrameRange{56, 96});
    desk.pull(box().center(), -50, 42, Qt::ControlModifier);
    CHECK((desk.cutter().spans().size() == 2 && desk.cue().track == 1 && desk.cue().frames.first == 6));

    desk.clickLane(desk.lanes().muteBox(1).center());
    desk.clickLane({desk.lanes().volumeBox(0).left() + 0.25 * desk.lanes().volumeBox(0).width(),
                    double(desk.lanes().volumeBox(0).center().y())});
    desk.rest();
    REQUIRE(desk.cutter().sounds().size() == 1);
    CHECK(desk.cutter().sounds().first().volume == 0.5);

    const Storyboard before = desk.board();
    desk.drop(saved(desk, "noise.wav", "not a sound"));
    desk.rest();
    CHECK((desk.board() == before && desk.words().contains("noise.wav")));
}

TEST_CASE("The synthesiser is heard as its settings change, for cues and for events") {
    const CutDesk desk;
    desk.beginWithSample();
    desk.click("Synthesise a sound");
    expectToHear(desk, {});
    CHECK(desk.cue().track == 1);  // the music fills the first
    desk.pickFrom("Sound", Qt::Key_E);
    expectToHear(desk, {.kind = "explosion"});
    CHECK(desk.cue().cue.name == "Explosion");
    desk.enter("Variation", "7");
    expectToHear(desk, {.kind = "explosion", .seed = 7});

    desk.rest();
    const FilmEvent step = desk.cutter().events().value(3);
    const qsizetype sounds = desk.cutter().sounds().size();
    desk.clickLane({desk.lanes().xOf(step.frame), double(desk.lanes().eventLane().center().y())});
    REQUIRE(desk.named<QComboBox>("Event").currentText() == "footstep");
    desk.pickFrom("Sound", Qt::Key_W);
    CHECK(soundOfEvent(desk.board(), "footstep")->source.chip.kind == "whoosh");
    desk.pickFrom("Plays", Qt::Key_N);
    desk.rest();
    CHECK(desk.cutter().sounds().size() ==
          sounds - std::ranges::count(desk.cutter().events(), "footstep", &FilmEvent::name));
    auto& plays = desk.named<QComboBox>("Plays");
    takeRow(plays, plays.findText("A file…"));
    desk.answerFileDialog(saved(desk, "gravel.wav", waveFile(0.1)));
    desk.rest();
    CHECK((plays.currentText() == "gravel.wav" && desk.cutter().sounds().size() == sounds));
}

TEST_CASE("A generated sound arrives at the frame where it was asked for") {
    FakeProvider fal;
    fal.enterEnvironment();
    fal.serve(waveFile(0.5));
    const CutDesk desk;
    QSettings().setValue("uploadsAgreed/fal", true);
    desk.beginWithCards(3);
    desk.director().setPlayhead(30);
    desk.press(Qt::Key_G);
    desk.waitForKeyboard();
    desk.write("wind in pines");
    waitUntil([&] { return desk.button("Order the sound")->isEnabled() && !desk.session().accounts().isLoading(); });
    desk.click("Order the sound");
    waitUntil([&] { return !desk.cutter().sounds().isEmpty(); });
    CHECK(fal.submits().value(0).input["text"].toString().contains("wind in pines"));
    CHECK(desk.cutter().spans().value(0).frames == FrameRange{30, 42});
}

TEST_CASE("Ctrl+E writes each format with the bytes that the command line writes") {
    const CutDesk desk;
    desk.beginWithSample();
    desk.director().apply("Short", withShotTrimmed(withoutShots(desk.board(), {orderOf(desk)[0], orderOf(desk)[2]}),
                                                   orderOf(desk)[1], 0, desk.board().shots[1].frames - 4));
    const QString project = desk.saveAs("film");
    for (int row = 0; const Choice& format : filmFormats()) {
        const QString ending = format.word;
        CAPTURE(ending);
        desk.press(Qt::Key_E, Qt::ControlModifier);
        desk.waitForKeyboard();
        takeRow(desk.named<QComboBox>("Format"), row++);
        desk.named<QComboBox>("Size").setCurrentText("320 x 180");
        desk.named<QSpinBox>("Rate").setValue(36);
        desk.click("Export…");
        desk.answerFileDialog(desk.folder.filePath("window"));
        desk.settle();
        REQUIRE(run({"film", project, "--out", desk.folder.filePath("command." + ending), "--size", "320x180", "--fps",
                     "36"})
                    .status == 0);
        const QString tail = ending == "png" ? "_0011.png" : '.' + ending;
        const QByteArray written = bytesOf(desk.folder.filePath("window" + tail));
        // A PDF holds the time at which it was written.
        CHECK((ending == "pdf" ? written.startsWith("%PDF")
                               : written == bytesOf(desk.folder.filePath("command" + tail))));
    }
}

TEST_CASE("An export that cannot work says why at once, and a cancelled one leaves the old file") {
    const CutDesk desk;
    desk.beginWithCards(300);
    const QString path = saved(desk, "film.mp4", "old");
    desk.click("Export film…");
    desk.waitForKeyboard();
    desk.named<QComboBox>("Size").setCurrentText("641 x 360");
    CHECK((desk.words().contains("even width") && !desk.button("Export…")->isEnabled()));
    desk.named<QComboBox>("Size").setCurrentText("1280x720");
    desk.click("Export…");
    desk.answerFileDialog(path);
    desk.click("Replace");
    waitUntil([&] { return desk.session().jobs().entries().last().fraction > 0; });
    desk.waitForKeyboard();
    desk.press(Qt::Key_Period, Qt::ControlModifier);
    desk.settle();
    CHECK(desk.session().jobs().entries().last().state == JobQueue::Entry::State::Cancelled);
    CHECK(bytesOf(path) == "old");
}

TEST_CASE("A long film scrolls with the playhead, zooms about it, and fits") {
    const CutDesk desk;
    desk.beginWithCards(300);
    CHECK(desk.lanes().shotsInView().length() < 40);
    desk.press(Qt::Key_End);
    CHECK(desk.lanes().framesInView().contains(7199));
    const QWidget& whole = desk.named("The whole film");
    desk.clickAt(whole, whole.rect().center());
    CHECK(std::abs(desk.director().playhead() - 3600) < 24);
    const double x = desk.lanes().xOf(desk.director().playhead()), pitch = desk.lanes().pitch;
    desk.press(Qt::Key_Plus);
    CHECK((desk.lanes().pitch > pitch && std::abs(desk.lanes().xOf(desk.director().playhead()) - x) <= 1));
    desk.press(Qt::Key_0, Qt::ControlModifier);
    CHECK(desk.lanes().shotsInView().length() == 300);
    CHECK(desk.timeline().horizontalScrollBar()->maximum() == 0);
}

TEST_CASE("Any run of keys and drags can be undone, and the project can be closed as it plays") {
    const CutDesk desk;
    desk.beginWithSample();
    const Storyboard before = desk.board();
    const int steps = desk.session().history().index();
    const std::array keys{Qt::Key_I,     Qt::Key_O,      Qt::Key_S,    Qt::Key_D,     Qt::Key_F,
                          Qt::Key_N,     Qt::Key_M,      Qt::Key_L,    Qt::Key_Up,    Qt::Key_Down,
                          Qt::Key_Comma, Qt::Key_Period, Qt::Key_Plus, Qt::Key_Minus, Qt::Key_Delete};
    QRandomGenerator dice(5);
    for (int turn = 0; turn < 100; ++turn) {
        const QSize size = desk.lanes().size;
        const auto anywhere = [&] { return QPoint{dice.bounded(size.width()), dice.bounded(size.height())}; };
        const Qt::Key key = keys.at(dice.bounded(quint32(keys.size())));
        if (dice.bounded(3) == 0)
            desk.drag(*desk.timeline().viewport(), {anywhere(), anywhere()});
        else if (key != Qt::Key_Delete || desk.board().shots.size() > 1)
            desk.press(key);
    }
    desk.cutter().takeUp({});
    desk.press(Qt::Key_L);
    for (qsizetype left = desk.board().shots.size(); left > 0; --left) desk.press(Qt::Key_Delete);
    CHECK((desk.board().shots.isEmpty() && listen(desk).empty()));
    desk.session().history().setIndex(steps);
    CHECK(desk.board() == before);
    desk.press(Qt::Key_L);
    desk.session().discardUnsaved();
    desk.session().close();
    desk.settle();
    CHECK(listen(desk).empty());
}
