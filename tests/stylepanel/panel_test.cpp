#include "tests/stylepanel/style_desk.h"

#include "core/pixel/palette/files.h"
#include "core/pixel/palette_edits.h"
#include "tests/support/desk/drop.h"
#include "widgets/common/style/palette_editor.h"
#include "widgets/common/style/swatch_grid.h"

#include <QSlider>

using namespace cw;
using namespace cw::test;

namespace {

void dropOn(const StyleDesk& desk, QWidget& widget, const QString& path) {
    desk.reveal(widget);
    CHECK(drop(*desk.window, {QUrl::fromLocalFile(path)}, widget.mapTo(desk.window.get(), widget.rect().center())) ==
          Qt::CopyAction);
    desk.rest();
}

}  // namespace

TEST_CASE("Only the fields that apply are shown") {
    const StyleDesk desk;
    CHECK(desk.words().contains("Grain"));
    CHECK_FALSE(desk.words().contains("Outline"));
    CHECK_FALSE(desk.button("Add a variant"));
    desk.use("Pixel art");
    CHECK_FALSE(desk.words().contains("Grain"));
    CHECK(desk.words().contains("Outline"));
    CHECK(desk.button("Add a variant"));
}

TEST_CASE("A height can be typed, and the clip's own is one click away") {
    const StyleDesk desk;
    desk.use("Pixel art");
    const int own = desk.editor().recipe().height;
    const QImage native = desk.cell();
    desk.enter("Native height", "20");
    CHECK(desk.cell().height() < native.height());
    desk.use(QString("%1 px").arg(own));
    CHECK(desk.cell() == native);
}

TEST_CASE("A painted clip is plainly said to have no grid") {
    const StyleDesk desk(smallClip("walk", 180));
    desk.use("Pixel art");
    CHECK(desk.words().contains("no pixel grid"));
    CHECK(desk.editor().animation().isPixelArt);
}

TEST_CASE("Outline and light each change the frames, in one undo step") {
    const StyleDesk desk(smallClip("walk"));
    desk.use("Pixel art");
    const QImage plain = desk.cell();
    desk.pickFrom("Outline", Qt::Key_S);
    const QImage litFromLeft = desk.cell();
    CHECK(litFromLeft != plain);
    desk.use("Light: From the right");
    CHECK(desk.cell() != litFromLeft);
    desk.undo();
    CHECK(desk.cell() == litFromLeft);
    desk.undo();
    CHECK(desk.cell() == plain);
}

TEST_CASE("A drag of a painted style's slider is one undo step, and shows on the canvas") {
    const StyleDesk desk(smallClip("walk"));
    const QString name = GENERATE(as<QString>(), "Grain", "Line weight");
    const QImage before = desk.seen("Canvas");
    auto& slider = desk.named<QSlider>(name);
    slider.setSliderDown(true);
    for (const int below : {2, 1, 0}) slider.setValue(slider.maximum() - below);
    slider.setSliderDown(false);
    desk.rest();
    waitUntil([&] { return desk.seen("Canvas") != before; });
    desk.undo();
    CHECK(desk.project().bible.style == StyleOptions());
}

TEST_CASE("The palette is edited by keyboard alone, and the frames follow") {
    const StyleDesk desk;
    desk.use("Pixel art");
    const Project before = desk.project();
    const Colours colours = desk.palette().colours;
    const int steps = desk.session().history().count();
    desk.named("Palette").setFocus();
    desk.press(Qt::Key_Home);
    for (qsizetype step = colours.indexOf(nearestOf(colours, tunic)); step > 0; --step) desk.press(Qt::Key_Right);
    desk.enterCode("#D03828");
    CHECK(coloursIn(desk.cell()).contains(0xffd03828));
    desk.press(Qt::Key_Insert);
    CHECK(desk.palette().colours.size() == colours.size() + 1);
    desk.press(Qt::Key_Left);
    desk.press(Qt::Key_Delete);
    desk.rest();
    CHECK_FALSE(coloursIn(desk.cell()).contains(0xffd03828));
    CHECK(desk.editor().recipe().picks == before.animations.first().recipe.picks);
    CHECK(desk.session().history().count() == steps + 3);
    for (int step = 0; step < 3; ++step) desk.undo();
    CHECK(desk.project() == before);
}

