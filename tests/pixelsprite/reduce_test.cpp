#include "core/media/mat_view.h"
#include "core/pixel/oklab.h"
#include "core/pixel/reduce.h"
#include "core/pixel/tidy_dots.h"
#include "core/sprite/matte/masks.h"
#include "tests/pixelsprite/art.h"
#include "tests/support/catch.h"

#include <QPainter>

using namespace cw;
using namespace cw::test;

namespace {

/// The parts within `area` that are plainly darker than `fill`.
std::vector<Region> marksIn(const Patch& sprite, const QRectF& area, QRgb fill) {
    const QImage part = onCanvas(sprite, area.toRect());
    cv::Mat1b isMark(part.height(), part.width());
    for (int y = 0; y < part.height(); ++y)
        for (int x = 0; x < part.width(); ++x)
            isMark(y, x) = toOklab(part.pixel(x, y)).l < toOklab(fill).l - 0.1F ? 255 : 0;
    return regionsOf(isMark, Joins::SidesAndCorners);
}

}  // namespace

TEST_CASE("A painted figure keeps its eyes, its thin line and its thin tail, wherever the grid falls") {
    const int height = GENERATE(32, 48, 64), seed = GENERATE(range(1, 5));
    CAPTURE(height, seed);
    cv::RNG random(seed);
    const double scale = height / 400.0;
    const QPointF origin(random.uniform(-0.5, 0.5) / scale, random.uniform(-0.5, 0.5) / scale);
    const Patch sprite = spriteFrom({paintedFigure({}, false)}, origin, scale).first();
    const auto areaOf = [&](const QRectF& drawn) {
        return QRectF((drawn.topLeft() - origin) * scale, drawn.size() * scale);
    };

    const std::vector<Region> eyes = marksIn(sprite, areaOf({-60, -345, 120, 50}), skinColour);
    REQUIRE(eyes.size() == 2);
    for (const Region& eye : eyes) CHECK(eye.area <= 4);
    const std::vector<Region> line = marksIn(sprite, areaOf({-50, -170, 100, 100}), coatColour);
    REQUIRE(line.size() == 1);
    CHECK(line[0].area == line[0].box.height);
    CHECK(line[0].area >= 100 * scale - 1);
    CHECK(regionsOf(alphaOf(matView(sprite.picture)), Joins::SidesAndCorners).size() == 1);
    CHECK(sprite.box().right() >= 170 * scale - 1);
    CHECK(std::abs(sprite.picture.height() - height) <= 1);
}

TEST_CASE("A contour far thinner than a pixel becomes an unbroken outline") {
    const double scale = GENERATE(32, 48, 64, 96) / 400.0;
    const Dots dots(spriteFrom({paintedFigure({}, true)}, {}, scale).first().picture);
    int rim = 0, inked = 0;
    dots.forEach([&](int place) {
        if (!dots.isRim(place)) return;
        ++rim;
        inked += int(dots.labAt(place).l < toOklab(coatColour).l - 0.05F);
    });
    CHECK(inked == rim);
}

TEST_CASE("An opaque picture stays opaque and has no seams, however many pixels it is reduced to") {
    QImage stripes(1800, 60, QImage::Format_ARGB32);
    stripes.fill(skinColour);
    for (int x = 7; x < stripes.width(); x += 15) QPainter(&stripes).fillRect(x, 0, 1, 60, QColor(inkColour));
    const QImage small = reduced(stripes, stripes.rect(), {600, 20});
    CHECK(qGray(small.pixel(2, 10)) < qGray(skinColour) / 2);
    CHECK(small.pixel(0, 0) == skinColour);
    int strays = 0;
    for (int y = 0; y < small.height(); ++y)
        for (int x = 0; x < small.width(); ++x) strays += int(small.pixel(x, y) != small.pixel(x % 5, 10));
    CHECK(strays == 0);
}

TEST_CASE("Beyond the picture all is clear, and at its own size nothing changes") {
    const QImage figure = pixelFigure(1).picture;
    CHECK(reduced(figure, figure.rect(), figure.size()) == figure);
    for (const QPointF corner : {QPointF(-900, -900), QPointF(900, 0), QPointF(0, 900)})
        CHECK(trimmed({reduced(figure, {corner, QSizeF(100, 100)}, {10, 10}), {}}).picture.isNull());
}
