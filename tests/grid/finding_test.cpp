#include "core/pixel/grid/grid.h"
#include "tests/grid/made_art.h"
#include "tests/support/catch.h"
#include "tests/support/thread_count.h"

#include <QPainter>
#include <QRandomGenerator>

#include <algorithm>

using namespace cw;
using namespace cw::test;
using Outcome = GridSearch::Outcome;

namespace {

constexpr Wear generated{.drift = 0.1, .bend = 0.1, .blur = 0.6, .tint = 2, .grain = 3};

Grid foundIn(const QImage& picture) {
    const GridSearch search = findGrid({picture}, Job());
    REQUIRE(search.outcome == Outcome::Found);
    return search.grids.first();
}

QImage recovered(const QImage& picture) {
    return withNoiseMerged(sampleCells(picture, foundIn(picture)));
}

QImage onBackdrop(const QImage& art, int margin, QRgb backdrop) {
    QImage canvas(art.size() + QSize(2 * margin, 2 * margin), QImage::Format_ARGB32);
    canvas.fill(backdrop);
    QPainter(&canvas).drawImage(margin, margin, art);
    return canvas;
}

void checkIsGridOf(const Grid& grid, QSize picture) {
    for (const auto& [cuts, extent] :
         {std::pair(grid.columns, picture.width()), std::pair(grid.rows, picture.height())}) {
        REQUIRE(cuts.size() >= 2);
        CHECK(std::ranges::adjacent_find(cuts, std::greater_equal{}) == cuts.end());
        CHECK(cuts.front() >= 0);
        CHECK(cuts.back() <= extent);
    }
}

}  // namespace

TEST_CASE("Wandering cells of any size come back as the art, not at half or double its size") {
    const double pitch = GENERATE(3.4, 4.0, 5.7, 8.0, 11.3, 16.0, 23.5, 37.2, 63.0);
    CAPTURE(pitch);
    const QImage art = madeArt(pitch < 20 ? QSize(44, 36) : QSize(20, 16), int(pitch));
    CHECK(shareRight(recovered(enlarged(art, pitch, generated)), art) >= 0.97);
}

TEST_CASE("Cells of two pixels are found under grain") {
    const QImage art = madeArt({60, 50}, 2);
    CHECK(shareRight(recovered(enlarged(art, 2, {.grain = 2})), art) >= 0.99);
}

TEST_CASE("Blur and compression leave the art as it was drawn") {
    const int seed = GENERATE(range(0, 4));
    const QImage art = madeArt({40, 40}, seed);
    CHECK(shareRight(recovered(enlarged(art, 9.4, {.blur = 2.1, .grain = 3}, seed)), art) >= 0.98);
    CHECK(shareRight(recovered(throughJpeg(enlarged(art, 6.6, generated, seed), 75)), art) >= 0.95);
}

TEST_CASE("Cells are followed where the grid bows") {
    const QImage art = madeArt({48, 48}, 5), picture = enlarged(art, 9, {.bend = 0.35, .blur = 1.2, .grain = 2});
    Grid grid = foundIn(picture);
    const double followed = shareRight(sampleCells(picture, grid), art);
    grid.shifts.clear();
    CHECK(followed >= 0.97);
    CHECK(followed > shareRight(sampleCells(picture, grid), art));
}

TEST_CASE("Art that is mostly in blocks of four keeps its single pixels") {
    QImage art = enlarged(madeArt({20, 20}, 3), 2);
    QPainter(&art).drawImage(11, 11, madeArt({18, 18}, 4));
    CHECK(shareRight(recovered(enlarged(art, 7.5, generated)), art) >= 0.97);
}

TEST_CASE("A wide grainy backdrop gets cells of the subject's size") {
    const double pitch = GENERATE(6.3, 8.5, 12.7);
    const QImage art = onBackdrop(madeArt({18, 18}, 1), 22, qRgb(20, 190, 30));
    CHECK(foundIn(enlarged(art, pitch, {.blur = 0.6, .grain = 3})).size() == art.size());
}

