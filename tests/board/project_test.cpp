#include "core/ops/board.h"
#include "core/ops/check.h"
#include "core/recipe/edits.h"
#include "core/recipe/touch_up.h"
#include "tests/board/lit_project.h"
#include "tests/check/planting.h"
#include "tests/check/written.h"
#include "tests/dressing/styled.h"
#include "tests/support/program.h"

using namespace cw;
using namespace cw::test;

namespace {

using Aspect = Stray::Aspect;

/// A project of lit figures, all of one character.
struct LitTroupe : Troupe {
    LitTroupe() : Troupe({}) {}

    void add(const QString& name, const Portrayal& portrayal) {
        const ImportTarget target{store, studies, project, 64, renderer, plan()};
        const QString clip = litClip(folder.filePath(name), portrayal);
        project = withImported(project, importFiles(target, {clip}, Asset::Origin::Imported, Job()), name, {});
    }
    QString addPicture(const QImage& picture) {
        const QString path = folder.filePath("picture.png");
        REQUIRE(picture.save(path));
        return store->addAsset({.name = "picture", .size = picture.size(), .frameCount = 1}, {path}, Job()).asset.id;
    }
    void paint(QRgb colour) {
        Recipe& recipe = project.animations[0].recipe;
        QImage dab(2, 2, QImage::Format_ARGB32);
        dab.fill(colour);
        recipe = withPaint(recipe, {.frame = recipe.picks[1].sourceFrame}, {dab, {-1, -recipe.height / 2}});
    }

    [[nodiscard]] BoardPlan boardPlan() const {
        return boardPlanOf(project,
                           {[this](const QString& id) { return store->assets().pathOf(id); }, store->cacheFolder()});
    }
    StyleBoard board() { return maker.make(boardPlan(), *renderer, Job()); }
    [[nodiscard]] CheckResult style() const { return checkSet(setOf(*this), plan(), Job())[CheckItem::Style]; }

    /// The checklist and the board must both offer the fix, after which neither finds anything.
    void cure(Fix::Kind kind) {
        const MoveSet set = setOf(*this);
        const Finding finding = caughtIn(checkSet(set, plan(), Job()), CheckItem::Style, set);
        INFO(finding.text.toStdString());
        REQUIRE(offers(finding, kind));
        const Project byChecklist = withPlanChanges(project, plan(), withFix(plan(), set, finding, *renderer, Job()));
        fixOnBoard(set[finding.animation].id, kind);
        CHECK(project == byChecklist);
        CHECK(style().verdict == Verdict::Pass);
    }
    void fixOnBoard(const QString& animation, Fix::Kind kind) {
        const StyleBoard before = board();
        const Exhibit& exhibit = *before.exhibit(animation);
        REQUIRE(exhibit.remarks.size() == 1);
        REQUIRE(exhibit.remarks[0].fix == Fix{kind});
        const auto [older, newer] = boardFix(before, exhibit, {kind}, *renderer, Job());
        project = withPlanChanges(project, older, newer);
        CHECK(board().strayCount() == 0);
    }

    QTemporaryDir folder;
    BoardMaker maker;
};

}  // namespace

TEST_CASE("Paint that breaks pixel art is found in its frame, and mended") {
    LitTroupe troupe;
    troupe.add("walk", {});
    restyle(troupe, {.isPixelArt = true});
    CHECK(troupe.style().verdict == Verdict::Pass);
    const Palette palette = paletteInUse(troupe.project, heroOf(troupe));
    constexpr QRgb lime = 0xff11ff22;
    SECTION("a character's own palette takes the new colour in") {
        troupe.paint(lime);
        CHECK(troupe.style().findings.value(0).cells == QList{1});
        CHECK(troupe.board().exhibits[0].remarks.value(0).frames == "frame 2");
        troupe.cure(Fix::Kind::WidenPalette);
        CHECK(coloursIn(setOf(troupe)).contains(lime));
    }
    SECTION("the bible's palette stays as it is") {
        troupe.project = withBibleChanged(troupe.project, [&](StyleBible& bible) { bible.palette = palette; });
        troupe.paint(lime);
        troupe.cure(Fix::Kind::SnapPaint);
        CHECK(holds(palette.colours, coloursIn(setOf(troupe))));
    }
    SECTION("half-clear paint becomes solid") {
        troupe.paint(palette.colours[0] & 0xc0ffffffU);
        troupe.cure(Fix::Kind::SnapPaint);
        CHECK(holds(palette.colours, coloursIn(setOf(troupe))));
    }
}

TEST_CASE("Pixel art that has lost its colours to the bible's palette ships, but the board says so and can add them") {
    LitTroupe troupe;
    troupe.add("walk", {.coatTurn = 150, .vividness = 1.5});
    troupe.project.bible.palette.colours = coloursOf({});
    restyle(troupe, {.isPixelArt = true});
    CHECK(troupe.style().verdict == Verdict::Pass);
    troupe.fixOnBoard("walk", Fix::Kind::ExtendPalette);
    CHECK(troupe.project.bible.palette.colours.first(coloursOf({}).size()) == coloursOf({}));
}

TEST_CASE("A pixel-art animation without the others' outline is cured by the bible's rule") {
    LitTroupe troupe;
    troupe.add("walk", {.outline = 3});
    troupe.add("run", {.outline = 3, .stride = 1});
    troupe.add("march", {});
    restyle(troupe, {.isPixelArt = true});
    troupe.cure(Fix::Kind::AddOutline);
}

