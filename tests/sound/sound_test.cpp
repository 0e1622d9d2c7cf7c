#include "core/base/error.h"
#include "core/sound/synthesiser.h"
#include "core/sound/waveform.h"
#include "core/story/sounding.h"
#include "tests/support/catch.h"

#include <numeric>
#include <random>

using namespace cw;

namespace {

constexpr int oneMs = Sound::rate / 1000;

std::vector<float> mixed(const QList<PlacedSound>& sounds, std::int64_t first, std::int64_t ticks) {
    std::vector<float> samples(size_t(ticks * Sound::channels));
    mixSounds(sounds, first, samples);
    return samples;
}

/// The ticks at which something is heard after at least 20 ms of silence.
std::vector<std::int64_t> onsetsOf(const std::vector<float>& samples) {
    std::vector<std::int64_t> onsets;
    std::int64_t last = -Sound::rate;
    for (std::int64_t index = 0; index < std::ssize(samples); ++index) {
        if (std::abs(samples[size_t(index)]) < 0.01F) continue;
        const std::int64_t tick = index / Sound::channels;
        if (tick - std::exchange(last, tick) > 20 * oneMs) onsets.push_back(tick);
    }
    return onsets;
}

Sound steady(int ticks, std::int16_t level) {
    return {QList<std::int16_t>(qsizetype(ticks) * Sound::channels, level)};
}

Sound found(const SoundSource& source) {
    return source.asset.isEmpty() ? synthesise(source.chip) : steady(Sound::rate, 8000);
}

/// Of the left channel, in Hz.
double pitchOf(const Sound& sound) {
    int rises = 0;
    for (qsizetype index = Sound::channels; index < sound.samples.size(); index += Sound::channels)
        rises += sound.samples[index - Sound::channels] <= 0 && sound.samples[index] > 0;
    return rises * double(Sound::rate) / double(sound.ticks());
}

}  // namespace

