#include "tests/paint/sitter.h"

#include "core/recipe/evaluate.h"
#include "core/recipe/touch_up_places.h"
#include "core/recipe/touch_up_tools.h"

using namespace cw;
using namespace cw::test;
using Space = Layer::Space;

namespace {

Recipe steadiedAnew(Recipe recipe, QRandomGenerator& random) {
    for (Placement& placement : recipe.track) {
        placement.pivot += QPointF(pointIn({-90, -90, 180, 180}, random)) / 7;
        placement.span *= 1 + random.bounded(0.02);
    }
    return recipe;
}

Patch scribble(const QRect& area, QRandomGenerator& random) {
    const QRgb paint = random.bounded(4) == 0 ? erasingPaint : random.generate() | 0x80000000U;
    return strokePaint({pointIn(area, random), pointIn(area, random)}, random.bounded(1, 6), paint, everywhere);
}

}  // namespace

TEST_CASE("A pencil dot on the final pixels changes that pixel of that cell alone") {
    Recipe recipe = sitter().recipe;
    recipe.isMirrored = GENERATE(false, true);
    recipe.picks[2].nudge = {2, -1};
    const Animation before = evaluate(*sitter().cutouts, recipe, Job());
    recipe = withPaint(recipe, {Space::Sheet, recipe.picks[2].sourceFrame}, block({3, -30, 1, 1}, ink));
    Animation after = evaluate(*sitter().cutouts, recipe, Job());

    const QPoint dot = after.pivot + QPoint(recipe.isMirrored ? -2 : 5, -31);
    REQUIRE(after.cells[2].picture.pixel(dot) == ink);
    after.cells[2].picture.setPixel(dot, before.cells[2].picture.pixel(dot));
    for (int cell = 0; cell < after.cells.size(); ++cell)
        CHECK(after.cells[cell].picture == before.cells[cell].picture);
    CHECK(touchedFrames(recipe) == QList{recipe.picks[2].sourceFrame});
}

TEST_CASE("Each stroke lands where it was drawn, above all before it, whatever was done between them") {
    const unsigned seed = GENERATE(range(0U, 12U));
    CAPTURE(seed);
    QRandomGenerator random(seed);
    const Space space = seed % 2 ? Space::Sheet : Space::Source;
    Recipe recipe = sitter().recipe;
    for (int stroke = 0; stroke < 16; ++stroke) {
        if (random.bounded(4) == 0) recipe = steadiedAnew(recipe, random);
        if (random.bounded(5) == 0) recipe.height = random.bounded(40, 90);
        const PaintTarget target{space, random.bounded(10, 13), random.bounded(3) == 0};
        const Patch before = sitter().draw(recipe, target.frame, space), paint = scribble(before.box(), random);
        const Patch other = sitter().draw(recipe, target.frame + 1, space);
        recipe = withPaint(recipe, target, paint);
        REQUIRE(lookAlike(sitter().draw(recipe, target.frame, space), painted(before, paint)));
        if (!target.isOnAllFrames) REQUIRE(lookAlike(sitter().draw(recipe, target.frame + 1, space), other));
    }
}

TEST_CASE("Strokes on a frame share one layer, no larger than they are") {
    Recipe recipe = sitter().recipe;
    for (const int step : {0, 1, 2})
        for (const int frame : {10, 12})
            recipe = withPaint(recipe, {Space::Sheet, frame}, block({step, -9, 1, 2}, ink));
    REQUIRE(recipe.touchUp.layers.size() == 2);
    CHECK(recipe.touchUp.layers[0].picture.size() == QSize(3, 2));
    CHECK(touchedFrames(withoutPaintOn(recipe, 10)) == QList{12});
}

TEST_CASE("A painted frame keeps every pixel when the clip is steadied anew, and moves with the others") {
    QRandomGenerator random(GENERATE(range(0U, 8U)));
    const Recipe recipe = withPaint(sitter().recipe, {Space::Sheet, 12}, scribble({-10, -50, 20, 40}, random));
    const Recipe moved = steadiedAnew(recipe, random);
    const Patch after = sitter().draw(moved, 12);
    CHECK(after.picture == sitter().draw(recipe, 12).picture);
    const QPointF pivot = spaceToSpace(moved, 12, Space::Source, Space::Sheet).map(moved.placementOf(12).pivot);
    CHECK(std::max(std::abs(pivot.x()), std::abs(pivot.y())) < 0.6);
}

