#include "tests/paint/sitter.h"

#include "core/sprite/paint/lasso.h"
#include "core/sprite/paint/shapes.h"

#include <QSet>

using namespace cw;
using namespace cw::test;

namespace {

Patch confetti(const QRect& box, QRandomGenerator& random) {
    Patch patch = block(box, 0);
    for (int y = 0; y < box.height(); ++y)
        for (int x = 0; x < box.width(); ++x) patch.picture.setPixel(x, y, random.generate() | 0x40000000U);
    return patch;
}

QSet<QRgb> coloursOf(const Patch& patch) {
    QSet<QRgb> colours{0};
    for (int y = 0; y < patch.picture.height(); ++y)
        for (int x = 0; x < patch.picture.width(); ++x) colours.insert(patch.picture.pixel(x, y));
    return colours;
}

}  // namespace

TEST_CASE("A one-pixel line joins its ends with no gap and no doubled pixel") {
    QRandomGenerator random(GENERATE(range(0U, 60U)));
    const QPoint from = pointIn({-40, -40, 80, 80}, random), to = pointIn({-40, -40, 80, 80}, random);
    const Patch line = strokePaint({from, to}, 1, ink, everywhere);
    const QPolygon pixels = pixelsOf(line, ink);
    CHECK(pixels.size() == std::max(std::abs(to.x() - from.x()), std::abs(to.y() - from.y())) + 1);
    CHECK(pixels.contains(from));
    CHECK(pixels.contains(to));
    CHECK(line.box() == QPolygon{from, to}.boundingRect());
}

TEST_CASE("A brush is as wide as its size says, and round") {
    const int size = GENERATE(range(1, 33));
    const Patch dab = strokePaint({QPoint(5, 7)}, size, ink, everywhere);
    CHECK(dab.picture.size() == QSize(size, size));
    CHECK(pixelAt(dab, {5, 7}) == ink);
    CHECK(dab.picture == dab.picture.transformed(QTransform().rotate(90)));
    CHECK((dab.picture.pixel(0, 0) == ink) == (size <= 2));
}

TEST_CASE("A stroke that leaves the paintable area is cut off at its edge") {
    CHECK(strokePaint({{5, 5}, {90'000, 5}}, 1, ink, {0, 0, 20, 20}).box() == QRect(5, 5, 15, 1));
    CHECK(strokePaint({{50, 50}}, 3, ink, {0, 0, 20, 20}).picture.isNull());
}

TEST_CASE("A fill stops at a slanted one-pixel line, and tolerance takes in near colours") {
    Patch picture = painted(block({10, 10, 10, 10}, 0xff808080), strokePaint({{10, 19}, {19, 10}}, 1, ink, everywhere));
    picture = painted(picture, block({10, 10, 2, 2}, 0xff888080));
    CHECK(pixelsOf(fillPaint(picture, {{13, 11}, 7, otherInk}), otherInk).size() == 45 - 4);
    CHECK(pixelsOf(fillPaint(picture, {{13, 11}, 8, otherInk}), otherInk).size() == 45);
    CHECK(fillPaint(picture, {{0, 0}, 8, otherInk}).picture.isNull());
}

TEST_CASE("A fill closes a hole whatever colour its clear pixels hide") {
    Patch picture = block({0, 0, 5, 5}, ink);
    picture.picture.setPixel(2, 2, 0x00ff0000);
    picture.picture.setPixel(3, 2, 0x000000ff);
    CHECK(pixelsOf(fillPaint(picture, {{2, 2}, 0, otherInk}), otherInk) == QPolygon{QPoint(2, 2), QPoint(3, 2)});
}

TEST_CASE("The lasso carries pixels exactly, and leaves a hole") {
    QRandomGenerator random(GENERATE(range(0U, 20U)));
    const Patch picture = confetti({-8, -20, 16, 20}, random);
    const QRect box(pointIn({-8, -20, 8, 10}, random), QSize(7, 6));
    const QPoint shift = pointIn({20, -5, 10, 10}, random);
    const Turning turning = GENERATE(Turning::Nearest, Turning::Smooth);
    const Patch after = painted(picture, lassoPaint(picture, {QRectF(box), shift}, turning));
    CHECK(onCanvas(after, box.translated(shift)) == onCanvas(picture, box));
    CHECK(pixelsOf({onCanvas(after, picture.box()), picture.place}, 0).boundingRect() == box);
    CHECK(lassoPaint(picture, {QRectF(box)}, turning).picture.isNull());
}

TEST_CASE("A quarter turn loses no pixel, and no turn of final pixels makes a new colour") {
    QRandomGenerator random(GENERATE(range(0U, 20U)));
    const Patch picture = confetti({QPoint(-3, 4), QSize(random.bounded(3, 12), random.bounded(3, 12))}, random);
    const auto turned = [&](double degrees, Turning turning) {
        return trimmed(painted(picture, lassoPaint(picture, {QRectF(picture.box()), {30, 0}, degrees}, turning)));
    };
    CHECK(turned(90, Turning::Smooth).picture == picture.picture.transformed(QTransform().rotate(90)));
    CHECK(coloursOf(picture).contains(coloursOf(turned(random.bounded(360.0), Turning::Nearest))));
    CHECK_FALSE(coloursOf(picture).contains(coloursOf(turned(30, Turning::Smooth))));
}

TEST_CASE("Clear pixels in the lasso do not rub out what they are dragged over") {
    const Patch picture = painted(block({0, 0, 2, 2}, ink), block({20, 0, 10, 10}, otherInk));
    const Patch after = painted(picture, lassoPaint(picture, {QRectF(-3, -3, 9, 9), {24, 4}}, Turning::Nearest));
    CHECK(pixelsOf(after, ink).boundingRect() == QRect(24, 4, 2, 2));
    CHECK(pixelsOf(after, otherInk).size() == 96);
}
