#include "tests/ops/cutting.h"

using namespace cw;
using namespace cw::test;

namespace {

const Studied& walk() {
    static const Studied studied({.frameCount = 50, .cycleFrames = 15});
    return studied;
}

}  // namespace

TEST_CASE("However many frames are asked for, the cycle takes as long as it did in the clip") {
    for (const int frames : {1, 2, 5, 8, 12, 15, 16, 40}) {
        const Animation animation = walk().cut({.frames = frames, .height = 32}).animation;
        CHECK(animation.cells.size() == frames);
        CHECK(animation.length() == fromSeconds(15 / 24.0));
        CHECK(std::ranges::is_sorted(animation.cells, {}, &Cell::sourceFrame));
    }
}

TEST_CASE("Each pose comes on screen when it did in the clip, so 15 frames cut to 12 do not limp") {
    const Animation animation = walk().cut({.frames = 12, .height = 32}).animation;
    Time elapsed{};
    for (const Cell& cell : animation.cells) {
        CHECK(elapsed == fromSeconds((cell.sourceFrame - animation.sourceRange.first) / 24.0));
        elapsed += cell.duration;
    }
}

TEST_CASE("A rate gives equal durations and keeps the speed, unless a count is given too") {
    for (const double fps : {8.0, 12.0, 24.0, 60.0}) {
        const Animation animation = walk().cut({.fps = fps, .height = 32}).animation;
        CHECK(toSeconds(animation.length()) == Approx(15 / 24.0).margin(0.51 / fps));
        for (const Cell& cell : animation.cells) CHECK(cell.duration == fromSeconds(1 / fps));
    }
    const Animation slowed = walk().cut({.frames = 10, .fps = 8}).animation;
    CHECK(slowed.length() == fromSeconds(1.25));
    CHECK(slowed.strideSpeed.value_or(0) == Approx(walk().cut().animation.strideSpeed.value_or(1) / 2));
}

TEST_CASE("Every choice on offer can be asked for by its option") {
    for (const Action& action : walk().cut().candidates)
        CHECK(walk().cut({.height = 16, .loop = loopOption(action)}).action == action);
    CHECK_FALSE(walk().cut({.loop = "once"}).animation.loops);
    CHECK(errorFrom([] { std::ignore = walk().cut({.loop = "40:51"}); }).remedy.contains("50"));
}

TEST_CASE("Any short range can be cut in any way") {
    for (const QString& word : QStringList{"", "once:", "pingpong:", "close:"})
        for (const auto& [first, end] : {std::pair(0, 1), {49, 50}, {7, 9}, {47, 50}, {0, 50}})
            for (const int frames : {0, 1, 2, 7}) {
                const QString loop = word + QString("%1:%2").arg(first).arg(end);
                CAPTURE(loop, frames);
                const Animation animation = walk().cut({.frames = frames, .height = 8, .loop = loop}).animation;
                if (frames > 0) CHECK(animation.cells.size() == frames);
                for (const Cell& cell : animation.cells)
                    CHECK((cell.sourceFrame >= first && cell.sourceFrame < end && cell.duration > Time()));
            }
}
