#include "core/base/error.h"
#include "core/sprite/still/pixel_blocks.h"
#include "tests/stills/doll.h"
#include "tests/support/catch.h"

#include <QRandomGenerator>

namespace cw::test {
namespace {

constexpr QSize square(480, 480);

QImage sprite() {
    const QList<QRgb> palette{0xff202020, 0xffc04030, 0xffe0b090, 0xff705030};
    QRandomGenerator chance(5);
    QImage picture(24, 32, QImage::Format_ARGB32);
    picture.fill(0);
    for (int y = 4; y < 30; ++y)
        for (int x = 6; x < 18; ++x)
            if (y < 22 || x < 10 || x > 13) picture.setPixel(x, y, palette[chance.bounded(4)]);
    return picture;
}

}  // namespace

TEST_CASE("On any canvas, a figure has the room that its action needs, and is as large as that allows") {
    const StillFigure figure = figureIn(Doll().picture());
    QRandomGenerator chance(11);
    for (int trial = 0; trial < 30; ++trial) {
        const QSize canvas(chance.bounded(200, 500), chance.bounded(200, 500));
        const QMarginsF room(chance.bounded(0.8), chance.bounded(0.8), chance.bounded(0.8), chance.bounded(0.2));
        const PreparedStill still = prepareStill(figure, {canvas, room, trial % 2 == 0});
        const QRectF box = boxIn(still), needed = box.marginsAdded(room * box.height());
        CAPTURE(trial);
        REQUIRE(still.picture.size() == canvas);
        CHECK(QRectF(still.picture.rect()).contains(needed));
        CHECK(std::max(needed.width() / canvas.width(), needed.height() / canvas.height()) > 0.85);
        CHECK(std::abs(box.bottom() - still.ground.value_or(0)) <= 2);
        CHECK(still.warnings.isEmpty());
    }
}

TEST_CASE("A jump gets headroom, and the feet stay on one line at any size") {
    const StillFigure figure = figureIn(Doll().picture());
    const QRect idle = boxIn(prepareStill(figure, {square}));
    const QRect jump = boxIn(prepareStill(figure, {square, {0, 0.6, 0, 0}}));
    const QRect small = boxIn(prepareStill(figure, {.canvas = square, .options = {.size = 50}}));
    CHECK(jump.top() > 0.6 * jump.height());
    CHECK(std::abs(jump.bottom() - idle.bottom()) <= 1);
    CHECK(std::abs(small.bottom() - idle.bottom()) <= 1);
    CHECK(std::abs(2 * small.height() - idle.height()) <= 4);
    CHECK(shapeFor(figure, {0, 0.6, 0, 0}) < 0.5);
    CHECK(shapeFor(figure, {0.2, 0, 0.8, 0}) > 1.5);
}

TEST_CASE("Pixel art is enlarged by a whole number with its own colours, however it was saved") {
    const QImage art = sprite().copy(6, 4, 12, 26);
    QImage onWhite(sprite().size(), QImage::Format_ARGB32);
    onWhite.fill(Qt::white);
    QPainter(&onWhite).drawImage(0, 0, sprite());
    const int kind = GENERATE(range(0, 5));
    const QImage saved = QList{sprite(), art, inBlocks(sprite(), 13), onWhite, inBlocks(onWhite, 13)}[kind];
    CAPTURE(kind);
    const PreparedStill still = prepareStill(figureIn(saved), {square});
    const QRect box = boxIn(still);
    const int side = box.height() / art.height();
    REQUIRE(box.size() == art.size() * side);
    CHECK(side >= 15);
    int wrong = 0;
    for (int y = 0; y < box.height(); ++y)
        for (int x = 0; x < box.width(); ++x) {
            const QRgb pixel = art.pixel(x / side, y / side);
            wrong += still.picture.pixel(box.x() + x, box.y() + y) != (pixel == 0 ? still.key : pixel);
        }
    CHECK(wrong == 0);
    CHECK(still.warnings.isEmpty());
}

TEST_CASE("The opposite direction's still is the mirror image") {
    const StillFigure figure = figureIn(sprite());
    const PreparedStill east = prepareStill(figure, {square}), west = prepareStill(figure, {square, {}, true});
    CHECK(west.picture.copy(boxIn(west)).transformed(QTransform::fromScale(-1, 1)) == east.picture.copy(boxIn(east)));
}

TEST_CASE("Specks that cannot be seen change neither the size nor the footing") {
    QImage dusty = Doll().picture();
    for (const QPoint at : {QPoint(2, 2), QPoint(509, 510)}) dusty.setPixel(at, qRgba(0, 0, 0, 6));
    CHECK(prepareStill(figureIn(dusty), {square}).picture ==
          prepareStill(figureIn(Doll().picture()), {square}).picture);
}

TEST_CASE("An effect floats in the middle of black") {
    QImage glow(300, 300, QImage::Format_ARGB32);
    QRadialGradient light(110, 110, 80);
    light.setStops({{0, QColor(255, 230, 150)}, {1, Qt::black}});
    QPainter(&glow).fillRect(glow.rect(), light);
    const PreparedStill still = prepareStill(figureIn(glow, true), {.canvas = square, .isEffect = true});
    CHECK(still.keyName == "black");
    CHECK((boxIn(still).center() - QPoint(240, 240)).manhattanLength() < 8);
    CHECK(qRed(still.picture.pixel(240, 240)) > 230);
    CHECK_FALSE(still.ground);
}

TEST_CASE("A picture with nothing to cut out is refused with a remedy") {
    QImage picture(256, 256, QImage::Format_ARGB32);
    for (const QColor& plain : {QColor(Qt::white), QColor(Qt::transparent)}) {
        picture.fill(plain);
        CHECK_THROWS_AS(figureIn(picture), Error);
    }
    QRandomGenerator chance(3);
    for (int y = 0; y < 256; y += 8)
        for (int x = 0; x < 256; x += 8) QPainter(&picture).fillRect(x, y, 8, 8, QColor(chance.generate() & 0xffffffU));
    CHECK_THROWS_AS(figureIn(picture), BusyScene);
    CHECK_THROWS_AS(prepareStill(figureIn(sprite()), {.canvas = square, .options = {.key = "plaid"}}), UsageError);
}

TEST_CASE("A cut-out of any shape can be laid out") {
    for (const QSize size : {QSize(1, 1), QSize(2, 3), QSize(900, 2), QSize(2, 900), QSize(40, 40)}) {
        QImage picture(size + QSize(4, 4), QImage::Format_ARGB32);
        picture.fill(0);
        QPainter(&picture).fillRect(QRect({2, 2}, size), Qt::darkRed);
        CAPTURE(size.width(), size.height());
        for (const bool isPixelArt : {false, true}) {
            const PreparedStill still = prepareStill(figureIn(picture), {square, {}, false, isPixelArt});
            CHECK(still.picture.size() == square);
            CHECK_FALSE(boxIn(still).isEmpty());
        }
    }
}

}  // namespace cw::test
