#include "tests/easel/at_easel.h"

#include "core/recipe/edits.h"

#include <QRandomGenerator>

using namespace cw;
using namespace cw::test;
using Size = AtEasel::Size;

TEST_CASE("A pencil stroke shows at once and without a flash, lands on its pixels, and is one undo step", "[ratio]") {
    const AtEasel easel(Size::Final);
    easel.editor().edit("Turn", withNudge(withMirror(easel.recipe(), GENERATE(false, true)), {2, 3}, {4, -2}));
    easel.settle();
    const Recipe before = easel.recipe();
    const QPointF from = middleOf({-20, -60}), to = middleOf({90, -60});
    easel.press(Qt::Key_B);
    easel.beginStroke(from, to);
    CHECK(easel.seenAt(from) == black);
    CHECK(easel.recipe() == before);
    easel.letGo(to);
    easel.standBack();
    waitUntil([&] {
        REQUIRE(easel.seenAt(from) == black);
        return easel.editor().isSettled();
    });
    for (int x = -20; x <= 90; ++x) REQUIRE(easel.cellPixel(2, {x, -60}) == black);
    CHECK(easel.cellPixel(2, {91, -60}) != black);
    CHECK(easel.cellPixel(2, {90, -61}) != black);
    CHECK(easel.cellPixel(3, {90, -60}) != black);
    easel.undo();
    CHECK(easel.recipe() == before);
    CHECK(easel.seenAt(to) == white);
}

TEST_CASE("Escape, or a step to another frame, abandons a drag of any tool") {
    const AtEasel easel(Size::Final);
    for (const Qt::Key tool :
         {Qt::Key_A, Qt::Key_B, Qt::Key_E, Qt::Key_G, Qt::Key_Q, Qt::Key_N, Qt::Key_V, Qt::Key_U, Qt::Key_T})
        for (const Qt::Key interruption : {Qt::Key_Escape, Qt::Key_Period}) {
            CAPTURE(tool, interruption);
            easel.press(tool);
            easel.beginStroke({0, -60}, middleOf({70, -20}));
            easel.press(interruption);
            easel.letGo({72, -22});
            easel.standBack();
            easel.settle();
            CHECK(easel.steps() == 0);
            CHECK(easel.seenAt(middleOf({70, -20})) == white);
        }
}

TEST_CASE("Paint at source size on all frames reaches every cell, and is cleared from the menu") {
    const AtEasel easel(Size::Source);
    easel.press(Qt::Key_B);
    easel.type("Brush size", "12");
    easel.press(Qt::Key_Return);
    easel.click("All frames");
    easel.stroke({easel.onFox(0.5, -0.875)});
    for (int cell = 0; cell < easel.recipe().picks.size(); ++cell) CHECK(easel.cellPixel(cell, {64, -112}) == black);
    CHECK_FALSE(easel.action("paint.clear-frame").isEnabled());
    easel.choose({"Tools", "Clear all paint"});
    CHECK(easel.cellPixel(0, {64, -112}) == 0);
}

TEST_CASE("The eraser cuts a hole, and with Paint only it brings the frame back") {
    const AtEasel easel(Size::Final);
    const QPointF chest = middleOf({0, -58});
    easel.press(Qt::Key_E);
    easel.stroke({chest});
    CHECK(easel.cellPixel(2, {0, -58}) == 0);
    easel.click("Paint only");
    easel.stroke({chest});
    CHECK(easel.recipe().touchUp == TouchUp());
    CHECK(easel.steps() == 2);
}

TEST_CASE("Alt picks a colour for the pencil, Shift joins two clicks, and fill takes the joined line") {
    const AtEasel easel(Size::Final);
    const QRgb fur = easel.cellPixel(2, {0, -58});
    easel.press(Qt::Key_B);
    easel.stroke({middleOf({60, -100})});
    easel.stroke({middleOf({60, -90})}, Qt::ShiftModifier);
    CHECK(easel.cellPixel(2, {60, -95}) == black);
    easel.stroke({middleOf({0, -58})}, Qt::AltModifier);
    CHECK(easel.steps() == 2);
    easel.press(Qt::Key_G);
    easel.stroke({middleOf({60, -95})});
    for (const int y : {-100, -90}) CHECK(easel.cellPixel(2, {60, y}) == fur);
    CHECK(easel.steps() == 3);
}