TEST_CASE("Colours hidden under clear pixels change nothing") {
    const QImage art = onBackdrop(madeArt({24, 24}, 6), 4, 0), clean = enlarged(art, 9.3, {.drift = 0.08});
    const QImage hidden = enlarged(madeArt({80, 80}, 7), 4);
    QImage dirty = clean;
    for (int y = 0; y < dirty.height(); ++y)
        for (int x = 0; x < dirty.width(); ++x)
            if (qAlpha(dirty.pixel(x, y)) == 0) dirty.setPixel(x, y, hidden.pixel(x, y) & RGB_MASK);
    CHECK(recovered(dirty) == recovered(clean));
    CHECK(recovered(dirty) == art);
}

TEST_CASE("A crisp enlargement by any factor comes back exactly") {
    QRandomGenerator random(1);
    for (int seed = 0; seed < 60; ++seed) {
        const double pitch = seed % 2 == 0 ? random.bounded(2, 17) : 2 + random.bounded(12.0);
        const QImage art = madeArt({random.bounded(12, 40), random.bounded(12, 40)}, seed),
                     picture = enlarged(art, pitch);
        CAPTURE(seed, pitch);
        const Grid grid = foundIn(picture);
        CHECK(grid.isCrisp);
        CHECK(sampleCells(picture, grid) == art);
    }
}

TEST_CASE("A crisp enlargement that was cropped keeps its cut-off border cells") {
    const QImage art = madeArt({20, 20}, 8), picture = enlarged(art, 8).copy(7, 3, 146, 150);
    CHECK(recovered(picture) == art);
}

TEST_CASE("Generated art that was enlarged again is cut by its own cells") {
    const QImage art = madeArt({30, 30}, 9);
    CHECK(shareRight(recovered(enlarged(enlarged(art, 7.4, generated), 2)), art) >= 0.97);
}

TEST_CASE("Paintings have no grid, even in a codec's blocks") {
    const int seed = GENERATE(range(0, 5));
    const QImage painting = madePainting({480, 360}, seed);
    CHECK(findGrid({painting}, Job()).outcome == Outcome::None);
    CHECK(findGrid({throughJpeg(painting, 20)}, Job()).outcome == Outcome::None);
    CHECK(findPitches({painting}, Job()).isEmpty());
}

TEST_CASE("Art at 1x is native, also when it is laid out in tiles") {
    const int seed = GENERATE(range(0, 5));
    CHECK(findGrid({madeArt({16, 16}, seed)}, Job()).outcome == Outcome::Native);
    CHECK(findGrid({madeArt({320, 180}, seed)}, Job()).outcome == Outcome::Native);
    QImage sheet(256, 256, QImage::Format_ARGB32);
    for (int tile = 0; tile < 256; ++tile)
        QPainter(&sheet).drawImage(tile % 16 * 16, tile / 16 * 16, madeArt({16, 16}, seed + tile));
    CHECK(findGrid({sheet}, Job()).outcome == Outcome::Native);
}

TEST_CASE("The runners-up are of other sizes, and one has cells half as large") {
    const GridSearch search = findGrid({enlarged(madeArt({30, 30}, 1), 14.2, {.blur = 0.6, .grain = 2})}, Job());
    REQUIRE(search.grids.size() > 1);
    for (const Grid& grid : search.grids) CHECK(std::ranges::count(search.grids, grid.size(), &Grid::size) == 1);
    CHECK(search.grids[1].size() == QSize(60, 60));
}

TEST_CASE("Frames of a shot share a grid, though the first is blank") {
    const QImage art = madeArt({30, 24}, 2), picture = enlarged(art, 7.7, generated);
    QImage blank = picture;
    blank.fill(Qt::black);
    const GridSearch search = findGrid({blank, picture, enlarged(madeArt({30, 24}, 3), 7.7, generated)}, Job());
    REQUIRE(search.outcome == Outcome::Found);
    CHECK(shareRight(sampleCells(picture, search.grids.first()), art) >= 0.95);
}

TEST_CASE("The true size, typed whole or by one side, recovers the art") {
    const QImage art = madeArt({40, 30}, 4), picture = enlarged(art, 8.6, generated);
    const QSize typed = GENERATE(QSize(40, 30), QSize(40, 0), QSize(0, 30));
    CHECK(shareRight(sampleCells(picture, gridOfSize({picture}, typed, Job())), art) >= 0.95);
}

