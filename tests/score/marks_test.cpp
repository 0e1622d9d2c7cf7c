#include "tests/score/spoiling.h"

#include "tests/support/catch.h"
#include "tests/support/filmed.h"

#include <QRandomGenerator>

using namespace cw;
using namespace cw::test;

namespace {

/// Two whole cycles of a walk, whose size, pace, phase and facing come of the seed.
Shot walkOf(unsigned seed) {
    QRandomGenerator random(seed);
    const int cycle = random.bounded(16, 25);
    return {.size = {260, 190},
            .frameCount = 2 * cycle,
            .cycleFrames = double(cycle),
            .startPhase = random.bounded(1.0),
            .height = double(random.bounded(100, 125)),
            .facing = seed % 2 == 0 ? Facing::Right : Facing::Left};
}

std::string shown(const Score& score) {
    return QString("loop %1, identity %2, silhouette %3, overall %4")
        .arg(score.loop.value_or(-1))
        .arg(score.identity)
        .arg(score.silhouette)
        .arg(score.overall)
        .toStdString();
}

enum Fallen : std::uint8_t { Loop, Identity, Silhouette };

void checkFalls(const Score& clean, const Score& spoilt, Fallen mark) {
    INFO("clean: " << shown(clean) << "; spoilt: " << shown(spoilt));
    const std::array falls{clean.loop.value_or(0) - spoilt.loop.value_or(0), clean.identity - spoilt.identity,
                           clean.silhouette - spoilt.silhouette};
    CHECK(spoilt.overall < clean.overall);
    CHECK(std::ranges::max_element(falls) - falls.begin() == mark);
}

void checkRefused(const Score& score, const QString& words, Remedy remedy) {
    INFO(shown(score));
    CHECK(!score.isAcceptable);
    REQUIRE(!score.reasons.isEmpty());
    INFO(score.reasons.first().text.toStdString());
    CHECK(score.reasons.first().text.contains(words));
    CHECK(score.reasons.first().remedy == remedy);
}

}  // namespace

TEST_CASE(
    "A clean loop scores above itself with a drift, a broken seam or a blob, and that mark is the one that falls") {
    const unsigned seed = GENERATE(1U, 2U, 3U);
    CAPTURE(seed);
    const Cuts walk = cutsOf(walkOf(seed));
    const Score clean = scoreOfCuts(walk);
    INFO(shown(clean));
    REQUIRE(clean.isAcceptable);
    CHECK(clean.overall >= 85);
    CHECK(clean.reasons.isEmpty());

    for (const auto& [spoil, mark] : {std::pair<Spoiler, Fallen>(recoloured, Identity),
                                      {faded, Identity},
                                      {widened, Identity},
                                      {swollen, Silhouette},
                                      {melted, Silhouette}}) {
        const Score slight = scoreOfCuts(rising(walk, spoil, 0.45)), strong = scoreOfCuts(rising(walk, spoil, 1));
        checkFalls(clean, slight, mark);
        checkFalls(clean, strong, mark);
        INFO(shown(strong));
        CHECK(strong.overall < slight.overall);
        CHECK(!strong.isAcceptable);
        CHECK(!strong.reasons.isEmpty());
    }
    const qsizetype cycle = walk.size() / 2;
    const Score cutShort = scoreOfCuts(walk.first(cycle * 3 / 4));
    checkFalls(clean, cutShort, Loop);
    CHECK(!cutShort.isAcceptable);
    checkFalls(clean, scoreOfCuts(walk.first(cycle / 3) + walk.mid(cycle * 7 / 12, cycle - cycle * 7 / 12)), Loop);
}

TEST_CASE("A fault that the best loop avoids still puts a clip below the clean one") {
    const unsigned seed = GENERATE(4U, 5U);
    CAPTURE(seed);
    Shot shot = walkOf(seed);
    const int cycle = int(shot.cycleFrames);
    shot.frameCount = 3 * cycle;
    const Cuts walk = cutsOf(shot);
    const Score clean = scoreOfCuts(walk), unclosed = scoreOfCuts(walk.first(walk.size() - cycle / 4));
    checkFalls(clean, unclosed, Loop);
    CHECK(unclosed.isAcceptable);
    checkFalls(clean, scoreOfCuts(walk.first(2 * cycle + 3) + walk.mid(2 * cycle + 3 + cycle / 4)), Loop);
    checkFalls(clean, scoreOfCuts(during(walk, {2 * cycle + 4, 2 * cycle + 10}, melted, 1)), Silhouette);
    checkFalls(clean, scoreOfCuts(during(walk, {2 * cycle + 4, 2 * cycle + 10}, recoloured, 1)), Identity);
}

TEST_CASE("A clip is held to the still that it was made from") {
    const Cuts walk = cutsOf(walkOf(6));
    const FrameRange all{0, int(walk.size())};
    const Reeled still(cutsOf({.move = Move::Idle, .size = {500, 500}, .frameCount = 1, .height = 330}));
    const Contender fromStill{.stillPath = still.firstFrame()};
    const Score clean = scoreOfCuts(walk, fromStill);
    INFO(shown(clean));
    CHECK(clean.overall >= 80);
    const Score stranger = scoreOfCuts(during(walk, all, recoloured, 1), fromStill);
    checkFalls(clean, stranger, Identity);
    checkRefused(stranger, "still", Remedy::FixStill);
    checkFalls(clean, scoreOfCuts(during(walk, all, swollen, 1), fromStill), Silhouette);
    checkFalls(clean, scoreOfCuts(during(walk, all, widened, 1), fromStill), Identity);
    // With no still to go by, a blob is still worse than a figure.
    checkFalls(scoreOfCuts(walk), scoreOfCuts(during(walk, all, swollen, 1)), Silhouette);
    CHECK(scoreOfCuts(walk, {.stillPath = "gone.png"}) == scoreOfCuts(walk));
}

