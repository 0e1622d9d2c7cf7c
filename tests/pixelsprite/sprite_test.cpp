#include "core/pixel/exact_colours.h"
#include "core/pixel/oklab.h"
#include "core/pixel/tidy_dots.h"
#include "core/sprite/style/pixel_height.h"
#include "tests/pixelsprite/art.h"
#include "tests/support/catch.h"
#include "tests/support/thread_count.h"

#include <opencv2/core.hpp>

using namespace cw;
using namespace cw::test;

namespace {

constexpr float sameColour = 0.06F;  // Oklab; the figure's own colours are twice as far apart

QList<Patch> takesOf(const QList<Posture>& postures, Camera camera, int seed = 1) {
    QList<Patch> cutouts;
    for (const Posture& posture : postures) {
        ++camera.seed;
        cutouts.append(filmedFigure(seed, posture, camera));
    }
    return cutouts;
}

Patch moved(Patch patch, QPoint by) {
    patch.place += by;
    return patch;
}

}  // namespace

TEST_CASE("Clean art comes back exactly, at its own size or enlarged") {
    const double pitch = GENERATE(1, 2, 3, 4, 7);
    const double measuredHeight = GENERATE(39.5, 40.0, 40.5);
    CAPTURE(pitch, measuredHeight);
    const QList<Posture> postures{{}, {{0, 1}}, {{1, 1}, true}};
    const QList<Patch> cutouts = takesOf(postures, {pitch});
    CHECK(exactCellOf(cutouts.first()) == pitch);
    const QList<Patch> frames = spriteFrom(cutouts, {0.4 * pitch, 0}, 40 / measuredHeight / pitch);
    for (int frame = 0; frame < postures.size(); ++frame)
        CHECK(differences(frames[frame], pixelFigure(1, postures[frame])) == 0);
}

TEST_CASE("An artist's stray pixels, doubled corners and close shades are taken as meant") {
    Patch drawn{sketched({"sssssssss.c", "s###s.sss..", "sss###sss..", "sssssssss.."}), {-3, -4}};
    Patch next = drawn;
    next.picture.setPixel(7, 1, skinColour + 0x030303);
    const QList<Patch> frames = spriteFrom({drawn, next}, {}, 1);
    CHECK(differences(frames[0], drawn) == 0);
    CHECK(differences(frames[1], next) == 0);
}

TEST_CASE("Filmed pixel art gives its own pixels back, whatever the size and place of its cells") {
    const int seed = GENERATE(range(1, 9));
    cv::RNG random(seed);
    const double pitch = random.uniform(3.5, 9.0);
    const QPointF pivot(random.uniform(-0.35, 0.35) * pitch, random.uniform(-0.35, 0.35) * pitch);
    CAPTURE(seed, pitch);
    const QList<Patch> frames = spriteFrom(takesOf({{}, {}, {}}, {pitch, {}, 0.15 * pitch, 4}, seed), pivot,
                                           random.uniform(0.985, 1.015) / pitch);
    CHECK(exactCellOf(filmedFigure(seed, {}, {pitch, {}, 0.15 * pitch, 4})) == 0);
    CHECK(differences(frames[0], pixelFigure(seed), sameColour) <= 4);
    CHECK(exactColoursOf({frames[0].picture}).size() <= 9);
}

TEST_CASE("At a height that is not quite its own, a figure has that height and stays on the ground") {
    const int height = GENERATE(38, 39, 41, 42, 50, 64);
    CAPTURE(height);
    const QList<Patch> frames =
        spriteFrom(takesOf({{}, {{0, 0.5}}, {{0, 1.4}}, {}}, {6, {}, 0.9, 4}), {}, height / 240.0);
    CHECK(std::abs(frames[0].picture.height() - height) <= 1);
    for (const Patch& frame : frames) CHECK(frame.box().bottom() == -1);
}

