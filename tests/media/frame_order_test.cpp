#include "core/media/frame_cache.h"
#include "tests/media/media_files.h"
#include "tests/support/catch.h"

#include <QScopeGuard>

#include <atomic>
#include <future>
#include <random>

using namespace cw;
using namespace cw::test;

namespace {

constexpr int frameTotal = 40;
constexpr qsizetype noCache = 1;  // bytes
const QString withBFrames = "-c:v libx264 -pix_fmt yuv420p -g 12 -bf 3 -b_strategy 0 -sc_threshold 0 ";
const QString openGroups = withBFrames + "-x264-params open-gop=1 ";

/// Reads the clip in one pass, then in seeded jumps and scattered passes, with a cache of one frame and of a few.
void checkEveryOrderAgrees(const QString& path, const std::vector<int>& expected) {
    const Clip inOrder(path);
    REQUIRE(numbersOn(inOrder) == expected);
    std::mt19937 random(7);
    for (const qsizetype cacheBytes : {noCache, 6 * inOrder.frame(0).bytes()}) {
        const Clip clip(path, cacheBytes);
        std::vector<int> jumps = countUp(0, clip.frameCount());
        std::shuffle(jumps.begin(), jumps.end(), random);
        for (const int number : jumps) {
            CAPTURE(number);
            REQUIRE(clip.frame(number).picture() == inOrder.frame(number).picture());
            if (random() % 8 != 0) continue;
            std::vector<int> some = countUp(number, std::min(number + 15, clip.frameCount()));
            std::erase_if(some, [&](int) { return random() % 3 != 0; });
            std::atomic<int> right = 0;
            clip.forEachFrame(some, Job(), [&](int place, const Frame& frame) {
                right += frame.picture() == inOrder.frame(some[place]).picture() ? 1 : 0;
            });
            REQUIRE(right == std::ssize(some));
        }
    }
}

}  // namespace

TEST_CASE("A frame is the same picture in whatever order frames are read") {
    const auto [name, arguments] = GENERATE(table<QString, QString>({
        {"b-frames.mp4", withBFrames},
        {"open-groups.mp4", openGroups},
        {"open-groups.mkv", openGroups},
        {"fragments.mp4", withBFrames + "-movflags frag_keyframe+empty_moov"},
        {"late-start.mkv", withBFrames + "-output_ts_offset 3.3"},
        {"late-start.mov", withBFrames + "-output_ts_offset 3.3"},
        {"rolling-refresh.mp4", "-c:v libx264 -pix_fmt yuv420p -g 10 -x264-params intra-refresh=1"},
        {"hevc.mp4", "-c:v libx265 -preset ultrafast -pix_fmt yuv420p -x265-params keyint=12:log-level=none"},
        {"vp9.webm", "-c:v libvpx-vp9 -pix_fmt yuv420p -g 12 -cpu-used 5"},
        {"streamed-alpha.webm", "-c:v libvpx-vp9 -pix_fmt yuva420p -g 12 -cpu-used 5 -live 1"},
        {"av1.mkv", "-c:v libaom-av1 -pix_fmt yuv420p -g 12 -cpu-used 8 -usage realtime"},
        {"prores.mov", "-c:v prores"},
        {"changes-only.mov", "-c:v qtrle"},
        {"palette.mov", "-c:v png -pix_fmt pal8"},
        {"animated.gif", ""},
        {"animated.apng", ""},
        {"whole-frames.webp", "-c:v libwebp -compression_level 0"},
        {"animated.webp", "-c:v libwebp_anim -lossless 1 -compression_level 0"},
    }));
    CAPTURE(name);
    const MediaFiles files;
    checkEveryOrderAgrees(files.encode(name, numberedFrames(frameTotal), arguments), countUp(0, frameTotal));
}

TEST_CASE("A clip trimmed without encoding it again starts where it was trimmed") {
    const MediaFiles files;
    files.encode("whole.mp4", numberedFrames(frameTotal), openGroups);
    const QString edited = files.ffmpeg("edited.mp4", "-ss 0.7 -i whole.mp4 -c copy");
    checkEveryOrderAgrees(edited, countUp(17, frameTotal));
    CHECK(Clip(edited).startOf(0) == Time());
    // Matroska has no edit lists, so there the clip starts at the key frame before.
    checkEveryOrderAgrees(files.ffmpeg("from-key.mkv", "-ss 0.7 -i whole.mp4 -c copy"), countUp(12, frameTotal));
}

