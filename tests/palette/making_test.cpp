#include "core/pixel/palette/making.h"
#include "tests/palette/pictures.h"
#include "tests/support/catch.h"

using namespace cw;
using namespace cw::test;

namespace {

constexpr QRgb black = 0xff000000, white = 0xffffffff;
const Colours inks{0xff201828, 0xff8c2030, 0xffd04830, 0xff305890, 0xff68a0d0, 0xffe8c8a0, 0xff487838};

QImage grainyStripes(const Colours& colours, int side, int grain) {
    QRandomGenerator random(1);
    return paintedBy({side, side},
                     [&](int x, int) { return withGrain(colours[x * colours.size() / side], grain, random); });
}

/// Browns and greens in every shade, on which any number of entries could be spent.
QImage shadedCoat(int side) {
    return paintedBy({side, side}, [&](int x, int y) {
        return qRgb(40 + 130 * x / side, 30 + 90 * x / side + 50 * y / side, 20 + 70 * x / side);
    });
}

}  // namespace

TEST_CASE("Oklab has its published values, alone and in bulk, and leads back to the colour") {
    CHECK(toOklab(black).length() == 0);
    CHECK((toOklab(white) - Oklab{1, 0, 0}).length() < 1e-5);
    CHECK((toOklab(0xffff0000) - Oklab{0.627955F, 0.224863F, 0.125846F}).length() < 1e-5);
    QRandomGenerator random(2);
    const Colours colours = randomColours(random, 3001) << black << 0xff000001 << white;
    const OklabList all = toOklab(colours);
    for (int at = 0; at < colours.size(); ++at) {
        REQUIRE((all[at] - toOklab(colours[at])).length() == 0);
        REQUIRE(toRgb(all[at]) == colours[at]);
    }
}

TEST_CASE("Art that fits the palette keeps its exact colours, even one that a single pixel has") {
    QImage art = grainyStripes(inks, 700, 0);
    art.setPixel(333, 444, 0xff211828);
    for (const int count : {0, 8, 200}) {
        CHECK(makePalette({art}, count, {}, Job()) == inRamps(inks + Colours{0xff211828}));
        CHECK(makeDistinctPalette({art}, count, {}, Job()) == inRamps(inks + Colours{0xff211828}));
    }
}

TEST_CASE("The true colours are found under grain, in small pictures and large") {
    const QImage art = grainyStripes(inks, GENERATE(35, 700), 5);
    for (const Colours& palette : {makePalette({art}, int(inks.size()), {}, Job()), makePalette({art}, 0, {}, Job())}) {
        CHECK(palette.size() == inks.size());
        for (const QRgb ink : inks) CHECK(distanceTo(palette, ink) < 0.008);
    }
}

TEST_CASE("A palette to draw in spends nothing on the grain of a black outline") {
    const QImage art = grainyStripes(inks.mid(1) << black << black << black, 90, 3);
    CHECK(makeDistinctPalette({art}, 16, {}, Job()).size() == inks.size());
}

TEST_CASE("Two eyes of one pixel each keep their colour") {
    const QRgb eye = GENERATE(0xff30e0ffU, 0xffff2030U, 0xffffffffU);
    QImage figure = shadedCoat(40);
    figure.setPixel(12, 8, eye);
    figure.setPixel(17, 8, eye);
    CHECK(distanceTo(makePalette({figure}, 16, {}, Job()), eye) < 0.02);
    CHECK(distanceTo(makeDistinctPalette({figure}, 12, {}, Job()), eye) < 0.02);
}

TEST_CASE("What hides under clear pixels gets no entry") {
    QRandomGenerator random(3);
    QImage art = grainyStripes(inks, GENERATE(28, 420), 5);
    for (int y = art.height() / 4; y < art.height(); ++y)
        for (int x = 0; x < art.width(); ++x) art.setPixel(x, y, random.generate() & RGB_MASK);
    for (const QRgb entry : makePalette({art}, 12, {}, Job())) CHECK(distanceTo(inks, entry) < 0.03);
    CHECK(makePalette({art.copy(0, art.height() - 2, 5, 2), QImage()}, 12, {white}, Job()) == Colours{white});
}

TEST_CASE("Any palette is within its count, distinct, opaque, has the kept colours and is the same every time") {
    QRandomGenerator random(4);
    for (int round = 0; round < 40; ++round) {
        const Colours source = randomColours(random, random.bounded(1, 400));
        const int grain = random.bounded(2) * random.bounded(30), count = 1 << random.bounded(9);
        const Colours kept = randomColours(random, random.bounded(std::min(count, 5) + 1));
        const QImage picture = paintedBy({random.bounded(1, 90), random.bounded(1, 90)}, [&](int, int) {
            const QRgb colour = withGrain(source[random.bounded(source.size())], grain, random);
            return random.bounded(8) == 0 ? colour & random.generate() : colour;
        });
        const auto make = round % 2 == 0 ? makePalette : makeDistinctPalette;
        const Colours palette = make({picture}, count, kept, Job());
        CAPTURE(round);
        CHECK((!palette.isEmpty() && palette.size() <= count));
        CHECK(QSet(palette.begin(), palette.end()).size() == palette.size());
        CHECK(std::ranges::all_of(palette, [](QRgb colour) { return qAlpha(colour) == 255; }));
        CHECK(std::ranges::all_of(kept, [&](QRgb colour) { return palette.contains(colour); }));
        CHECK(make({picture}, count, kept, Job()) == palette);
    }
}

TEST_CASE("A new prop extends the palette, and more of the same art does not") {
    constexpr QRgb gold = 0xfff0d020, violet = 0xffa030d0;
    CHECK(extendedPalette(inks, {grainyStripes(inks, 70, 6)}, 32, Job()) == inks);
    const QImage art = grainyStripes(inks + Colours{gold, violet}, 72, 6);
    const Colours extended = extendedPalette(inks, {art}, 32, Job());
    REQUIRE(extended.size() == inks.size() + 2);
    CHECK(extended.first(inks.size()) == inks);
    CHECK(std::max(distanceTo(extended, gold), distanceTo(extended, violet)) < 0.01);
    CHECK(extendedPalette(inks, {art}, 8, Job()).size() == 8);
}

TEST_CASE("Ramps run from greys through each hue, from dark to light") {
    const Colours wanted{black,      0xff808080, white,      0xff601020, 0xffc03030,
                         0xfff08060, 0xff185028, 0xff70c060, 0xff202870, 0xff70a0f0};
    Colours shuffled = wanted;
    std::shuffle(shuffled.begin(), shuffled.end(), QRandomGenerator(5));
    CHECK(inRamps(shuffled) == wanted);
    CHECK(keptColours({white, inks[1]}, true) == Colours{black, white, inks[1]});
}
