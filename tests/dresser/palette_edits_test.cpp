#include "tests/support/catch.h"

#include "core/pixel/oklab.h"
#include "core/pixel/palette_edits.h"

#include <QRandomGenerator>
#include <QSet>

using namespace cw;

namespace {

const Colours reds{0xff5c1420, 0xffa02828, 0xffd84838}, blues{0xff182860, 0xff3058b8};
const Colours others{0xff101010, 0xff808080, 0xfff0f0f0, 0xfff4c8a0, 0xff40a040};

}  // namespace

TEST_CASE("However a palette is edited, its colours stay opaque and distinct, and its locks are among them") {
    QRandomGenerator random(1);
    Palette palette;
    for (int step = 0; step < 3000; ++step) {
        const auto any = [&] { return palette.colours.value(random.bounded(qMax(1, int(palette.colours.size())))); };
        switch (random.bounded(6)) {
        case 0:
            palette = withColourChanged(palette, any(), random.generate() & 0x80c0c0c0);
            break;
        case 1:
            palette = withoutColours(palette, {any()});
            break;
        case 2:
            palette = withLocks(palette, {any(), any()}, step % 3 > 0);
            break;
        default:
            palette = withColourAdded(palette, random.bounded(-1, 300));
        }
        const QSet<QRgb> distinct(palette.colours.begin(), palette.colours.end());
        REQUIRE(distinct.size() == palette.colours.size());
        REQUIRE(distinct.size() <= largestPalette);
        REQUIRE(std::ranges::all_of(distinct, [](QRgb colour) { return qAlpha(colour) == 255; }));
        REQUIRE(std::ranges::all_of(palette.locked, [&](QRgb colour) { return distinct.contains(colour); }));
    }
    CHECK(palette.colours.size() > largestPalette - 5);
}

TEST_CASE("A colour added within a ramp lies between its neighbours") {
    const Colours next = withColourAdded({reds}, 0).colours;
    CHECK(toOklab(next[1]).l > toOklab(reds[0]).l);
    CHECK(toOklab(next[1]).l < toOklab(reds[1]).l);
    CHECK(rampOf(next, reds[1]) == next);
}

TEST_CASE("A ramp is one material's shades, without skin, greys or other hues") {
    const Colours all = others + reds + blues;
    CHECK(rampOf(all, reds[1]) == reds);
    CHECK(rampOf(all, blues[0]) == blues);
    CHECK(rampOf(all, others[1]) == others.first(3));
}

TEST_CASE("A ramp takes no part of its neighbour") {
    const Colours robe{0xff0b1030, 0xff141850, 0xff202c68, 0xff262a88, 0xff333f98}, spell{0xff8a3de1, 0xffb87ce8};
    CHECK(rampOf(robe + spell, spell[0]) == spell);
    CHECK(rampOf(robe + spell, robe[2]) == robe);
}

TEST_CASE("A recoloured ramp keeps its lights above its shadows, whatever colour it is given") {
    QRandomGenerator random(2);
    for (int round = 0; round < 300; ++round) {
        const Colours ramp = round % 2 == 0 ? reds : others.first(3);
        const QRgb target = qRgb(random.bounded(40, 230), random.bounded(40, 230), random.bounded(40, 230));
        const QMap<QRgb, QRgb> swaps = recoloured({}, ramp, ramp[1], target).swaps;
        REQUIRE(swaps.value(ramp[1]) == target);
        REQUIRE(toOklab(swaps.value(ramp[0], ramp[0])).l < toOklab(target).l);
        REQUIRE(toOklab(swaps.value(ramp[2], ramp[2])).l > toOklab(target).l);
    }
    const Variant green = recoloured({}, reds, reds[1], 0xff289030);
    for (const QRgb colour : green.swaps) CHECK(qGreen(colour) > qRed(colour));
    CHECK(recoloured(green, reds, reds[1], reds[1]).swaps.isEmpty());
}