TEST_CASE("A nod that steadying took for a zoom stays a nod, and a true zoom is undone") {
    const double blur = GENERATE(0.0, 0.8), noise = 4 * blur;
    const auto guide = pixelGuideOf(filmedFigure(1, {}, {6, {}, blur, noise}), {}, 1.0 / 6);
    const Posture nod{{0, 2}};
    const Patch nodding = atNativeSize(filmedFigure(1, nod, {6, {}, blur, noise}), {}, 1.05 / 6, guide.get());
    const Patch nearer = atNativeSize(filmedFigure(1, {}, {6.3, {}, blur, noise}), {}, 1 / 6.3, guide.get());
    const Colours palette = exactColoursOf({pixelFigure(1).picture});
    CHECK(differences(asPixelArt({nodding}, false, {}, palette, Job()).first(), pixelFigure(1, nod)) <= 4);
    CHECK(differences(asPixelArt({nearer}, false, {}, palette, Job()).first(), pixelFigure(1)) <= 4);
}

TEST_CASE("A figure that stands half a pixel off the grid does not shake or shimmer") {
    cv::RNG random(GENERATE(1, 2, 3));
    QList<Patch> cutouts;
    for (int frame = 0; frame < 8; ++frame)
        cutouts.append(filmedFigure(1, {}, {5, {random.uniform(2.0, 3.0), random.uniform(2.0, 3.0)}, 0.8, 6, frame}));
    const QList<Patch> frames = spriteFrom(cutouts, {}, 0.2);
    for (const Patch& frame : frames) CHECK(differences(frame, frames.last()) == 0);
}

TEST_CASE("A head that bobs off the grid keeps its pixels and moves by whole ones") {
    const QList<Posture> postures{{}, {{0, 0.3}}, {{0.2, 0.9}}, {{0, 1.8}}, {{-0.2, 1.2}}, {{0, -0.3}}};
    const QList<Patch> frames = spriteFrom(takesOf(postures, {6, {}, 0.9, 5}), {}, 1.0 / 6);
    for (int frame = 1; frame < postures.size(); ++frame) {
        CAPTURE(frame);
        CHECK(differences(moved(frames[frame], -postures[frame].head.toPoint()), frames[0], 0, {-12, -44, 24, 18}) ==
              0);
        CHECK(differences(frames[frame], frames[0], 0, {-12, -18, 24, 20}) == 0);
    }
}

TEST_CASE("A painted figure that drifts keeps all but three in a hundred of its pixels") {
    QList<Patch> cutouts;
    for (const double way : {0.0, 2.3, 8.8, 17.0}) cutouts.append(paintedFigure({way, -way}, true));
    const QList<Patch> frames = spriteFrom(cutouts, {}, 0.12);
    const int area = differences(frames[0], {});
    for (const Patch& frame : frames)
        CHECK(100 * differences(moved(frame, frames[0].place - frame.place), frames[0]) <= 3 * area);
}

TEST_CASE("Eyes of one pixel blink on just the frame that they do") {
    const QList<Patch> frames = spriteFrom(takesOf({{}, {}, {{}, true}, {}, {}}, {5, {}, 0.8, 5}), {}, 0.2);
    for (int frame = 0; frame < frames.size(); ++frame)
        CHECK(differences(frames[frame], frames[0]) == (frame == 2 ? 2 : 0));
}

TEST_CASE("A short line that moves by a pixel on a still face is never lost or doubled") {
    const int length = GENERATE(1, 2, 3, 4), way = GENERATE(-1, 1);
    CAPTURE(length, way);
    QList<Patch> frames;
    for (const int row : {8, 8 + way, 8}) {
        Patch face{sketched(QStringList(16, QString(16, 's'))), {}};
        for (int x = 6; x < 6 + length; ++x) face.picture.setPixel(x, row, inkColour);
        face.picture.setPixel(0, 0, skinColour & 0xf0ffffff);  // or it would pass as finished
        frames.append(face);
    }
    for (const Patch& frame : asPixelArt(frames, true, {}, {inkColour, skinColour}, Job()))
        CHECK(lettersOf(frame.picture).join("").count('#') == length);
}