TEST_CASE("Every chip sound is heard at once, never clips and ends without a click") {
    std::mt19937 random(1);
    for (const Choice& kind : ChipSound::fields().front().info.choices)
        for (int round = 0; round < 3; ++round) {
            const ChipSound chip{kind.word, int(random() % 25) - 12, 0.25 * double(1 + round),
                                 1 + round * int(random() % 999)};
            CAPTURE(chip.kind, chip.pitch, chip.length, chip.seed);
            const Sound sound = synthesise(chip);
            CHECK(onsetsOf(mixed({{.sound = sound, .length = sound.ticks()}}, 0, 10 * oneMs)).at(0) < oneMs);
            const auto [low, high] = std::ranges::minmax(sound.samples);
            CHECK(std::max<int>(high, -low) > 5000);
            CHECK(std::max<int>(high, -low) < 30'000);
            CHECK(std::abs(sound.samples.last()) < 500);
            CHECK(std::abs(sound.samples.first()) < 3000);
        }
    CHECK_THROWS_AS(synthesise({"bagpipes"}), UsageError);
}

TEST_CASE("Pitch, length and variation each do what they say") {
    CHECK(std::abs(pitchOf(synthesise({"blip", 0, 4})) - 880) < 8);
    CHECK(std::abs(pitchOf(synthesise({"blip", -12, 4})) - 440) < 8);
    CHECK(synthesise({"jump", 0, 2}).ticks() == 2 * synthesise({"jump"}).ticks());
    for (const char* kind : {"impact", "bright-music"}) {
        CHECK((synthesise({kind, 0, 0.25, 2}) == synthesise({kind, 0, 0.25, 2})));
        CHECK((synthesise({kind, 0, 0.25, 2}) != synthesise({kind, 0, 0.25, 3})));
    }
    CHECK(synthesise({"bright-music"}).ticks() == 8 * Sound::rate);
}

TEST_CASE("Each sound starts within 1 ms of its frame, at any rate, and moves with its shot") {
    const int rate = GENERATE(8, 12, 24, 25, 29, 60);
    Storyboard board{.shots = {{.id = "a", .frames = 2 * rate + 1}, {.id = "b", .frames = 3 * rate}}, .rate = rate};
    board.sound.tracks = {{.cues = {{.shot = "b", .frame = 3}, {.frame = 1}}},
                          {.isMuted = true, .cues = {{.frame = rate}}}};
    const QList<FilmEvent> events{{4 * rate + 1, "Footstep"}, {4 * rate + 1 + rate / 2, "hit"}, {rate, "blink"}};
    const auto check = [&](const std::vector<int>& frames) {
        const auto onsets = onsetsOf(mixed(placedSounds(board, events, found), 0, 6 * Sound::rate));
        REQUIRE(onsets.size() == frames.size());
        for (size_t index = 0; index < frames.size(); ++index)
            CHECK(std::abs(double(onsets[index]) / Sound::rate - double(frames[index]) / rate) < 0.001);
    };
    check({1, 2 * rate + 4, events[0].frame, events[1].frame});
    board.shots.swapItemsAt(0, 1);
    board.sound.tracks[0].cues.removeLast();
    check({3, events[0].frame, events[1].frame});
}

TEST_CASE("No footstep sounds like the one before") {
    QList<FilmEvent> steps;
    for (int step = 0; step < 16; ++step) steps.append({step * 6, "footstep"});
    const QList<PlacedSound> sounds = placedSounds({.shots = {{.frames = 100}}}, steps, found);
    REQUIRE(sounds.size() == steps.size());
    for (qsizetype step = 1; step < sounds.size(); ++step) CHECK((sounds[step].sound != sounds[step - 1].sound));
}

TEST_CASE("A loop spans shots to the film's end with its volume and fades, and a take is heard only in its shot") {
    Storyboard board{.shots = {{.frames = 48}, {.frames = 48}}};
    board.sound.tracks = {{.volume = 0.5, .cues = {{.source = {"hum"}, .loops = true, .fadeIn = 24, .fadeOut = 24}}}};
    const auto levelAt = [&](double seconds) {
        return mixed(placedSounds(board, {}, found), std::llround(seconds * Sound::rate), 1)[0] * 32'768 / 8000;
    };
    for (const auto& [seconds, level] : {std::pair{0.5, 0.25}, {2.0, 0.5}, {3.5, 0.25}, {4.1, 0.0}})
        CHECK(std::abs(levelAt(seconds) - level) < 0.001);

    board.sound.tracks.clear();
    board.shots[1].take = "clip";
    board.shots[1].skipped = 12;
    for (const auto& [seconds, level] : {std::pair{1.9, 0.0}, {2.4, 1.0}, {2.6, 0.0}})
        CHECK(std::abs(levelAt(seconds) - level) < 0.001);
}

TEST_CASE("A mix is the same in any pieces, never clips, and lies within its waveform") {
    std::mt19937 random(2);
    const auto below = [&](int count) { return std::int64_t(random() % unsigned(count)); };
    for (int round = 0; round < 30; ++round) {
        QList<PlacedSound> sounds;
        for (int index = 0; index < 6; ++index)
            sounds.append({synthesise({"impact", 0, 0.25, index + 1}), below(3000), below(6000), below(3000),
                           below(2) == 0, 2, below(500), below(500)});
        const std::int64_t cut = below(8000);
        std::vector<float> pieces = mixed(sounds, 0, cut);
        std::ranges::copy(mixed(sounds, cut, 8000 - cut), std::back_inserter(pieces));
        CHECK((pieces == mixed(sounds, 0, 8000)));
        CHECK(std::ranges::all_of(pieces, [](float sample) { return std::abs(sample) <= 1; }));

        const PlacedSound plain{sounds[0].sound, sounds[0].start, 6000, sounds[0].skipped, sounds[0].loops};
        const std::int64_t first = plain.start + 100 + below(3000), end = first + 1 + below(2000);
        const float loudest = std::abs(
            std::ranges::max(mixed({plain}, first, end - first), {}, [](float sample) { return std::abs(sample); }));
        const Waveform waveform(plain.sound);
        CHECK(waveform.peak(plain, first, end) >= loudest);
        CHECK(waveform.peak(plain, plain.start - 500, plain.start) == 0);
    }
    const PlacedSound blip{.sound = synthesise({}), .length = Sound::rate};
    CHECK(Waveform(blip.sound).peak(blip, 3300, 3360) < Waveform(blip.sound).peak(blip, 0, 60) / 4);
}
