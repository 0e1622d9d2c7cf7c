#include "core/pixel/palette/mapping.h"
#include "tests/palette/pictures.h"
#include "tests/support/catch.h"

using namespace cw;
using namespace cw::test;

namespace {

QRgb skyAt(int y) {
    return qRgb(40 + y, 70 + y, 160 + y * 2 / 3);
}

const Colours dusk{skyAt(0), skyAt(32), skyAt(64), skyAt(96), 0xff204020, 0xff487038, 0xff802020, 0xffe06050};
const QRect figure(30, 40, 14, 16), ground(0, 96, 128, 32);

/// The figure is shaded, and the ground's colour lies between two of the palette's.
QImage scene() {
    return paintedBy({128, 128}, [](int x, int y) {
        if (figure.contains(x, y)) return qRgb(140 + 5 * (x - figure.left()), 50, 45);
        return ground.contains(x, y) ? 0xff30542a : skyAt(y);
    });
}

}  // namespace

TEST_CASE("Each pixel takes the nearest colour and keeps its alpha") {
    QRandomGenerator random(1);
    for (const int count : {1, 2, 17, 256}) {
        const Colours palette = randomColours(random, count), pool = randomColours(random, 300) + palette;
        const QImage picture = paintedBy({random.bounded(1, 400), 5}, [&](int x, int) {
            return (pool[random.bounded(pool.size())] & RGB_MASK) | QRgb(x % 4 * 85) << 24;
        });
        const QImage mapped = inPalette(picture, palette);
        CHECK(inPalette(picture.copy(), palette) == mapped);
        for (int y = 0; y < picture.height(); ++y)
            for (int x = 0; x < picture.width(); ++x) {
                const QRgb before = picture.pixel(x, y), after = mapped.pixel(x, y);
                REQUIRE(qAlpha(after) == qAlpha(before));
                REQUIRE((qAlpha(before) == 0
                             ? after == 0
                             : palette.contains(after | 0xff000000) &&
                                   distanceTo({after}, before) <= 1.0001 * distanceTo(palette, before)));
            }
    }
}

TEST_CASE("A sky is dithered, and neither the figure before it nor the flat ground is") {
    const QImage plain = inPalette(scene(), dusk), dithered = ditheredInPalette(scene(), dusk);
    CHECK(dithered.copy(figure) == plain.copy(figure));
    CHECK(dithered.copy(ground) == plain.copy(ground));
    CHECK(coloursIn(dithered).subtract({dusk.begin(), dusk.end()}).isEmpty());
    const auto errorFromAfar = [](const QImage& picture) {
        double error = 0;
        for (int top = 0; top < 88; top += 4) {
            int sum = 0;
            for (int at = 0; at < 16; ++at) sum += qRed(picture.pixel(80 + at % 4, top + at / 4));
            error += std::abs(sum / 16.0 - (qRed(skyAt(top)) + 1.5));
        }
        return error;
    };
    CHECK(errorFromAfar(dithered) < 0.5 * errorFromAfar(plain));
}

TEST_CASE("The pattern stands still while something crosses the sky") {
    QImage later = scene();
    for (int at = 0; at < 64; ++at) later.setPixel(10 + at % 8, 10 + at / 8, dusk.last());
    const QRect elsewhere(50, 0, 78, 128);
    CHECK(ditheredInPalette(later, dusk).copy(elsewhere) == ditheredInPalette(scene(), dusk).copy(elsewhere));
}

TEST_CASE("Pictures too small for a wash are only mapped") {
    for (const QSize size : {QSize(1, 1), QSize(1, 9), QSize(2, 2)})
        CHECK(ditheredInPalette(scene().copy({{}, size}), dusk) == inPalette(scene().copy({{}, size}), dusk));
}

TEST_CASE("Two colours can change places in a swap") {
    const auto row = [](const QList<QRgb>& pixels) {
        return paintedBy({int(pixels.size()), 1}, [&](int x, int) { return pixels[x]; });
    };
    CHECK(swapped(row({0xffff0000, 0xff0000ff, 0x80ff0000, 0xff00ff00, 0x00ff0000}),
                  {{0xffff0000, 0xff0000ff}, {0xff0000ff, 0xffff0000}}) ==
          row({0xff0000ff, 0xffff0000, 0x800000ff, 0xff00ff00, 0}));
}
