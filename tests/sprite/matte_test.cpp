#include "tests/sprite/matted.h"
#include "tests/support/catch.h"

#include <QPainter>

#include <numbers>
#include <random>

#include "core/sprite/matte/bars.h"

using namespace cw;
using namespace cw::test;

namespace {

const QColor green(62, 176, 88), paleGreen(129, 169, 121), magenta(232, 30, 220), blue(24, 72, 226),
    grey(130, 130, 130), white(250, 249, 250), black(1, 1, 1);

Shot closeUp(QColor backdrop, Faults faults = {}) {
    return {
        .size = {480, 400}, .frameCount = 6, .cycleFrames = 7, .height = 290, .backdrop = backdrop, .faults = faults};
}

/// A doll with a hand on its hip. `shirt` fills its middle and `hair` its head, and only `ink` outlines them.
Shot doll(QColor backdrop, QColor shirt, QColor hair, QColor limbs, QColor ink = Qt::transparent) {
    Shot shot = closeUp(backdrop, {.grain = 1});
    shot.figure = Figure{[=](QPainter& painter, Move, double) {
        painter.setPen(QPen(limbs, 0.06, Qt::SolidLine, Qt::RoundCap));
        painter.drawPolyline(QPolygonF({{0.14, -0.68}, {0.42, -0.52}, {0.14, -0.34}}));
        painter.drawLine(QPointF(-0.08, -0.3), QPointF(-0.1, -0.03));
        painter.drawLine(QPointF(0.08, -0.3), QPointF(0.1, -0.03));
        painter.setPen(QPen(ink, 0.01));
        painter.setBrush(shirt);
        painter.drawRoundedRect(QRectF(-0.16, -0.72, 0.32, 0.44), 0.04, 0.04);
        painter.setBrush(hair);
        painter.drawEllipse(QPointF(0, -0.85), 0.15, 0.15);
    }};
    return shot;
}

constexpr QPointF chest(0, -0.5), head(0, -0.87), underArm(0.25, -0.52);

}  // namespace

TEST_CASE("The fox comes off any plain backdrop whole, and nothing else comes with it") {
    const QColor backdrop = GENERATE(green, paleGreen, magenta, blue, grey, white, black);
    const Shadow shadow = GENERATE(Shadow::Soft, Shadow::Hard);
    CAPTURE(backdrop.name(), shadow);
    const Matted matted(closeUp(backdrop, {.gradient = 14,
                                           .vignette = 0.1,
                                           .drift = 8,
                                           .grain = 1.5,
                                           .shadow = shadow,
                                           .bars = {0, 14, 0, 14},
                                           .mark = Mark::Fixed,
                                           .specks = 6}));
    for (const int frame : {0, 2, 5}) {
        const MatteErrors errors = matted.errorsAt(frame);
        // On black, the outer half of a black outline cannot be seen at all.
        CHECK(errors.alpha < (backdrop == black ? 9 : 4));
        CHECK(errors.holes < 0.6);
        CHECK(errors.leftover < 0.4);
    }
}

TEST_CASE("Arms that span a white picture are not taken for the edge of a bar") {
    cv::Mat4b picture(200, 200, cv::Vec4b(255, 255, 255, 255));
    for (const cv::Rect part : {cv::Rect(6, 50, 188, 14), cv::Rect(85, 20, 30, 140)})
        picture(part) = cv::Vec4b(200, 90, 40, 255);
    CHECK(areaInsideBars(picture) == cv::Rect(0, 0, 200, 200));
}

TEST_CASE("Bars of any thickness on any sides leave no line behind") {
    std::mt19937 random(7);
    const auto thickness = [&] { return random() % 3 == 0 ? 0 : int(1 + random() % 34); };
    for (int trial = 0; trial < 6; ++trial) {
        const QMargins bars(thickness(), thickness(), thickness(), thickness());
        CAPTURE(bars.left(), bars.top(), bars.right(), bars.bottom());
        Shot shot = closeUp(trial % 2 ? grey : green, {.bars = bars});
        shot.frameCount = 1;
        CHECK(Matted(shot).errorsAt(0).leftover < 0.05);
    }
}

TEST_CASE("A shadow goes also while the feet are off the ground") {
    Shot shot = closeUp(GENERATE(magenta, grey, white), {.shadow = GENERATE(Shadow::Soft, Shadow::Hard)});
    shot.move = Move::Jump;
    shot.height = 230;
    shot.cycleFrames = 6;
    CHECK(Matted(shot).errorsAt(3).leftover < 0.2);
}

TEST_CASE("A shirt or hair of the backdrop's colour stays solid, and the gap under the arm clears") {
    const QColor skin(226, 160, 120), red(196, 54, 38);
    const auto [name, shot] = GENERATE_COPY(table<const char*, Shot>({
        {"white on white, outlined", doll(white, white, red, skin, Qt::black)},
        {"bone white on white, no outline", doll(white, QColor(241, 238, 230), red, skin)},
        {"black hair on black", doll(black, red, QColor(17, 17, 22), skin)},
        {"green on green", doll(green, QColor(40, 110, 50), red, skin)},
        {"grey on grey", doll(grey, QColor(142, 142, 146), red, skin)},
    }));
    CAPTURE(name);
    const Matted matted(shot);
    CHECK(qAlpha(matted.pixelAt(2, chest)) == 255);
    CHECK(qAlpha(matted.pixelAt(2, head)) == 255);
    CHECK(qAlpha(matted.pixelAt(2, underArm)) == 0);
    CHECK(matted.errorsAt(2).holes < 1);
}

