#include "core/recipe/touch_up.h"
#include "tests/board/lit_project.h"
#include "tests/support/desk/desk.h"
#include "widgets/common/session.h"
#include "widgets/style/board/board_page.h"
#include "widgets/style/board/board_view.h"

#include <QCoreApplication>
#include <QListWidget>

using namespace cw;
using namespace cw::test;

namespace {

struct BoardDesk : Desk {
    void showBoard() const {
        press(Qt::Key_4, Qt::AltModifier);
        action("style.page.board").trigger();
        settleBoard();
    }
    void settleBoard() const {
        waitUntil([this] {
            settle();
            return curator().isSettled() && !session().jobs().isBusy();
        });
        QCoreApplication::processEvents();  // new cards show
    }
    [[nodiscard]] const Curator& curator() const {
        REQUIRE(shown<BoardPage>());
        return shown<BoardPage>()->curator();
    }
    [[nodiscard]] BoardView& view() const { return named<BoardView>("Board"); }
    [[nodiscard]] QString idOf(int animation) const { return project().animations[animation].id; }
    [[nodiscard]] int countOf(QRgb colour) const {
        const QImage seen = view().viewport()->grab().toImage();
        int count = 0;
        for (int y = 0; y < seen.height(); ++y)
            for (int x = 0; x < seen.width(); ++x) count += seen.pixel(x, y) == colour ? 1 : 0;
        return count;
    }
};

constexpr QRgb markColour = 0xffff2bd6;

}  // namespace

TEST_CASE("The board flags the animation that strays, says why, shows its pixels and leads to it") {
    const BoardDesk desk;
    desk.open(litClip(desk.folder.filePath("walk"), {.outline = 2}));
    desk.open(litClip(desk.folder.filePath("march"), {}));
    desk.open(litClip(desk.folder.filePath("run"), {.outline = 2, .stride = 1}));
    desk.showBoard();
    INFO(desk.words().toStdString());
    CHECK(desk.words().contains("1 of 3 strays"));
    CHECK(desk.words().contains("It has no outline"));
    CHECK(desk.named<QListWidget>("Those that stray").count() == 1);
    CHECK(desk.countOf(markColour) == 0);
    desk.press(Qt::Key_M);
    CHECK(desk.countOf(markColour) > 100);

    const QPoint first = desk.view().placeOf(desk.idOf(0)).value_or(QPoint());
    CHECK(first.y() == desk.view().placeOf(desk.idOf(1)).value_or(QPoint()).y());
    desk.clickAt(*desk.view().viewport(), first);
    CHECK(desk.words().contains("Nothing in it is seen to stray"));
    desk.press(Qt::Key_Period);
    CHECK(desk.curator().chosen()->name == "march");
    desk.press(Qt::Key_Return);
    CHECK(desk.window->framePick().isVisible());
    CHECK(desk.session().currentAnimation() == desk.idOf(1));
}

TEST_CASE("A fix on the board is one step that can be undone, and the marks are as large as the zoom") {
    const BoardDesk desk;
    desk.open(litClip(desk.folder.filePath("walk"), {}));
    Project project = withBibleChanged(desk.project(), [](StyleBible& bible) {
        bible.style.isPixelArt = true;
        bible.palette.colours = coloursOf({});
    });
    project.characters[0].livery.paintedHeight = project.animations[0].recipe.height;
    Recipe& recipe = project.animations[0].recipe;
    QImage dab(1, 1, QImage::Format_ARGB32);
    dab.fill(0xff11ff22);
    recipe = withPaint(recipe, {.frame = recipe.picks[2].sourceFrame}, {dab, {0, -recipe.height / 2}});
    desk.session().apply("Paint", project);
    desk.showBoard();
    CHECK(desk.words().contains("Palette, frame 3"));
    desk.press(Qt::Key_M);
    desk.press(Qt::Key_3);
    CHECK(desk.countOf(markColour) == 4 * 4);

    desk.click("Hold the paint to the palette");
    desk.settleBoard();
    CHECK(desk.words().contains("Nothing strays"));
    desk.press(Qt::Key_Z, Qt::ControlModifier);
    desk.settleBoard();
    CHECK(desk.words().contains("1 of 1 strays"));
}

TEST_CASE("The 16 px view shows a silhouette of 16 px, and the screen view fits the game's screen") {
    const BoardDesk desk;
    desk.open(litClip(desk.folder.filePath("walk"), {}));
    desk.showBoard();
    desk.press(Qt::Key_S);
    desk.press(Qt::Key_1);
    const int small = desk.countOf(qRgb(0, 0, 0));
    CHECK(small > 2 * 40);
    CHECK(small < 2 * 16 * 16);

    desk.click("Game screen");
    CHECK(desk.view().zoom() == std::floor(desk.view().zoom()));
    CHECK(320 * desk.view().zoom() <= desk.view().width());
    desk.session().apply("Screen", withBibleChanged(desk.project(), [](StyleBible& bible) {
                             bible.options.screenWidth = 3840;
                             bible.options.screenHeight = 2160;
                         }));
    desk.settleBoard();
    CHECK(3840 * desk.view().zoom() <= desk.view().width());
}

TEST_CASE("An empty project's board says what it is for, and fills when a clip is dropped on it") {
    const BoardDesk desk;
    desk.session().createUntitled();
    desk.showBoard();
    CHECK(desk.words().contains("flags what strays"));
    desk.open(litClip(desk.folder.filePath("walk"), {}));
    desk.showBoard();
    CHECK(desk.curator().board().exhibits.size() == 1);
}
