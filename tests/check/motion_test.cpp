#include "tests/check/planting.h"
#include "tests/support/walker.h"

#include <QRandomGenerator>

using namespace cw;
using namespace cw::test;

TEST_CASE("A clean move set passes all items, large, small and as hard pixel art") {
    const Checklist checklist = checked(soundSet());
    CHECK(findingsIn(checklist, soundSet()).empty());
    REQUIRE(checklist.results.size() == std::ssize(allCheckItems));
    for (const CheckResult& result : checklist.results) {
        CHECK(result.verdict == Verdict::Pass);
        CHECK(!result.figure.isEmpty());
    }
    CHECK(findingsOn(foxSet(180)) == "");
    MoveSet small = foxSet(32);
    CHECK(findingsOn(small) == "");
    for (Animation& animation : small)
        animation = withEach(animation, [](const QImage& picture, int) {
            return withPixels(picture,
                              [](QRgb pixel, QPoint) { return qAlpha(pixel) > 127 ? pixel | 0xff000000U : 0; });
        });
    CHECK(findingsOn(small) == "");
}

TEST_CASE("A sound loop passes from whichever frame it starts, at any frame count") {
    const Figure fox = foxFigure({.height = 64});
    for (const Move move : {Move::Walk, Move::Idle})
        for (const int count : {4, 6, 8, 12, 24}) {
            Animation loop = drawnMove(fox, move, 64, count);
            for (Cell& cell : loop.cells) cell.pick = 0;
            for (int turn = 0; turn < 4; ++turn) {
                CAPTURE(count, turn);
                std::rotate(loop.cells.begin(), loop.cells.begin() + 1, loop.cells.end());
                CHECK(findingsOn({loop}) == "");
            }
        }
}

TEST_CASE("Walks and runs in eight directions pass, bounce and all") {
    for (const bool runs : {false, true}) {
        MoveSet set;
        for (const Direction facing : allDirections)
            set.append(Walker{.facing = facing, .cellCount = runs ? 8 : 12, .planted = runs ? 0.35 : 0.55}.animation(
                runs ? "run" : "walk"));
        CHECK(findingsOn(set) == "");
    }
}

TEST_CASE("A bat that hovers passes, and so does a death that topples and fades") {
    const Figure bat{[](QPainter& painter, Move, double phase) {
        const double beat = std::sin(2 * std::numbers::pi * phase);
        painter.translate(0, -0.6 - 0.08 * beat);
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(90, 60, 130));
        painter.drawEllipse(QPointF(), 0.15, 0.2);
        for (const double side : {-1, 1})
            painter.drawPolygon(QPolygonF({{0, -0.15}, {0.6 * side, 0.5 * beat}, {0, 0.15}}));
    }};
    CHECK(findingsOn({drawnMove(bat, Move::Idle, 64, 6)}) == "");

    const Figure fox = foxFigure({.height = 96});
    const Figure dying{[&](QPainter& painter, Move, double phase) {
        painter.translate(0.3 * phase, -0.2 * phase);
        painter.rotate(-80 * phase * phase);
        painter.setOpacity(std::min(1.0, 3 * (1 - phase)));
        fox.paint(painter, Move::Idle, 0);
    }};
    Animation death = drawnMove(dying, Move::Attack);
    death.name = death.action = "death";
    CHECK(findingsOn({sound(Move::Idle), death}) == "");
}

TEST_CASE("A loop that stops short is caught at its seam") {
    Animation walk = drawnMove(foxFigure({.height = 96}), Move::Walk, 96, 16);
    walk.cells.resize(13);
    CHECK(caught(CheckItem::Loop, {walk}).cells == QList{0, 12});

    // As a move set turns it to be in step.
    std::rotate(walk.cells.begin(), walk.cells.begin() + 5, walk.cells.end());
    CHECK(caught(CheckItem::Loop, {walk}).cells == QList{7, 8});

    walk.loops = false;
    CHECK(checked({walk})[CheckItem::Loop].verdict == Verdict::DoesNotApply);
}

TEST_CASE("A loop that ends on its first frame again is caught") {
    for (const Move move : {Move::Walk, Move::Idle}) {
        Animation loop = sound(move);
        loop.cells.append(loop.cells.first());
        const Finding finding = caught(CheckItem::Loop, {loop});
        CHECK(finding.cells == QList{10});
        CHECK(offers(finding, Fix::Kind::DropRepeat));
        loop.cells.append(loop.cells.at(1));
        CHECK(caught(CheckItem::Loop, {loop}).cells == QList{10, 11});
    }
}

TEST_CASE("One frame that is 3 px out of place is caught, with the nudge that puts it back") {
    for (const Move move : {Move::Walk, Move::Idle})
        for (const QPoint shift : {QPoint(3, 0), QPoint(0, -3)})
            for (const int odd : {0, 4, 9}) {
                CAPTURE(move, shift.x(), odd);
                const Finding finding =
                    caught(CheckItem::Anchor,
                           {withOne(sound(move), odd, [&](auto& picture) { return moved(picture, shift); })});
                CHECK(finding.cells == QList{odd});
                CHECK((shiftsOf(finding)[odd] + shift).manhattanLength() <= 1);
            }
}

TEST_CASE("A figure that shakes is caught, and its nudges steady it") {
    for (unsigned seed = 1; seed <= 6; ++seed) {
        CAPTURE(seed);
        QRandomGenerator random(seed);
        const Animation shaky = withEach(sound(seed % 2 == 0 ? Move::Walk : Move::Idle), [&](auto& picture, int) {
            return moved(picture, {random.bounded(-3, 4), 0});
        });
        const Animation mended = withCellsMoved(shaky, shiftsOf(caught(CheckItem::Anchor, {shaky})));
        CHECK(checked({mended})[CheckItem::Anchor].verdict == Verdict::Pass);
    }
}

TEST_CASE("A walk that travels across its cell is caught") {
    const Animation walk =
        withEach(sound(Move::Walk), [](auto& picture, int cell) { return moved(picture, {cell, 0}); });
    CHECK(caught(CheckItem::Anchor, {walk}).text.contains("slides"));
}

TEST_CASE("An action that stands 4 px above the others is caught") {
    MoveSet set = soundSet();
    set[0] = withEach(set[0], [](auto& picture, int) { return moved(picture, {0, -4}); });
    const Finding finding = caught(CheckItem::Anchor, set);
    CHECK(finding.animation == 0);
    CHECK(shiftsOf(finding) == QList<QPoint>(10, {0, 4}));
}

TEST_CASE("A figure that creeps up or down by 4 px is caught in every move, and its nudges level it") {
    for (const Move move : {Move::Walk, Move::Idle, Move::Jump, Move::Attack})
        for (const int drift : {-4, 4}) {
            CAPTURE(move, drift);
            const Animation drifting = withEach(
                sound(move), [&](auto& picture, int cell) { return moved(picture, {0, qRound(drift * cell / 9.0)}); });
            const Finding finding = caught(CheckItem::Drift, {drifting});
            CHECK(finding.text.contains(drift > 0 ? "sinks" : "rises"));
            CHECK(findingsOn({withCellsMoved(drifting, shiftsOf(finding))}) == "");
        }
}
