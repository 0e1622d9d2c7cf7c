#include "core/base/size_limits.h"
#include "core/media/png.h"
#include "tests/media/media_files.h"
#include "tests/support/catch.h"

#include <QScopeGuard>

#include <random>

using namespace cw;
using namespace cw::test;

namespace {

const QString tone = "-f lavfi -i sine=duration=2:sample_rate=8000 ";

/// Opening `path` must fail with an error that names it, says `words` and offers a remedy.
void checkRefused(const QString& path, const QString& words) {
    const Error error = errorFrom([&] { const Clip clip(path); });
    INFO(error.message().toStdString());
    CHECK(error.subject == QDir::toNativeSeparators(path));
    CHECK(error.cause.contains(words));
    CHECK_FALSE(error.remedy.isEmpty());
}

}  // namespace

TEST_CASE("What is no clip is refused with the reason") {
    const MediaFiles files;
    checkRefused(files.path(), "no pictures");
    checkRefused(files.path("gone.mp4"), "no such file");
    checkRefused(files.write("empty.mp4", ""), "empty");
    checkRefused(files.write("page.mp4", "<html>This link has expired.</html>"), "not a clip");
    checkRefused(files.write("notes.mov", "The free plan has no downloads."), "not a clip");
}

TEST_CASE("A playlist is not followed to the clips that it names") {
    const MediaFiles files;
    files.encode("part.mp4", numberedFrames(2));
    checkRefused(files.write("list.mp4", "ffconcat version 1.0\nfile part.mp4\n"), "not a clip");
    checkRefused(files.write("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\npart.mp4\n"), "not a clip");
}

TEST_CASE("A file with only sound is named as such, even with cover art") {
    const MediaFiles files;
    files.save("cover.jpg", plain({32, 32}, 0xff204060));
    files.ffmpeg("covered.m4a", tone + "-i cover.jpg -map 0 -map 1 -c:v copy -disposition:v attached_pic");
    files.ffmpeg("plain.mka", tone + "plain.mp4 plain.wav -c:a flac");
    for (const char* name : {"covered.m4a", "plain.mp4", "plain.wav", "plain.mka"})
        checkRefused(files.path(name), "only sound");
}

TEST_CASE("A file is refused wherever it was cut off, but not for long sound or bytes after its end") {
    const auto [name, frames, arguments] = GENERATE(table<QString, int, QString>({
        {"index-last.mp4", 8, tone},
        {"index-first.mp4", 8, tone + "-movflags faststart"},
        {"clip.mkv", 8, tone + "-c:a flac"},
        {"streamed.webm", 8, "-live 1 -cpu-used 5"},
        {"animated.gif", 8, ""},
        {"animated.apng", 8, ""},
        {"animated.webp", 8, "-c:v libwebp_anim"},
        {"still.png", 1, ""},
        {"still.jpg", 1, ""},
        {"still.webp", 1, ""},
        {"still.bmp", 1, ""},
    }));
    CAPTURE(name);
    const MediaFiles files;
    const QByteArray whole = contentOf(files.encode(name, numberedFrames(frames), arguments));
    for (const QByteArray& tail : {QByteArray(), QByteArray("\n"), QByteArray(99, '\0'), QByteArray("Made with love")})
        CHECK(numbersOn(Clip(files.write("whole", whole + tail))) == countUp(0, frames));
    for (const int percent : {10, 33, 50, 81, 97}) {
        CAPTURE(percent);
        checkRefused(files.write("cut", whole.left(whole.size() * percent / 100)), "cut off");
    }
}

TEST_CASE("An MP4 that ends right after its index is cut off") {
    const MediaFiles files;
    const QByteArray whole = contentOf(files.encode("clip.mp4", numberedFrames(8), "-movflags faststart"));
    checkRefused(files.write("cut.mp4", whole.left(whole.indexOf("mdat") - 4)), "cut off");
}

TEST_CASE("Damage inside a file is an error, not a spoilt frame") {
    const MediaFiles files;
    QByteArray png = contentOf(files.save("still.png", noise({16, 16}, 1)));
    checkRefused(files.write("still.png", png.replace(png.size() / 2, 4, "oops")), "damaged");

    QByteArray mp4 = contentOf(files.encode("clip.mp4", numberedFrames(40), "-g 10 -qp 5 -pix_fmt yuv420p"));
    const Clip clip(files.write("clip.mp4", mp4.replace(mp4.size() / 2, 1500, QByteArray(1500, '\0'))));
    CHECK(errorFrom([&] { std::ignore = numbersOn(clip); }).cause.contains("damaged near frame"));
    CHECK(numberOn(clip.frame(2).picture()) == 2);
    CHECK(numberOn(clip.frame(39).picture()) == 39);
}

TEST_CASE("A file with a few wrong bytes gives whole frames or an error") {
    const QString name = GENERATE("clip.mp4", "clip.mkv", "clip.gif", "clip.webp");
    const MediaFiles files;
    const QByteArray whole = contentOf(files.encode(name, numberedFrames(6)));
    std::mt19937 random(5);
    for (int round = 0; round < 40; ++round) {
        QByteArray spoilt = whole;
        for (int count = 0; count < 3; ++count) spoilt[qsizetype(random() % whole.size())] = char(random());
        try {
            const Clip clip(files.write("spoilt", spoilt));
            for (int number = 0; number < clip.frameCount(); ++number) {
                const QImage picture = clip.frame(number).picture();
                CHECK(picture.size() == clip.size());
                CHECK(clip.startOf(number) < clip.startOf(number + 1));
            }
        } catch (const Error& error) {
            CHECK(error.subject.endsWith("spoilt"));
        }
    }
}

TEST_CASE("Inputs over a limit are refused, and those on it are read") {
    const MediaFiles files;
    const auto twoOfWidth = [](int width) { return QList{plain({width, 2}, 0xff000000), plain({width, 2}, ~0U)}; };
    CHECK(Clip(files.encode("widest.mp4", twoOfWidth(limits::clipSide))).frameCount() == 2);
    for (const char* name : {"wide.mp4", "wide.gif", "wide.webp"})
        checkRefused(files.encode(name, twoOfWidth(limits::clipSide + 2)), "limit of 4096");
    checkRefused(files.write("tall.png", encodePng({}, {}, {1, limits::pictureSide + 1}, PngEffort::Fast)),
                 "limit of 16384");

    files.ffmpeg("long.mov", "-f lavfi -i color=size=2x2 -c:v qtrle -frames:v 20001");
    checkRefused(files.path("long.mov"), "limit of 20000 frames");
    CHECK(Clip(files.ffmpeg("longest.mov", "-i long.mov -c copy -frames:v 20000")).frameCount() == limits::clipFrames);
}

TEST_CASE("A clip opens under any name") {
    const MediaFiles files;
    const QByteArray clip = contentOf(files.encode("clip.mp4", numberedFrames(3)));
    QStringList names{"no extension", "wrong.png", "walk %03d.mp4", "héros 歩く.mp4", "-y #1.mp4"};
#ifndef Q_OS_WIN
    names << "take 12:30?.mp4" << "concat:walk.mp4";
#endif
    const QString before = QDir::currentPath();
    const auto goBack = qScopeGuard([&] { QDir::setCurrent(before); });
    REQUIRE(QDir::setCurrent(files.path()));
    for (const QString& name : names) {
        CHECK(numbersOn(Clip(files.write(name, clip))) == countUp(0, 3));
        CHECK(Clip(name).frameCount() == 3);
    }
}
