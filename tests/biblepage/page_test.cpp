#include "core/project/style_edits.h"
#include "tests/bible/props.h"
#include "tests/support/desk/drop.h"
#include "tests/support/desk/generate_journey.h"
#include "widgets/generate/character/styled_glimpse.h"
#include "widgets/generate/wall/wall_view.h"
#include "widgets/style/bible/example_view.h"

#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QPlainTextEdit>
#include <QTreeWidget>

using namespace cw;
using namespace cw::test;

namespace {

struct BibleDesk : JourneyDesk {
    BibleDesk() : JourneyDesk(Start::Ready) { showBible(); }

    void showBible() const { press(Qt::Key_4, Qt::AltModifier); }
    [[nodiscard]] const StyleBible& bible() const { return project().bible; }
    [[nodiscard]] QWidget& card(const QString& label) const { return named("Reference: " + label); }
    [[nodiscard]] QString saved(const QImage& picture, const QString& name) const {
        REQUIRE(picture.save(folder.filePath(name)));
        return folder.filePath(name);
    }
    Qt::DropAction dropOn(const QWidget& target, const QString& path) const {
        const Qt::DropAction action =
            test::drop(*window, {QUrl::fromLocalFile(path)}, target.mapTo(window.get(), target.rect().center()));
        settle();
        return action;
    }
    [[nodiscard]] QImage reference(const QString& kind) const {
        return QImage(session().pathOf(bible().references.value(kind))).convertToFormat(QImage::Format_ARGB32);
    }
    [[nodiscard]] ExampleView& example() const {
        auto& view = named<ExampleView>("Example");
        waitUntil([&] { return !view.isBusy(); });
        return view;
    }
    void makeDuskPixels() const {
        const StyleBible next{
            {.isPixelArt = true}, {.height = 40, .words = "dusk pixels"}, {dusk}, project().bible.references};
        session().apply("Style", withBible(project(), next));
    }
};

}  // namespace

TEST_CASE("The Style workspace makes no page until it is shown") {
    const Desk desk;
    desk.open(stillPicture());
    CHECK_FALSE(desk.window->findChild<ExampleView*>());
    desk.press(Qt::Key_4, Qt::AltModifier);
    CHECK(desk.shown<ExampleView>());
}

TEST_CASE_METHOD(BibleDesk, "Each edit of the bible is one undo step, and the page follows undo") {
    QList<Project> states{project()};
    const auto edited = [&] {
        settle();
        REQUIRE(project() != states.last());
        states.append(project());
    };
    click("Pixel art");
    edited();
    enter("Screen width", "480");
    edited();
    enter("Character height", "40");
    edited();
    type("Style words", "ink <b>wash</b>");
    edited();
    type("Never", "chrome");
    edited();
    dropOn(card("Palette"), saved(barsOf(dusk), "dusk.png"));
    edited();
    click("Take the palette from the reference");
    edited();
    CHECK(bible().options == BibleOptions{480, 180, 40, "ink <b>wash</b>", "chrome"});
    CHECK(bible().palette.colours == dusk);
    CHECK(words().contains("Style: ink <b>wash</b>."));

    while (states.size() > 1) {
        states.removeLast();
        session().history().undo();
        CHECK(project() == states.last());
    }
    CHECK(named<QPlainTextEdit>("Style words").toPlainText().isEmpty());
    CHECK(words().contains("Nothing is added to prompts"));
    CHECK_FALSE(button("Take the palette from the reference"));
}

