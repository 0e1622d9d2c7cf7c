#include "tests/widgets/screen_pixels.h"

#include "widgets/common/canvas/canvas.h"
#include "widgets/common/canvas/drawing.h"
#include "widgets/common/canvas/underlay.h"
#include "widgets/common/canvas/zoom_button.h"

#include <QApplication>
#include <QLineEdit>
#include <QPushButton>
#include <QSignalSpy>
#include <QtMath>

using namespace cw;
using namespace cw::test;

namespace {

struct Recorder : CanvasTool {
    void press(const Pointer& pointer) override { presses.append({qFloor(pointer.at.x()), qFloor(pointer.at.y())}); }

    QList<QPoint> presses;
};

struct Board {
    explicit Board(QImage art, const QRect& place = {1, 2, 400, 300}) : picture(std::move(art)) {
        canvas.setSubject(picture.rect());
        canvas.setTool(&tool);
        play.setShortcut(Qt::Key_Space);
        window.addAction(&play);
        window.showWith(canvas, place);
        window.activateWindow();
        REQUIRE(QTest::qWaitForWindowActive(&window));
        canvas.setFocus();
    }

    QWindow* input() { return window.windowHandle(); }

    void drag(Qt::MouseButton button, QPoint from, QPoint to) {
        QTest::mousePress(input(), button, {}, from);
        QTest::mouseMove(input(), to);
        QTest::mouseRelease(input(), button, {}, to);
    }

    void turnWheel(QPoint place, int eighths) {
        QWheelEvent turn(place, canvas.mapToGlobal(place), {}, {0, eighths}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&canvas, &turn);
    }

    QImage picture;
    Recorder tool;
    QAction play;
    QSignalSpy plays{&play, &QAction::triggered};
    WhiteWindow window;
    Canvas canvas{[this](QPainter& painter, const Lens& lens) {
        Underlay{Qt::white}.paint(painter, lens);
        drawArt(painter, lens, picture, {});
    }};
    ZoomButton zoom{canvas};
};

QImage enlarged(const QImage& picture, int zoom) {
    QImage large(picture.size() * zoom, QImage::Format_ARGB32);
    for (int y = 0; y < large.height(); ++y)
        for (int x = 0; x < large.width(); ++x) large.setPixel(x, y, picture.pixel(x / zoom, y / zoom));
    return large;
}

QImage someArt(QSize size = {30, 24}) {
    QRandomGenerator random(1);
    return confetti(size, random);
}

}  // namespace

TEST_CASE("Every pixel of the art is an equal square on screen, wherever the canvas sits and is panned", "[ratio]") {
    const int seed = GENERATE(range(0, 12));
    QRandomGenerator random(seed);
    Board board(confetti({random.bounded(20, 60), random.bounded(20, 60)}, random),
                {seed % 4, seed / 4 + 1, random.bounded(250, 400), random.bounded(250, 300)});
    const int fitted = int(board.canvas.lens().zoom);
    CAPTURE(seed, fitted);
    CHECK(board.window.drawn() == enlarged(board.picture, fitted));
    board.canvas.setZoom(seed % 3 + 1);
    board.drag(Qt::MiddleButton, {100, 100}, {100 + random.bounded(-9, 9), 100 + random.bounded(-9, 9)});
    CHECK(board.window.drawn() == enlarged(board.picture, seed % 3 + 1));
}

TEST_CASE("A tool is given the very pixel that shows under the pointer", "[ratio]") {
    const int offset = GENERATE(0, 1, 2, 3), zoom = GENERATE(1, 3);
    Board board(someArt({60, 60}), {offset, 3 - offset, 201, 203});
    board.canvas.setZoom(zoom);
    const QImage screen = board.window.screenPixels();
    for (int step = 88; step < 112; ++step) {
        const QPoint place(step, 200 - step);
        QTest::mouseClick(board.input(), Qt::LeftButton, {}, place);
        REQUIRE(board.picture.pixel(board.tool.presses.last()) ==
                screen.pixel(place * board.window.devicePixelRatioF()));
    }
}

