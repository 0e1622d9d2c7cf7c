#include "tests/media/media_files.h"
#include "tests/support/catch.h"

#include <QTransform>
#include <QtEndian>

using namespace cw;
using namespace cw::test;

namespace {

const QList<QRgb> colours{0xffd03020, 0xff29c546, 0xff2040e0, 0xfff0e8d8};
constexpr int codecError = 3;  // levels lost to 8-bit YUV; the wrong matrix or range costs 12 or more

QString taggedAs(const QString& matrix, const QString& range, const QString& tag) {
    return QString("-vf scale=out_color_matrix=%1:out_range=%2:flags=accurate_rnd -color_range %2 -colorspace %3 ")
        .arg(matrix, range, tag);
}

/// `mp4` with the turn in its track header replaced.
QByteArray withDisplayMatrix(QByteArray mp4, const QTransform& turn) {
    constexpr int matrixInHeader = 44, one = 1 << 16;
    char* matrix = mp4.data() + mp4.indexOf("tkhd") + matrixInHeader;
    for (const auto& [at, value] : {std::pair{0, turn.m11()}, {4, turn.m12()}, {12, turn.m21()}, {16, turn.m22()}})
        qToBigEndian(qint32(value * one), matrix + at);
    return mp4;
}

}  // namespace

TEST_CASE("Colours come out as they went in") {
    const QString h264 = "-c:v libx264 -qp 1 -pix_fmt ";
    const QString bt709 = taggedAs("bt709", "tv", "bt709"), full709 = taggedAs("bt709", "pc", "bt709");
    const auto [name, arguments] = GENERATE_COPY(table<QString, QString>({
        {"untagged.mp4", h264 + "yuv420p"},
        {"709.mp4", bt709 + h264 + "yuv420p"},
        {"709-full.mp4", full709 + h264 + "yuv420p"},
        {"2020.mkv", taggedAs("bt2020", "tv", "bt2020nc") + h264 + "yuv444p"},
        {"422.mp4", bt709 + h264 + "yuv422p"},
        {"10-bit.mp4", bt709 + h264 + "yuv420p10le"},
        {"tagged-by-container.mkv", full709 + "-c:v ffv1 -pix_fmt yuv444p10le"},
        {"709.webm", bt709 + "-c:v libvpx-vp9 -lossless 1 -pix_fmt yuv420p"},
        {"motion-jpeg.mov", "-c:v mjpeg -q:v 1"},
        {"rgb.mp4", "-c:v libx264rgb -qp 0"},
    }));
    CAPTURE(name);
    const MediaFiles files;
    const Frame frame = Clip(files.encode(name, {quarters({64, 48}, colours)}, arguments)).frame(0);
    CHECK(frame.picture().format() == QImage::Format_ARGB32);
    CHECK(distance(quartersOf(frame.picture()), colours) <= codecError);
    CHECK(distance(quartersOf(frame.shrunk(4)), colours) <= codecError);
    CHECK_FALSE(frame.hasAlpha());
}

TEST_CASE("A grey clip keeps its black and its white") {
    const QList<QRgb> greys{0xff000000, 0xff404040, 0xffb0b0b0, 0xffffffff};
    const MediaFiles files;
    const Clip clip(files.encode("grey.mkv", {quarters({32, 32}, greys)}, "-c:v ffv1 -pix_fmt gray"));
    CHECK(distance(quartersOf(clip.frame(0).picture()), greys) <= 1);
}

TEST_CASE("A clip of odd size keeps its last row and column") {
    const QString layout = GENERATE("yuv420p", "yuv420p10le");
    const MediaFiles files;
    const Clip clip(
        files.encode("odd.mkv", {quarters({37, 23}, colours)}, "-vf format=yuv444p -c:v ffv1 -pix_fmt " + layout));
    REQUIRE(clip.size() == QSize(37, 23));
    CHECK(distance(clip.frame(0).picture().pixel(36, 22), colours[3]) <= codecError);
}

TEST_CASE("Alpha that is already there is kept, and is not multiplied into the colour") {
    const auto [name, arguments] = GENERATE(table<QString, QString>({
        {"vp9.webm", "-c:v libvpx-vp9 -lossless 1 -pix_fmt yuva420p"},
        {"vp8.webm", "-c:v libvpx -auto-alt-ref 0 -qmin 0 -crf 4 -b:v 1M -pix_fmt yuva420p"},
        {"prores.mov", "-c:v prores_ks -profile:v 4444 -pix_fmt yuva444p10le"},
        {"animation.mov", "-c:v qtrle"},
        {"png.mov", "-c:v png"},
        {"a.apng", ""},
        {"a.webp", "-c:v libwebp_anim -lossless 1"},
    }));
    CAPTURE(name);
    const MediaFiles files;
    const QList<QRgb> seeThrough{0x00000000, 0x8029c546, 0xc02040e0, 0xfff0e8d8};
    const Clip clip(files.encode(name, {quarters({64, 48}, colours), quarters({64, 48}, seeThrough)}, arguments));
    CHECK(clip.frame(1).hasAlpha());
    CHECK(distance(quartersOf(clip.frame(1).picture()), seeThrough) <= codecError);
    CHECK(distance(quartersOf(clip.frame(1).shrunk(4)), seeThrough) <= codecError);
}