TEST_CASE("A raw stream that was copied into an MP4 plays in the right order") {
    const MediaFiles files;
    files.encode("raw.h264", numberedFrames(frameTotal), openGroups);
    checkEveryOrderAgrees(files.ffmpeg("copied.mp4", "-i raw.h264 -c copy -avoid_negative_ts make_zero"),
                          countUp(0, frameTotal));
}

TEST_CASE("Hidden reference pictures are not frames") {
    const MediaFiles files;
    const QString twoPasses = "-c:v libvpx -pix_fmt yuv420p -auto-alt-ref 1 -lag-in-frames 16 -pass ";
    files.encode("first.webm", numberedFrames(frameTotal), twoPasses + "1");
    checkEveryOrderAgrees(files.encode("vp8.webm", numberedFrames(frameTotal), twoPasses + "2"),
                          countUp(0, frameTotal));
}

TEST_CASE("A cover picture is not taken for the clip") {
    const MediaFiles files;
    files.save("cover.jpg", plain({200, 200}, 0xffff0000));
    const QString mark = GENERATE("-disposition:v:0 attached_pic -f mp4", "-f matroska");
    const Clip clip(files.encode("covered", numberedFrames(5), "-i cover.jpg -map 1 -map 0 -c:v:0 copy " + mark));
    CHECK(numbersOn(clip) == countUp(0, 5));
}

TEST_CASE("Frames are read the same with any number of threads, and from several at once") {
    const MediaFiles files;
    const QString path = files.encode("clip.mp4", numberedFrames(frameTotal), openGroups);
    const QImage expected = Clip(path).frame(22).picture();
    const auto restore = qScopeGuard([old = qgetenv("CYCLEWRIGHT_THREADS")] { qputenv("CYCLEWRIGHT_THREADS", old); });
    for (const char* threads : {"1", "5"}) {
        qputenv("CYCLEWRIGHT_THREADS", threads);
        const Clip clip(path, noCache);
        auto first = std::async(std::launch::async, [&] { return numbersOn(clip); });
        auto second = std::async(std::launch::async, [&] { return numbersOn(clip); });
        for (int number = frameTotal - 1; number >= 0; --number)
            CHECK(numberOn(clip.frame(number).picture()) == number);
        CHECK(clip.frame(22).picture() == expected);
        CHECK(first.get() == countUp(0, frameTotal));
        CHECK(second.get() == countUp(0, frameTotal));
    }
}

TEST_CASE("A clip can be read again after a cancel, and its frames outlive it") {
    const MediaFiles files;
    auto clip = std::make_unique<Clip>(files.encode("clip.mp4", numberedFrames(frameTotal), withBFrames), noCache);
    const Job job;
    CHECK_THROWS_AS(clip->forEachFrame(countUp(0, frameTotal), job, [&](int, const Frame&) { job.cancel(); }),
                    Cancelled);
    CHECK(numbersOn(*clip) == countUp(0, frameTotal));
    CHECK_THROWS_AS(clip->frame(frameTotal), std::out_of_range);
    const Frame kept = clip->frame(9);
    clip.reset();
    CHECK(numberOn(kept.picture()) == 9);
}

TEST_CASE("The cache keeps to its limit, and keeps what was just seen or is about to be") {
    const Frame frame(plain({8, 8}, 0));
    FrameCache cache(3 * frame.bytes());
    const auto held = [&] {
        std::vector<int> numbers = countUp(0, 10);
        std::erase_if(numbers, [&](int number) { return !cache.contains(number); });
        return numbers;
    };
    for (const int number : countUp(0, 8)) cache.add(number, frame);
    CHECK(held() == std::vector{5, 6, 7});
    cache.add(0, frame, countUp(1, 8));
    CHECK(held() == std::vector{5, 6, 7});
    CHECK(cache.find(5).has_value());
    cache.add(9, frame);
    CHECK(held() == std::vector{5, 7, 9});
}
