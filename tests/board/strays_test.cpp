#include "core/sprite/consistency/small_view.h"
#include "core/sprite/still/pixel_blocks.h"
#include "tests/board/lit_figure.h"
#include "tests/support/catch.h"
#include "tests/support/thread_count.h"

#include <QPainter>

using namespace cw;
using namespace cw::test;

namespace {

using Kind = Stray::Kind;
using Kinds = QList<Kind>;
using Role = Specimen::Role;

const StyleRules lightFromLeft{.towardsLight = {-1, -1}, .statesLight = true};

Specimen pictured(const QImage& picture, const QString& owner = {}, Role role = Role::Animation) {
    Specimen specimen = specimenOf(picture, role);
    specimen.name = specimen.owner = owner;
    return specimen;
}

Specimen figureOf(const Portrayal& portrayal, Role role = Role::Animation) {
    return pictured(litFigure(portrayal), QString::number(portrayal.seed), role);
}

/// Three other characters that are drawn in the same way.
QList<Specimen> castLike(Portrayal portrayal) {
    QList<Specimen> cast;
    for (portrayal.seed = 101; portrayal.seed <= 103; ++portrayal.seed) cast.append(figureOf(portrayal));
    return cast;
}

QList<Stray> straysOf(const Specimen& own, const QList<Specimen>& others = {}, const StyleRules& rules = {}) {
    return straysAmong(QList{own} + others, rules, Job()).first();
}

Kinds kindsIn(const QList<Stray>& strays) {
    Kinds kinds;
    for (const Stray& stray : strays) kinds.append(stray.kind);
    return kinds;
}

QList<QPoint> markedIn(const Stray& stray) {
    QList<QPoint> marked;
    for (int y = 0; y < stray.pixels.height(); ++y)
        for (int x = 0; x < stray.pixels.width(); ++x)
            if (qAlpha(stray.pixels.pixel(x, y)) > 0) marked.append({x, y});
    return marked;
}

Portrayal eitherArt(int seed) {
    const bool isPixelArt = GENERATE(false, true);
    return {.seed = seed, .height = isPixelArt ? 40 : 80, .isPixelArt = isPixelArt};
}

QImage filled(QSize size, QRgb colour) {
    QImage picture(size, QImage::Format_ARGB32);
    picture.fill(colour);
    return picture;
}

Kinds troublesOf(const QList<Specimen>& specimens) {
    return kindsIn(troublesWhenSmall(specimens, Job()).last());
}

}  // namespace

TEST_CASE("A cast that is drawn alike has no stray, whatever its characters wear") {
    Portrayal portrayal = eitherArt(1);
    portrayal.outline = GENERATE(0, 1);
    QList<Specimen> cast;
    for (; portrayal.seed <= 12; ++portrayal.seed) cast.append(figureOf(portrayal));
    for (const QList<Stray>& strays : straysAmong(cast, lightFromLeft, Job())) CHECK(strays.isEmpty());
}

TEST_CASE("A coat of another colour than the still's is flagged, and only the coat is marked") {
    Portrayal portrayal = eitherArt(GENERATE(1, 2, 3));
    const QImage right = litFigure(portrayal);
    const QList still{figureOf(portrayal, Role::Still)};
    portrayal.brightness = 0.94;
    CHECK(straysOf(figureOf(portrayal), still).isEmpty());

    portrayal.brightness = 1;
    portrayal.coatTurn = 120;
    const QImage wrong = litFigure(portrayal);
    const QList<Stray> strays = straysOf(figureOf(portrayal), still);
    REQUIRE(kindsIn(strays) == Kinds{Kind::UnlikeStill});
    const QList<QPoint> marked = markedIn(strays[0]);
    const auto changed = std::ranges::count_if(marked, [&](QPoint at) { return right.pixel(at) != wrong.pixel(at); });
    CHECK(changed > portrayal.height);
    CHECK(double(changed) > 0.95 * double(marked.size()));
}

TEST_CASE("A spell that comes and goes, a hit's flash and a back view are no strays of colour") {
    const QList still{pictured(litFigure({}), {}, Role::Still)};
    Animation cast = litWalk({}, "attack");
    for (const int cell : {1, 2}) QPainter(&cast.cells[cell].picture).fillRect(0, 20, 50, 70, Qt::magenta);
    CHECK(straysOf(specimenOf(cast), still).isEmpty());

    Animation other = litWalk({.coatTurn = 120}, "walk");
    CHECK(kindsIn(straysOf(specimenOf(other), still)) == Kinds{Kind::UnlikeStill});
    other.facing = Direction::North;
    CHECK(straysOf(specimenOf(other), still).isEmpty());
    CHECK(straysOf(specimenOf(litWalk({.coatTurn = 120}, "hit")), still).isEmpty());
}