TEST_CASE("Pixel art keeps to whichever outline rule and light the bible has") {
    LitTroupe troupe;
    troupe.add("walk", {.isFlat = true});
    for (const char* outline : {"none", "dark", "selective"})
        for (const char* light : {"left", "top", "top-right"}) {
            restyle(troupe, {.isPixelArt = true, .light = light, .outline = outline});
            INFO(outline << ' ' << light << ' ' << troupe.style().findings.value(0).text.toStdString());
            CHECK(troupe.style().verdict == Verdict::Pass);
        }
}

TEST_CASE("Colours that have drifted from the still's are locked to them") {
    LitTroupe troupe;
    troupe.add("walk", {.coatTurn = 45});
    CHECK(troupe.style().verdict == Verdict::DoesNotApply);
    troupe.project.generating.designs[heroOf(troupe)].guise.picture = troupe.addPicture(litFigure({.height = 300}));
    troupe.cure(Fix::Kind::LockColours);
}

TEST_CASE("Wrong light is mended by a mirror only for a front view, and by the bible only if nothing agrees with it") {
    LitTroupe troupe;
    troupe.add("walk_e", {});
    troupe.project = withBibleChanged(troupe.project, [](StyleBible& bible) { bible.style.light = "top-right"; });
    REQUIRE(troupe.style().findings.size() == 1);
    CHECK_FALSE(troupe.style().findings[0].fix);
    troupe.fixOnBoard("walk_e", Fix::Kind::TurnLight);
    CHECK(troupe.project.bible.style.light == "top-left");

    troupe.project.bible.options.words = "gouache";
    troupe.add("walk_s", {.lightX = 1});
    troupe.cure(Fix::Kind::Mirror);
}

TEST_CASE("The board has the references, stills and animations at their size in the game") {
    LitTroupe troupe;
    troupe.add("walk", {});
    QImage scene(1000, 700, QImage::Format_ARGB32);
    scene.fill(qRgb(10, 20, 70));
    troupe.project.bible.references = {{"environment", troupe.addPicture(scene)},
                                       {"character", troupe.addPicture(litFigure({.seed = 2, .height = 300}))},
                                       {"lighting", troupe.addPicture(scene)}};
    troupe.project.generating.designs[heroOf(troupe)].guise.picture = troupe.addPicture(litFigure({.height = 400}));
    const StyleBoard board = troupe.board();
    REQUIRE(board.exhibits.size() == 5);
    CHECK(board.scene.size() == QSize(320, 180));
    CHECK(board.strayCount() == 0);
    for (const int figure : {1, 3, 4}) {
        const QRect box = board.exhibits[figure].picture.box();
        CHECK(std::abs(box.top() + 64) <= 3);
        CHECK(std::abs(box.bottom()) <= 2);
    }
}

TEST_CASE("A board fills step by step, draws again only what has changed, and outlives a lost file") {
    LitTroupe troupe;
    for (const int seed : {1, 2, 3}) troupe.add("walk" + QString::number(seed), {.stride = double(seed)});
    const auto step = [&] {
        return troupe.maker.make(troupe.boardPlan(), *troupe.renderer, Job(), std::chrono::milliseconds(0));
    };
    for (const int waiting : {2, 1, 0}) CHECK(step().waiting == waiting);
    const QImage before = step().exhibits[2].picture.picture;
    Recipe& recipe = troupe.project.animations[2].recipe;
    recipe = withMirror(recipe, true);
    const StyleBoard mirrored = step();
    CHECK(mirrored.waiting == 0);
    CHECK(mirrored.exhibits[2].picture.picture == before.mirrored(true, false));

    troupe.project.bible.references = {{"palette", "0123456789abcdef"}};
    const StyleBoard lacking = troupe.board();
    CHECK(lacking.exhibits[0].problem);
    CHECK_FALSE(lacking.exhibits[1].picture.picture.isNull());
    CHECK(troupe.style().value);
}

TEST_CASE("The command holds a sheet to a palette or to a project's bible") {
    const QTemporaryDir folder;
    const Portrayal portrayal{.height = 48, .isPixelArt = true, .lightX = 1};
    const QString sheet = writeOurs({litWalk(portrayal, "walk", 8)}, {}, folder)[1];
    const auto styleLines = [&](const QStringList& flags) {
        const Outcome outcome = run(QStringList{"check", sheet} + flags);
        return outcome.out.mid(outcome.out.lastIndexOf('\n', outcome.out.indexOf("Keeps to the style"))).simplified();
    };
    CHECK(styleLines({}).startsWith("Does not apply"));
    QByteArray hex;
    for (const QRgb colour : coloursOf(portrayal)) hex += QColor(colour).name().mid(1).toLatin1() + '\n';
    writeBytes(folder.filePath("all.hex"), hex);
    writeBytes(folder.filePath("short.hex"), hex.mid(7));
    CHECK(styleLines({"--palette", folder.filePath("all.hex")}).startsWith("Passes"));
    CHECK(
        styleLines({"--palette", folder.filePath("short.hex")}).contains("#" + hex.left(6) + " is not in the palette"));

    const OwnDataFolder data;
    const QString project = folder.filePath("game");
    Store().saveAs(project, withBibleChanged({}, [](StyleBible& bible) { bible.style.light = "left"; }), Job());
    CHECK(styleLines({"--bible", project}).contains("lit from the right"));
    CHECK(run({"check", sheet, "--bible", folder.filePath("none")}).status == 1);
    CHECK(run({"check", project, "--palette", folder.filePath("all.hex")}).status == 2);
}
