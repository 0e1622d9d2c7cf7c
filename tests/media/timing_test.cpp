#include "tests/media/media_files.h"
#include "tests/support/catch.h"

using namespace cw;
using namespace cw::test;

namespace {

std::vector<double> millisecondsOf(const Clip& clip) {
    std::vector<double> starts;
    for (int frame = 0; frame <= clip.frameCount(); ++frame)
        starts.push_back(std::chrono::duration<double, std::milli>(clip.startOf(frame)).count());
    return starts;
}

/// Frames at 0, 40, 160 and 360 ms.
const QString slowingDown = "-vf settb=1/1000,setpts=N*N*40 -vsync passthrough -enc_time_base 1/1000 ";

}  // namespace

TEST_CASE("A steady clip has exactly its rate, from time zero") {
    const auto [name, arguments] = GENERATE(table<QString, QString>({
        {"clip.mp4", ""},
        {"late.mp4", "-output_ts_offset 2"},
        {"milliseconds.mkv", "-output_ts_offset 2"},
        {"clip.apng", ""},
    }));
    CAPTURE(name);
    const MediaFiles files;
    const Clip clip(files.encode(name, numberedFrames(13), arguments));
    REQUIRE(clip.frameCount() == 13);
    for (int frame = 0; frame <= 13; ++frame)
        CHECK(clip.startOf(frame).count() == (Time(std::chrono::seconds(frame)) / 24).count());
}

TEST_CASE("A clip with a variable rate keeps each frame's own time") {
    const QString name = GENERATE("clip.mp4", "clip.mkv");
    const MediaFiles files;
    const Clip clip(files.encode(name, numberedFrames(4), slowingDown));
    CHECK(numbersOn(clip) == countUp(0, 4));
    std::vector<double> starts = millisecondsOf(clip);
    CHECK(starts.back() > 360);
    starts.pop_back();
    CHECK(starts == std::vector<double>{0, 40, 160, 360});
}

TEST_CASE("An animated picture keeps its delays, the last one too") {
    const MediaFiles files;
    const std::vector<double> expected{0, 40, 160, 360, 860};
    CHECK(millisecondsOf(Clip(files.encode("a.gif", numberedFrames(4), slowingDown + "-final_delay 50"))) == expected);
    CHECK(millisecondsOf(Clip(files.encode("a.apng", numberedFrames(4), slowingDown + "-final_delay 1/2"))) ==
          expected);

    QByteArray webp = contentOf(files.encode("a.webp", numberedFrames(4), slowingDown + "-c:v libwebp_anim"));
    constexpr int delayInChunk = 20;  // bytes
    webp.replace(webp.lastIndexOf("ANMF") + delayInChunk, 2, "\xf4\x01");
    CHECK(millisecondsOf(Clip(files.write("a.webp", webp))) == expected);
}

TEST_CASE("A GIF without delays plays as it does in a browser") {
    const MediaFiles files;
    const Clip clip(files.encode("a.gif", numberedFrames(3), "-vf settb=1/100,setpts=N -r 100 -final_delay 0"));
    CHECK(millisecondsOf(clip) == std::vector<double>{0, 100, 200, 300});
}
