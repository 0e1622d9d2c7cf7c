#include "tests/pixelate/made_art.h"

#include "core/project/style_edits.h"
#include "tests/support/desk/desk.h"
#include "tests/support/files.h"
#include "widgets/style/pixelate/pixelate_page.h"

#include <QListWidget>

using namespace cw;
using namespace cw::test;

namespace {

struct PixelDesk : Desk {
    QImage art = mosaic({30, 22}, 1);

    PixelDesk() { click("Pixelate a picture"); }

    [[nodiscard]] PixelStudio& studio() const { return window->findChild<PixelatePage*>()->studio(); }
    [[nodiscard]] QImage result() const { return studio().resultPicture(); }
    [[nodiscard]] QString generated() const {
        return savedPicture(grainy(art.scaled(art.size() * 9.4), 3, 1), folder.filePath("tiles.png"));
    }

    void rest() const {
        settle();
        waitUntil([this] { return !studio().isBusy(); });
    }
    void take(const QString& path) const {
        drop(path);
        rest();
    }
    void use(const QString& control) const {
        click(control);
        rest();
    }
    /// On the box itself, since its row is wider than its words.
    void tick(const QString& box) const {
        clickAt(named(box), {8, named(box).height() / 2});
        rest();
    }
    void undo() const {
        waitForKeyboard();
        press(Qt::Key_Z, Qt::ControlModifier);
        rest();
    }
};

}  // namespace

TEST_CASE("A dropped picture shows at its native size and is saved so, with no change to the project") {
    const PixelDesk desk;
    desk.take(desk.generated());
    CHECK(desk.words().contains("Found a grid of 30x22"));
    CHECK(shareApart(desk.result(), desk.art, 3) == 0);

    desk.enter("Enlarge", "2");
    desk.click("Save PNG…");
    desk.answerFileDialog(desk.folder.filePath("saved"));
    waitUntil([&] { return QFile::exists(desk.folder.filePath("saved.png")); });
    CHECK(shareApart(QImage(desk.folder.filePath("saved.png")), desk.result().scaled(60, 44)) == 0);
    CHECK(desk.project() == Project());
    CHECK(desk.session().assets().isEmpty());
}

TEST_CASE("A runner-up or a typed size replaces the grid, and undo brings it back") {
    const PixelDesk desk;
    desk.take(desk.generated());
    REQUIRE(desk.named<QListWidget>("Grids").count() > 1);
    const QString offered = desk.named<QListWidget>("Grids").item(1)->text();
    desk.clickRow("Grids", 1);
    desk.rest();
    CHECK(QString("%1 × %2").arg(desk.result().width()).arg(desk.result().height()) == offered);
    desk.undo();
    CHECK(desk.result().size() == desk.art.size());

    desk.enter("Down", "11");
    desk.rest();
    CHECK(desk.result().size() == QSize(15, 11));
    desk.undo();
    CHECK(desk.result().size() == desk.art.size());
}

TEST_CASE("Undo takes back the project's edit if that came last, or if another tab shows") {
    const PixelDesk desk;
    desk.take(desk.generated());
    desk.tick("Tidy stray pixels");
    REQUIRE(desk.studio().options().tidies);
    StyleBible bible;
    bible.options.words = "inked";
    desk.session().apply("Words", withBible(desk.project(), bible));
    desk.undo();
    CHECK(desk.project() == Project());
    desk.tick("Limit the colours");
    desk.press(Qt::Key_1, Qt::AltModifier);
    desk.undo();
    CHECK(desk.studio().options().limitsColours);
    CHECK(desk.studio().options().tidies);
}

TEST_CASE("No grid, native art and a setting that cannot work are each said plainly") {
    const PixelDesk desk;
    desk.take(savedPicture(wash({400, 300}), desk.folder.filePath("wash.png")));
    CHECK(desk.words().contains("No grid"));
    desk.enter("Height", "900");
    desk.rest();
    CHECK(desk.words().contains("only 400x300"));
    CHECK_FALSE(desk.button("Save PNG…")->isEnabled());
    desk.enter("Height", "30");
    desk.rest();
    CHECK(desk.result().size() == QSize(40, 30));

    desk.take(savedPicture(desk.art, desk.folder.filePath("native.png")));
    CHECK(desk.words().contains("Already native"));
    CHECK(desk.result() == desk.art);

    writeBytes(desk.folder.filePath("broken.png"), "no picture");
    desk.take(desk.folder.filePath("broken.png"));
    CHECK(desk.result() == desk.art);
}

TEST_CASE("The result follows the bible's palette as that changes") {
    const PixelDesk desk;
    desk.take(desk.generated());
    desk.use("From the bible");
    StyleBible bible;
    bible.palette.colours = {0xff000000, 0xffffffff};
    desk.session().apply("Palette", withBible(desk.project(), bible));
    desk.rest();
    CHECK(distinctIn(desk.result()) == QSet<QRgb>{0xff000000, 0xffffffff});
    desk.use("Set here");
    CHECK(distinctIn(desk.result()).size() == 6);
}

TEST_CASE("A clip is scrubbed, and joins the project with all its frames") {
    const PixelDesk desk;
    QList<QImage> frames;
    for (int number = 0; number < 8; ++number)
        frames.append(withBlock(desk.art, {2 * number, 4, 3, 3}, 0xffffdc28).scaled(desk.art.size() * 8));
    desk.take(savedRun(frames, desk.folder.filePath("glide")));
    const QWidget& ruler = desk.named("Frames");
    desk.clickAt(ruler, {ruler.width() * 11 / 16, ruler.height() / 2});
    desk.rest();
    CHECK(desk.studio().sourcePicture() == frames[5]);
    CHECK(shareApart(desk.result(), frames[5].scaled(desk.art.size()), 2) == 0);

    desk.use("Add to the project");
    REQUIRE(desk.session().assets().size() == 1);
    const Clip kept(desk.session().pathOf(desk.session().assets().first().id));
    CHECK(kept.frameCount() == 8);
    CHECK(kept.frame(5).picture() == desk.result());
    CHECK(std::abs(toSeconds(kept.startOf(8)) - 8.0 / 24) < 0.001);

    desk.click("From the project…");
    desk.choose({"glide-pixel"});
    desk.rest();
    CHECK(desk.words().contains("Already native"));
}
