#include "core/media/mat_view.h"
#include "core/recipe/propose.h"
#include "tests/sprite/cuttable.h"
#include "tests/support/catch.h"

#include <QPainter>

using namespace cw;
using namespace cw::test;

namespace {

const QColor green(62, 176, 88), grey(130, 130, 130), white(250, 249, 250), black(1, 1, 1);

Shot fox(QColor backdrop, Faults faults = {}) {
    return {.frameCount = 4, .cycleFrames = 7, .height = 170, .backdrop = backdrop, .faults = faults};
}

/// px.
double coverage(const QImage& cutout) {
    return cv::sum(matView(cutout))[3] / 255;
}

Shot ball(QColor backdrop, const QGradientStops& stops) {
    Shot shot = fox(backdrop);
    shot.figure = Figure{[=](QPainter& painter, Move, double) {
        QRadialGradient paint({0, -0.5}, 0.45);
        paint.setStops(stops);
        painter.setBrush(paint);
        painter.drawEllipse(QPointF(0, -0.5), 0.45, 0.45);
    }};
    return shot;
}

}  // namespace

TEST_CASE("More tolerance always takes more away, and a wider edge always adds") {
    const QColor backdrop = GENERATE(green, grey, white, black);
    CAPTURE(backdrop.name());
    const Cuttable clip(fox(backdrop, {.grain = 1.5}));
    double before = 1e9;
    for (const int tolerance : {-100, -50, 0, 30, 60, 100}) {
        const double now = coverage(clip.cutOut(1, {{.tolerance = tolerance}}));
        CHECK(now < before);
        before = now;
    }
    before = 0;
    for (int edge = -8; edge <= 8; ++edge) {
        const double now = coverage(clip.cutOut(1, {{.edge = edge}}));
        CHECK(now > before);
        before = now;
    }
}

TEST_CASE("The edge moves the outline by as many pixels as it says, in the figure's colour") {
    const QColor red(196, 54, 38);
    const Cuttable clip(ball(green, {{0, red}, {1, red}}));
    const auto radiusWith = [&](int edge) { return std::sqrt(coverage(clip.cutOut(0, {{.edge = edge}})) / CV_PI); };
    CHECK(radiusWith(6) - radiusWith(0) == Approx(6).margin(0.6));
    CHECK(radiusWith(-4) - radiusWith(0) == Approx(-4).margin(0.6));
    const QRgb added = clip.cutOut(0, {{.edge = 6}}).pixel((clip.placeOf(0, {0.45, -0.5}) + QPointF(3, 0)).toPoint());
    CHECK(qAlpha(added) == 255);
    CHECK(qRed(added) > 2 * qGreen(added));
}

TEST_CASE("Despill takes the backdrop's tint off the rim by degrees") {
    const QColor steel(170, 170, 170), tinted(140, 182, 146);
    const Cuttable clip(ball(green, {{0, steel}, {0.92, steel}, {1, tinted}}));
    const auto tintWith = [&](int despill) {
        const QImage cutout = clip.cutOut(0, {{.despill = despill}});
        const cv::Scalar mean = cv::mean(matView(cutout), alphaOf(matView(cutout)) > 0);
        return mean[1] - mean[2];
    };
    CHECK(tintWith(100) < tintWith(50) - 0.5);
    CHECK(tintWith(50) < tintWith(0) - 0.5);
}

TEST_CASE("As an effect, what is near the backdrop's colour turns translucent") {
    const auto [backdrop, colour] =
        GENERATE(std::pair(black, QColor(128, 60, 0)), std::pair(white, QColor(250, 190, 125)));
    const Cuttable clip(ball(backdrop, {{0, colour}, {1, colour}}));
    CHECK(clip.alphaAt(0, {0, -0.5}) == 255);
    const QRgb pixel = clip.cutOut(0, {{.mode = "effect"}}).pixel(clip.placeOf(0, {0, -0.5}).toPoint());
    CHECK(qAlpha(pixel) == Approx(128).margin(8));
    CHECK(qRed(pixel) > 235);
    CHECK(qBlue(pixel) < 20);
}

TEST_CASE("As a figure, a dark body inside a glow stays solid") {
    const QColor navy(20, 30, 90);
    Shot shot = ball(black, {{0, navy}, {0.15, navy}, {0.17, QColor(255, 140, 0, 200)}, {1, QColor(255, 140, 0, 0)}});
    shot.size = {480, 400};
    shot.height = 290;
    const Cuttable clip(shot);
    REQUIRE(clip.alphaAt(0, {0, -0.5}) < 128);
    CHECK(clip.alphaAt(0, {0, -0.5}, {{.mode = "figure"}}) == 255);
}

TEST_CASE("A kept shadow is translucent black, and moves neither scale nor pivot") {
    Shot shot = fox(GENERATE(green, white), {.shadow = GENERATE(Shadow::Soft, Shadow::Hard)});
    shot.move = Move::Jump;
    shot.frameCount = 8;
    shot.height = 150;
    const Cuttable clip(shot);
    const Matte shaded{{.keepShadow = true}};
    CAPTURE(shot.backdrop.name(), shot.faults.shadow);
    for (const int frame : {0, 3}) {
        const QRgb pixel = clip.cutOut(frame, shaded).pixel(clip.placeOf(frame, {0, 0.02}).toPoint());
        CHECK(clip.alphaAt(frame, {0, 0.02}) == 0);
        CHECK(qAlpha(pixel) == Approx(85).margin(22));
        CHECK(qGray(pixel) == 0);
    }
    const auto placementWith = [&](const Matte& matte) {
        return proposeRecipe(Cutouts(clip.study(), matte), {{0, 8}, Playback::Once}, {}, 128, Job()).track.first();
    };
    CHECK(placementWith(shaded) == placementWith({}));
}
