#include "tests/easel/at_easel.h"

#include "core/recipe/edits.h"
#include "tests/support/stage/stage.h"

#include <QPainter>
#include <QRandomGenerator>

using namespace cw;
using namespace cw::test;
using Size = AtEasel::Size;

TEST_CASE("A hit box is drawn, moved, resized and deleted, in one undo step each") {
    const AtEasel easel(Size::Final);
    easel.press(Qt::Key_U);
    easel.stroke({{40, -50}, {10, -90}});
    REQUIRE(easel.marks().boxes == QList<HitBox>{{"hit", {10, -90, 30, 40}}});
    CHECK(easel.seenAt({40, -70}) == 0xffff6b7d);
    easel.stroke({{25, -70}, {30, -60}});
    CHECK(easel.marks().boxes[0].box == QRect(15, -80, 30, 40));
    easel.stroke({{45, -40}, {55, -30}});
    CHECK(easel.marks().boxes[0].box == QRect(15, -80, 40, 50));
    easel.stroke({{20, -70}, {30, -60}}, Qt::ShiftModifier);
    CHECK(easel.marks().boxes.last().name == "hit_2");
    easel.stroke({{-60, -60}});
    easel.stroke({{45, -40}}, {}, Qt::RightButton);
    CHECK(easel.marks().boxes == QList<HitBox>{{"hit_2", {20, -70, 10, 10}}});
    CHECK(easel.steps() == 5);
}

TEST_CASE("A point set at source size lies on the same spot of the mirrored, nudged cell") {
    const AtEasel easel(Size::Source);
    easel.editor().edit("Turn", withNudge(withMirror(easel.recipe(), true), {2, 3}, {7, -3}));
    easel.press(Qt::Key_T);
    easel.stroke({easel.onFox(0.25, -0.5)});
    REQUIRE(easel.marks().attachments.size() == 1);
    CHECK(QLineF(easel.marks().attachments[0].point, QPointF(-32 + 7, -64 - 3)).length() < 1.5);
    easel.stroke({easel.onFox(0.25, -0.5), easel.onFox(0.5, -0.5)});
    CHECK(QLineF(easel.marks().attachments[0].point, QPointF(-64 + 7, -64 - 3)).length() < 1.5);
    easel.press(Qt::Key_Backspace);
    CHECK(easel.marks().attachments.isEmpty());
}

TEST_CASE("The move tool drags the cell by whole pixels, and says when the frame is not picked") {
    const AtEasel easel(Size::Source);
    easel.press(Qt::Key_V);
    easel.stroke({{0, -60}, {6, -63}});
    CHECK(easel.recipe().picks[2].nudge == QPoint(6, -3));
    CHECK(easel.recipe().picks[3].nudge == QPoint());

    easel.editor().playhead().showFrame(easel.editor().frameCount() - 1);
    easel.stroke({{0, -60}, {6, -63}});
    CHECK(easel.words().contains("not picked"));
    CHECK(easel.steps() == 1);
}

TEST_CASE("A remove stroke lands on its source pixels, shows on its frame alone, and can be deleted") {
    const AtEasel easel(Size::Final);
    easel.editor().edit("Turn", withMirror(easel.recipe(), true));
    easel.press(Qt::Key_R);
    easel.stroke({{-64, -112}});
    easel.standBack();
    REQUIRE(easel.editor().matte().hints.size() == 1);
    const Hint hint = easel.editor().matte().hints[0];
    CHECK(hint.kind == Hint::Kind::Remove);
    CHECK(hint.frame == easel.editor().playhead().frame());
    REQUIRE(hint.points.size() == 1);
    CHECK(QLineF(hint.points[0], easel.onFox(0.5, -0.875)).length() < 1.5);
    CHECK(easel.seenAt({-64, -112}) != white);

    easel.press(Qt::Key_Period);
    CHECK(easel.seenAt({-64, -112}) == white);
    easel.click("Next stroke");
    easel.stroke({{-64, -112}}, {}, Qt::RightButton);
    CHECK(easel.editor().matte().hints.isEmpty());
}

TEST_CASE("A busy scene shows its source with the keep tool in hand, and one stroke cuts it out") {
    const Stage stage({.frameCount = 14, .cycleFrames = 12, .height = 180});
    QImage wall(stage.shot().size, QImage::Format_RGB32);
    QRandomGenerator random(5);
    for (int y = 0; y < wall.height(); y += 20)
        for (int x = 0; x < wall.width(); x += 20)
            QPainter(&wall).fillRect(x, y, 20, 20, QColor::fromHsv(random.bounded(90, 300), 120, 90 + (x + y) % 130));
    const QTemporaryDir frames;
    for (int frame = 0; frame < stage.shot().frameCount; ++frame) {
        QImage picture = wall;
        QPainter(&picture).drawImage(0, 0, stage.cutOut(frame));
        REQUIRE(picture.save(frames.filePath(QString("%1.png").arg(frame))));
    }
    const AtEasel easel(Size::Source, frames.path());
    REQUIRE(easel.editor().needsStrokes());
    CHECK(easel.action("tool.keep").isChecked());
    CHECK_FALSE(easel.action("tool.pencil").isEnabled());
    CHECK(easel.words().contains("no plain backdrop"));
    const QPointF corner(310, 230);
    waitUntil([&] { return easel.seenAt(corner) == wall.pixel(corner.toPoint()); });

    const Truth truth = stage.truth(easel.editor().playhead().frame());
    easel.stroke({truth.ground + QPointF(0.03, -0.8) * truth.height, truth.ground + QPointF(0, -0.3) * truth.height});
    easel.settle();
    CHECK_FALSE(easel.editor().animation().cells.isEmpty());
    CHECK(easel.action("view.cutout").isChecked());
    CHECK_FALSE(easel.words().contains("no plain backdrop"));
}
