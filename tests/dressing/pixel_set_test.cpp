#include "core/ops/export.h"
#include "core/pixel/oklab.h"
#include "core/recipe/edits.h"
#include "core/recipe/evaluate.h"
#include "core/recipe/touch_up.h"
#include "tests/dressing/styled.h"

#include <QPainter>

using namespace cw;
using namespace cw::test;

namespace {

const StyleOptions pixelArt{.isPixelArt = true, .colours = 12};

/// The mean lightness of the first solid pixel of each row, less that of the last.
double leftRimOverRight(const QImage& picture) {
    double sum = 0;
    for (int y = 0; y < picture.height(); ++y) {
        QList<QRgb> row;
        for (int x = 0; x < picture.width(); ++x)
            if (qAlpha(picture.pixel(x, y)) > 0) row.append(picture.pixel(x, y));
        if (!row.isEmpty()) sum += toOklab(row.first()).l - toOklab(row.last()).l;
    }
    return sum / picture.height();
}

}  // namespace

TEST_CASE("A move set in pixel art has one height, one palette and hard edges, however it plays") {
    Troupe troupe({"walk_e", "attack"});
    restyle(troupe, pixelArt);
    CHECK_FALSE(needsDressing(troupe.plan()));
    CHECK(troupe.project.animations[0].recipe.height == troupe.project.animations[1].recipe.height);
    const Colours palette = paletteInUse(troupe.project, heroOf(troupe)).colours;
    CHECK(palette.size() == 12);
    for (const Playback playback : {Playback::Loop, Playback::Once, Playback::PingPong, Playback::ClosedSeam}) {
        Recipe& recipe = troupe.project.animations[1].recipe;
        recipe = withPlayback(recipe, playback);
        const MoveSet set = setOf(troupe, {.mirrors = true});
        CHECK(holds(palette, coloursIn(set)));
        for (const Animation& animation : set) CHECK((animation.isPixelArt && animation.palette == palette));
    }
}

TEST_CASE("Turning pixel art off brings back the painted frames") {
    Troupe troupe({"walk_e"});
    troupe.project = withCharacterHeight(troupe.project, heroOf(troupe), 100);
    const MoveSet painted = setOf(troupe);
    restyle(troupe, pixelArt);
    CHECK(troupe.project.animations[0].recipe.height == 64);
    restyle(troupe, {});
    CHECK((setOf(troupe) == painted));
}

TEST_CASE("Another palette, outline or light reads no clip") {
    Troupe troupe({"walk_e"});
    restyle(troupe, pixelArt);
    const MoveSet plain = setOf(troupe);
    troupe.studies->clear();
    troupe.renderer = std::make_shared<Renderer>();
    QFile clip(troupe.plan().items[0].sourcePath);
    REQUIRE(clip.rename(clip.fileName() + ".away"));
    restyle(troupe, {.isPixelArt = true, .light = "right", .colours = 5, .outline = "dark"});
    CHECK(coloursIn(setOf(troupe)).size() <= 5);
    CHECK(coloursIn(plain).size() > 5);
}

TEST_CASE("The light stays on its side when an animation is mirrored") {
    Troupe troupe({"walk_e"});
    for (const bool isMirrored : {false, true}) {
        Recipe& recipe = troupe.project.animations[0].recipe;
        recipe = withMirror(recipe, isMirrored);
        const auto litFrom = [&](const QString& side) {
            restyle(troupe, {.isPixelArt = true, .light = side, .outline = "selective"});
            return leftRimOverRight(setOf(troupe)[0].cells[0].picture);
        };
        CHECK(litFrom("left") > litFrom("right") + 0.02);
    }
}