TEST_CASE("The lasso moves pixels without harm to what they cross, turns them, and erases them") {
    const AtEasel easel(Size::Final);
    easel.editor().edit("Turn", withMirror(easel.recipe(), GENERATE(false, true)));
    const QRgb chest = easel.cellPixel(2, {0, -58});
    easel.press(Qt::Key_B);
    easel.stroke({middleOf({76, -100}), middleOf({83, -100})});
    easel.press(Qt::Key_Q);
    easel.stroke({{72, -108}, {88, -108}, {88, -92}, {72, -92}, {72, -108}});
    const int steps = easel.steps();
    waitUntil([&] { return easel.seenAt(middleOf({0, -58})) == chest && easel.editor().isSettled(); });

    easel.stroke({{80, -100}, {0, -58}});
    CHECK(easel.cellPixel(2, {0, -58}) == black);
    CHECK(easel.cellPixel(2, {80, -100}) == 0);
    easel.stroke({{0, -58}, {90, -40}});
    CHECK(easel.cellPixel(2, {0, -58}) == chest);
    CHECK(easel.cellPixel(2, {86, -40}) == black);

    const double handle = (8 + 18 / easel.canvas().lens().zoom) * (easel.recipe().isMirrored ? -1 : 1);
    easel.stroke({{90 + handle, -40}, {90, -40 + handle}}, Qt::ShiftModifier);
    CHECK(easel.cellPixel(2, {86, -40}) == 0);
    CHECK(easel.cellPixel(2, {89, -44}) == black);
    CHECK(easel.cellPixel(2, {89, -37}) == black);
    easel.press(Qt::Key_Delete);
    CHECK(easel.cellPixel(2, {89, -44}) == 0);
    CHECK(easel.steps() == steps + 4);
}

TEST_CASE("A selection too large to follow the pointer smoothly is still turned in one step") {
    const AtEasel easel(Size::Source);
    easel.press(Qt::Key_Q);
    easel.canvas().setZoom(0.5);
    const QPointF middle(160, 120), corner(226, 184), handle(corner.x() + 36, 0);
    easel.stroke({middle - corner, middle + corner});
    easel.stroke({middle, middle + QPointF(20, 0)});
    easel.stroke({middle + QPointF(20, 0), middle});
    REQUIRE(easel.recipe().touchUp == TouchUp());
    const QRgb ears = easel.cellPixel(2, {0, -90});
    easel.stroke({middle + handle, middle + QPointF(-0.8, 0.6) * handle.x()});
    CHECK(easel.cellPixel(2, {0, -90}) != ears);
    CHECK(easel.steps() == 3);
}

TEST_CASE("A straight drag of the lasso takes a box, which moves on all frames") {
    const AtEasel easel(Size::Final);
    const QRgb chest = easel.cellPixel(5, {0, -58});
    easel.press(Qt::Key_Q);
    easel.press(Qt::Key_A, Qt::ShiftModifier);
    easel.stroke({{-8, -66}, {8, -50}});
    easel.stroke({{0, -58}, {90, -58}});
    CHECK(easel.cellPixel(5, {0, -58}) == 0);
    CHECK(easel.cellPixel(5, {90, -58}) == chest);
    CHECK(easel.steps() == 1);
}

TEST_CASE("A pinned face changes the other cells, until it is unpinned") {
    const AtEasel easel(Size::Source);
    const QImage before = easel.editor().animation().cells[5].picture;
    easel.press(Qt::Key_N);
    easel.stroke({easel.onFox(-0.05, -0.82), easel.onFox(0.25, -0.57)});
    easel.settle();
    REQUIRE(easel.recipe().touchUp.pins.size() == 1);
    CHECK(easel.editor().animation().cells[5].picture != before);
    easel.click("Unpin");
    easel.settle();
    CHECK(easel.editor().animation().cells[5].picture == before);
}

TEST_CASE("Any jumble of tools, drags and keys is undone to the starting project") {
    QRandomGenerator random(1);
    const AtEasel easel(Size::Source);
    const Project before = easel.project();
    const QByteArray keys = "HARBECGQQNVUUTTFF.,123";
    const auto anywhere = [&] {
        const int x = random.bounded(-120, 120);
        return easel.canvas().rect().center() + QPoint(x, random.bounded(-150, 150));
    };
    for (int turn = 0; turn < 70; ++turn) {
        easel.press(Qt::Key(keys[random.bounded(int(keys.size()))]));
        for (int drags = random.bounded(3); drags > 0; --drags)
            easel.drag(easel.canvas(), {anywhere(), anywhere(), anywhere()}, {},
                       random.bounded(6) == 0 ? Qt::RightButton : Qt::LeftButton);
        if (random.bounded(8) == 0) easel.press(Qt::Key_Backspace);
        if (random.bounded(8) == 0 && easel.steps() > 0) easel.undo();
    }
    easel.settle();
    REQUIRE(easel.steps() > 10);
    while (easel.steps() > 0) easel.undo();
    CHECK(easel.project() == before);
}
