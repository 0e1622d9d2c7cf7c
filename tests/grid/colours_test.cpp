#include "core/pixel/grid/grid.h"
#include "tests/grid/made_art.h"
#include "tests/support/catch.h"

#include <QPainter>

using namespace cw;
using namespace cw::test;

TEST_CASE("Noisy cells come back to about the colours that were drawn") {
    const int seed = GENERATE(range(0, 6));
    const QImage art = madeArt({48, 48}, seed), noisy = enlarged(art, 1, {.tint = 1 + seed / 2.0}, seed);
    const QImage merged = withNoiseMerged(noisy);
    REQUIRE(colourCount(noisy) > 300);
    CHECK(colourCount(merged) <= colourCount(art) + 3);
    CHECK(shareRight(merged, art, 2) >= 0.99);
}

TEST_CASE("A shade that only one pixel has is kept, as is a patch of a close shade") {
    QImage art = madeArt({40, 40}, 1);
    QPainter(&art).fillRect(8, 8, 20, 20, QColor(200, 150, 120));
    QPainter(&art).fillRect(8, 20, 20, 8, QColor(188, 138, 110));
    art.setPixel(14, 13, qRgb(222, 172, 142));
    art.setPixel(20, 13, qRgb(226, 134, 130));
    const QImage merged = withNoiseMerged(enlarged(art, 1, {.tint = 2}));
    CHECK(shareRight(merged.copy(8, 8, 20, 20), art.copy(8, 8, 20, 20), 6) >= 0.99);
    for (const int x : {14, 20}) CHECK(shareRight(merged.copy(x, 13, 1, 1), art.copy(x, 13, 1, 1), 8) == 1);
}

TEST_CASE("Clean art is left exactly as it is, with its close shades and dither") {
    QImage art = madeArt({40, 40}, GENERATE(range(0, 4)));
    for (int y = 0; y < 20; ++y)
        for (int x = 0; x < 20; ++x) art.setPixel(x, y, (x + y) % 2 == 0 ? qRgb(90, 90, 120) : qRgb(95, 96, 126));
    CHECK(withNoiseMerged(art) == art);
}

TEST_CASE("Merging leaves clear pixels clear and solid ones solid") {
    QImage noisy = enlarged(madeArt({30, 30}, 2), 1, {.tint = 2});
    for (int place = 0; place < 30; ++place) noisy.setPixel(place, place, 0);
    CHECK(withNoiseMerged(noisy).convertToFormat(QImage::Format_Alpha8) ==
          noisy.convertToFormat(QImage::Format_Alpha8));
}

TEST_CASE("A cell takes the colour of its middle, not that of its halo or of a speck") {
    QImage picture(20, 20, QImage::Format_ARGB32);
    picture.fill(Qt::white);
    QPainter(&picture).fillRect(3, 3, 14, 14, QColor(40, 90, 160));
    QPainter(&picture).fillRect(9, 9, 2, 2, Qt::red);
    CHECK(sampleCells(picture, evenGrid(picture.size(), {1, 1})).pixel(0, 0) == qRgb(40, 90, 160));
}

TEST_CASE("A cell is solid or clear, as most of its middle is") {
    QImage picture(10, 10, QImage::Format_ARGB32);
    const int alpha = GENERATE(0, 100, 160, 255);
    picture.fill(qRgba(200, 30, 30, alpha));
    CHECK(sampleCells(picture, evenGrid(picture.size(), {1, 1})).pixel(0, 0) == (alpha < 128 ? 0 : qRgb(200, 30, 30)));
}
