#include "core/pixel/oklab.h"
#include "core/sprite/style/colour_lock.h"
#include "core/sprite/style/painted.h"
#include "tests/dressing/styled.h"

#include <QPainter>
#include <QRandomGenerator>

using namespace cw;
using namespace cw::test;

namespace {

/// The mean distance in Oklab of what is solid in both.
double distanceBetween(const QImage& one, const QImage& other) {
    double sum = 0, count = 0;
    for (int y = 0; y < one.height(); ++y)
        for (int x = 0; x < one.width(); ++x)
            if (qAlpha(one.pixel(x, y)) == 255 && qAlpha(other.pixel(x, y)) == 255) {
                sum += (toOklab(one.pixel(x, y)) - toOklab(other.pixel(x, y))).length();
                ++count;
            }
    return sum / count;
}

/// With a gain for each channel and a loss of saturation, as a video model drifts.
QImage drifted(QImage picture, QRandomGenerator& dice) {
    const std::array gains{0.84 + dice.bounded(0.2), 0.84 + dice.bounded(0.2), 0.84 + dice.bounded(0.2)};
    const double fade = dice.bounded(0.2);
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x) {
            const QRgb pixel = picture.pixel(x, y);
            const auto level = [&](int value, int channel) {
                return std::min(255, qRound(gains[channel] * std::lerp(value, qGray(pixel), fade)));
            };
            picture.setPixel(
                x, y, qRgba(level(qRed(pixel), 0), level(qGreen(pixel), 1), level(qBlue(pixel), 2), qAlpha(pixel)));
        }
    return picture;
}

/// A light square with a dark line of 2 px across it and round it, and a broad dark block in it.
Patch lineDrawing() {
    QImage picture(60, 60, QImage::Format_ARGB32);
    picture.fill(Qt::black);
    QPainter painter(&picture);
    painter.fillRect(2, 2, 56, 56, Qt::white);
    painter.fillRect(20, 0, 2, 60, Qt::black);
    painter.fillRect(32, 20, 16, 20, Qt::black);
    return {picture, {}};
}

/// Px of ink along the middle row from `left` up to `right`.
double inkIn(const Patch& drawing, int left, int right) {
    const QImage row = onCanvas(drawing, {left, 30, right - left, 1});
    double ink = 0;
    for (int x = 0; x < row.width(); ++x) ink += qAlpha(row.pixel(x, 0)) * (255 - qGray(row.pixel(x, 0))) / 65025.0;
    return ink;
}

}  // namespace

TEST_CASE("A colour lock takes most of a drift out of any pose, and leaves a true frame as it is") {
    const Stage stage({});
    const Colours still =
        coloursOfStill(Stage({.move = Move::Idle, .size = {640, 640}, .height = 420}).cutOut(0), Job());
    QRandomGenerator dice(6);
    double before = 0, after = 0;
    for (int frame = 0; frame < 24; frame += 2) {
        CAPTURE(frame);
        const QImage truth = stage.cutOut(frame), off = drifted(truth, dice);
        CHECK(distanceBetween(lockedToColours(truth, still, 1), truth) < 0.008);
        const double drift = distanceBetween(off, truth), left = distanceBetween(lockedToColours(off, still, 1), truth);
        CHECK(left < std::max(0.01, drift / 2));
        before += drift;
        after += left;
    }
    CHECK(after < before / 4);
}

TEST_CASE("A colour lock keeps a colour that the still lacks") {
    QImage frame = Stage({}).cutOut(0);
    const Colours still = coloursOfStill(frame, Job());
    const QColor flame(60, 240, 255);
    QPainter(&frame).fillRect(10, 10, 40, 40, flame);
    CHECK((toOklab(lockedToColours(frame, still, 1).pixel(30, 30)) - toOklab(flame.rgb())).length() < 0.02);
}

TEST_CASE("A colour lock leaves a figure alone that is not the still's") {
    const QImage fox = Stage({}).cutOut(0);
    const QImage faded = fox.convertToFormat(QImage::Format_Grayscale8).convertToFormat(QImage::Format_ARGB32);
    const QImage other = GENERATE(false, true) ? fox.rgbSwapped() : faded;
    CHECK(distanceBetween(lockedToColours(fox, coloursOfStill(other, Job()), 1), fox) < 0.015);
}

TEST_CASE("Line weight changes lines by the px that it says, and no broad area") {
    const double weight = GENERATE(-1.0, 0.5, 1.0, 2.0, 4.0);
    const Patch weighted = asPainted(lineDrawing(), {{.lineWeight = weight}}, 1);
    CHECK(std::abs(inkIn(weighted, 14, 28) - (2 + weight)) < 0.1);
    CHECK(std::abs(inkIn(weighted, 28, 52) - 16) < 0.1);
    CHECK(std::abs(inkIn(weighted, -8, 10) - (2 + (weight > 0 ? weight : weight / 2))) < 0.1);
}

TEST_CASE("Grain stands still, and leaves the shape and the mean colour") {
    QImage flat(64, 64, QImage::Format_ARGB32);
    flat.fill(qRgb(120, 120, 120));
    const Style grainy{{.grain = 60}};
    const Patch one = asPainted({flat, {-30, -64}}, grainy, 1), moved = asPainted({flat, {-25, -61}}, grainy, 1);
    const QRect both = one.box() & moved.box();
    CHECK(onCanvas(one, both) == onCanvas(moved, both));
    CHECK(coloursIn(one.picture).size() > 10);
    CHECK(std::abs(qGray(one.picture.scaled(1, 1, {}, Qt::SmoothTransformation).pixel(0, 0)) - 120) <= 1);
    CHECK(one.box() == QRect(-30, -64, 64, 64));
}
