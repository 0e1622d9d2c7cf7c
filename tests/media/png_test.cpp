#include "core/media/png.h"
#include "tests/media/media_files.h"
#include "tests/support/catch.h"

#include <QtEndian>

#include <random>

using namespace cw;
using namespace cw::test;

namespace {

/// Checked by zlib too, since libpng forgives a wrong checksum at the end of the pixels.
QImage decoded(const QByteArray& png) {
    const QImage picture = QImage::fromData(png, "png");
    const qsizetype start = png.indexOf("IDAT");
    const QByteArray stream = png.mid(start + 4, qFromBigEndian<qint32>(png.constData() + start - 4));
    const qint32 rowsBytes = (picture.width() * 4 + 1) * picture.height();
    QByteArray expectedSize(4, '\0');
    qToBigEndian(rowsBytes, expectedSize.data());
    CHECK(qUncompress(expectedSize + stream).size() == rowsBytes);
    return picture;
}

/// Noise in which stretches of every length repeat the row above.
QImage patchyNoise(QSize size, std::mt19937& random) {
    QImage picture = noise(size, random());
    for (int y = 1; y < size.height(); ++y) {
        const int from = int(random() % size.width()), to = std::min(size.width(), from + int(random() % 150));
        for (int x = from; x < to; ++x) picture.setPixel(x, y, picture.pixel(x, y - 1));
    }
    return picture;
}

}  // namespace

TEST_CASE("A PNG holds exactly its pixels, wherever the part lies on the canvas") {
    const PngEffort effort = GENERATE(PngEffort::Fast, PngEffort::Small);
    std::mt19937 random(4);
    const auto upTo = [&](int most) { return 1 + int(random() % most); };
    for (int round = 0; round < 150; ++round) {
        CAPTURE(round);
        const QImage part = patchyNoise({upTo(200), upTo(24)}, random);
        const QPoint place(upTo(150) - 30, upTo(30) - 10);
        const QSize canvas(upTo(300), upTo(40));
        REQUIRE(decoded(encodePng(part, effort)) == part);
        REQUIRE(decoded(encodePng(part, place, canvas, effort)) == part.copy(QRect(-place, canvas)));
    }
}

TEST_CASE("A frame with nothing on it is a clear PNG") {
    const PngEffort effort = GENERATE(PngEffort::Fast, PngEffort::Small);
    for (int width = 1; width < 140; ++width)
        REQUIRE(decoded(encodePng({}, {5, 5}, {width, width % 4 + 1}, effort)) == plain({width, width % 4 + 1}, 0));
}

TEST_CASE("Rare colours survive in a picture of very uneven colours") {
    std::mt19937 random(6);
    std::geometric_distribution<int> uneven(0.5);
    QImage picture(400, 400, QImage::Format_ARGB32);
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            picture.setPixel(x, y, x == y ? QRgb(random()) : qRgba(uneven(random), uneven(random), 0, 255));
    CHECK(decoded(encodePng(picture, PngEffort::Fast)) == picture);
}

TEST_CASE("Clear canvas and flat colour take little room, and sheets take least") {
    const QImage figure = quarters({400, 600}, {0xffd03020, 0x8029c546, 0xff2040e0, 0});
    const QByteArray fast = encodePng(figure, {400, 60}, {1280, 720}, PngEffort::Fast);
    CHECK(fast.size() < 15'000);
    CHECK(encodePng(figure, {400, 60}, {1280, 720}, PngEffort::Small).size() < fast.size());
}