TEST_CASE("A figure in a clear GIF leaves no trail") {
    const MediaFiles files;
    const QRgb red = colours[0];
    const Clip clip(files.encode("a.gif", {quarters({32, 32}, {red, 0, 0, 0}), quarters({32, 32}, {0, 0, 0, red})},
                                 "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse"));
    CHECK(quartersOf(clip.frame(0).shrunk(2)) == QList<QRgb>{red, 0, 0, 0});
    CHECK(quartersOf(clip.frame(1).shrunk(2)) == QList<QRgb>{0, 0, 0, red});
}

TEST_CASE("The patches of an animated WebP are blended, replaced and cleared as they say") {
    const MediaFiles files;
    const auto number = [](qsizetype value, int bytes) {
        const quint32 stored = qToLittleEndian(quint32(value));
        return QByteArray(reinterpret_cast<const char*>(&stored), bytes);
    };
    const auto chunk = [&](const char* type, const QByteArray& content) {
        return type + number(content.size(), 4) + content + QByteArray(content.size() % 2, '\0');
    };
    constexpr int blend = 0, clearAfter = 1, replace = 2;
    const auto patch = [&](QPoint quarter, QRgb colour, int flags) {
        const QByteArray still = contentOf(files.save("patch.webp", plain({8, 8}, colour)));
        const QByteArray area = number(quarter.x() * 4, 3) + number(quarter.y() * 4, 3) + number(7, 3).repeated(2);
        return chunk("ANMF", area + number(50, 3) + number(flags, 1) + still.mid(still.indexOf("VP8L")));
    };
    const QRgb red = 0xffff0000, halfBlue = 0x800000ff;
    const QByteArray header = chunk("VP8X", number(2, 4) + number(15, 3).repeated(2)) + chunk("ANIM", {6, '\0'});
    const QByteArray patches = patch({0, 0}, red, clearAfter) + patch({1, 0}, red, blend) +
                               patch({1, 0}, halfBlue, blend) + patch({1, 0}, halfBlue, replace);
    const Clip clip(files.write("a.webp", chunk("RIFF", "WEBP" + header + patches)));
    CHECK(quartersOf(clip.frame(3).picture()) == QList<QRgb>{0, halfBlue, 0, 0});
    CHECK(quartersOf(clip.frame(0).picture()) == QList<QRgb>{red, 0, 0, 0});
    CHECK(quartersOf(clip.frame(1).picture()) == QList<QRgb>{0, red, 0, 0});
    CHECK(quartersOf(clip.frame(2).picture()) == QList<QRgb>{0, 0xff7f0080, 0, 0});
    CHECK(clip.frame(0).hasAlpha());
}

TEST_CASE("A turned or mirrored clip stands as a player shows it") {
    const MediaFiles files;
    const QString path = files.encode("stored.mp4", {quarters({64, 48}, colours)}, "-pix_fmt yuv420p");
    const QImage stored = Clip(path).frame(0).picture();
    for (const int degrees : {0, 90, 180, 270}) {
        for (const int mirror : {1, -1}) {
            CAPTURE(degrees, mirror);
            const QTransform turn = QTransform().rotate(degrees).scale(mirror, 1);
            const Clip clip(files.write("turned.mp4", withDisplayMatrix(contentOf(path), turn)));
            CHECK(clip.size() == stored.transformed(turn).size());
            CHECK(distance(clip.frame(0).picture(), stored.transformed(turn)) == 0);
        }
    }
    files.write("quarter.mp4", withDisplayMatrix(contentOf(path), QTransform().rotate(90)));
    const QImage byFfmpeg(files.ffmpeg("shown.png", "-i quarter.mp4"));
    CHECK(distance(quartersOf(Clip(files.path("quarter.mp4")).frame(0).picture()), quartersOf(byFfmpeg)) <= codecError);
}

TEST_CASE("Wide pixels are made square") {
    const QString name = GENERATE("wide.mp4", "wide.mkv");
    const MediaFiles files;
    const Clip clip(files.encode(name, {quarters({64, 48}, colours)}, "-vf setsar=3/2 -qp 1 -pix_fmt yuv420p"));
    CHECK(clip.size() == QSize(96, 48));
    CHECK(distance(quartersOf(clip.frame(0).picture()), colours) <= codecError);
    CHECK_FALSE(clip.frame(0).hasAlpha());
}

TEST_CASE("A recording that changes size part way keeps its first size") {
    const MediaFiles files;
    files.encode("large.webm", {quarters({64, 48}, colours)}, "-lossless 1 -pix_fmt yuv420p");
    files.encode("small.webm", {quarters({32, 24}, colours)}, "-lossless 1 -pix_fmt yuv420p");
    files.write("parts.txt", "file large.webm\nfile small.webm\n");
    const Clip clip(files.ffmpeg("joined.webm", "-f concat -i parts.txt -c copy"));
    CHECK(clip.frame(1).size() == QSize(64, 48));
    CHECK(distance(quartersOf(clip.frame(1).picture()), colours) <= codecError);
}