TEST_CASE("A slow glow is not frozen") {
    QList<Patch> cutouts = takesOf(QList<Posture>(8), {5, {}, 0.8, 3});
    for (int frame = 0; frame < cutouts.size(); ++frame) {
        QImage& picture = cutouts[frame].picture;
        for (int y = 0; y < picture.height(); ++y)
            for (int x = 0; x < picture.width(); ++x) {
                const QRgb pixel = picture.pixel(x, y);
                picture.setPixel(
                    x, y, qRgba(qRed(pixel), std::min(255, qGreen(pixel) + 12 * frame), qBlue(pixel), qAlpha(pixel)));
            }
    }
    const QList<Patch> frames = spriteFrom(cutouts, {}, 0.2);
    for (int frame = 0; frame < frames.size(); ++frame) {
        const QRgb shown = onCanvas(frames[frame], {0, -3, 1, 1}).pixel(0, 0), glowing = coatColour + 0x0c00 * frame;
        CHECK((toOklab(shown) - toOklab(glowing)).length() < sameColour);
    }
}

TEST_CASE("A small palette keeps the eyes' colour, the locked ones, and its size") {
    const int colours = GENERATE(8, 12, 0);
    QList<Patch> frames;
    for (const Patch& cutout : takesOf({{}, {}}, {5, {}, 0.8, 6})) frames.append(atNativeSize(cutout, {}, 0.2));
    const QRgb locked = qRgb(10, 200, 10);
    const Colours palette = spritePalette(frames, {.colours = colours, .outline = "selective"}, {locked}, Job());
    CHECK(palette.size() <= (colours > 0 ? colours : 14));
    CHECK(palette.contains(locked));
    CHECK(std::ranges::any_of(
        palette, [](QRgb colour) { return (toOklab(colour) - toOklab(eyeColour)).length() < sameColour; }));
}

TEST_CASE("Art with no dark colour gets one for its outline") {
    const Patch pale{sketched({"ssss", "swws", "ssss"}), {}};
    const Dots dots(spriteFrom({pale}, {}, 1, {.outline = "dark"}).first().picture);
    CHECK(dots.size == QSize(6, 5));
    dots.forEach([&](int place) {
        if (dots.isSolid(place)) CHECK(dots.isRim(place) == (dots.labAt(place).l < inkLightness));
    });
}

TEST_CASE("Frames of any size, or with nothing to show, are hard and in the palette at any thread count") {
    const double scale = GENERATE(0.001, 0.02, 0.13, 0.6, 0.8, 2.5);
    const QString outline = GENERATE("none", "selective");
    CAPTURE(scale, outline);
    const QList<Patch> cutouts{
        filmedFigure(2, {}, {3, {}, 0.6, 5}), {}, {sketched({"e"}), {}}, filmedFigure(3, {}, {3, {90, 0}, 0.6, 5})};
    const auto guide = pixelGuideOf(cutouts[0], {}, scale);
    QList<Patch> frames;
    for (const Patch& cutout : cutouts) frames.append(atNativeSize(cutout, {}, scale, guide.get()));
    const Colours palette{inkColour, skinColour, coatColour};
    const auto madeOn = [&](int threads) {
        const ThreadCount count(threads);
        return asPixelArt(frames, true, {.outline = outline}, palette, Job());
    };
    const QList<Patch> made = madeOn(1), again = madeOn(3);
    REQUIRE(made.size() == frames.size());
    CHECK(made[1].picture.isNull());
    CHECK(spritePalette(frames, {.colours = 2, .outline = outline}, {}, Job()).size() <= 2);
    for (int frame = 0; frame < made.size(); ++frame) {
        CHECK(made[frame].picture == again[frame].picture);
        for (const QRgb colour : Dots(made[frame].picture).colours) CHECK((colour == 0 || palette.contains(colour)));
    }
}