TEST_CASE("A typed size that is a little off is made up in the backdrop, and leaves the subject whole") {
    const QImage subject = madeArt({20, 20}, 5);
    const QImage picture = enlarged(onBackdrop(subject, 12, qRgb(255, 255, 255)), 8.4, {.blur = 0.5, .grain = 1});
    const int side = GENERATE(42, 43, 45, 46);
    const QImage result = sampleCells(picture, gridOfSize({picture}, {side, side}, Job()));
    double best = 0;
    for (int y = 10; y <= 14; ++y)
        for (int x = 10; x <= 14; ++x) best = std::max(best, shareRight(result.copy(x, y, 20, 20), subject));
    CHECK(best == 1);
}

TEST_CASE("Any typed size is given exactly") {
    QRandomGenerator random(2);
    const QList pictures{enlarged(madeArt({24, 20}, 1), 6.5, generated), enlarged(madeArt({24, 20}, 1), 5),
                         madePainting({150, 90}, 1)};
    for (int trial = 0; trial < 150; ++trial) {
        const QImage& picture = pictures[trial % 3];
        const int most = trial % 4 == 0 ? 200 : 32;
        const QSize size{random.bounded(1, most), random.bounded(1, most)};
        CAPTURE(trial, size.width(), size.height());
        const Grid grid = gridOfSize({picture}, size, Job());
        CHECK(grid.size() == size);
        checkIsGridOf(grid, picture.size());
    }
}

TEST_CASE("A size that no picture can have is refused") {
    const QSize size = GENERATE(QSize(0, 0), QSize(-3, 8), QSize(8, 20'000));
    CHECK_THROWS_AS(gridOfSize({madeArt({8, 8}, 0)}, size, Job()), UsageError);
}

TEST_CASE("Tiny, thin, blank and noisy pictures get a usable answer") {
    QRandomGenerator random(3);
    for (const int width : {1, 2, 3, 7, 49, 700})
        for (const int height : {1, 2, 5, 64})
            for (const QRgb varying : {0U, 0x00070707U, 0xffffffffU}) {
                CAPTURE(width, height, varying);
                QImage picture(width, height, QImage::Format_ARGB32);
                for (int y = 0; y < height; ++y)
                    for (int x = 0; x < width; ++x) picture.setPixel(x, y, 0xff808080U ^ (random.generate() & varying));
                const GridSearch search = findGrid({picture}, Job());
                CHECK(search.outcome != Outcome::Found);
                REQUIRE(!search.grids.isEmpty());
                for (const Grid& grid : search.grids + QList{gridOfSize({picture}, {0, 1}, Job())}) {
                    checkIsGridOf(grid, picture.size());
                    CHECK(withNoiseMerged(sampleCells(picture, grid)).size() == grid.size());
                }
            }
}

TEST_CASE("Cut-outs show their pitch though head and body lie on grids of their own") {
    const double pitch = GENERATE(3.0, 3.3, 4.0, 5.4, 9.7, 16.0);
    const Wear wear = GENERATE(Wear{}, Wear{.blur = 0.7, .grain = 2});
    CAPTURE(pitch, wear.blur);
    QList<QImage> cutouts;
    const QImage head = enlarged(madeArt({16, 14}, 1), pitch, wear), body = enlarged(madeArt({20, 24}, 2), pitch, wear);
    for (int frame = 0; frame < 4; ++frame) {
        QImage cutout(body.width() + 20 + frame, head.height() + body.height() + 20, QImage::Format_ARGB32);
        cutout.fill(0);
        QPainter painter(&cutout);
        painter.drawImage(3 + frame, head.height() + 5, body);
        painter.drawImage(5 + 2 * frame, 6 + frame, head);
        painter.end();
        cutouts.append(cutout);
    }
    const QList<double> pitches = findPitches(cutouts, Job());
    REQUIRE(!pitches.isEmpty());
    CHECK(pitches.first() == Approx(pitch).epsilon(0.03));
}

TEST_CASE("A search stops when it is cancelled") {
    const Job job;
    job.cancel();
    CHECK_THROWS_AS(findGrid({enlarged(madeArt({20, 20}, 0), 6, generated)}, job), Cancelled);
}

TEST_CASE("One thread or several give the same pixels") {
    const QImage picture = enlarged(madeArt({40, 40}, 0), 6.2, generated);
    const auto with = [&](int threads) {
        const ThreadCount count(threads);
        return recovered(picture);
    };
    CHECK(with(1) == with(4));
}