TEST_CASE("A clip in which nothing moves does not win, even if the camera does") {
    Shot shot = walkOf(7);
    const Score flawed = scoreOfCuts(rising(cutsOf(shot), recoloured, 0.2));
    shot.faults = {.grain = 2, .pan = GENERATE(QPointF(), QPointF(30, 0)), .zoom = 0.05};
    shot.cycleFrames = 1e9;
    const Filmed frozen(shot);
    const Score score = appraise({.path = frozen.path, .loops = GENERATE(true, false)}, Job()).score;
    checkRefused(score, "moves", Remedy::FixStill);
    CHECK(score.overall < flawed.overall);
}

TEST_CASE("A breath will do for an idle, and not for a walk") {
    const Cuts idle = cutsOf({.move = Move::Idle, .frameCount = 48});
    const Score score = scoreOfCuts(idle, {.action = "idle"});
    INFO(shown(score));
    CHECK(score.isAcceptable);
    checkRefused(scoreOfCuts(idle, {.action = "walk"}), "steps", Remedy::FixStill);
}

TEST_CASE("What the cutting mends costs little: grain, shadow, a drifting camera and backdrop, a slow start") {
    Shot shot{.frameCount = 72, .cycleFrames = 21.5};
    shot.faults = {.gradient = 20,
                   .drift = 15,
                   .grain = 3,
                   .shadow = Shadow::Soft,
                   .frozenFrames = 4,
                   .easeInFrames = 6,
                   .pan = {20, 4},
                   .zoom = 0.08,
                   .shake = 1};
    const Appraisal appraisal = appraise({.path = Filmed(shot).path, .action = "walk"}, Job());
    INFO(shown(appraisal.score));
    CHECK(appraisal.score.overall >= Score::goodMark);
    CHECK(appraisal.preview.loops);
    CHECK(std::abs(appraisal.preview.sourceRange.length() - shot.cycleFrames) < 2);
    CHECK(qAlpha(appraisal.preview.cells.first().picture.pixel(0, 0)) == 0);
}

TEST_CASE("A one-shot has no mark for its loop, and is not marked down for its action") {
    const Cuts cuts = cutsOf({.move = GENERATE(Move::Jump, Move::Attack), .frameCount = 30, .height = 120});
    const Score clean = scoreOfCuts(cuts, {.loops = false});
    INFO(shown(clean));
    CHECK(!clean.loop);
    CHECK(clean.overall >= 80);
    CHECK(scoreOfCuts(cuts, {.loops = {}}) == clean);
    checkFalls(clean, scoreOfCuts(rising(cuts, recoloured, 0.6), {.loops = false}), Identity);
    checkFalls(clean, scoreOfCuts(rising(cuts, widened, 1), {.loops = false}), Identity);
    checkFalls(clean, scoreOfCuts(rising(cuts, swollen, 1), {.loops = false}), Silhouette);
}

TEST_CASE("A low score says why, and what to do") {
    Shot shot = walkOf(8);
    SECTION("A drift") {
        checkRefused(scoreOfCuts(rising(cutsOf(shot), recoloured, 1)), "colours", Remedy::Shorten);
    }
    SECTION("A blob") {
        checkRefused(scoreOfCuts(rising(cutsOf(shot), swollen, 1)), "melts", Remedy::LowerMotion);
    }
    SECTION("A turn") {
        shot.frameCount = 80;
        shot.faults.turnFrame = 40;
        checkRefused(scoreOfCuts(cutsOf(shot)), "turns", Remedy::SplitAction);
    }
    SECTION("No room") {
        shot.ground = QPointF(130, shot.height * 0.8);
        checkRefused(scoreOfCuts(cutsOf(shot)), "edge", Remedy::FixStill);
    }
    SECTION("A figure that vanishes") {
        const Spoiler erased = [](const QImage& cut, double) {
            return cut.copy(cut.rect().translated(cut.width(), 0));
        };
        checkRefused(scoreOfCuts(during(cutsOf(shot), {10, 14}, erased, 1)), "vanishes", Remedy::LowerMotion);
    }
}

TEST_CASE("What cannot be cut has a problem and no score, and a clip of any length has a score") {
    QImage clear(64, 64, QImage::Format_ARGB32);
    clear.fill(0);
    const Reeled empty({clear, clear});
    for (const QString& path : {empty.path(), empty.folder.filePath("gone.mp4")}) {
        const Appraisal appraisal = appraise({path}, Job());
        REQUIRE(appraisal.problem);
        CHECK(!appraisal.score.isAcceptable);
        CHECK(appraisal.score.reasons.size() == 1);
    }
    const Cuts walk = cutsOf(walkOf(9));
    for (const int frames : {1, 2, 3, 5})
        for (const bool loops : {true, false}) {
            CAPTURE(frames, loops);
            const Score score = scoreOfCuts(walk.first(frames), {.loops = loops});
            for (const int mark : {score.loop.value_or(0), score.identity, score.silhouette, score.overall})
                CHECK(mark == std::clamp(mark, 0, 100));
            CHECK((score.isAcceptable || !score.reasons.isEmpty()));
        }
    const Job job;
    job.cancel();
    CHECK_THROWS_AS(appraise({Reeled(walk.first(4)).path()}, job), Cancelled);
}