TEST_CASE("Art larger than the canvas is shrunk by a whole number until all of it shows", "[ratio]") {
    QImage picture(840, 1680, QImage::Format_ARGB32);
    picture.fill(Qt::red);
    Board board(picture);
    const double shrink = 1 / board.canvas.lens().zoom;
    CHECK(shrink == Approx(std::round(shrink)));
    CHECK(board.window.drawn().size() == picture.size() / shrink);
}

TEST_CASE("A line of one pixel shows wherever it lies, down to a quarter of the size") {
    const int shrink = GENERATE(2, 3, 4), row = GENERATE(range(8, 12));
    QImage picture(48, 24, QImage::Format_ARGB32);
    picture.fill(0);
    QPainter(&picture).fillRect(0, row, 48, 1, Qt::black);
    QImage screen(12, 12, QImage::Format_RGB32);
    screen.fill(Qt::white);
    QPainter painter(&screen);
    drawArt(painter, {.zoom = 1.0 / shrink, .area = screen.rect()}, picture, {});
    CHECK(qRed(screen.pixel(5, row / shrink)) == 255 - 255 / shrink);
}

TEST_CASE("The wheel zooms about the pointer, also in small turns", "[ratio]") {
    Board board(someArt({900, 900}));
    const QPoint place(290, 70);
    const auto artUnder = [&] {
        return board.canvas.lens().toScreen().inverted().map(place * board.window.devicePixelRatioF());
    };
    board.canvas.setZoom(1);
    const QPointF before = artUnder();
    for (int turn = 0; turn < 12; ++turn) board.turnWheel(place, 40);
    CHECK(board.canvas.lens().zoom == 5);
    CHECK(QLineF(artUnder(), before).length() < 1.5);
    board.turnWheel(place, -120 * 6);
    CHECK(board.canvas.lens().zoom == 1.0 / 3);
}

TEST_CASE("The digits, plus and minus zoom, and Ctrl+0 fits again") {
    Board board(someArt());
    const Lens fitted = board.canvas.lens();
    for (const auto& [key, zoom] :
         {std::pair(Qt::Key_6, 32.0), {Qt::Key_2, 2}, {Qt::Key_Plus, 3}, {Qt::Key_1, 1}, {Qt::Key_Minus, 0.5}}) {
        QTest::keyClick(board.input(), key);
        CHECK(board.canvas.lens().zoom == zoom);
    }
    QTest::keyClick(board.input(), Qt::Key_0, Qt::ControlModifier);
    CHECK(board.canvas.lens().toScreen() == fitted.toScreen());
}

TEST_CASE("A tap of Space plays when the key comes up, and a drag with it held only pans") {
    Board board(someArt());
    QTest::keyPress(board.input(), Qt::Key_Space);
    CHECK(board.plays.isEmpty());
    QTest::keyRelease(board.input(), Qt::Key_Space);
    CHECK(board.plays.size() == 1);

    const QPoint origin = board.canvas.lens().origin;
    QTest::keyPress(board.input(), Qt::Key_Space);
    board.drag(Qt::LeftButton, {100, 100}, {130, 80});
    QTest::keyPress(board.input(), Qt::Key_Space);  // the key repeats
    QTest::keyRelease(board.input(), Qt::Key_Space);
    CHECK(board.canvas.lens().origin == origin + QPoint(30, -20));
    CHECK(board.plays.size() == 1);
    CHECK(board.tool.presses.isEmpty());
}

TEST_CASE("Space pans even while nothing can be played") {
    Board board(someArt());
    board.play.setEnabled(false);
    const QPoint origin = board.canvas.lens().origin;
    QTest::keyPress(board.input(), Qt::Key_Space);
    board.drag(Qt::LeftButton, {100, 100}, {130, 80});
    QTest::keyRelease(board.input(), Qt::Key_Space);
    CHECK(board.canvas.lens().origin == origin + QPoint(30, -20));
}

TEST_CASE("A text field and a focused button keep Space") {
    Board board(someArt());
    QLineEdit field(&board.window);
    QPushButton button(&board.window);
    const QSignalSpy clicks(&button, &QPushButton::clicked);
    for (QWidget* control : std::initializer_list<QWidget*>{&field, &button}) {
        control->show();
        control->setFocus();
        QTest::keyClick(board.input(), Qt::Key_Space);
    }
    CHECK(field.text() == " ");
    CHECK(clicks.size() == 1);
    CHECK(board.plays.isEmpty());
}
