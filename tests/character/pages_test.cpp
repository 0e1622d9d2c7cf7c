#include "core/ops/generate/clips.h"
#include "core/ops/generate/guises.h"
#include "core/ops/generate/stills_preview.h"
#include "core/project/store.h"
#include "tests/character/foxes.h"
#include "tests/support/desk/drop.h"
#include "tests/support/desk/generate_desk.h"
#include "widgets/generate/character/picture_view.h"
#include "widgets/generate/character/tile_list.h"

#include <QLabel>
#include <QPlainTextEdit>
#include <QSlider>

namespace cw::test {
namespace {

constexpr auto rail = "Picture and turnaround";

struct CharacterDesk : GenerateDesk {
    explicit CharacterDesk(Start start = Start::Ready) : GenerateDesk(start) {
        fal.serveWith([](const FakeSubmit& submit) {
            return QList<FakeFile>{{encodePng(foxPicture(submit.index + 1), PngEffort::Fast)}};
        });
        show(Atelier::Step::Picture);
    }

    [[nodiscard]] Guise guise() const { return atelier().design().guise; }
    [[nodiscard]] QList<PictureTile> tiles(const QString& list) const { return named<TileList>(list).tiles(); }
    void describe(const QString& text) const {
        click("Describe one");
        write(text);
    }
    void bring(const QImage& picture, const QString& name = "fox.png") const {
        const Guise before = guise();
        drop(saved(picture, folder, name));
        waitUntil([&] { return guise() != before; });
    }
    void approve() const {
        const Guise before = guise();
        click("Approve");
        waitUntil([&] { return guise() != before; });
    }
    /// Waits until the still on show is another than `before`.
    [[nodiscard]] QImage nextStill(const QImage& before = {}) const {
        const auto& view = named<PictureView>("Prepared still");
        waitUntil([&] { return !view.picture().isNull() && view.picture() != before; });
        return view.picture();
    }
};

}  // namespace

TEST_CASE("From a description to an approved picture and its turnaround") {
    CharacterDesk desk;
    CHECK_FALSE(desk.button("Make 4 pictures")->isEnabled());
    desk.describe("A fox knight");
    const QString prompt = desk.named<QLabel>("Final prompt").text();
    desk.fal.keepJobs(FakeProvider::Phase::Running);
    desk.click("Make 4 pictures");
    waitUntil([&] { return desk.fal.submitCount() > 0 && desk.shown<PictureView>(); });
    CHECK(desk.tiles("Candidates").size() == 4);
    CHECK_FALSE(desk.button("Approve"));
    desk.fal.keepJobs(FakeProvider::Phase::Done);
    desk.waitForOrders(4);
    CHECK(desk.fal.submits().first().input["prompt"] == prompt);

    waitUntil([&] { return !desk.tiles("Candidates")[2].asset.isEmpty(); });
    desk.clickRow("Candidates", 2);
    desk.approve();
    CHECK(desk.guise().picture == desk.orders().orders()[2].results.first());
    CHECK(desk.guise().seed == desk.orders().orders()[2].request.seed);

    desk.clickRow(rail, 1);
    waitUntil([&] { return desk.named<QLabel>("Final prompt").text().contains("solid green"); });
    const QString frontPrompt = desk.named<QLabel>("Final prompt").text();
    desk.click("Make 4 views");
    desk.waitForOrders(8);
    CHECK(desk.orders().orders()[4].request.prompt == frontPrompt);
    waitUntil([&] { return std::ranges::count(desk.tiles(rail), true, &PictureTile::isDimmed) == 4; });
    for (int view = 0; view < 4; ++view) desk.approve();
    for (const Direction facing : allDirections) CHECK_FALSE(stillFacing(desk.guise(), facing).asset.isEmpty());

    desk.click("Make the back view");
    desk.waitForOrders(9);
    CHECK(desk.tiles("Candidates").size() == 2);
    CHECK(desk.fal.submitCount() == 9);

    desk.session().history().setIndex(0);
    CHECK(desk.tiles("Candidates").size() == 4);
}

TEST_CASE("A picture that was refused says why, beside those that came") {
    CharacterDesk desk;
    desk.describe("A fox");
    desk.fal.endWith(FakeProvider::Outcome::Refused, 1);
    desk.click("Make 4 pictures");
    desk.waitForOrders(4);
    const QList<Order> orders = desk.orders().orders();
    const auto failed = std::ranges::find(orders, Order::State::Failed, &Order::state);
    REQUIRE(failed != orders.end());
    waitUntil([&] { return std::ranges::count(desk.tiles("Candidates"), "error", &PictureTile::icon) == 1; });
    desk.clickRow("Candidates", int(failed - orders.begin()));
    CHECK(desk.named("Candidate").accessibleDescription().contains(failed->problem->cause));
    CHECK_FALSE(desk.button("Approve"));
}

TEST_CASE("Typing a description is one step to undo") {
    const CharacterDesk desk;
    desk.describe("A fox 123");
    CHECK(desk.guise().options.description == "A fox 123");
    desk.session().history().undo();
    CHECK(desk.named<QPlainTextEdit>("Description").toPlainText().isEmpty());
}

TEST_CASE("With no key, the artist's own picture becomes a still that can be saved") {
    const CharacterDesk desk(GenerateDesk::Start::NoKey);
    desk.bring(foxPicture(0, Facing::Left), "mon héros.png");
    CHECK(desk.project().animations.isEmpty());
    CHECK(desk.guise().options.facing == "w");
    desk.click("Next: Still");
    const QImage east = desk.nextStill();
    desk.click("Save the still…");
    desk.answerFileDialog(desk.folder.filePath("still"));
    desk.settle();
    CHECK(QImage(desk.folder.filePath("still.png")).convertToFormat(QImage::Format_ARGB32) == east);

    desk.show(Atelier::Step::Picture);
    desk.pickFrom("Faces", Qt::Key_R);
    desk.show(Atelier::Step::Still);
    CHECK(desk.nextStill(east).size() == east.size());
    CHECK(desk.fal.calls().isEmpty());
}

TEST_CASE("The still on show is the one that a clip's order sends") {
    const CharacterDesk desk;
    desk.bring(foxPicture());
    desk.show(Atelier::Step::Still);
    QImage still = desk.nextStill();
    desk.pickFrom("Action", Qt::Key_J);
    still = desk.nextStill(still);
    desk.pickFrom("Backdrop", Qt::Key_M);
    still = desk.nextStill(still);
    CHECK(still.pixel(0, 0) == 0xffff00ff);
    desk.named<QSlider>("Figure size").setValue(80);
    still = desk.nextStill(still);

    const Model model = modelForStill(desk.atelier().outfitter.catalogue(), desk.project().generating,
                                      desk.atelier().design(), desk.session().accounts());
    Store& store = *desk.session().store();
    const Draft draft =
        clipDrafts(clipPlanOf(desk.project(), desk.atelier().character(), {model}), {}, store, Job()).first();
    const QImage sent(store.assets().pathOf(assetsIn(draft.request.input).first()));
    CHECK(sent.convertToFormat(QImage::Format_ARGB32) == still);
}

TEST_CASE("A picture that is dropped on a view's slot, or on a still that lacks one, is that direction's") {
    const CharacterDesk desk(GenerateDesk::Start::NoKey);
    desk.bring(foxPicture());
    const QString main = desk.guise().picture;
    auto& list = desk.named<TileList>(rail);
    const QPoint back = list.viewport()->mapTo(desk.window.get(), list.visualItemRect(list.item(5)).center());
    test::drop(*desk.window, {QUrl::fromLocalFile(saved(foxPicture(1), desk.folder, "back.png"))}, back);
    waitUntil([&] { return desk.guise().views.contains("n"); });

    desk.show(Atelier::Step::Still);
    desk.pickFrom("Direction", Qt::Key_S);
    CHECK_FALSE(desk.button("Save the still…")->isEnabled());
    desk.bring(foxPicture(2));
    CHECK_FALSE(desk.nextStill().isNull());
    CHECK(desk.guise().views.size() == 2);
    CHECK(desk.guise().picture == main);
}

TEST_CASE("Versions are switched and deleted, and undo brings one back") {
    const CharacterDesk desk(GenerateDesk::Start::NoKey);
    desk.bring(foxPicture());
    const Guise first = desk.guise();
    desk.bring(foxPicture(1));
    const Guise second = desk.guise();
    desk.pickFrom("Version", Qt::Key_V);
    CHECK(desk.guise() == first);
    desk.click("Delete this version");
    CHECK(desk.guise() == second);
    CHECK(desk.tiles("Candidates").size() == 1);
    desk.session().history().undo();
    CHECK(desk.guise() == first);
    CHECK(desk.tiles("Candidates").size() == 2);
}

TEST_CASE("A picture with no plain backdrop is refused with a way on, and changes nothing") {
    const CharacterDesk desk;
    QImage scene(256, 256, QImage::Format_ARGB32);
    for (int y = 0; y < scene.height(); ++y)
        for (int x = 0; x < scene.width(); ++x) scene.setPixel(x, y, 0xff000000U | uint(qHash(x / 9 * 100 + y / 7)));
    desk.drop(saved(scene, desk.folder, "forest.png"));
    waitUntil([&] { return desk.words().contains("as a reference"); });
    CHECK(desk.guise().picture.isEmpty());
}

TEST_CASE("A reference, chosen or dropped on the form, is redrawn by a model that edits") {
    const CharacterDesk desk;
    const QString path = saved(foxPicture(), desk.folder, "sketch.png");
    if (GENERATE(false, true)) {
        test::drop(*desk.window, {QUrl::fromLocalFile(path)},
                   desk.named("Description").mapTo(desk.window.get(), QPoint(9, 9)));
    } else {
        desk.click("Add a reference…");
        desk.answerFileDialog(path);
    }
    waitUntil([&] { return desk.guise().references.size() == 1; });
    desk.enter("How many", "1");
    desk.click("Make a picture");
    desk.waitForOrders(1);
    const FakeSubmit submit = desk.fal.submits().first();
    CHECK(submit.model.endsWith("/edit"));
    CHECK(QImage::fromData(desk.fal.uploaded(submit.input["image_urls"][0])).width() >= 512);
}

}  // namespace cw::test
