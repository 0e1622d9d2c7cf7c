#include "core/media/png.h"
#include "core/media/png_chunks.h"
#include "core/media/png_decoding.h"
#include "tests/palette/pictures.h"
#include "tests/support/catch.h"

using namespace cw;
using namespace cw::test;

namespace {

QImage stripOf(const QList<QRgb>& pixels) {
    return paintedBy({int(pixels.size()), 3}, [&](int x, int) { return pixels[x]; });
}

QImage readBack(const QImage& picture, const QList<QRgb>& order) {
    return QImage::fromData(encodeIndexedPng(picture, order, PngEffort::Fast));
}

/// Any bytes are valid rows, so these try every filter on every kind of neighbour.
QByteArray noisePng(QSize size, int channels, int filters, QRandomGenerator& random, const QByteArray& key = {}) {
    QByteArray rows;
    const int spread = 1 << random.bounded(1, 9);
    for (int y = 0; y < size.height(); ++y) {
        rows += char(random.bounded(filters));
        for (int at = 0; at < size.width() * channels; ++at) rows += char(random.bounded(spread) - spread / 2);
    }
    QByteArray file("\x89PNG\r\n\x1a\n");
    png::appendChunk(file, "IHDR",
                     png::bigEndian(size.width()) + png::bigEndian(size.height()) +
                         QByteArray(channels == 3 ? "\x08\x02\0\0\0" : "\x08\x06\0\0\0", 5));
    if (!key.isEmpty()) png::appendChunk(file, "tRNS", key);
    const QByteArray stream = qCompress(rows).sliced(4);
    png::appendChunk(file, "IDAT", stream.first(5));
    png::appendChunk(file, "IDAT", stream.sliced(5));
    png::appendChunk(file, "IEND", {});
    return file;
}

}  // namespace

TEST_CASE("An indexed PNG has the palette in its order, then other colours, and one clear entry") {
    const QList<QRgb> order{0xff0000ff, 0xffff0000, 0xff0000ff, 0xff123456};
    const QImage read = readBack(stripOf({0x00abcdef, 0xffff0000, 0x8000ff00, 0xff0000ff, 0}), order);
    CHECK(read.colorTable() == order + QList<QRgb>{0x8000ff00, 0});
    CHECK(read.convertToFormat(QImage::Format_ARGB32) == stripOf({0, 0xffff0000, 0x8000ff00, 0xff0000ff, 0}));
    CHECK_FALSE(readBack(stripOf(order), order).hasAlphaChannel());
}

TEST_CASE("A full palette makes room for clear if it can, and no colour is ever lost") {
    QRandomGenerator random(1);
    const QList<QRgb> full = randomColours(random, 256);
    CHECK(readBack(stripOf(full), full).colorTable() == full);
    CHECK(readBack(stripOf(full.first(200) << 0), full).colorTable() == full.first(255) << 0);
    const QImage tooMany = stripOf(full + QList<QRgb>{0});
    CHECK(readBack(tooMany, full) == tooMany);
}

TEST_CASE("The quick decoder gives the pixels that libpng does") {
    QRandomGenerator random(2);
    for (int round = 0; round < 200; ++round) {
        const QByteArray file = noisePng({random.bounded(1, 70), random.bounded(1, 30)}, 3 + round % 2, 5, random);
        const QImage quick = png::decodedQuickly(file);
        REQUIRE_FALSE(quick.isNull());
        REQUIRE(quick == QImage::fromData(file));
    }
}

TEST_CASE("The quick decoder leaves odd and flawed files to the full one") {
    QRandomGenerator random(3);
    CHECK(png::decodedQuickly(noisePng({9, 9}, 3, 5, random, QByteArray(6, 0))).isNull());
    CHECK(png::decodedQuickly(noisePng({9, 90}, 4, 9, random)).isNull());
    CHECK(png::decodedQuickly(encodeIndexedPng(stripOf({0}), {}, PngEffort::Fast)).isNull());
    const QByteArray whole = noisePng({9, 9}, 4, 5, random);
    for (int length = 0; length < whole.size(); ++length) CHECK(png::decodedQuickly(whole.first(length)).isNull());
    constexpr int lastByteOfHeight = 23;
    for (const char height : {char(0), char(8), char(10)})
        CHECK(png::decodedQuickly(QByteArray(whole).replace(lastByteOfHeight, 1, &height, 1)).isNull());
}
