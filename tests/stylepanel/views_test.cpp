#include "tests/stylepanel/style_desk.h"

#include "core/pixel/palette_edits.h"
#include "widgets/common/canvas/canvas.h"
#include "widgets/common/style/swatch_grid.h"
#include "widgets/export/export_workspace.h"

#include <QApplication>
#include <QTest>

using namespace cw;
using namespace cw::test;

namespace {

QRect boxOf(const QImage& picture, QRgb colour) {
    QRect box;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            if (picture.pixel(x, y) == colour) box |= QRect(x, y, 1, 1);
    return box;
}

/// Whether the screen holds the cell somewhere with each solid pixel as an equal square of its exact colour.
bool showsTruly(const QImage& screen, const QImage& cell, QRgb landmark) {
    const QRect own = boxOf(cell, landmark);
    int first = 0;
    while (cell.pixel(first, own.top()) != landmark) ++first;
    const auto fitsAt = [&](QPoint corner, int zoom) {
        for (int y = 0; y < cell.height() * zoom; ++y)
            for (int x = 0; x < cell.width() * zoom; ++x) {
                const QRgb wanted = cell.pixel(x / zoom, y / zoom);
                const QPoint at = corner + QPoint(x, y);
                if (qAlpha(wanted) > 0 && (!screen.valid(at) || screen.pixel(at) != wanted)) return false;
            }
        return true;
    };
    const QRect all = boxOf(screen, landmark);
    for (int y = all.top(); y <= std::min(all.bottom(), all.top() + 4); ++y)
        for (int x = all.left(); x <= all.right(); ++x)
            for (int zoom = 1; screen.pixel(x, y) == landmark && zoom <= 32; ++zoom)
                if (fitsAt(QPoint(x, y) - zoom * QPoint(first, own.top()), zoom)) return true;
    return false;
}

bool showsAnyCell(const StyleDesk& desk, const QString& view, const Animation& animation) {
    const QImage screen = desk.seen(view);
    const QRgb landmark = nearestOf(animation.palette, tunic);
    return std::ranges::any_of(animation.cells,
                               [&](const Cell& cell) { return showsTruly(screen, cell.picture, landmark); });
}

/// The middle of a pixel of the first cell.
QPoint placeOf(const StyleDesk& desk, QPoint pixel) {
    return desk.named<Canvas>("Canvas").placeOf(pixel - desk.editor().animation().pivot + QPointF(0.5, 0.5)).toPoint();
}

}  // namespace

TEST_CASE("Every view of Frame-pick shows pixel art in equal squares of its own colours", "[ratio]") {
    const StyleDesk desk;
    desk.action("view.guides").trigger();
    desk.showTab("Loop");
    desk.action("view.final").trigger();
    desk.showTab("Style");
    desk.use("Pixel art");
    desk.pickFrom("Outline", Qt::Key_O);
    desk.action("view.onion-skin").trigger();
    QTest::qWait(300);  // a proof, once it is drawn, must not show anything else
    CHECK(showsTruly(desk.seen("Canvas"), desk.cell(), nearestOf(desk.palette().colours, tunic)));
    for (const char* view : {"Preview at actual size", "Picked frames"}) {
        INFO(view);
        CHECK(showsAnyCell(desk, view, desk.editor().animation()));
    }
}

TEST_CASE("Every view of Export does, and its own Style tab turns pixel art on", "[ratio]") {
    const StyleDesk desk;
    desk.action("workspace.export").trigger();
    desk.rest();
    desk.action("export.guides").trigger();
    desk.showTab("Style");
    desk.use("Pixel art");
    const MoveSet& set = desk.window->exportWorkspace().assembly().set();
    REQUIRE(set.size() == 1);
    CHECK(set.first().isPixelArt);
    const std::pair<const char*, const char*> views[]{{"export.view.set", "Move set"},
                                                      {"export.view.animation", "Animation"},
                                                      {"export.view.animation", "Frames"},
                                                      {"export.view.sheet", "Sheet"},
                                                      {"export.view.play-test", "Play-test"}};
    for (const auto& [action, view] : views) {
        desk.action(action).trigger();
        desk.rest();
        INFO(view);
        // The play-test shows its figure from its first step on.
        waitUntil([&, name = view] { return showsAnyCell(desk, name, set.first()); });
    }
}

TEST_CASE("A frame that is not picked is shown in the palette too") {
    const StyleDesk desk;
    desk.use("Pixel art");
    const Recipe& recipe = desk.editor().recipe();
    int frame = 0;
    while (std::ranges::count(recipe.picks, frame, &Pick::sourceFrame) > 0) ++frame;
    desk.action("view.guides").trigger();
    desk.editor().playhead().showFrame(frame);
    const Colours palette = desk.palette().colours;
    waitUntil([&] {
        const QSet<QRgb> shown = coloursIn(desk.seen("Canvas"));
        const QSet<QRgb> foreign = shown - QSet(palette.begin(), palette.end());
        return foreign.size() <= 3 && shown.size() > foreign.size() + 2;  // the checker's are foreign
    });
    CHECK(desk.editor().playhead().pick() < 0);
}

TEST_CASE("The pencil offers the palette, and puts exactly one hard pixel where it was clicked") {
    const StyleDesk desk;
    desk.use("Pixel art");
    const Colours palette = desk.palette().colours;
    const QRgb blue = nearestOf(palette, hose);
    const QImage before = desk.cell();
    desk.action("view.final").trigger();
    desk.action("tool.pencil").trigger();
    desk.action("paint.colour").trigger();
    auto& offered = desk.named<SwatchGrid>("Colours to paint with");
    REQUIRE(offered.count() == palette.size());
    QTest::mouseClick(offered.viewport(), Qt::LeftButton, {},
                      offered.visualItemRect(offered.item(int(palette.indexOf(blue)))).center());
    CHECK_FALSE(QApplication::activePopupWidget());

    const QPoint chest = boxOf(before, nearestOf(palette, tunic)).center();
    desk.clickAt(desk.named("Canvas"), placeOf(desk, chest));
    desk.rest();
    QImage expected = before;
    expected.setPixel(chest, blue);
    CHECK(desk.cell() == expected);
}

TEST_CASE("A fill takes the patch of colour that is seen, not that of the unstyled frame") {
    const StyleDesk desk;
    desk.use("Pixel art");
    desk.reveal(desk.named("Colours"));
    desk.enter("Colours", "4");
    const QImage before = desk.cell();
    const QRgb red = nearestOf(desk.palette().colours, tunic);
    QPoint seed = boxOf(before, red).center();
    while (before.pixel(seed) != red) ++seed.rx();
    desk.action("tool.fill").trigger();
    desk.clickAt(desk.named("Canvas"), placeOf(desk, seed));
    desk.rest();
    const QImage after = desk.cell();
    REQUIRE(after.size() == before.size());
    REQUIRE(after.pixel(seed) != red);
    for (int y = 1; y < before.height(); ++y)
        for (int x = 1; x < before.width(); ++x) {
            const auto isFilled = [&](int atX, int atY) { return after.pixel(atX, atY) != before.pixel(atX, atY); };
            if (isFilled(x, y)) REQUIRE(before.pixel(x, y) == red);
            if (before.pixel(x, y) == red && before.pixel(x - 1, y) == red)
                REQUIRE(isFilled(x, y) == isFilled(x - 1, y));
        }
}
