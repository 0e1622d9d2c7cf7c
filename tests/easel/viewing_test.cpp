#include "tests/easel/at_easel.h"

#include "core/recipe/edits.h"
#include "widgets/common/sprite_view.h"

#include <QColorDialog>

using namespace cw;
using namespace cw::test;
using Size = AtEasel::Size;

TEST_CASE("The canvas opens on the whole cut-out, and shows the source, the alpha and the silhouette") {
    const AtEasel easel(GENERATE(Size::Source, Size::Final));
    const bool isFinal = easel.action("view.final").isChecked();
    const auto place = [&](double x, double y) { return isFinal ? QPointF(x, y) * 128 : easel.onFox(x, y); };
    const QPointF body = place(0, -0.45), beside = place(0.35, -0.95);
    for (const double y : {0.0, -1.0}) CHECK(easel.canvas().rect().contains(easel.placeOf(place(0, y))));
    waitUntil([&] { return easel.seenAt(body) != white; });
    CHECK(easel.seenAt(beside) == white);

    easel.press(Qt::Key_F5);
    waitUntil([&] { return qGreen(easel.seenAt(beside)) > qRed(easel.seenAt(beside)) + 50; });
    easel.press(Qt::Key_F7);
    CHECK(easel.seenAt(body) == white);
    CHECK(easel.seenAt(beside) == black);
    easel.press(Qt::Key_F8);
    CHECK(qGray(easel.seenAt(body)) < 30);
    CHECK(easel.seenAt(beside) == white);
    CHECK(easel.steps() == 0);
}

TEST_CASE("Final pixels are the cell's own, mirrored and nudged, and an unpicked frame has them too", "[ratio]") {
    const AtEasel easel(Size::Final);
    easel.editor().edit("Turn", withNudge(withMirror(easel.recipe(), true), {2, 3}, {5, -3}));
    easel.settle();
    const Animation animation = easel.editor().animation();
    const auto showsCell = [&] {
        const QImage screen = easel.screen(), &cell = animation.cells[2].picture;
        const QTransform toScreen = easel.canvas().lens().toScreen();
        for (int y = 0; y < cell.height(); ++y)
            for (int x = 0; x < cell.width(); ++x) {
                const QRgb pixel = cell.pixel(x, y), seen = screen.pixel(toScreen.map(QPoint(x, y) - animation.pivot));
                if ((qAlpha(pixel) == 255 && seen != pixel) || (qAlpha(pixel) == 0 && seen != white)) return false;
            }
        return true;
    };
    CHECK(showsCell());
    easel.editor().playhead().showFrame(easel.editor().frameCount() - 1);
    REQUIRE(easel.pick() < 0);
    waitUntil([&] { return easel.seenAt({0, -58}) != white; });
}

TEST_CASE("Onion skin shows the last pick in red on the first, and the second in blue") {
    const AtEasel easel(GENERATE(Size::Source, Size::Final));
    const bool isFinal = easel.action("view.final").isChecked();
    const int count = int(easel.recipe().picks.size());
    easel.editor().edit("Spread", withNudge(withNudge(easel.recipe(), {count - 1, count}, {-90, 0}), {1, 2}, {90, 0}));
    easel.settle();
    easel.editor().playhead().showPick(0);
    const auto seen = [&](int x) { return easel.seenAt(isFinal ? QPointF(x, -58) : easel.onFox(x / 128.0, -0.45)); };
    REQUIRE(seen(-90) == white);
    easel.press(Qt::Key_F3);
    CHECK(qRed(seen(-90)) > qBlue(seen(-90)) + 30);
    CHECK(qBlue(seen(90)) > qRed(seen(90)) + 15);

    easel.editor().edit("Once", withPlayback(easel.recipe(), Playback::Once));
    CHECK(seen(-90) == white);
}

TEST_CASE("The ground line runs across the canvas just under the feet", "[ratio]") {
    const AtEasel easel(Size::Final);
    easel.press(Qt::Key_G, Qt::ShiftModifier);
    const int ground = easel.canvas().lens().origin.y();
    CHECK(easel.screen().pixel(1, ground) != white);
    CHECK(easel.screen().pixel(1, ground - 1) == white);
}

TEST_CASE("An underlay of any colour or from a picture shows in the preview too, and is remembered") {
    AtEasel easel(Size::Final);
    const auto corners = [&] {
        return std::pair(easel.screen().pixel(1, 1), easel.shown<SpriteView>()->grab().toImage().pixel(1, 1));
    };
    easel.action("underlay.colour").trigger();
    easel.shown<QColorDialog>()->setCurrentColor(0x336699);
    easel.shown<QColorDialog>()->accept();
    CHECK(corners() == std::pair(0xff336699, 0xff336699));

    QImage level(8, 8, QImage::Format_RGB32);
    level.fill(0xff996633);
    REQUIRE(level.save(easel.folder.filePath("level.png")));
    easel.action("underlay.picture").trigger();
    easel.answerFileDialog(easel.folder.filePath("level.png"));
    waitUntil([&] { return corners() == std::pair(0xff996633, 0xff996633); });

    easel.saveAs("fox");
    easel.window->close();
    easel.restart();
    easel.open(stillPicture());
    waitUntil([&] { return easel.screen().pixel(1, 1) == 0xff996633; });
    CHECK(easel.action("view.final").isChecked());
}

TEST_CASE("A tap of Space plays, and a stroke pauses") {
    const AtEasel easel(Size::Final);
    easel.press(Qt::Key_Space);
    REQUIRE(easel.editor().playhead().isPlaying());
    easel.press(Qt::Key_B);
    easel.stroke({middleOf({0, -60})});
    CHECK_FALSE(easel.editor().playhead().isPlaying());
    CHECK(easel.cellPixel(easel.pick(), {0, -60}) == black);
}