TEST_CASE("Paint is scaled without blending at another height, with a warning, and is exact again at its own") {
    Recipe recipe = withPaint(sitter().recipe, {Space::Sheet, 12}, block({-3, -40, 3, 2}, ink));
    const Patch before = sitter().draw(recipe, 12);
    CHECK(resizeSpoilsPaint(recipe, 128));
    CHECK_FALSE(resizeSpoilsPaint(recipe, 64));
    recipe.height = 128;
    CHECK(pixelsOf(sitter().draw(recipe, 12), ink) == pixelsOf(block({-6, -80, 6, 4}, ink), ink));
    CHECK_FALSE(resizeSpoilsPaint(recipe, 64));
    recipe.height = 64;
    CHECK(lookAlike(sitter().draw(recipe, 12), before));
    CHECK_FALSE(resizeSpoilsPaint(withPaint(sitter().recipe, {Space::Source, 12}, block({0, 0, 1, 1}, ink)), 128));
}

TEST_CASE("Paint at source size on all frames stays on the character while the camera drifts") {
    const QPoint chest = spaceToSpace(sitter().recipe, 8, Space::Sheet, Space::Source).map(QPoint(0, -30));
    const Recipe recipe =
        withPaint(sitter().recipe, {Space::Source, 8, true}, strokePaint({chest}, 25, ink, everywhere));
    for (const int frame : {6, 17, 29}) {
        const QPolygon dot = pixelsOf(sitter().draw(recipe, frame), ink);
        REQUIRE_FALSE(dot.isEmpty());
        CHECK(QLineF(QRectF(dot.boundingRect()).center(), {0, -30}).length() < 1.2);
    }
}

TEST_CASE("Taking paint off brings back the frame as it was cut") {
    const Space paintedIn = GENERATE(Space::Source, Space::Sheet), takenIn = GENERATE(Space::Source, Space::Sheet);
    const Recipe& plain = sitter().recipe;
    QRandomGenerator random(3);
    const auto boxIn = [&](Space space) { return sitter().draw(plain, 12, space).box(); };
    const Patch rag = block(boxIn(takenIn).adjusted(-20, -20, 20, 20), ink);
    const Recipe onOne = withPaint(plain, {paintedIn, 12}, scribble(boxIn(paintedIn), random));
    CHECK(withPaintTakenOff(onOne, {takenIn, 12}, rag) == plain);
    CHECK(withPaintTakenOff(onOne, {takenIn, 13}, rag) == onOne);
    const Recipe onAll = withPaint(onOne, {paintedIn, 12, true}, scribble(boxIn(paintedIn), random));
    CHECK(withPaintTakenOff(onAll, {takenIn, 12, true}, rag) == plain);
}

TEST_CASE("A layer whose file is lost draws nothing, and is never painted over or dropped") {
    Recipe recipe = withPaint(sitter().recipe, {Space::Sheet, 12}, block({0, -9, 2, 2}, ink));
    recipe.touchUp.layers[0].picture = {};
    recipe.touchUp.layers[0].lostAsset = "gone";
    CHECK(lookAlike(sitter().draw(recipe, 12), sitter().draw(sitter().recipe, 12)));
    const Patch dot = block({0, -9, 1, 1}, ink);
    CHECK(withPaintTakenOff(withPaint(recipe, {Space::Sheet, 12}, dot), {Space::Sheet, 12}, dot) == recipe);
}

TEST_CASE("Paint that lies absurdly far off is refused with a remedy, and is not merged with") {
    Recipe recipe = withPaint(sitter().recipe, {Space::Sheet, 12}, block({900'000, 900'000, 2, 2}, ink));
    recipe = withPaint(recipe, {Space::Sheet, 12}, block({0, 0, 2, 2}, ink));
    CHECK(recipe.touchUp.layers.size() == 2);
    CHECK(errorFrom([&] { (void)sitter().draw(recipe, 12); }).remedy.contains("clear the paint"));
}

TEST_CASE("A lasso move on all frames moves each frame's own pixels") {
    const QRect top(-60, -90, 120, 50);
    const Recipe recipe =
        withLassoMove(*sitter().cutouts, sitter().recipe, {Space::Sheet, 8, true}, {QRectF(top), {0, -100}}, Job());
    for (const int frame : {6, 15, 29})
        CHECK(onCanvas(sitter().draw(recipe, frame), top.translated(0, -100)) ==
              onCanvas(sitter().draw(sitter().recipe, frame), top));
}

TEST_CASE("A fill on all frames takes the same patch in each, as it is shaped there") {
    Recipe recipe = sitter().recipe;
    for (const int frame : {8, 9, 10})
        recipe = withPaint(recipe, {Space::Sheet, frame}, block({frame - 10, -30, 6, frame}, ink));
    recipe = withFill(*sitter().cutouts, recipe, {Space::Sheet, 8, true}, {{0, -29}, 0, otherInk}, Job());
    for (const int frame : {8, 9, 10}) CHECK(pixelsOf(sitter().draw(recipe, frame), otherInk).size() == 6 * frame);
    CHECK(touchedFrames(recipe) == QList{8, 9, 10});
}