TEST_CASE("One pixel outside the palette is found, in whichever frame it is") {
    const Portrayal portrayal{.height = 32, .isPixelArt = true};
    const Animation sound = litWalk(portrayal, "walk", 8);
    const StyleRules rules{.isPixelArt = true, .palette = coloursOf(portrayal)};
    CHECK(straysOf(specimenOf(sound), {}, rules).isEmpty());
    const int cell = GENERATE(range(0, 8));
    Animation walk = sound;
    const QPoint place = walk.pivot - QPoint(0, 16);
    const QRgb pixel = walk.cells[cell].picture.pixel(place);
    const bool isSoft = GENERATE(false, true);
    walk.cells[cell].picture.setPixel(place, isSoft ? pixel & 0x80ffffffU : pixel ^ 1);
    const QList<Stray> strays = straysOf(specimenOf(walk), {}, rules);
    REQUIRE(kindsIn(strays) == Kinds{isSoft ? Kind::SoftPixels : Kind::OffPalette});
    CHECK(strays[0].cells == QList{cell});
    CHECK(markedIn(strays[0]) == QList{place});
}

TEST_CASE("Painted art may shade the palette's colours, but not leave them") {
    const Colours palette = coloursOf({.isFlat = true});
    QImage swatches = filled({int(palette.size()), 1}, 0);
    for (int x = 0; x < swatches.width(); ++x) swatches.setPixel(x, 0, palette[x]);
    const QList reference{pictured(inBlocks(swatches, 12), {}, Role::Palette)};
    CHECK(straysOf(figureOf({}), {}, {.palette = palette}).isEmpty());
    CHECK(straysOf(figureOf({}), reference).isEmpty());
    const Specimen garish = figureOf({.coatTurn = 150, .vividness = 1.6});
    CHECK(kindsIn(straysOf(garish, {}, {.palette = palette})) == Kinds{Kind::FarFromPalette});
    CHECK(kindsIn(straysOf(garish, reference)) == Kinds{Kind::FarFromPalette});
}

TEST_CASE("Without a palette a garish character strays from a muted cast, and a grey one does not") {
    CHECK(kindsIn(straysOf(figureOf({.vividness = 2}), castLike({.vividness = 0.4}))) == Kinds{Kind::TooVivid});
    CHECK(straysOf(figureOf({.vividness = 0}), castLike({})).isEmpty());
}

TEST_CASE("An outline is held to the cast's, or before that to the character reference's") {
    const Portrayal bare = eitherArt(GENERATE(1, 2, 3));
    Portrayal lined = bare, bold = bare;
    lined.outline = 1;
    bold.outline = 4;
    CHECK(kindsIn(straysOf(figureOf(bare), castLike(lined))) == Kinds{Kind::NoOutline});
    CHECK(kindsIn(straysOf(figureOf(lined), castLike(bare))) == Kinds{Kind::ExtraOutline});
    CHECK(kindsIn(straysOf(figureOf(bold), castLike(lined))) == Kinds{Kind::HeavyOutline});
    CHECK(straysOf(figureOf(bare), castLike(lined) + QList{figureOf(bare, Role::Character)}).isEmpty());
    // Of two that differ, neither is the odd one.
    CHECK(straysOf(figureOf(bare), castLike(lined).mid(0, 1)).isEmpty());
}

TEST_CASE("A selective outline may be open towards the light, and a dark one nowhere") {
    const QImage bare = litFigure({.height = 48, .isPixelArt = true});
    QImage lowerRight = bare;
    for (int y = 1; y < bare.height(); ++y)
        for (int x = 1; x < bare.width(); ++x)
            if (qAlpha(bare.pixel(x, y)) == 0 && qAlpha(bare.pixel(x - 1, y) | bare.pixel(x, y - 1)) > 0)
                lowerRight.setPixel(x, y, qRgb(20, 20, 20));
    const auto kindsUnder = [&](const char* rule, QPoint towardsLight) {
        return kindsIn(straysOf(pictured(lowerRight), {}, {true, {}, rule, towardsLight}));
    };
    CHECK(kindsUnder("selective", {-1, -1}).isEmpty());
    CHECK(kindsUnder("selective", {1, 0}) == Kinds{Kind::BrokenOutline});
    CHECK(kindsUnder("dark", {-1, -1}) == Kinds{Kind::BrokenOutline});
}

TEST_CASE("Light from the wrong side is flagged, and flat colours or light from above are not") {
    Portrayal portrayal = eitherArt(GENERATE(range(1, 7)));
    portrayal.lightX = 1;
    CHECK(kindsIn(straysOf(figureOf(portrayal), {}, lightFromLeft)) == Kinds{Kind::LitFromRight});
    CHECK(straysOf(figureOf(portrayal), {}, {.towardsLight = {-1, -1}}).isEmpty());
    CHECK(straysOf(figureOf(portrayal), {}, {.towardsLight = {0, -1}, .statesLight = true}).isEmpty());
    CHECK(litSideOf(pictured(litFigure(portrayal).mirrored(true, false))) == -1);
    portrayal.isFlat = true;
    CHECK(litSideOf(figureOf(portrayal)) == 0);
    portrayal.isFlat = false;
    portrayal.lightX = 0;
    CHECK(litSideOf(figureOf(portrayal)) == 0);
}