TEST_CASE("A drag of the hue is one undo step, and half a code is no edit") {
    const StyleDesk desk;
    desk.use("Pixel art");
    const Palette before = desk.palette();
    desk.clickSwatch("Palette", tunic);
    desk.enterCode("12");
    CHECK(desk.palette() == before);
    QWidget& hue = desk.named("Hue");
    desk.reveal(hue);
    desk.drag(hue, {{10, 8}, {hue.width() / 3, 8}});
    const QRgb mixed = desk.named<SwatchGrid>("Palette").lead().value_or(0);
    CHECK(qGreen(mixed) > qRed(mixed));
    CHECK(desk.palette().colours.contains(mixed));
    desk.undo();
    CHECK(desk.palette() == before);
}

TEST_CASE("A palette is saved and dropped back in; a broken file is named and changes nothing") {
    const StyleDesk desk;
    desk.use("Pixel art");
    const Palette own = desk.palette();
    desk.shown<PaletteEditor>()->save(desk.folder.filePath("knight.gpl"));
    const Colours two{0xff000000, 0xffffffff};
    writePalette(desk.folder.filePath("two.png"), two);
    dropOn(desk, desk.named("Palette"), desk.folder.filePath("two.png"));
    CHECK(desk.palette().colours == two);
    CHECK(desk.project().animations.size() == 1);
    dropOn(desk, desk.named("Palette"), desk.folder.filePath("knight.gpl"));
    CHECK(desk.palette() == own);

    QFile broken(desk.folder.filePath("broken.gpl"));
    REQUIRE(broken.open(QIODevice::WriteOnly));
    broken.write("GIMP Palette\n1 2 3\n4 five 6\n");
    broken.close();
    dropOn(desk, desk.named("Palette"), broken.fileName());
    CHECK(desk.palette() == own);
    CHECK(desk.words().remove(QChar(0x200b)).contains("broken.gpl"));
}

TEST_CASE("A clip dropped on the palette is still imported") {
    const StyleDesk desk;
    desk.use("Pixel art");
    dropOn(desk, desk.named("Palette"), smallClip("walk"));
    CHECK(desk.project().animations.size() == 2);
}

TEST_CASE("A palette is shared with the project and taken back without a change to the frames") {
    const StyleDesk desk;
    desk.use("Pixel art");
    const QImage before = desk.cell();
    const Palette own = desk.palette();
    for (const bool isShared : {true, false}) {
        desk.reveal(*desk.button("One palette for all characters"));
        desk.clickAt(*desk.button("One palette for all characters"), {8, 8});
        desk.rest();
        CHECK(desk.project().bible.palette == (isShared ? own : Palette()));
        CHECK(desk.cell() == before);
    }
}

TEST_CASE("A variant is added, recoloured by ramp, named, shown and removed") {
    const StyleDesk desk;
    desk.use("Pixel art");
    const Colours colours = desk.palette().colours;
    const QRgb red = nearestOf(colours, tunic), gold = 0xffe0b020;
    desk.use("Add a variant");
    desk.clickSwatch("Variant's colours", tunic);
    desk.enterCode("e0b020");
    desk.reveal(desk.named("Variant's name"));
    desk.enter("Variant's name", " player/2 ");
    REQUIRE(desk.character().livery.variants.size() == 1);
    const Variant variant = desk.character().livery.variants.first();
    CHECK(variant.name == "player-2");
    CHECK(variant.swaps.value(red) == gold);
    CHECK(variant.swaps.contains(nearestOf(colours, tunicShadow)));
    CHECK_FALSE(variant.swaps.contains(nearestOf(colours, hose)));
    for (const char* view : {"Canvas", "Preview at actual size", "Picked frames"}) {
        INFO(view);
        CHECK(coloursIn(desk.seen(view)).contains(gold));
        CHECK_FALSE(coloursIn(desk.seen(view)).contains(red));
    }
    CHECK(coloursIn(desk.cell()).contains(red));

    desk.showTab("Loop");
    CHECK(coloursIn(desk.seen("Canvas")).contains(red));
    desk.showTab("Style");
    CHECK(coloursIn(desk.seen("Canvas")).contains(gold));
    desk.use("Make the palette anew");
    CHECK_FALSE(desk.character().livery.variants.first().swaps.isEmpty());
    desk.use("Remove this variant");
    CHECK(desk.character().livery.variants.isEmpty());
    CHECK_FALSE(coloursIn(desk.seen("Canvas")).contains(gold));
}
