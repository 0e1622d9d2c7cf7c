#include "core/media/natural_order.h"
#include "core/media/png.h"
#include "tests/media/media_files.h"
#include "tests/support/catch.h"

#include <random>

using namespace cw;
using namespace cw::test;

namespace {

const QList<QRgb> colours{0xffd03020, 0xff29c546, 0xff2040e0, 0xfff0e8d8};

}  // namespace

TEST_CASE("A picture is one frame, whatever its name and its neighbours") {
    const char* format = GENERATE("png", "jpeg", "webp", "bmp");
    CAPTURE(format);
    const MediaFiles files;
    const QImage picture = quarters({48, 32}, colours).convertToFormat(QImage::Format_RGB32);
    files.save("walk2.mp4", picture, format);
    const Clip clip(files.save("walk1.mp4", picture, format));
    CHECK(clip.frameCount() == 1);
    CHECK(clip.startOf(1) > Time());
    CHECK(distance(quartersOf(clip.frame(0).picture()), colours) <= 2);
    CHECK_FALSE(clip.frame(0).hasAlpha());
}

TEST_CASE("A PNG keeps every pixel, and may be wider than a clip") {
    const MediaFiles files;
    const QImage picture = noise({16'384, 2}, 1);
    const Frame frame = Clip(files.save("wide.png", picture)).frame(0);
    CHECK(frame.hasAlpha());
    CHECK(frame.picture() == picture);
}

TEST_CASE("A picture past Qt's own memory limit is read") {
    const MediaFiles files;
    const QSize size(8200, 8200);  // just over 256 MiB
    const Clip clip(files.write("huge.png", encodePng(plain({1, 1}, colours[0]), {8199, 8199}, size, PngEffort::Fast)));
    CHECK(clip.frame(0).picture({8199, 8199, 1, 1}).pixel(0, 0) == colours[0]);
}

TEST_CASE("A PNG with a spoilt comment is still read") {
    const MediaFiles files;
    const QImage picture = noise({16, 16}, 1);
    const QByteArray wrongChecksum = QByteArray::fromHex("00000003 74455874 610062 00000000");
    QByteArray png = encodePng(picture, PngEffort::Fast);
    png.insert(png.indexOf("IDAT") - 4, wrongChecksum);
    CHECK(Clip(files.write("still.png", png)).frame(0).picture() == picture);
}

TEST_CASE("A photo taken sideways stands upright") {
    const MediaFiles files;
    const QByteArray turnRight = QByteArray::fromHex("ffe1 0022 457869660000 4d4d002a00000008 0001"
                                                     "0112 0003 00000001 00060000 00000000");
    const QByteArray jpeg = contentOf(files.save("photo.jpg", quarters({48, 32}, colours))).insert(2, turnRight);
    const Clip clip(files.write("photo.jpg", jpeg));
    CHECK(clip.size() == QSize(32, 48));
    CHECK(distance(quartersOf(clip.frame(0).picture()), {colours[2], colours[0], colours[3], colours[1]}) <= 2);
}

TEST_CASE("A folder plays its pictures in natural order at 24 a second, and nothing else in it") {
    const MediaFiles files;
    const QList<QImage> frames = numberedFrames(5);
    const QStringList names{"walk1.png", "Walk2.JPG", "walk003.bmp", "WALK10.webp", "walk11"};
    for (int number = 0; number < 4; ++number) files.save(names[number], frames[number]);
    files.save(names[4], frames[4], "png");
    files.save(".hidden.png", plain({3, 3}, 0));
    files.write("._walk1.png", "resource fork");
    files.write("Thumbs.db", "\xd0\xcf\x11\xe0");
    files.write("notes.txt", "BM is for bitmap, and this is not one.");
    files.write("empty", "");
    REQUIRE(QDir(files.path()).mkdir("old.png"));

    const Clip clip(files.path());
    CHECK(numbersOn(clip) == countUp(0, 5));
    CHECK(toSeconds(clip.startOf(5)) == Approx(5 / 24.0));
}

TEST_CASE("Names sort one way, however they were listed") {
    const QStringList sorted{
        "1",  "02", "2", "10", "99999999999999999999998", "99999999999999999999999", "a", "A1b2", "a1b10",
        "a2", "B",  "b", "é1"};
    std::mt19937 random(3);
    for (int round = 0; round < 20; ++round) {
        QStringList names = sorted;
        std::shuffle(names.begin(), names.end(), random);
        std::sort(names.begin(), names.end(), naturallyBefore);
        REQUIRE(names.join(' ') == sorted.join(' '));
    }
}

TEST_CASE("The picture that spoils a folder is named") {
    const MediaFiles files;
    const QByteArray good = contentOf(files.save("1.png", noise({16, 16}, 1)));
    files.write("3.png", good);
    QString cause;
    SECTION("of another size") {
        files.save("2.png", noise({16, 17}, 2));
        cause = "16 x 17 pixels, but 1.png is 16 x 16";
    }
    SECTION("cut off") {
        files.write("2.png", good.chopped(40));
        cause = "cut off";
    }
    SECTION("empty") {
        files.write("2.png", "");
        cause = "empty";
    }
    const Error error = errorFrom([&] { const Clip clip(files.path()); });
    CHECK(error.subject.endsWith("2.png"));
    CHECK(error.cause.contains(cause));
}