TEST_CASE("Where the bible leaves the light alone, a figure that faces the other way may be a mirror image") {
    Specimen own = figureOf({.lightX = 1});
    CHECK(kindsIn(straysOf(own, castLike({}))) == Kinds{Kind::LitFromRight});
    CHECK(kindsIn(straysOf(own, {figureOf({.seed = 2}, Role::Lighting)})) == Kinds{Kind::LitFromRight});
    own.facing = Direction::West;
    CHECK(straysOf(own, castLike({})).isEmpty());
}

TEST_CASE("Enlarged pixel art strays among art at its own size") {
    const Portrayal portrayal{.height = 32, .isPixelArt = true, .outline = 1};
    CHECK(kindsIn(straysOf(pictured(inBlocks(litFigure(portrayal), 2)), castLike(portrayal))) ==
          Kinds{Kind::OddPixels});
}

TEST_CASE("At 16 px a design may vanish, blur, melt into the scene or look like another") {
    CHECK(troublesOf(castLike({})).isEmpty());
    QImage wire = filled({128, 128}, 0), speckled = filled({96, 96}, 0);
    QPainter(&wire).drawEllipse(2, 2, 120, 120);
    CHECK(troublesOf({pictured(wire)}) == Kinds{Kind::Vanishes});
    for (int y = 0; y < 96; ++y)
        for (int x = 0; x < 96; ++x)
            if (std::hypot(x - 48, y - 48) < 46) speckled.setPixel(x, y, (x + y) % 2 ? 0xff303030 : 0xffc0c0c0);
    CHECK(troublesOf({pictured(speckled)}) == Kinds{Kind::Featureless});

    const Specimen grey = figureOf({.vividness = 0, .brightness = 0.45});
    CHECK(troublesOf({pictured(filled({64, 36}, 0xff282a30), {}, Role::Environment), grey}) ==
          Kinds{Kind::LostInScene});
    CHECK(troublesOf({pictured(filled({64, 36}, 0xff80b0e0), {}, Role::Environment), grey}).isEmpty());
    CHECK(troublesOf({figureOf({}), pictured(litFigure({.brightness = 0.97}), "twin")}) == Kinds{Kind::LookAlike});
    CHECK(troublesOf({figureOf({}), pictured(litFigure({.coatTurn = 180}), "rival")}).isEmpty());
}

TEST_CASE("The small view is 16 px on its longer side, also in greys and as a silhouette") {
    const QImage figure = litFigure({});
    const QImage greys = smallViewOf(figure, SmallLook::Greys), silhouette = smallViewOf(figure, SmallLook::Silhouette);
    CHECK(smallViewOf(figure).height() == 16);
    CHECK_FALSE(smallViewOf(figure).allGray());
    CHECK(greys.allGray());
    CHECK(silhouette.pixel(silhouette.rect().center()) == qRgb(0, 0, 0));
    CHECK(silhouette.pixel(0, 0) == 0);
    CHECK(smallViewOf(filled({9, 5}, 0xff102030)).size() == QSize(9, 5));
}

TEST_CASE("Empty, tiny, thin and noisy pictures are judged without a fault, alike on any number of threads") {
    QRandomGenerator dice(6);
    QList<Specimen> specimens{pictured({}), pictured(filled({8, 8}, 0)), pictured(filled({900, 1}, 0xff804020), "a")};
    for (int count = 0; count < 150; ++count) {
        QImage picture = filled({dice.bounded(1, count % 9 ? 30 : 400), dice.bounded(1, 30)}, 0);
        const quint32 solid = count % 2 ? 0xff000000U : 0;
        for (int pixel = dice.bounded(picture.width() * picture.height() * 3); pixel >= 0; --pixel)
            picture.setPixel(dice.bounded(picture.width()), dice.bounded(picture.height()), dice.generate() | solid);
        specimens.append(
            pictured(picture, QString::number(count % 20), count < 5 ? Role(count + 2) : Role(count % 3 == 0)));
    }
    const auto textsOn = [&](int threads, const StyleRules& rules) {
        const ThreadCount count(threads);
        QStringList texts;
        for (const QList<Stray>& strays : straysAmong(specimens, rules, Job()) + troublesWhenSmall(specimens, Job()))
            for (const Stray& stray : strays) texts.append(stray.text);
        return texts;
    };
    for (const StyleRules& rules : {StyleRules(), StyleRules{true, {0xff000000U}, "selective", {1, -1}, true}}) {
        const QStringList texts = textsOn(1, rules);
        CHECK_FALSE(texts.isEmpty());
        CHECK(texts == textsOn(4, rules));
    }
}
