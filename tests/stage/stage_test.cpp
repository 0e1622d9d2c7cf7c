#include "tests/support/catch.h"

#include "tests/support/stage/writers.h"

#include <QDir>
#include <QPainter>
#include <QProcess>
#include <QRandomGenerator>
#include <QTemporaryDir>

using namespace cw::test;

namespace {

/// The box round pixels that are more solid than clear.
QRect solidBox(const QImage& cutOut) {
    QRect box;
    for (int y = 0; y < cutOut.height(); ++y)
        for (int x = 0; x < cutOut.width(); ++x)
            if (qAlpha(cutOut.pixel(x, y)) >= 128) box |= QRect(x, y, 1, 1);
    return box;
}

int largestDifference(QRgb a, QRgb b) {
    return std::max({qAbs(qRed(a) - qRed(b)), qAbs(qGreen(a) - qGreen(b)), qAbs(qBlue(a) - qBlue(b))});
}

/// A post that stands just in front of the ground point.
Figure post() {
    return {[](QPainter& painter, Move, double) { painter.fillRect(QRectF(0, -1, 0.25, 1), Qt::red); }};
}

}  // namespace

TEST_CASE("The true cut-out laid over the empty set gives the filmed picture") {
    Shot shot{.move = GENERATE(Move::Walk, Move::Jump),
              .faults = {.gradient = 30, .drift = 20, .shadow = Shadow::Soft, .bars = {0, 60, 0, 40}, .specks = 9}};
    shot.faults.glow = shot.faults.cape = true;
    const Stage stage(shot);
    shot.figure = Figure{[](QPainter&, Move, double) {}};
    QImage rebuilt = Stage(shot).picture(11);
    QPainter(&rebuilt).drawImage(0, 0, stage.cutOut(11));

    const QImage filmed = stage.picture(11);
    int worst = 0;
    for (int y = 0; y < filmed.height(); ++y)
        for (int x = 0; x < filmed.width(); ++x)
            worst = std::max(worst, largestDifference(filmed.pixel(x, y), rebuilt.pixel(x, y)));
    CHECK(worst <= 1);
}

TEST_CASE("A figure stands where the truth says, whatever the camera does") {
    const unsigned seed = GENERATE(range(1U, 9U));
    QRandomGenerator random(seed);
    const auto within = [&](double limit) { return random.bounded(2 * limit) - limit; };
    const Stage stage(
        {.height = 100,
         .seed = seed,
         .faults =
             {.pan = {within(40), within(30)}, .zoom = within(0.3), .shake = 3, .travel = within(0.4), .turnFrame = 30},
         .figure = post()});
    const int frame = random.bounded(60);
    const Truth truth = stage.truth(frame);
    const QRectF box = solidBox(stage.cutOut(frame));

    CHECK((truth.facing == Facing::Left) == (frame >= 30));
    CHECK((frame < 30 ? box.left() : box.right()) == Approx(truth.ground.x()).margin(0.8));
    CHECK(box.bottom() == Approx(truth.ground.y()).margin(0.8));
    CHECK(box.top() == Approx(truth.ground.y() - truth.height).margin(0.8));
}

TEST_CASE("The fox at rest is as tall as asked and stands on the ground") {
    const Stage stage({.move = Move::Idle, .height = 200});
    const QRectF box = solidBox(stage.cutOut(0));
    CHECK(box.height() == Approx(200).margin(1));
    CHECK(box.bottom() == Approx(stage.truth(0).ground.y()).margin(0.8));
}

TEST_CASE("A walk repeats after its cycle and not after one step") {
    const Stage stage({.cycleFrames = 16});
    CHECK(stage.picture(3) == stage.picture(19));
    CHECK(stage.picture(3) != stage.picture(11));
    CHECK(Stage({.cycleFrames = 12.5}).truth(30).phase == Approx(0.4));
}

TEST_CASE("A foot flat on the ground stays put when the fox travels at its stride") {
    Shot shot{.size = {480, 240}, .frameCount = 50, .cycleFrames = 100, .height = 200};
    shot.faults.travel = Stage(shot).stride();
    const Stage stage(shot);
    const auto sole = [&](int frame) {
        return solidBox(stage.cutOut(frame).copy(0, int(stage.truth(frame).ground.y()) - 1, 480, 1));
    };
    REQUIRE(stage.truth(32).ground.x() - stage.truth(16).ground.x() > 15);
    REQUIRE(sole(16).width() > 15);
    CHECK(sole(32).left() == Approx(sole(16).left()).margin(1));
    CHECK(sole(32).right() == Approx(sole(16).right()).margin(1));
}

