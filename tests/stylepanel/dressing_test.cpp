#include "tests/stylepanel/style_desk.h"

#include "widgets/common/style/dresser.h"

using namespace cw;
using namespace cw::test;

namespace {

bool isInPalette(const QImage& picture, const Colours& palette) {
    const QSet<QRgb> found = coloursIn(picture);
    return !found.isEmpty() && QSet(palette.begin(), palette.end()).contains(found);
}

/// As any page may, without waiting.
void turnToPixelArt(const Desk& desk) {
    StyleBible bible = desk.project().bible;
    bible.style.isPixelArt = true;
    desk.session().apply("Pixel art", withBible(desk.project(), bible));
}

}  // namespace

TEST_CASE("One click makes pixel art at the clip's own height, and one undo takes it all back") {
    const StyleDesk desk;
    const Project painted = desk.project();
    const QImage soft = desk.cell();
    desk.use("Pixel art");
    CHECK(std::abs(desk.editor().recipe().height - knightHeight) <= 1);
    CHECK(isInPalette(desk.cell(), desk.palette().colours));
    const Project dressed = desk.project();

    desk.undo();
    CHECK(desk.project() == painted);
    CHECK(desk.cell() == soft);
    desk.session().history().redo();
    CHECK_FALSE(desk.session().isEditPending());
    CHECK(desk.project() == dressed);

    desk.rest();
    desk.use("Painted");
    CHECK(desk.cell() == soft);
}

TEST_CASE("An export asked for at once has the native height and the palette") {
    const StyleDesk desk;
    const bool isCancelled = GENERATE(false, true);
    turnToPixelArt(desk);
    if (isCancelled) desk.session().dresser().runner().cancel();
    const QImage sheet = QImage(desk.exportAs("knight.png")).convertToFormat(QImage::Format_ARGB32);
    desk.rest();
    if (isCancelled) desk.session().dresser().retry();
    desk.rest();
    CHECK(isInPalette(sheet, desk.palette().colours));
    CHECK(sheet.width() * sheet.height() < 4 * desk.editor().animation().cells.size() * knightHeight * knightHeight);
}

TEST_CASE("Cancelled work is not taken up unasked, and the panel offers to try again") {
    const StyleDesk desk;
    turnToPixelArt(desk);
    desk.session().dresser().runner().cancel();
    desk.rest();
    CHECK(desk.palette().colours.isEmpty());
    CHECK_FALSE(desk.session().isEditPending());
    desk.use("Try again");
    CHECK_FALSE(desk.palette().colours.isEmpty());
    CHECK_FALSE(desk.button("Try again"));
}

TEST_CASE("Fewer colours make the palette anew in the same undo step, and a locked colour stays") {
    const StyleDesk desk;
    desk.use("Pixel art");
    desk.clickSwatch("Palette", tunic);
    desk.enterCode("ff00aa");
    desk.press(Qt::Key_L);
    const Project before = desk.project();
    desk.reveal(desk.named("Colours"));
    desk.enter("Colours", "4");
    CHECK(desk.palette().colours.size() == 4);
    CHECK(desk.palette().locked == Colours{0xffff00aa});
    CHECK(isInPalette(desk.cell(), desk.palette().colours));
    desk.undo();
    CHECK(desk.project() == before);
}

TEST_CASE("Clips that are dropped together, or while pixel art is turned on, share the native height and the palette") {
    const StyleDesk desk;
    const QTemporaryDir home;
    const QRgb spark = 0xffff30e0;
    for (int frame = 0; frame < 8; ++frame) {
        QImage picture = knight(frame / 2 % 2);
        QPainter(&picture).fillRect(14, 17, 12, 5, QColor(spark));
        picture.scaled(280, 280).save(home.filePath(QString("%1.png").arg(frame)));
    }
    const bool isTurnedFirst = GENERATE(true, false);
    if (isTurnedFirst) turnToPixelArt(desk);
    desk.session().importFiles({home.path()});
    if (!isTurnedFirst) turnToPixelArt(desk);
    desk.rest();
    REQUIRE(desk.project().animations.size() == 2);
    for (const AnimationEntry& entry : desk.project().animations)
        CHECK(std::abs(entry.recipe.height - knightHeight) <= 1);
    CHECK(std::ranges::any_of(desk.palette().colours, [](QRgb colour) {
        return qRed(colour) > 200 && qGreen(colour) < 90 && qBlue(colour) > 190;
    }));
}