TEST_CASE_METHOD(BibleDesk, "A reference comes by a drop, a file, a paste or from the project, and Delete removes it") {
    CHECK(dropOn(card("Environment"), saved(barsOf({dusk[0]}), "one & all.png")) == Qt::CopyAction);
    CHECK(reference("environment") == barsOf({dusk[0]}));
    CHECK(project().animations.isEmpty());

    clickAt(card("Lighting"), {20, 20});
    choose({"Choose a file…"});
    answerFileDialog(saved(barsOf({dusk[1]}), "two.png"));
    waitUntil([&] { return bible().references.contains("lighting"); });
    CHECK(reference("lighting") == barsOf({dusk[1]}));

    clickAt(card("Character"), {20, 20});
    choose({"From the project", "two.png"});
    CHECK(bible().references["character"] == bible().references["lighting"]);

    waitForKeyboard();
    QGuiApplication::clipboard()->setImage(barsOf({dusk[2]}));
    card("What to avoid").setFocus();
    press(Qt::Key_V, Qt::ControlModifier);
    settle();
    CHECK(reference("avoid") == barsOf({dusk[2]}));
    press(Qt::Key_Delete);
    CHECK(bible().references.keys() == QStringList{"character", "environment", "lighting"});

    const QString path = saveAs("game");
    const StyleBible kept = bible();
    restart();
    session().open(path);
    settle();
    CHECK(bible() == kept);
    CHECK(reference("environment") == barsOf({dusk[0]}));
}

TEST_CASE_METHOD(BibleDesk, "A file that is no picture is refused as a reference, by name") {
    writeBytes(folder.filePath("notes.png"), "no picture");
    dropOn(card("Lighting"), folder.filePath("notes.png"));
    CHECK(words().contains("notes.png"));
    CHECK(bible() == StyleBible());
    CHECK(session().assets().isEmpty());
}

TEST_CASE_METHOD(BibleDesk, "The example plays a dropped clip before the environment, and follows the bible") {
    CHECK(example().figures().isEmpty());
    dropOn(example(), walkClip());
    REQUIRE(example().figures().size() == 1);
    CHECK_FALSE(isDrawnIn(example().figures()[0].cells[0].picture, dusk));
    const QImage first = example().grab().toImage();
    waitUntil([&] { return example().grab().toImage() != first; });

    dropOn(card("Environment"), saved(barsOf({0xff4070b0, 0xff503050}), "sky.png"));
    makeDuskPixels();
    ExampleView& view = example();
    CHECK(view.figures()[0].cells[0].picture.height() < 60);
    QRect middle(0, 0, 300, 170);  // within the screen at any zoom
    middle.moveCenter(view.rect().center() - QPoint(0, 8));
    CHECK(isDrawnIn(view.grab(middle).toImage(), dusk));
    session().history().undo();
    CHECK(example().figures()[0].cells[0].picture.height() > 100);

    session().history().redo();
    std::ignore = example();
    enter("Character height", "24");
    CHECK(project().animations[0].recipe.height == 40);
    click("Give all characters this height");
    CHECK(example().figures()[0].cells[0].picture.height() < 36);
    CHECK_FALSE(button("Give all characters this height"));
    session().history().undo();
    CHECK(project().animations[0].recipe.height == 40);
}

TEST_CASE_METHOD(BibleDesk,
                 "Generated stills and clips are ordered under the bible, and shown as the game would have them") {
    makeDuskPixels();
    show(Atelier::Step::Picture);
    CHECK_FALSE(button("Pixel art, by the style bible")->isEnabled());
    makeCharacter();
    const QString prompt = fal.submits().first().input.value("prompt").toString();
    CHECK(prompt.contains("Style: dusk pixels."));
    CHECK(words().contains(prompt));
    const auto& glimpse = named<StyledGlimpse>("In the game");
    waitUntil([&] { return !glimpse.picture().isNull(); });
    CHECK(isDrawnIn(glimpse.picture(), dusk));
    CHECK(std::abs(glimpse.picture().height() - 40) <= 1);

    atelier().edit("Fewer", [](Design& design) { design.brief.count = 1; });
    show(Atelier::Step::Clips);
    CHECK(words().contains("The style bible adds: Style: dusk pixels."));
    clickWhenReady("Make 1 clip");
    waitForOrders(5);
    CHECK(fal.submits().last().input.value("prompt").toString().contains("Style: dusk pixels."));
    const auto tile = [&] { return static_cast<const WallModel*>(named<WallView>("Clips").model())->tiles().value(0); };
    waitUntil([&] { return shown<WallView>() && tile().isScored(); });
    const int mark = tile().appraisal->score.overall;
    CHECK(tile().appraisal->height == 40);
    CHECK(isDrawnIn(tile().appraisal->preview.cells[0].picture, dusk));
    click("In style");
    CHECK(tile().isScored());
    waitUntil([&] { return !isDrawnIn(tile().appraisal->preview.cells[0].picture, dusk); });
    CHECK(tile().appraisal->score.overall == mark);
}