TEST_CASE("The fox never sinks into the ground") {
    const Stage stage({.move = GENERATE(Move::Walk, Move::Idle, Move::Jump, Move::Attack), .size = {200, 240}});
    for (int frame = 0; frame < 24; ++frame) {
        const int below = int(stage.truth(frame).ground.y()) + 1;
        CHECK(solidBox(stage.cutOut(frame).copy(0, below, 200, 4)).isEmpty());
    }
}

TEST_CASE("A one-shot ends in the pose it began in and stays there") {
    const Stage stage({.move = GENERATE(Move::Jump, Move::Attack), .faults = {.cape = true}});
    CHECK(stage.picture(12) != stage.picture(0));
    CHECK(stage.picture(24) == stage.picture(0));
    CHECK(stage.picture(59) == stage.picture(0));
}

TEST_CASE("A jump leaves its shadow on the ground") {
    const Stage stage({.move = Move::Jump, .backdrop = Qt::white, .faults = {.shadow = Shadow::Hard}});
    const QPoint ground = stage.truth(12).ground.toPoint();
    CHECK(solidBox(stage.cutOut(12)).bottom() < ground.y() - 35);
    CHECK(qGray(stage.picture(12).pixel(ground)) < 200);
}

TEST_CASE("Frozen opening frames and a still tail hold figure and camera for just that long") {
    const Stage stage(
        {.faults = {.frozenFrames = 8, .easeInFrames = 4, .stillTailFrames = 5, .pan = {20, 0}, .shake = 2}});
    CHECK(stage.picture(7) == stage.picture(0));
    CHECK(stage.picture(8) != stage.picture(7));
    CHECK(stage.truth(8).cycles < 0.5 / 24);
    CHECK(stage.truth(12).cycles - stage.truth(11).cycles == Approx(1.0 / 24));
    CHECK(stage.picture(54) != stage.picture(55));
    CHECK(stage.picture(55) == stage.picture(59));
}

TEST_CASE("A cut starts the next move from its beginning") {
    const Stage stage({.faults = {.cut = Cut{30, Move::Attack, 20}}});
    CHECK(stage.truth(29).move == Move::Walk);
    CHECK(stage.picture(40) == Stage({.move = Move::Attack, .cycleFrames = 20}).picture(10));
}

TEST_CASE("Grain is as strong as asked, new in each frame and the same for the same seed") {
    Shot shot{.backdrop = QColor(128, 128, 128), .faults = {.grain = 4}, .figure = post()};
    const QImage picture = Stage(shot).picture(5);
    double squares = 0;
    for (int y = 0; y < 100; ++y)
        for (int x = 0; x < 100; ++x) squares += std::pow(qGreen(picture.pixel(x, y)) - 128, 2);
    CHECK(std::sqrt(squares / 10'000) == Approx(4).epsilon(0.1));
    CHECK(Stage(shot).picture(5) == picture);
    CHECK(Stage(shot).picture(6) != picture);
    shot.seed = 2;
    CHECK(Stage(shot).picture(5) != picture);
}

TEST_CASE("Written clips hold every frame in the filmed colours") {
    const QTemporaryDir folder;
    const Stage stage({.frameCount = 6});

    writePngs(stage, folder.filePath("run"));
    CHECK(QDir(folder.filePath("run")).entryList(QDir::Files).size() == 6);
    CHECK(QImage(folder.filePath("run/0005.png")).convertToFormat(QImage::Format_ARGB32) == stage.picture(5));

    const QString path = folder.filePath("a walk.mp4");
    writeMp4(stage, path);
    QProcess ffmpeg;
    ffmpeg.start("ffmpeg", {"-v", "error", "-i", path, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"});
    REQUIRE(ffmpeg.waitForFinished(-1));
    const QByteArray decoded = ffmpeg.readAllStandardOutput();
    REQUIRE(decoded.size() == 6 * 320 * 240 * 3);
    const QRgb corner = qRgb(uchar(decoded[0]), uchar(decoded[1]), uchar(decoded[2]));
    CHECK(largestDifference(corner, stage.shot().backdrop.rgb()) <= 3);
}

TEST_CASE("A clip that cannot be written is an error that names the file") {
    const QTemporaryDir folder;
    const QString path = folder.filePath("absent/walk.mp4");
    CHECK(errorFrom([&] { writeMp4(Stage({}), path); }).subject == path);
}