TEST_CASE("Red on magenta stays red right to its edge") {
    const QColor red(196, 54, 38);
    const QImage cutout = Matted(doll(magenta, red, red, red)).cutOut(1);
    int visible = 0, offColour = 0;
    for (int y = 0; y < cutout.height(); ++y)
        for (int x = 0; x < cutout.width(); ++x) {
            const QColor pixel = cutout.pixelColor(x, y);
            if (pixel.alpha() < 128) continue;
            ++visible;
            const int hueMiss = (pixel.hue() - red.hue() + 540) % 360 - 180;
            offColour += std::abs(hueMiss) > 20 ? 1 : 0;
        }
    CHECK(offColour < visible / 200);
}

TEST_CASE("A glow keeps soft alpha and its own colour") {
    const QColor backdrop = GENERATE(green, blue, grey), red(196, 54, 38);
    CAPTURE(backdrop.name());
    Shot shot = doll(backdrop, red, red, red);
    const QPointF centre(-0.34, -0.55);
    shot.figure->paint = [centre, body = shot.figure->paint](QPainter& painter, Move move, double phase) {
        QRadialGradient glow(centre, 0.2);
        glow.setStops({{0, QColor(255, 170, 40, 230)}, {0.5, QColor(255, 170, 40, 90)}, {1, QColor(255, 170, 40, 0)}});
        painter.fillRect(QRectF(-0.6, -0.8, 0.5, 0.5), glow);
        body(painter, move, phase);
    };
    const QRgb halfway = Matted(shot).pixelAt(1, centre - QPointF(0.1, 0));
    CHECK(qAlpha(halfway) == Approx(90).margin(22));
    CHECK(qRed(halfway) > 225);
    CHECK(qGreen(halfway) == Approx(170).margin(25));
}

TEST_CASE("An effect on black has its brightness as alpha") {
    Shot shot = closeUp(Qt::black);
    shot.figure = Figure{[](QPainter& painter, Move, double) {
        QRadialGradient glow({0, -0.5}, 0.45);
        glow.setStops({{0, QColor(255, 140, 0, 255)}, {1, QColor(255, 140, 0, 0)}});
        painter.fillRect(QRectF(-0.5, -1, 1, 1), glow);
    }};
    CHECK(Matted(shot).errorsAt(2).alpha < 8);
}

TEST_CASE("A shape of light on black keeps no dark patch in its uneven halo") {
    const int halo = GENERATE(80, 120);
    CAPTURE(halo);
    Shot shot = closeUp(Qt::black, {.grain = 1});
    shot.height = 200;
    shot.figure = Figure{[=](QPainter& painter, Move, double) {
        for (const auto& [middle, reach] :
             {std::pair(QPointF(0, -0.5), 0.55), {{0.3, -0.3}, 0.25}, {{-0.25, -0.7}, 0.2}}) {
            QRadialGradient glow(middle, reach);
            glow.setStops({{0, QColor(255, 90, 0, halo)}, {1, QColor(255, 90, 0, 0)}});
            painter.fillRect(QRectF(-0.6, -1.1, 1.2, 1.2), glow);
        }
        painter.setPen(QPen(QColor(255, 170, 60), 0.025));
        for (const double radius : {0.1, 0.17, 0.24}) painter.drawEllipse(QPointF(0, -0.5), radius, radius);
    }};
    CHECK(qAlpha(Matted(shot).pixelAt(2, {0.135, -0.5})) < 170);
}

TEST_CASE("The edges of a figure that stands still do not flicker under grain") {
    const Matted matted(
        closeUp(GENERATE(green, white, grey), {.grain = 2.5, .shadow = Shadow::Soft, .frozenFrames = 6}));
    const QImage first = matted.cutOut(1), second = matted.cutOut(4);
    int edge = 0, flickering = 0;
    for (int y = 0; y < first.height(); ++y)
        for (int x = 0; x < first.width(); ++x) {
            const int before = qAlpha(first.pixel(x, y)), after = qAlpha(second.pixel(x, y));
            edge += before % 255 != 0 ? 1 : 0;
            flickering += std::abs(before - after) > 128 ? 1 : 0;
        }
    CHECK(flickering < edge / 50);
}

TEST_CASE("A steel blade on grey stays whole, though a streak of it has the backdrop's very colour") {
    const int paler = GENERATE(7, 10, -9);
    const double streak = GENERATE(0.02, 0.035);
    CAPTURE(paler, streak);
    Shot shot = doll(grey, blue, Qt::red, Qt::darkRed);
    shot.figure->paint = [=, body = shot.figure->paint](QPainter& painter, Move move, double phase) {
        body(painter, move, phase);
        const QRectF blade(-0.55, -0.75, 0.4, 0.36);
        painter.fillRect(blade, QColor(130 + paler, 130 + paler, 130 + paler));
        painter.fillRect(QRectF(blade.topLeft() + QPointF(0, 0.1), QSizeF(streak, 0.14)), grey);
        painter.setPen(QPen(QColor(30, 28, 36), 0.014));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(blade);
    };
    const Matted matted(shot);
    CHECK(matted.errorsAt(2).holes < 0.3);
    CHECK(qAlpha(matted.pixelAt(2, underArm)) == 0);
}

TEST_CASE("A band of the backdrop's very grey across a belly is no gap") {
    Shot shot = doll(grey, QColor(190, 110, 60), Qt::red, Qt::darkRed);
    shot.figure->paint = [body = shot.figure->paint](QPainter& painter, Move move, double phase) {
        body(painter, move, phase);
        painter.fillRect(QRectF(-0.55, -0.62, 0.42, 0.2), QColor(190, 110, 60));
        painter.fillRect(QRectF(-0.5, -0.49, 0.34, 0.07), QColor(108, 108, 108));
        painter.fillRect(QRectF(-0.48, -0.49, 0.3, 0.04), grey);
    };
    CHECK(qAlpha(Matted(shot).pixelAt(2, {-0.33, -0.47})) == 255);
}
