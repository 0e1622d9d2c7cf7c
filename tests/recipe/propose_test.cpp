#include "core/base/error.h"
#include "core/recipe/touch_up.h"
#include "core/recipe/track.h"
#include "tests/recipe/takes.h"

#include <QRandomGenerator>

using namespace cw;
using namespace cw::test;

namespace {

/// How far apart the least and the greatest of a measure of the cells lie.
template <class Measure> double spreadOf(const Animation& animation, Measure measure) {
    std::vector<double> values;
    for (qsizetype cell = 0; cell < animation.cells.size(); ++cell)
        values.push_back(measure(massAboutPivot(animation, cell)));
    return std::ranges::max(values) - std::ranges::min(values);
}

double soles(const Mass& mass) {
    return mass.solidBox.bottom();
}

Recipe anchored(const Take& take, Anchor anchor) {
    Recipe recipe = take.recipe;
    recipe.anchor = anchor;
    return withNewTrack(*take.cutouts, recipe, Job());
}

}  // namespace

TEST_CASE("Moving the in point into a crouch does not make the character larger") {
    const Recipe& whole = jump().recipe;
    for (const int later : {3, 6, 14}) {
        const int first = whole.action.range.first + later;
        const Recipe trimmed = withRange(*jump().cutouts, whole, {first, whole.action.range.end}, Job());
        CHECK(trimmed.picks.first().sourceFrame == first);
        CHECK(trimmed.placementOf(first) == whole.placementOf(first));
    }
}

TEST_CASE("Frames picked by hand stay when the out point moves") {
    const FrameRange range = walk().recipe.action.range;
    const Recipe byHand = withoutPicks(walk().recipe, {1, 4});
    const Recipe shorter = withRange(*walk().cutouts, byHand, {range.first, range.end - 5}, Job());
    QList<int> expected = framesOf(byHand);
    expected.removeIf([&](int frame) { return frame >= range.end - 5; });
    CHECK(framesOf(shorter) == expected);
    CHECK(toSeconds(shorter.length()) == Approx((range.length() - 5) / 24.0));
    CHECK(shorter.placementOf(range.first).span == Approx(byHand.placementOf(range.first).span).epsilon(0.01));
}

TEST_CASE("Picking again keeps events, boxes and the frames that were painted") {
    Recipe recipe = walk().recipe;
    const int painted = recipe.picks[5].sourceFrame;
    recipe.picks[7].marks.events = {"footstep"};
    recipe.picks[0].marks.boxes = {{"body", QRect(-9, -90, 18, 90)}};
    QImage dot(1, 1, QImage::Format_ARGB32);
    dot.fill(Qt::magenta);
    recipe = withPaint(withShapesOnAllPicks(recipe, 0), {Layer::Space::Sheet, painted}, {dot, {0, -60}});

    for (const int count : {4, 6, 7, 24}) {
        const Recipe again = repicked(*walk().study, recipe, {count, 0});
        const Animation animation = walk().play(again);
        REQUIRE(animation.cells.size() == count);
        CHECK(animation.length() == recipe.length());
        REQUIRE(framesOf(again).contains(painted));
        CHECK(animation.cells[framesOf(again).indexOf(painted)].picture.pixelColor(animation.pivot + QPoint(0, -60)) ==
              QColor(Qt::magenta));
        CHECK(std::ranges::count(again.picks, QStringList{"footstep"},
                                 [](const Pick& pick) { return pick.marks.events; }) == 1);
        CHECK(std::ranges::all_of(again.picks, [](const Pick& pick) { return pick.marks.boxes.size() == 1; }));
    }
}

TEST_CASE("A footstep stays on its pose when another cycle of the walk is chosen") {
    Recipe recipe = walk().recipe;
    recipe.picks[3].marks.events = {"footstep"};
    const int first = recipe.action.range.first >= 24 ? recipe.action.range.first - 18 : recipe.action.range.first + 18;
    const Recipe other = withAction(*walk().cutouts, recipe, {{first, first + 24}, Playback::Loop}, Job());
    const auto marked =
        std::ranges::find_if(other.picks, [](const Pick& pick) { return !pick.marks.events.isEmpty(); });
    REQUIRE(marked != other.picks.end());
    CHECK(std::abs(std::remainder(marked->sourceFrame - recipe.picks[3].sourceFrame, 24)) <= 1);
}

