#include "core/base/error.h"
#include "core/media/sound.h"
#include "tests/media/media_files.h"
#include "tests/support/catch.h"

#include <algorithm>

using namespace cw;
using namespace cw::test;

namespace {

/// A second in which a tone at half of full scale starts after `quiet` seconds.
QString tone(double quiet, int rate) {
    return QString("-f lavfi -i aevalsrc='0.5*cos(2*PI*500*t)*gte(t,%1)':s=%2:d=1").arg(quiet).arg(rate);
}

double onsetOf(const Sound& sound) {
    const auto first = std::ranges::find_if(sound.samples, [](int sample) { return std::abs(sample) > 6000; });
    return double(first - sound.samples.begin()) / Sound::channels / Sound::rate;
}

}  // namespace

TEST_CASE("A sound of any format and rate is read on time, at its own loudness on both sides") {
    const auto [name, rate] = GENERATE(table<QString, int>({{"pas é.WAV", 44'100},
                                                            {"a.wav", 8000},
                                                            {"a.aiff", 22'050},
                                                            {"a.flac", 96'000},
                                                            {"a.mp3", 44'100},
                                                            {"a.ogg", 48'000},
                                                            {"a.opus", 48'000},
                                                            {"a.m4a", 44'100}}));
    CAPTURE(name);
    const MediaFiles files;
    const Sound sound = readSound(files.ffmpeg(name, tone(0.25, rate)), Job());
    CHECK(std::abs(onsetOf(sound) - 0.25) < 0.001);
    CHECK(std::abs(double(sound.ticks()) / Sound::rate - 1) < 0.03);
    const QList<std::int16_t> middle = sound.samples.mid(Sound::rate, Sound::rate / 10);
    CHECK(std::abs(*std::ranges::max_element(middle) - 16'384) < 1000);
    CHECK(middle[10] == middle[11]);
}

TEST_CASE("A clip's sound keeps in step with its pictures, whichever starts first") {
    const MediaFiles files;
    const QString pictures = " -f lavfi -i testsrc=s=64x64:d=1 ", sound = tone(0.5, 48'000);
    const auto onset = [&](const QString& name, const QString& arguments) {
        return onsetOf(readSound(files.ffmpeg(name, arguments.simplified()), Job()));
    };
    CHECK(std::abs(onset("even.mp4", pictures + sound) - 0.5) < 0.001);
    CHECK(std::abs(onset("even.mov", pictures + sound + " -c:a pcm_s16le") - 0.5) < 0.001);
    CHECK(std::abs(onset("late.mkv", pictures + "-itsoffset 0.2 " + sound + " -c:a flac") - 0.7) < 0.001);
    CHECK(std::abs(onset("early.mkv", "-itsoffset 0.2" + pictures + sound + " -c:a flac -vsync 0") - 0.3) < 0.001);
    CHECK(readSound(files.ffmpeg("silent.mp4", pictures.simplified()), Job()).ticks() == 0);
}

TEST_CASE("A sound past the limit is refused by name") {
    const MediaFiles files;
    const QString path = files.ffmpeg("long.flac", "-f lavfi -i anullsrc=r=1000:cl=mono -t 1860");
    try {
        std::ignore = readSound(path, Job());
        FAIL("It was read");
    } catch (const Error& error) {
        CHECK(error.subject == path);
        CHECK(error.cause.contains("30 minutes"));
    }
}
