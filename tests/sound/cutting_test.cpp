#include "tests/support/catch.h"

#include "core/sound/feed.h"
#include "core/story/cut_edits.h"
#include "core/story/edits.h"

#include <QRandomGenerator>

using namespace cw;
using namespace std::chrono;

namespace {

constexpr int ticksInMs = Sound::rate / 1000;

/// A second in which each sample tells its ms, from 1.
Sound counting() {
    Sound sound;
    for (int tick = 0; tick < Sound::rate; ++tick)
        sound.samples.append(QList<std::int16_t>(2, std::int16_t(1 + tick / ticksInMs)));
    return sound;
}

/// The ms that is heard in each of the next ten; 0 for silence.
QList<int> nextFrom(SoundFeed& feed, SoundFeed::Moment heard) {
    std::vector<float> samples(size_t(10 * ticksInMs * Sound::channels));
    feed.fill(samples, heard);
    QList<int> counts;
    for (size_t index = 0; index < 10; ++index)
        counts.append(qRound(32'768 * samples[index * ticksInMs * Sound::channels]));
    return counts;
}

std::vector<float> mixOf(const Storyboard& board) {
    std::vector<float> samples(size_t(4 * Sound::rate * Sound::channels));
    mixSounds(placedSounds(board, {}, [](const SoundSource&) { return counting(); }), 0, samples);
    return samples;
}

const SoundLength oneSecond = [](const SoundCue&) { return 24; };

Storyboard twoShots() {
    Storyboard board;
    board.shots = {{.id = "a"}, {.id = "b"}};
    return board;
}

}  // namespace

TEST_CASE("Sound starts when its frame is due, rides out jitter, and catches up after a stall") {
    SoundFeed feed;
    const SoundFeed::Moment due = SoundFeed::Moment() + hours(1);
    feed.setSounds({{.sound = counting(), .length = Sound::rate}});
    feed.play(100 * ticksInMs, Sound::rate, true, due);
    CHECK(nextFrom(feed, due - milliseconds(7)) == QList{0, 0, 0, 0, 0, 0, 0, 101, 102, 103});
    CHECK(nextFrom(feed, due + milliseconds(18)).first() == 104);
    CHECK(nextFrom(feed, due + milliseconds(897)) == QList{998, 999, 1000, 1, 2, 3, 4, 5, 6, 7});

    feed.play(995 * ticksInMs, Sound::rate, false, due);
    CHECK(nextFrom(feed, due + milliseconds(20)) == QList{996, 997, 998, 999, 1000, 0, 0, 0, 0, 0});
    std::array<float, 2> tick{};
    CHECK_FALSE(feed.fill(tick, due + milliseconds(30)));

    feed.audition({.sound = counting(), .length = Sound::rate});
    CHECK(nextFrom(feed, due + seconds(9)).first() == 1);
}

TEST_CASE("What is left of a trimmed or split cue sounds when it did before") {
    QRandomGenerator dice(3);
    for (int round = 0; round < 25; ++round) {
        const SoundCue cue{.id = "cue", .skipped = dice.bounded(8), .loops = dice.bounded(2) == 0};
        const Storyboard before = withCueAdded(twoShots(), cue, "track", dice.bounded(10, 70), oneSecond);
        Storyboard after = withCueTrimmed(before, "cue", dice.bounded(-4, 12), dice.bounded(-30, 30), oneSecond);
        after =
            withCueSplit(after, "cue", cueSpans(after, oneSecond)[0].frames.first + dice.bounded(9), "rest", oneSecond);
        const std::vector<float> was = mixOf(before), is = mixOf(after);
        const FrameRange whole = cueSpans(before, oneSecond)[0].frames;
        const QList<CueSpan> parts = cueSpans(after, oneSecond);
        for (int frame = whole.first; frame < std::min(whole.end, 96); ++frame) {
            CAPTURE(round, frame);
            const auto middle = size_t((tickOfFrame(before, frame) + 1000) * Sound::channels);
            const bool isKept = frame >= parts.first().frames.first && frame < parts.last().frames.end;
            REQUIRE(is[middle] == (isKept ? was[middle] : 0));
        }
    }
}

TEST_CASE("A new sound goes on a track where it covers no other") {
    Storyboard board = twoShots();
    for (const auto& [id, frame] : {std::pair("one", 0), {"two", 24}, {"three", 40}})
        board = withCueAdded(board, {.id = id}, QString("for ") + id, frame, oneSecond);
    CHECK((trackOfCue(board, "two")->id == "for one" && trackOfCue(board, "three")->id == "for three"));
    CHECK(withCueAdded(board, {.id = "four"}, "for one", 0, oneSecond).sound.tracks[0].cues.size() == 3);
}

TEST_CASE("Subtitles keep their speakers when they are reworded, moved or added to") {
    const QList<SpokenLine> lines{{"Fox", "Wait!"}, {"Owl", "Note: it is late."}};
    CHECK(withSubtitleText(lines, subtitleText(lines) + "\n\n") == lines);
    CHECK(withSubtitleText(lines, "Note: it is late.\r\nWait for me!\nPlease") ==
          QList<SpokenLine>{lines[1], {"Fox", "Wait for me!"}, {"Fox", "Please"}});
}