TEST_CASE("The anchor decides what stands still") {
    CHECK(spreadOf(jump().play(jump().recipe), soles) > 25);
    CHECK(spreadOf(jump().play(anchored(jump(), Anchor::Feet)), soles) <= 1);
    const auto across = [](const Mass& mass) { return mass.centre.x(); };
    CHECK(spreadOf(walk().play(anchored(walk(), Anchor::None)), across) >
          spreadOf(walk().play(walk().recipe), across) + 6);
    Recipe back = anchored(walk(), Anchor::Feet);
    back.anchor = Anchor::Body;
    CHECK(withNewTrack(*walk().cutouts, back, Job()) == walk().recipe);
}

TEST_CASE("A jump splits into four parts that join up, with the lift left to the game") {
    const QList<JumpPart> parts = splitJump(*jump().cutouts, jump().recipe, Job());
    REQUIRE(parts.size() == 4);
    int next = jump().recipe.action.range.first;
    for (const JumpPart& part : parts) {
        INFO(part.name.toStdString());
        const FrameRange range = part.recipe.action.range;
        CHECK(range.first == std::exchange(next, range.end));
        CHECK(part.recipe.placementOf(range.first).span == jump().recipe.placementOf(range.first).span);
        const Animation animation = jump().play(part.recipe);
        for (qsizetype cell = 0; cell < animation.cells.size(); ++cell)
            CHECK(std::abs(soles(massAboutPivot(animation, cell))) < 16);
    }
    CHECK(next == jump().recipe.action.range.end);
    CHECK(spreadOf(jump().play(parts[1].recipe), [](const Mass& mass) { return mass.centre.y(); }) < 4);

    // Any part can loop, and stays where it was.
    const Recipe falling = withNewTrack(*jump().cutouts, withPlayback(parts[2].recipe, Playback::Loop), Job());
    CHECK(jump().play(falling).loops);
    CHECK(falling.track == parts[2].recipe.track);
}

TEST_CASE("A walk is not split as a jump") {
    CHECK_THROWS_AS(splitJump(*walk().cutouts, walk().recipe, Job()), Error);
}

TEST_CASE("After any edits the recipe is whole, and the preview is what an export gives") {
    QRandomGenerator random(11);
    const Cutouts& cutouts = *walk().cutouts;
    Evaluator preview;
    Recipe recipe = withHeight(walk().recipe, 32);
    for (int step = 0; step < 150; ++step) {
        const int count = int(recipe.picks.size()), first = random.bounded(count), frame = random.bounded(72);
        const PickRange picks{first, random.bounded(first, count) + 1};
        const std::function<Recipe()> edits[]{
            [&] { return withRange(cutouts, recipe, {frame, frame + random.bounded(1, 30)}, Job()); },
            [&] { return withFramePicked(cutouts, recipe, frame, Job()); },
            [&] { return withNewTrack(cutouts, withPlayback(recipe, Playback(random.bounded(4))), Job()); },
            [&] { return repicked(*walk().study, recipe, {random.bounded(9), 0}); },
            [&] { return withoutPicks(recipe, picks); },
            [&] { return withPicksMoved(recipe, picks, random.bounded(count + 1)); },
            [&] { return withPicksCopied(recipe, {first, first + 1}, random.bounded(count + 1)); },
            [&] { return withPicksReversed(recipe, picks); },
            [&] { return withNeighbour(recipe, first, 1); },
            [&] { return withNudge(recipe, picks, {1, 0}); },
            [&] { return withMirror(recipe, !recipe.isMirrored); },
            [&] { return withHeight(recipe, random.bounded(16, 40)); },
        };
        recipe = edits[random.bounded(int(std::size(edits)))]();
        INFO("step " << step);
        REQUIRE(recipe.track.size() == recipe.action.range.length());
        REQUIRE(!recipe.picks.isEmpty());
        for (const Pick& pick : std::as_const(recipe.picks))
            REQUIRE((recipe.action.range.contains(pick.sourceFrame) && pick.duration > Time()));
        const Animation shown = preview.evaluate(walk().cutouts, recipe, Job());
        REQUIRE(std::ranges::equal(shown.cells, walk().play(recipe).cells, {}, &Cell::picture, &Cell::picture));
    }
}
