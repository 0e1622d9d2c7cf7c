#include "tests/slice/sliced.h"

#include "core/recipe/study.h"

#include <random>

using namespace cw;
using namespace cw::test;

namespace {

const QColor grey(216, 216, 216), violet(150, 40, 240);

Patch withBall(const Patch& pose, QPointF centre, double radius) {
    return painted(
        [&](QPainter& painter) {
            painter.setBrush(violet);
            painter.drawEllipse(centre, radius, radius);
        },
        pose);
}

int violetIn(const Patch& cutout) {
    int count = 0;
    for (int y = 0; y < cutout.picture.height(); ++y)
        for (int x = 0; x < cutout.picture.width(); ++x) {
            const QRgb pixel = cutout.picture.pixel(x, y);
            count += qAlpha(pixel) > 127 && qBlue(pixel) > 200 && qGreen(pixel) < 90 ? 1 : 0;
        }
    return count;
}

}  // namespace

TEST_CASE("Any ragged layout gives back its poses, in order and on one spot") {
    const unsigned seed = GENERATE(range(1U, 41U));
    std::mt19937 random(seed);
    const auto below = [&](int count) { return int(random() % unsigned(count)); };
    const QList<QColor> papers{{250, 4, 246}, {30, 200, 60},   {90, 140, 220},
                               Qt::white,     {140, 140, 140}, Qt::transparent};
    Plan plan{.columns = 2 + below(4), .paper = papers[below(int(papers.size()))], .seed = seed};
    plan.lines = Lines(below(6));
    plan.label = Label(below(3));
    plan.hasTitle = below(3) == 0;
    if (plan.paper.alpha() == 0 && plan.lines == Lines::Cells) plan.lines = Lines::Grid;
    if (plan.paper.alpha() > 0 && below(4) == 0) plan.jpegQuality = 85;
    if (plan.paper == Qt::white && below(2) == 0) plan.board = {.square = 8.0 + below(20)};
    const int count = plan.columns + below(plan.columns + 2);
    CAPTURE(seed, count, plan.columns, plan.paper.name().toStdString(), plan.lines, plan.label, plan.jpegQuality);
    checkSlices(foxPoses(below(2) == 0 ? Move::Walk : Move::Idle, count), plan);
}

TEST_CASE("A blade that reaches over the next pose stays with its own") {
    // The lunge itself takes the body this far from the origin.
    checkSlices(foxPoses(Move::Attack, 6), {.columns = 6, .gap = 5}, {.slide = poseHeight / 5});
}

TEST_CASE("An outstretched arm does not move a body that stands still") {
    QList<Patch> poses(4, foxPoses(Move::Idle, 1).first());
    for (const int pose : {1, 2})
        poses[pose] = painted([&](QPainter& painter) { painter.fillRect(0, -70, 50 * pose, 12, QColor(200, 110, 40)); },
                              poses[pose]);
    checkSlices(poses, {}, {.slide = 1});
}

TEST_CASE("Poses that touch are parted") {
    checkSlices(foxPoses(Move::Walk, 5), {.columns = 5, .gap = -1}, {.outline = 0.05});
}

TEST_CASE("A jump keeps its height, and feet that only stray are put on one line") {
    checkSlices(foxPoses(Move::Jump, 7), {.columns = 7, .stray = 1}, {.slide = poseHeight / 7});
    checkSlices(foxPoses(Move::Walk, 6), {.columns = 6, .stray = 9});
}

TEST_CASE("Poses with large heads and thin necks stay in one piece, also where the neck is lost") {
    const int neck = GENERATE(0, 8);
    const Patch robot = painted([&](QPainter& painter) {
        painter.setBrush(QColor(220, 160, 50));
        painter.drawEllipse(-28, -120, 56, 56);
        painter.drawRoundedRect(-24, -62, 48, 62, 14, 14);
        painter.drawRect(-neck / 2, -68, neck, 10);
        painter.fillRect(4, -102, 20, 16, Qt::black);
        painter.fillRect(-18, -16, 12, 16, Qt::black);
    });
    checkSlices({robot, robot, robot}, {});
}

TEST_CASE("Shadows go, and do not count as feet") {
    checkSlices(foxPoses(Move::Walk, 4), {.paper = {90, 140, 220}, .hasShadows = true});
}

TEST_CASE("A fireball and far sparks stay with the pose that threw them") {
    const Lines lines = GENERATE(Lines::None, Lines::Cells);
    QList<Patch> poses = foxPoses(Move::Idle, 5);
    poses[1] = withBall(withBall(poses[1], {88, -80}, 1.6), {96, -66}, 1.6);
    poses[2] = withBall(poses[2], {105, -70}, 22);
    const auto cutouts =
        cutoutsOf(raggedSheet(poses, {.columns = 5, .paper = grey, .lines = lines, .label = Label::Below}));
    REQUIRE(cutouts->study().clip.frameCount() == 5);
    for (int frame = 0; frame < 5; ++frame)
        CHECK(violetIn(cutouts->at(frame, Job())) ==
              Approx(violetIn(poses[frame])).epsilon(0.1).margin(frame == 1 ? 6 : 0));
}

TEST_CASE("An effect that grows from a spark keeps its small frames") {
    QList<Patch> poses;
    for (const int radius : {6, 14, 30, 44, 48, 20}) poses.append(withBall({}, {0, -50}, radius));
    CHECK(sliceSheet(raggedSheet(poses, {.columns = 6, .paper = Qt::white}), Job()).size() == 6);
}

TEST_CASE("One figure is no sheet, whatever it has with it") {
    const Patch fox = foxPoses(Move::Idle, 1).first();
    const Patch snowman = painted([](QPainter& painter) {
        painter.setBrush(QColor(230, 170, 60));
        painter.drawEllipse(QPoint(0, -32), 32, 32);
        painter.drawEllipse(QPoint(0, -88), 27, 27);
        painter.fillRect(-18, -96, 36, 12, Qt::black);
        painter.fillRect(-4, -52, 8, 44, Qt::black);
    });
    const Plan plan{.columns = 1, .label = Label::Below, .hasTitle = true};
    for (const Patch& figure : {fox, withBall(fox, {100, -60}, 34), withBall(fox, {80, -90}, 2), snowman})
        CHECK(sliceSheet(raggedSheet({figure}, plan), Job()).isEmpty());
}

TEST_CASE("Noise, flat colour and slivers are no sheets") {
    std::mt19937 random(1);
    for (const QSize size : {QSize(1, 1), QSize(300, 2), QSize(9, 9), QSize(8, 400), QSize(200, 160)}) {
        QImage picture(size, QImage::Format_RGB32);
        picture.fill(Qt::green);
        CHECK(sliceSheet(picture, Job()).isEmpty());
        for (int y = 0; y < size.height(); ++y)
            for (int x = 0; x < size.width(); ++x) picture.setPixel(x, y, QRgb(random()) | 0xff000000U);
        CHECK(sliceSheet(picture, Job()).isEmpty());
    }
    CHECK(sliceSheet({}, Job()).isEmpty());
}

TEST_CASE("Frames from a plain backdrop keep it, so that the cut-out can still be changed") {
    for (const QImage& frame : sliceSheet(raggedSheet(foxPoses(Move::Walk, 3), {}), Job())) {
        CHECK(frame.pixelColor(0, 0).alpha() == 255);
        CHECK(frame.pixelColor(0, 0).hue() == Approx(Plan().paper.hue()).margin(1));
    }
}