TEST_CASE("The easel shows the very pixels that are exported, and paint lies on top of the style") {
    Troupe troupe({"walk_e"});
    const StyleOptions style = GENERATE(StyleOptions{.isPixelArt = true, .outline = "dark"},
                                        StyleOptions{.colourLock = 100, .lineWeight = 1, .grain = 50});
    restyle(troupe, style);
    Recipe& recipe = troupe.project.animations[0].recipe;
    QImage dot(1, 1, QImage::Format_ARGB32);
    dot.fill(qRgb(255, 0, 255));
    recipe = withPaint(recipe, {Layer::Space::Sheet, recipe.picks[2].sourceFrame}, {dot, {0, -30}});

    const SheetItem item = troupe.plan().items[0];
    const Animation animation = troupe.renderer->draw(item, Job());
    CHECK(animation.cells[2].picture.pixel(animation.pivot + QPoint(0, -30)) == dot.pixel(0, 0));
    const auto cutouts = troupe.renderer->cutouts(item, Job());
    CHECK((Evaluator().evaluate(cutouts, recipe, Job()) == animation));
    const Draughtsman draughtsman(*cutouts, recipe, Layer::Space::Sheet, Job());
    for (const Cell& cell : animation.cells) {
        const Patch shown = draughtsman.painted(cell.sourceFrame, cutouts->at(cell.sourceFrame, Job()), Job());
        CHECK(onCanvas(shown, {-animation.pivot, cell.picture.size()}) == cell.picture);
    }
}

TEST_CASE("A new clip adds the colours that it needs to the palette, and changes none") {
    Troupe troupe({"walk_e"});
    restyle(troupe, {.isPixelArt = true});
    const Colours before = paletteInUse(troupe.project, heroOf(troupe)).colours;
    const Figure ball{[](QPainter& painter, Move, double phase) {
        painter.fillRect(QRectF(-0.2, -1, 0.4, 1), QColor(230, 20, 220));
        painter.fillRect(QRectF(0.1 + 0.2 * std::sin(6.28 * phase), -0.6, 0.3, 0.2), QColor(40, 30, 30));
    }};
    const Filmed spell({.move = Move::Idle, .figure = ball}, "spell.mp4");
    const ImportTarget target{troupe.store, troupe.studies, troupe.project, 64, troupe.renderer, troupe.plan()};
    troupe.project =
        withImported(troupe.project, importFiles(target, {spell.path}, Asset::Origin::Imported, Job()), "spell", {});

    const Colours after = paletteInUse(troupe.project, heroOf(troupe)).colours;
    CHECK(after.mid(0, before.size()) == before);
    const Animation shown = setOf(troupe)[1];
    const QRgb body = shown.cells[0].picture.pixel(shown.pivot - QPoint(0, 10));
    CHECK((toOklab(body) - toOklab(qRgb(230, 20, 220))).length() < 0.05);
}

TEST_CASE("Each variant is a sheet of its own, and a double size is the same pixels doubled") {
    const QTemporaryDir out;
    Troupe troupe({"walk_e"});
    troupe.project = withCharacterName(troupe.project, heroOf(troupe), "fox");
    restyle(troupe, pixelArt);
    Livery livery = troupe.project.characters[0].livery;
    const QRgb old = livery.palette.colours[3], blue = qRgb(1, 2, 250);
    livery.variants = {{"../Player 2", {{old, blue}}}, {"player 2", {}}};
    troupe.project = withLivery(troupe.project, heroOf(troupe), livery);
    std::ignore = exportSets({{troupe.plan()}, {.scales = "both"}, out.path()}, *troupe.renderer, Job());

    CHECK(QDir(out.path()).entryList({"*.png"}).size() == 6);
    const auto sheet = [&](const QString& name) {
        return QImage(out.filePath(name + ".png")).convertToFormat(QImage::Format_ARGB32);
    };
    QSet<QRgb> expected = coloursIn(sheet("fox"));
    CHECK(coloursIn(sheet("fox@2x")) == expected);
    REQUIRE(expected.remove(old));
    CHECK(coloursIn(sheet("fox_Player_2")) == (expected << blue));

    const MoveSet single = setOf(troupe), twice = doubled(single, troupe.plan(), *troupe.renderer, Job());
    const QImage first = single[0].cells[0].picture;
    CHECK(twice[0].cells[0].picture == first.scaled(2 * first.size()));
    CHECK(twice[0].pivot == 2 * single[0].pivot);
}

