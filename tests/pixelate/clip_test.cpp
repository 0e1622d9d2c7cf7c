#include "tests/pixelate/made_art.h"

#include "core/ops/pixelate/keeping.h"
#include "core/pixel/clip/shots.h"
#include "tests/support/thread_count.h"

using namespace cw;
using namespace cw::test;

namespace {

constexpr QSize whole(160, 120);
constexpr int pitch = 4, grain = 9;
constexpr QRgb yellow = 0xffffdc28;

template <class Picture> QList<QImage> filmOf(int count, Picture pictureAt, quint32 seed = 1) {
    QList<QImage> frames;
    for (int number = 0; number < count; ++number)
        frames.append(grainy(pictureAt(number), grain, seed * 1000 + number));
    return frames;
}

PixelateOptions shrinking(int colours = 0) {
    PixelateOptions options;
    options.skipsGrid = true;
    options.height = whole.height() / pitch;
    options.colours = colours;
    return options;
}

PixelPreview pixelated(const QList<QImage>& frames, const PixelateOptions& options) {
    return previewOf(Pixelator(std::make_shared<Clip>("clip", frames)).plan(options, Job()), 0, Job());
}

double flickerOf(const QList<QImage>& frames) {
    double sum = 0;
    for (qsizetype number = 1; number < frames.size(); ++number) sum += shareApart(frames[number - 1], frames[number]);
    return sum / double(frames.size() - 1);
}

QImage flat(QRgb colour) {
    return pictureBy(whole, [&](int, int) { return colour; });
}

}  // namespace

TEST_CASE("A still scene under video noise does not shimmer, whatever is done to it") {
    const auto seed = GENERATE(1U, 2U, 3U);
    PixelateOptions options = shrinking(GENERATE(0, 8));
    options.dithers = options.tidies = seed == 2;
    if (seed == 3) options.height = 0;
    const QImage scene = wash(whole);
    CHECK(flickerOf(pixelated(filmOf(16, [&](int) { return scene; }, seed), options).pictures) < 0.005);
}

TEST_CASE("A noisy clip of enlarged pixel art comes back as that art in every frame") {
    const QImage art = mosaic({32, 24}, 5), large = art.scaled(art.size() * 7);
    const PixelPreview result = pixelated(filmOf(10, [&](int) { return large; }), {});
    for (const QImage& frame : result.pictures) CHECK(shareApart(frame, art, grain) == 0);
    CHECK(flickerOf(result.pictures) < 0.002);
    CHECK(result.colours.value().size() <= distinctIn(art).size() + 2);
}

TEST_CASE("What moves is where it should be in each frame, and leaves no trail") {
    const int step = GENERATE(1, 3);  // px of the result
    const QImage scene = wash(whole);
    const auto blockAt = [&](int number) { return QRect(4 + number * step, 10, 5, 5); };
    const auto filmed = [&](int number) {
        const QRect block = blockAt(number - 4);
        return number < 4 ? scene : withBlock(scene, {block.topLeft() * pitch, block.size() * pitch}, yellow);
    };
    const QList<QImage> frames = pixelated(filmOf(14, filmed), shrinking()).pictures;
    for (int number = 4; number < frames.size(); ++number)
        CHECK(shareApart(frames[number], withBlock(frames[0], blockAt(number - 4), yellow), 12) == 0);
    const QRect passed(4, 10, 6, 5);
    CHECK(shareApart(frames.last().copy(passed), frames.first().copy(passed)) < 0.1);
}

TEST_CASE("A dim figure that moves over a dark scene is not frozen") {
    constexpr QRgb night = 0xff202028, figure = 0xff2c2c34;
    const auto filmed = [&](int number) { return withBlock(flat(night), {number * 8, 40, 32, 32}, figure); };
    const QList<QImage> frames = pixelated(filmOf(12, filmed), shrinking()).pictures;
    for (int number = 0; number < frames.size(); ++number)
        CHECK(shareApart(frames[number], filmed(number).scaled(whole / pitch), 6) < 0.005);
}

TEST_CASE("A flash of one frame shows at full strength in that frame alone, and has its colour in the palette") {
    const QImage scene = wash(whole);
    const auto filmed = [&](int number) {
        return number == 7 ? withBlock(scene, {40, 40, 48, 48}, 0xffffffff) : scene;
    };
    const QList<QImage> frames = pixelated(filmOf(16, filmed), shrinking(32)).pictures;
    CHECK(qGray(frames[7].pixel(16, 16)) > 245);
    CHECK(shareApart(frames[6], frames[8]) < 0.02);
}