TEST_CASE_METHOD(BibleDesk, "An adapter is trained on ticked frames, and then draws new characters") {
    dropOn(example(), walkClip());
    makeDuskPixels();
    std::ignore = example();
    dropOn(card("What to avoid"), saved(barsOf({dusk[0]}), "bad.png"));
    fal.serveWith([](const FakeSubmit& submit) {
        return QList<FakeFile>{submit.index == 0 ? FakeFile{someWeights(), "diffusers_lora_file.url"}
                                                 : FakeFile{encodePng(barsOf(dusk), PngEffort::Fast)}};
    });
    button("Train one…")->click();
    auto& list = named<QTreeWidget>("Pictures to learn from");
    REQUIRE(list.topLevelItemCount() == 1);
    QTreeWidgetItem& walk = *list.topLevelItem(0);
    walk.setCheckState(0, Qt::Checked);
    walk.child(1)->setCheckState(0, Qt::Unchecked);
    CHECK(walk.checkState(0) == Qt::PartiallyChecked);
    walk.setExpanded(true);
    waitUntil([&] { return !walk.child(0)->icon(0).isNull(); });
    clickWhenReady("Train");
    waitForOrders(1);
    const QList<QImage> pictures = picturesInZip(fal.uploaded(fal.submits().first().input.value("image_data_url")));
    REQUIRE(pictures.size() == walk.childCount() - 1);
    CHECK(isDrawnIn(pictures.first(), dusk + Colours{0xffffffff}));

    clickWhenReady("Use in the style bible");
    CHECK(bytesOf(session().pathOf(bible().adapter)) == someWeights());
    show(Atelier::Step::Picture);
    type("Description", "a badger");
    clickWhenReady("Make 4 pictures");
    waitForOrders(5);
    CHECK(fal.uploaded(fal.submits().last().input.value("loras")[0]["path"]) == someWeights());

    showBible();
    CHECK(words().contains("It goes with pictures by Z-Image Turbo, in your style."));
    pickFrom("Adapter", Qt::Key_N);
    CHECK(bible().adapter.isEmpty());
    session().history().undo();
    CHECK(named<QComboBox>("Adapter").currentText().contains("pictures"));
}

TEST_CASE_METHOD(BibleDesk, "A picture in the artist's own words follows the bible until that is turned off") {
    makeDuskPixels();
    show(Atelier::Step::More);
    named<QComboBox>("Kind").setCurrentText("Picture");
    type("Prompt", "a harbour");
    CHECK(words().contains("320 by 180"));
    clickWhenReady("Generate");
    waitForOrders(1);
    CHECK(fal.submits().last().input.value("prompt").toString().startsWith("a harbour. Style: dusk pixels."));
    button("Follow the style bible")->click();
    clickWhenReady("Generate");
    waitForOrders(2);
    CHECK(fal.submits().last().input.value("prompt") == "a harbour");
}

TEST_CASE_METHOD(BibleDesk, "File > Pixelate a picture keeps the project that is open") {
    type("Style words", "ink");
    press(Qt::Key_1, Qt::AltModifier);
    choose({"File", "Pixelate a picture"});
    CHECK(words().contains("true pixel art"));
    CHECK(bible().options.words == "ink");
}