TEST_CASE("A variant looks the same after the palette is made anew or replaced") {
    const QRgb red = qRgb(200, 30, 30), skin = qRgb(240, 200, 170), blue = qRgb(30, 60, 200);
    const QRgb otherRed = qRgb(190, 36, 28), darkRed = qRgb(150, 20, 20), otherSkin = qRgb(236, 198, 176);
    Project project{{{"hero", "hero", {}, {{{red, skin}}, {{"blue", {{red, blue}}}}}}}};
    project.bible.style.isPixelArt = true;
    const Palette next{{otherSkin, darkRed, otherRed}};
    StyleBible bible = project.bible;
    SECTION("by hand") {
        project = withPalette(project, "hero", next);
    }
    SECTION("with another number of colours") {
        bible.style.colours = 3;
        project = withBible(project, bible);
        CHECK(paletteInUse(project, "hero").colours.isEmpty());
        project = withPalette(project, "hero", next);
    }
    SECTION("by the project's") {
        bible.palette = next;
        project = withBible(project, bible);
    }
    const QMap<QRgb, QRgb> swaps = project.characters[0].livery.variants[0].swaps;
    CHECK(swaps.keys() == QList{darkRed, otherRed});
    CHECK((toOklab(swaps[otherRed]) - toOklab(blue)).length() < 0.04);
    CHECK(toOklab(swaps[darkRed]).l < toOklab(swaps[otherRed]).l);
}

TEST_CASE("A clip arrives at the height that its character has got while it was being imported") {
    Troupe troupe({"walk_e"});
    const ImportTarget target{troupe.store, troupe.studies, troupe.project, 64, troupe.renderer, troupe.plan()};
    const Imported jump = importFiles(target, {clipOf("jump")}, Asset::Origin::Imported, Job());
    troupe.project.bible.options.height = 32;
    restyle(troupe, pixelArt);
    troupe.project = withImported(troupe.project, jump, "jump", {});
    const QTemporaryDir out;
    const MoveSet set = exportSets({{troupe.plan()}, {}, out.path()}, *troupe.renderer, Job()).sets.first();
    for (const Animation& animation : set)
        CHECK(std::abs(trimmed({animation.cells[0].picture, {}}).picture.height() - 32) <= 2);
}

TEST_CASE("A character that has lost its last animation is dressed afresh for its next") {
    Troupe troupe({"walk_e"});
    restyle(troupe, pixelArt);
    AnimationEntry walk = troupe.project.animations[0];
    walk.id = "again";
    troupe.project = GENERATE(false, true)
                         ? withoutAnimation(troupe.project, "walk_e")
                         : withAnimationMoved(withCharacter(troupe.project, {"other", "other"}), "walk_e", "other");
    troupe.project.bible.options.height = 32;
    troupe.project = withAnimation(troupe.project, walk);
    CHECK(dressingFor(troupe.plan(), *troupe.renderer, Job()).height == 32);
}

TEST_CASE("No rule but the number of colours takes a colour from the artist's palette") {
    const Colours greens{qRgb(48, 98, 48), qRgb(139, 172, 15), qRgb(155, 188, 15)};
    Project project{{{"hero", "hero", {}, {{greens}}}}};
    StyleBible bible;
    bible.style =
        GENERATE(StyleOptions{.isPixelArt = true, .outline = "dark"}, StyleOptions{.light = "top", .grain = 9},
                 StyleOptions{.isPixelArt = true, .outline = "selective"});
    const Colours after = paletteInUse(withBible(project, bible), "hero").colours;
    CHECK(holds(after, {greens.begin(), greens.end()}));
    CHECK(after.size() == 3 + int(bible.style.isPixelArt));
}