TEST_CASE("A slow fade is followed, and never steps back") {
    const double rate = GENERATE(0.25, 1.0, 4.0);  // levels a frame
    const auto levelAt = [&](int number) { return int(220 - rate * number); };
    const auto filmed = [&](int number) { return flat(qRgb(levelAt(number), levelAt(number), levelAt(number))); };
    const QList<QImage> frames = pixelated(filmOf(48, filmed), shrinking()).pictures;
    for (int number = 1; number < frames.size(); ++number) {
        CHECK(shareApart(frames[number], filmed(number).scaled(whole / pitch), 8) < 0.01);
        CHECK(qGray(frames[number].pixel(9, 9)) <= qGray(frames[number - 1].pixel(9, 9)) + 3);
    }
}

TEST_CASE("An animation that is native already, or enlarged without loss, keeps every pixel") {
    const QImage art = withBlock(mosaic({24, 24}, 3), {0, 0, 24, 14}, 0xff406080);
    QList<QImage> frames;
    for (int number = 0; number < 8; ++number) frames.append(withBlock(art, {number, 3, 2, 2}, 0xff416181 + number));
    const int times = GENERATE(1, 4);
    QList<QImage> given;
    for (const QImage& frame : frames) given.append(frame.scaled(times * frame.size()));
    const PixelPreview result = pixelated(given, {});
    CHECK(result.pixelation.layout().outcome ==
          (times == 1 ? PixelLayout::Outcome::Native : PixelLayout::Outcome::Found));
    CHECK(result.pictures == frames);
}

TEST_CASE("A cut starts a shot; a flash, a fade and held poses do not") {
    const QImage one = wash(whole), other = one.mirrored(true, true);
    const auto startsOf = [](auto filmed) { return shotStarts(Clip("clip", filmOf(30, filmed)), Job()); };
    CHECK(startsOf([&](int number) { return number < 11 || number >= 20 ? one : other; }) == std::vector{0, 11, 20});
    CHECK(startsOf([&](int number) { return number == 11 ? other : one; }) == std::vector{0});
    CHECK(startsOf([&](int number) { return flat(qRgb(8 * number, 0, 0)); }) == std::vector{0});
    CHECK(startsOf([&](int number) { return number / 4 % 2 ? one : other; }) == std::vector{0});
}

TEST_CASE("Shots share the size and the cap on colours, unless each is to have its own palette") {
    const QImage one = mosaic({30, 20}, 1).scaled(240, 160), other = wash({240, 160});
    const QList<QImage> film = filmOf(16, [&](int number) { return number < 8 ? one : other; });
    PixelateOptions options;
    options.colours = 6;
    const PixelPreview shared = pixelated(film, options);
    CHECK(shared.pixelation.layout().shots.size() == 2);
    CHECK(shared.pictures.last().size() == QSize(30, 20));
    CHECK(shared.colours.value().size() <= 6);

    options.hasShotPalettes = true;
    const PixelPreview apart = pixelated(film, options);
    CHECK(apart.colours.value().size() == 12);
    CHECK(shareApart(apart.pictures.first(), mosaic({30, 20}, 1), 4) == 0);
}

TEST_CASE("A clip gives the same pixels on any number of threads") {
    const QImage scene = wash(whole);
    const auto film = filmOf(30, [&](int number) { return withBlock(scene, {number * 5, 30, 21, 70}, yellow); });
    const auto on = [&](int threads) {
        const ThreadCount count(threads);
        return pixelated(film, shrinking(12)).pictures;
    };
    CHECK(on(1) == on(4));
}

TEST_CASE("A clip too long to keep comes through whole and in order") {
    constexpr int count = 70;
    constexpr QSize size(512, 512);
    const QImage dark = pictureBy(size, [](int, int) { return 0xff102030U; });
    QList<QImage> film;
    for (int number = 0; number < count; ++number) {
        film.append(dark.copy());
        film.last().setPixel(number, 0, yellow);
    }
    PixelateOptions options;
    options.skipsGrid = true;
    std::vector<int> marked(count, -1);
    Pixelator(std::make_shared<Clip>("clip", film))
        .plan(options, Job())
        .forEachFrame({0, count}, Job(),
                      [&](int number, const QImage& frame) { marked[number] = frame == film.at(number); });
    CHECK(marked == std::vector(count, 1));
}
