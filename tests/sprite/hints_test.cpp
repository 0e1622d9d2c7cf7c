#include "core/base/error.h"
#include "core/media/mat_view.h"
#include "tests/sprite/cuttable.h"
#include "tests/support/catch.h"

#include <QPainter>

#include <numeric>
#include <random>

using namespace cw;
using namespace cw::test;

namespace {

const QColor white(250, 249, 250), green(62, 176, 88), red(196, 54, 38), skin(226, 160, 120), blue(40, 70, 200);

// In character heights from the ground between the feet.
constexpr QPointF chest(0, -0.5), eye(0.05, -0.87), underArm(0.196, -0.52), badge(0.06, -0.6);

double swingAt(double phase) {
    return std::sin(2 * CV_PI * phase);
}

QPointF handAt(double phase) {
    return {-0.34 - 0.1 * swingAt(phase), -0.45 + 0.12 * swingAt(phase)};
}

struct Outfit {
    QColor shirt = red;
    QColor ink = Qt::transparent;
    std::function<void(QPainter&, double phase)> extra{};
};

/// Walks across the picture with a white eye, one hand on its hip round a small gap, and the other swinging.
Shot doll(QColor backdrop, const Outfit& outfit) {
    Shot shot{.size = {480, 300}, .frameCount = 26, .cycleFrames = 11, .height = 240, .backdrop = backdrop};
    shot.faults = {.grain = 1, .shake = 1.5, .travel = 0.2};
    shot.figure = Figure{[=](QPainter& painter, Move, double phase) {
        painter.setPen(QPen(skin, 0.06, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(QPolygonF({{0.15, -0.6}, {0.285 + 0.006 * swingAt(phase), -0.52}, {0.15, -0.44}}));
        painter.drawLine(QPointF(-0.14, -0.68), handAt(phase));
        painter.drawLine(QPointF(-0.06, -0.3), QPointF(-0.1 - 0.1 * swingAt(phase), -0.03));
        painter.drawLine(QPointF(0.06, -0.3), QPointF(0.1 + 0.1 * swingAt(phase), -0.03));
        painter.setPen(QPen(outfit.ink, 0.012));
        painter.setBrush(outfit.shirt);
        painter.drawRoundedRect(QRectF(-0.17, -0.72, 0.35, 0.44), 0.04, 0.04);
        painter.setPen(Qt::NoPen);
        painter.setBrush(skin);
        painter.drawEllipse(QPointF(0, -0.85), 0.15, 0.15);
        painter.setBrush(white);
        painter.drawEllipse(eye, 0.02, 0.02);
        if (outfit.extra) outfit.extra(painter, phase);
    }};
    return shot;
}

Hint hint(const Cuttable& clip, Hint::Kind kind, int frame, const QList<QPointF>& onFigure, double radius = 3) {
    Hint made{kind, frame, {}, radius};
    for (const QPointF point : onFigure) made.points.append(clip.placeOf(frame, point));
    return made;
}

Matte with(const QList<Hint>& hints) {
    return {{}, hints};
}

/// Pixels whose alpha `matte` changes by much, further than `reach` character heights from `spot`.
int changedAwayFrom(const Cuttable& clip, int frame, const Matte& matte, QPointF spot, double reach) {
    cv::Mat1b change;
    cv::absdiff(alphaOf(matView(clip.cutOut(frame))), alphaOf(matView(clip.cutOut(frame, matte))), change);
    int count = 0;
    forEachSetPixel(change > 64, [&](cv::Point at) {
        count += QLineF(clip.placeOf(frame, spot), QPointF(at.x, at.y)).length() > reach * clip.stage().shot().height;
    });
    return count;
}

/// The share of the true figure's solid inside that is not solid, and the px that lie well outside it.
std::pair<double, int> holesAndLeftover(const Cuttable& clip, int frame, const Matte& matte) {
    const cv::Mat1b found = alphaOf(matView(clip.cutOut(frame, matte))),
                    truth = alphaOf(matView(clip.stage().cutOut(frame)));
    const cv::Mat1b inside = shrunk(truth == 255, 2);
    return {double(cv::countNonZero(inside & (found < 230))) / cv::countNonZero(inside),
            cv::countNonZero((found > 64) & ~grown(truth > 0, 3))};
}

}  // namespace

TEST_CASE("One click keeps a white shirt on white in every frame") {
    // Its outline is broken at the hem, so the backdrop runs in.
    const Cuttable clip(doll(white, {white, Qt::black, [](QPainter& painter, double) {
                                         painter.fillRect(QRectF(-0.18, -0.38, 0.03, 0.025), white);
                                     }}));
    const Matte matte = with({hint(clip, Hint::Kind::Keep, 9, {chest})});
    for (int frame = 0; frame < clip.frameCount(); ++frame) {
        CAPTURE(frame);
        REQUIRE(clip.alphaAt(frame, chest) == 0);
        CHECK(holesAndLeftover(clip, frame, matte).first < 0.01);
        CHECK(changedAwayFrom(clip, frame, matte, chest, 0.31) == 0);
    }
}

TEST_CASE("A stroke keeps what it covers of a shirt that nothing tells from the backdrop") {
    const Cuttable clip(doll(white, {white}));
    const Matte matte = with({hint(clip, Hint::Kind::Keep, 12, {{0, -0.62}, {0, -0.38}}, 24)});
    for (int frame = 0; frame < clip.frameCount(); ++frame) {
        CAPTURE(frame);
        REQUIRE(clip.alphaAt(frame, chest) == 0);
        CHECK(clip.alphaAt(frame, chest, matte) == 255);
        CHECK(changedAwayFrom(clip, frame, matte, chest, 0.31) == 0);
    }
}

TEST_CASE("One click clears a trapped gap in every frame, and a white eye and badge stay") {
    const Cuttable clip(
        doll(white, {.extra = [](QPainter& painter, double) { painter.drawEllipse(badge, 0.02, 0.02); }}));
    const Matte matte = with({hint(clip, Hint::Kind::Remove, 14, {underArm})});
    for (int frame = 0; frame < clip.frameCount(); ++frame) {
        CAPTURE(frame);
        REQUIRE(clip.alphaAt(frame, underArm) == 255);
        CHECK(clip.alphaAt(frame, underArm, matte) == 0);
        CHECK(changedAwayFrom(clip, frame, matte, underArm, 0.07) == 0);
    }
}

TEST_CASE("A removed prop stays away as it swings and after it was hidden, and a badge of its colour stays") {
    const auto isHidden = [](double phase) { return phase > 0.4 && phase < 0.6; };
    const auto propAt = [](double phase) { return handAt(phase) + QPointF(-0.07, 0.07); };
    const Cuttable clip(doll(green, {.extra = [=](QPainter& painter, double phase) {
                                 painter.setBrush(blue);
                                 painter.drawEllipse(badge, 0.05, 0.05);
                                 if (!isHidden(phase)) painter.drawEllipse(propAt(phase), 0.08, 0.08);
                             }}));
    const Matte matte = with({hint(clip, Hint::Kind::Remove, 13, {propAt(clip.stage().truth(13).phase)})});
    for (int frame = 0; frame < clip.frameCount(); ++frame) {
        CAPTURE(frame);
        const QPointF prop = propAt(clip.stage().truth(frame).phase);
        for (const QPointF part : {QPointF(), QPointF(-0.078, 0), QPointF(0, 0.08)})
            CHECK(clip.alphaAt(frame, prop + part, matte) == 0);
        CHECK(changedAwayFrom(clip, frame, matte, prop, 0.12) < 4);
    }
}

TEST_CASE("A mark that is fixed to the picture stays removed while the figure walks past it") {
    Shot shot = doll(green, {});
    const QRectF mark(150, 215, 50, 30);  // source px, where the legs pass
    shot.figure->paint = [mark, body = shot.figure->paint](QPainter& painter, Move move, double phase) {
        // The stage paints twice as large, from the corner of what it films of the figure, which is the whole picture.
        painter.fillRect(painter.transform().inverted().mapRect(QRectF(mark.topLeft() * 2, mark.size() * 2)), blue);
        body(painter, move, phase);
    };
    const Cuttable clip(shot);
    const auto bluePixels = [](const QImage& cutout) {
        cv::Mat1b isBlue;
        cv::inRange(matView(cutout), cv::Scalar(170, 40, 10, 128), cv::Scalar(230, 100, 70, 255), isBlue);
        return cv::countNonZero(isBlue);
    };
    const int start = GENERATE(8, 25);
    REQUIRE(bluePixels(clip.cutOut(start)) > 500);
    const Matte matte = with({{Hint::Kind::Remove, start, {mark.topLeft() + QPointF(6, 6)}}});
    for (int frame = 0; frame < clip.frameCount(); ++frame) {
        CAPTURE(start, frame);
        CHECK(bluePixels(clip.cutOut(frame, matte)) < 25);
        CHECK(clip.alphaAt(frame, chest, matte) == 255);
    }
}

TEST_CASE("A later hint overrules an earlier one, and hints on several frames add up") {
    const Cuttable clip(doll(white, {}));
    const Hint noShirt = hint(clip, Hint::Kind::Remove, 2, {chest}), shirt = hint(clip, Hint::Kind::Keep, 20, {chest});
    const Hint noEye = hint(clip, Hint::Kind::Remove, 7, {eye});
    for (const int frame : {2, 11, 20}) {
        CAPTURE(frame);
        CHECK(clip.alphaAt(frame, chest, with({noShirt, noEye, shirt})) == 255);
        CHECK(clip.alphaAt(frame, eye, with({noShirt, noEye, shirt})) == 0);
        CHECK(clip.alphaAt(frame, chest, with({shirt, noShirt})) == 0);
    }
}

TEST_CASE("Any hints give the same cut-outs in whatever order frames are asked for") {
    const Cuttable clip(doll(white, {white, Qt::black}));
    std::mt19937 random(2);
    const auto between = [&](int least, int most) { return least + int(random() % unsigned(most - least + 1)); };
    Matte matte;
    for (int count = 0; count < 5; ++count) {
        QList<QPointF> points(between(1, 3));
        for (QPointF& point : points) point = QPointF(between(-30, 30), between(-100, 0)) / 100;
        matte.hints.append(hint(clip, Hint::Kind(count % 2), between(0, 25), points, between(0, 12)));
    }
    std::vector<int> frames(clip.frameCount());
    std::iota(frames.begin(), frames.end(), 0);
    std::vector<Patch> together(frames.size());
    Cutouts(clip.study(), matte).forEach(frames, Job(), [&](int place, const Patch& cutout) {
        together[place] = cutout;
    });
    std::ranges::shuffle(frames, random);
    const Cutouts singly(clip.freshStudy(), matte);
    for (const int frame : frames) {
        const Patch cutout = singly.at(frame, Job());
        CHECK((cutout.picture == together[frame].picture && cutout.place == together[frame].place));
    }
}

TEST_CASE("Hints that point at nothing change nothing, and following one can be stopped") {
    const Cuttable clip(doll(white, {}));
    const double nan = std::nan("");
    const auto kind = GENERATE(Hint::Kind::Keep, Hint::Kind::Remove);
    const Matte astray = with({{kind, -1, {{240, 150}}},
                               {kind, 26, {{240, 150}}},
                               {kind, 3, {}},
                               {kind, 3, {{-50, 1e300}, {nan, 4}}, nan},
                               {kind, 3, {{-900, -20}, {9000, -20}}, 1e30},
                               {kind, 3, {{0, 0}}, -4},
                               {kind, 3, {{479, 299}}}});
    for (const int frame : {3, 9}) CHECK(clip.cutOut(frame, astray) == clip.cutOut(frame));

    const Job stopping([](double fraction, const QString&) {
        if (fraction > 0) throw Cancelled();
    });
    const Cutouts cutouts(clip.study(), with({hint(clip, kind, 0, {chest})}));
    CHECK_THROWS_AS(cutouts.at(5, stopping), Cancelled);
    CHECK(clip.study()->suits(cutouts.matte()));
}

TEST_CASE("Trying hints and options on a frame leaves nothing behind") {
    const Cuttable clip(doll(white, {}));
    const QImage plain = clip.cutOut(4);
    const Matte tried{{"figure", true, 60, 3, 20}, {hint(clip, Hint::Kind::Remove, 4, {chest})}};
    CHECK(clip.cutOut(4, tried) != plain);
    CHECK(clip.cutOut(4) == plain);
}

TEST_CASE("Where a removed gap has shut, a pale patch that takes its place stays") {
    const auto isShut = [](double phase) { return phase > 0.3; };
    const Cuttable clip(doll(white, {.extra = [=](QPainter& painter, double phase) {
                                 if (!isShut(phase)) return;
                                 painter.fillRect(QRectF(0.17, -0.58, 0.07, 0.12), skin);
                                 if (phase > 0.7 && phase < 0.8)
                                     painter.fillRect(QRectF(0.18, -0.54, 0.035, 0.04), QColor(237, 236, 236));
                             }}));
    const Matte matte = with({hint(clip, Hint::Kind::Remove, 12, {underArm})});
    for (int frame = 0; frame < clip.frameCount(); ++frame) {
        CAPTURE(frame);
        CHECK(clip.alphaAt(frame, underArm, matte) == (isShut(clip.stage().truth(frame).phase) ? 255 : 0));
    }
}
