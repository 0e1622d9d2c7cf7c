#include "core/formats/sheet_files.h"
#include "core/media/large_png.h"
#include "core/media/run_deflate.h"
#include "tests/support/catch.h"
#include "tests/support/made_set.h"
#include "tests/support/thread_count.h"

#include <QtEndian>

using namespace cw;
using namespace cw::test;

namespace {

Animation blocksOf(const QList<QSize>& sizes) {
    Animation animation;
    for (const QSize size : sizes) {
        QImage block(size, QImage::Format_ARGB32);
        block.fill(Qt::red);
        animation.cells.append({block.copy(0, 0, 64, 64), fromSeconds(0.1)});
    }
    return animation;
}

Sheet packedEdgeToEdge(const MoveSet& set, int mostSide = limits::pictureSide) {
    return pack(set, {"tight", 0, 0, true, mostSide}, "hero", Job());
}

qint64 areaOf(const Sheet& sheet) {
    qint64 area = 0;
    for (const QImage& page : sheet.pages) area += qint64(page.width()) * page.height();
    return area;
}

/// Noise if it is shaded, and otherwise a pattern in a few colours; with clear stretches in both.
QImage artOf(QSize size, bool isShaded, QRandomGenerator& random) {
    QImage picture(size, QImage::Format_ARGB32);
    for (int y = 0; y < size.height(); ++y)
        for (int x = 0; x < size.width(); ++x) {
            const QRgb shaded = qRgba(x + random.bounded(3), y + random.bounded(3), x + y, 255 - random.bounded(2));
            const QRgb flat = 0x9e3779b1U * unsigned((x * x + y) % 7);
            picture.setPixel(x, y, (x / 90 + y / 70) % 3 == 0 ? 0 : isShaded ? shaded : flat);
        }
    return picture;
}

/// By zlib too, since libpng forgives a wrong checksum at the end of the pixels.
bool holdsJust(const QByteArray& png, const QImage& picture) {
    const qint32 rowsBytes = (picture.width() * 4 + 1) * picture.height();
    QByteArray stream(4, '\0');
    qToBigEndian(rowsBytes, stream.data());
    for (qsizetype at = 8; at < png.size();) {
        const auto length = qFromBigEndian<qint32>(png.constData() + at);
        if (png.mid(at + 4, 4) == "IDAT") stream += png.mid(at + 8, length);
        at += length + 12;
    }
    return qUncompress(stream).size() == rowsBytes && QImage::fromData(png, "png") == picture;
}

}  // namespace

TEST_CASE("A tight sheet wastes little, however the sizes of its frames vary") {
    QRandomGenerator random(3);
    for (const int least : {2, 20, 50}) {
        QList<QSize> sizes;
        qint64 covered = 0;
        while (sizes.size() < 60) {
            sizes.append({random.bounded(least, 65), random.bounded(least, 65)});
            covered += qint64(sizes.last().width()) * sizes.last().height();
        }
        CAPTURE(least);
        CHECK(double(covered) / double(areaOf(packedEdgeToEdge({blocksOf(sizes)}))) > 0.95);
    }
}

TEST_CASE("Frames that can fill a page exactly do so") {
    CHECK(areaOf(packedEdgeToEdge({blocksOf(QList<QSize>(37, {20, 30}))})) == 37 * 20 * 30);
    CHECK(areaOf(packedEdgeToEdge({blocksOf({{40, 20}, {20, 40}, {40, 20}, {20, 40}, {20, 20}})})) == 60 * 60);
}

TEST_CASE("Animations of like frames share a page, so that several pages waste little too") {
    const Animation tall = blocksOf(QList<QSize>(4, {25, 50})), wide = blocksOf(QList<QSize>(15, {33, 10}));
    const Sheet sheet = packedEdgeToEdge({tall, wide, tall, wide}, 100);
    CHECK(sheet.pages.size() == 2);
    CHECK(areaOf(sheet) == 8 * 25 * 50 + 30 * 33 * 10);
}

TEST_CASE("A large PNG holds exactly its pixels, in any shape") {
    QRandomGenerator random(4);
    for (const QSize size : {QSize(1, 1), QSize(1, 300), QSize(16384, 19), QSize(701, 640), QSize(512, 514)})
        for (const bool isShaded : {false, true}) {
            CAPTURE(size.width(), isShaded);
            const QImage picture = artOf(size, isShaded, random);
            CHECK(holdsJust(encodeLargePng(picture, Job()), picture));
        }
    QImage noise(600, 500, QImage::Format_ARGB32);
    random.fillRange(reinterpret_cast<quint32*>(noise.bits()), noise.sizeInBytes() / 4);
    CHECK(holdsJust(encodeLargePng(noise, Job()), noise));
}

TEST_CASE("Runs of zeros of any length, among bytes of any rarity, inflate to what they were") {
    QRandomGenerator random(5);
    for (int round = 0; round < 300; ++round) {
        QByteArray whole, stream("\x78\x01");
        for (const bool isLast : {false, false, true}) {
            QByteArray band;
            for (int stretch = random.bounded(6); stretch > 0; --stretch) {
                band.append(random.bounded(2) == 0 ? round + random.bounded(300) : random.bounded(12), '\0');
                // Each value is half as common as the one before, which asks for codes that are too long.
                for (int left = random.bounded(round % 50 == 0 ? 100'000 : 20); left > 0; --left)
                    band.append(char(std::countr_zero(random.generate())));
            }
            whole += band;
            stream += deflateZeroRuns({reinterpret_cast<const uchar*>(band.constData()), size_t(band.size())}, isLast);
        }
        if (whole.isEmpty()) continue;
        const QByteArray usual = qCompress(whole);  // its length comes first, and its checksum last
        REQUIRE((qUncompress(usual.first(4) + stream + usual.last(4)) == whole));
    }
}

TEST_CASE("A sheet's files are the same on any number of threads") {
    const PackOptions options{.layout = GENERATE("grid", "tight"), .mostSide = GENERATE(400, limits::pictureSide)};
    const MoveSet set = madeSet(5, awkwardNames, {260, 260});
    const auto bytesWith = [&](int threads) {
        const ThreadCount count(threads);
        const Sheet sheet = pack(set, options, "hero", Job());
        QByteArray all;
        for (const OutputFile& file : sheetFiles({sheet, "hero"})) all += file.bytes;
        return all;
    };
    CHECK((bytesWith(1) == bytesWith(5)));
}

TEST_CASE("Packing stops when it is cancelled") {
    const int mostSide = GENERATE(64, limits::pictureSide);
    const Job* running = nullptr;
    const Job job([&](double fraction, const QString&) {
        if (fraction > 0.2) running->cancel();
    });
    running = &job;
    CHECK_THROWS_AS(pack(madeSet(6, awkwardNames), {.layout = "tight", .mostSide = mostSide}, "hero", job), Cancelled);
}
