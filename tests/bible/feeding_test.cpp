#include "core/ops/generate/campaign.h"
#include "core/ops/generate/guises.h"
#include "core/ops/generate/redraw.h"
#include "tests/bible/props.h"
#include "tests/briefs/fox_project.h"

#include <QJsonDocument>
#include <QRandomGenerator>

using namespace cw;
using namespace cw::test;

namespace {

const QMap<QString, QRgb> referenceColours{{"environment", 0xff205020},
                                           {"character", 0xffc03020},
                                           {"lighting", 0xfff0e080},
                                           {"palette", 0xff3040c0},
                                           {"avoid", 0xff00ffff}};

/// A fox under a bible that has something of everything. Each reference is of one colour.
struct Bound : FoxProject {
    Bound() {
        bible().style = {.isPixelArt = true, .light = "top-right", .outline = "dark"};
        bible().options = {.height = 48, .words = "storybook gouache", .negatives = "lens flare; chrome"};
        bible().palette.colours = dusk;
        for (const QString kind : referenceKinds) bible().references[kind] = add(barsOf({referenceColours[kind]}));
    }

    StyleBible& bible() { return project.bible; }
    [[nodiscard]] PicturePlan pictures(const Model& model, const QList<Direction>& views = {}) {
        return {.character = "fox", .guise = design().guise, .model = model, .views = views, .bible = bible()};
    }
    [[nodiscard]] Request requestOf(const PicturePlan& plan) const {
        return pictureDrafts(plan, {}, *store, Job()).first().request;
    }
    /// The kinds of the references that it sends, as their pictures tell.
    [[nodiscard]] QStringList kindsIn(const Request& request) const {
        QStringList kinds;
        for (const QString& asset : assetsIn(request.input)) {
            const QSet<QRgb> colours = coloursIn(QImage(store->assets().pathOf(asset)));
            if (colours.size() == 1) kinds.append(referenceColours.key(*colours.begin()));
        }
        return kinds;
    }
};

QString textOf(const Request& request) {
    return QJsonDocument(request.input).toJson();
}

}  // namespace

TEST_CASE_METHOD(Bound, "A new character is asked for in the bible's words, size, outline, light and colours") {
    const QString prompt = requestOf(pictures(falModel("fal-ai/z-image/turbo"))).prompt;
    CAPTURE(prompt);
    for (const char* words : {"a fox knight", "Style: storybook gouache.", "about 48 of those pixels", "dark outline",
                              "lit from the top right", "only these colours: #1a1428, #5a2d46", "solid magenta"})
        CHECK(prompt.contains(words));
    CHECK(prompt.count("Pixel art") == 1);
    CHECK_FALSE(design().guise.options.isPixelArt);

    bible().style.isPixelArt = false;
    const QString painted = requestOf(pictures(falModel("fal-ai/z-image/turbo"))).prompt;
    for (const char* words : {"ixel", "outline", "neutral light"}) CHECK_FALSE(painted.contains(words));
    CHECK(painted.contains("keeps close to these colours"));
}

TEST_CASE("A bible that was never changed adds nothing to any request") {
    const Wish wish{.prompt = " a crate ", .negative = "text"};
    for (const Model& model : shippedCatalogue().models) CHECK(underBible(wish, model, {}, Latitude::Scene) == wish);
}

TEST_CASE_METHOD(Bound, "Every picture model gets the bible, at the price shown, and never what is to be avoided") {
    int withReferences = 0, withNegatives = 0, withNeither = 0;
    for (const Model& model : shippedCatalogue().models)
        for (const QList<Direction>& views : {QList<Direction>(), QList{Direction::North}}) {
            const PicturePlan plan = pictures(model, views);
            if (!(views.isEmpty() ? suitsGuise : suitsViews)(model, plan.guise, plan.bible)) continue;
            CAPTURE(model.ref(), views.size());
            const Request request = requestOf(plan);
            const BibleShare share = bibleShareOf(plan, views.isEmpty() ? std::nullopt : std::optional(views[0]));
            CHECK(textOf(request).contains("storybook gouache"));
            CHECK(kindsIn(request) == share.references);
            CHECK(request.prompt.contains("given are only guides") == (share.references.size() > 1));
            CHECK(textOf(request).contains("lens flare, chrome") != share.lacksNegatives);
            CHECK(request.cost == costsOf(plan).first());
            for (const char* kind : {"avoid", "environment"}) CHECK_FALSE(share.references.contains(kind));
            if (!views.isEmpty()) CHECK_FALSE(share.references.contains("character"));
            withReferences += share.references.isEmpty() ? 0 : 1;
            withNegatives += share.lacksNegatives ? 0 : 1;
            withNeither += share.lacksNegatives && share.lacksReferences ? 1 : 0;
        }
    CHECK(withReferences > 10);
    CHECK(withNegatives > 10);
    CHECK(withNeither > 0);
}

TEST_CASE_METHOD(Bound, "A picture that is to be avoided is not sent though it fills another place too") {
    bible().references["lighting"] = bible().references["avoid"];
    CHECK(kindsIn(requestOf(pictures(falModel("fal-ai/nano-banana-2/edit")))) == QStringList{"character", "palette"});
}

TEST_CASE_METHOD(Bound, "A model that would draw what it is told to avoid is not told, and the artist is") {
    const PicturePlan plain = pictures(falModel("fal-ai/z-image/turbo"));
    CHECK_FALSE(textOf(requestOf(plain)).contains("lens flare"));
    CHECK(noteOn(bibleShareOf(plain, {})).contains("no negative list"));
    CHECK(noteOn(bibleShareOf(plain, {})).contains("does not take the style bible's references"));
    CHECK(requestOf(pictures(falModel("fal-ai/nano-banana-2"))).prompt.contains("Avoid lens flare, chrome."));
}

TEST_CASE_METHOD(Bound, "The character's own references come first, and the bible's take the room that is left") {
    Model model = falModel("fal-ai/nano-banana-2/edit");
    std::ranges::find(model.controls, Role::References, &Control::role)->most = 3;
    design().guise.references = {add(foxPicture()), bible().references["character"]};
    const PicturePlan plan = pictures(model);
    const Request request = requestOf(plan);
    CHECK(assetsIn(request.input).size() == 3);
    CHECK(kindsIn(request) == QStringList{"character", "lighting"});
    CHECK(request.prompt.contains("The last picture given is only a guide to the lighting"));
    CHECK(noteOn(bibleShareOf(plan, {})).contains("no room for the others"));
}

TEST_CASE_METHOD(Bound, "An edit model can draw a new character only while the bible has a picture for it") {
    const Model model = falModel("fal-ai/nano-banana-2/edit");
    CHECK_FALSE(obstacleTo(pictures(model)));
    bible().references.removeIf([](auto each) { return each.key() != "avoid" && each.key() != "environment"; });
    CHECK(obstacleTo(pictures(model)));
}

TEST_CASE_METHOD(Bound, "The bible's adapter goes with pictures of characters that have none of their own") {
    const Model model = falModel("fal-ai/z-image/turbo/lora");
    bible().adapter = "shared";
    CHECK(assetsIn(requestOf(pictures(model)).input) == QStringList{"shared"});
    design().guise.style = "own";
    CHECK(assetsIn(requestOf(pictures(model)).input) == QStringList{"own"});
}

TEST_CASE_METHOD(Bound, "Every clip gets the style words and the negative list, and one from a still no new look") {
    int count = 0;
    for (const QString road : {"still", "text"})
        for (const Model& model : shippedCatalogue().models) {
            if (!suitsRoad(model, road) || !model.control(Role::Prompt) || model.control(Role::Style)) continue;
            CAPTURE(model.ref(), road);
            brief().road = road;
            const ClipPlan plan = clipPlanOf(project, "fox", {model});
            const Request request = requestFor(model, clipWish(plan, model));
            const BibleShare share = bibleShareOf(plan, model);
            CHECK(request.prompt.startsWith("Pixel art game sprite"));
            CHECK(request.prompt.contains("storybook gouache"));
            CHECK(textOf(request).contains("lens flare, chrome") != share.lacksNegatives);
            if (!share.lacksSentences) CHECK(request.prompt.contains("#1a1428") == (road == "text"));
            if (road == "still") CHECK(kindsIn(request).isEmpty());
            CHECK_FALSE(kindsIn(request).contains("avoid"));
            count += share.lacksNegatives ? 0 : 1;
        }
    CHECK(count > 20);
}

TEST_CASE_METHOD(Bound, "An edited prompt, a whole move set, a copied prompt and a mended frame all get the bible") {
    brief() = withEditedWords(brief(), {.prompt = "It dances"});
    CHECK(drafts().first().request.prompt.contains("Style: storybook gouache."));
    CHECK(portablePrompt(plan(), "green").startsWith("It dances. Style: storybook gouache."));
    CHECK(portablePrompt(plan(), "green").endsWith("Avoid lens flare, chrome."));
    for (const Campaign::Line& line : prepareCampaign(plan(), *store, Job()).lines)
        CHECK(line.patterns.first().draft.request.prompt.contains("storybook gouache"));
    const Wish redraw = redrawWish({.bible = bible()}, falModel("fal-ai/nano-banana-2/edit"), 0);
    CHECK(redraw.prompt.contains("crisp pixel art"));
    CHECK(redraw.prompt.contains("storybook gouache"));
    CHECK(redraw.references.isEmpty());
}

TEST_CASE_METHOD(Bound, "No bible, however long, makes a request that the model would refuse") {
    QRandomGenerator chance(6);
    for (int trial = 0; trial < 200; ++trial) {
        Model model =
            falModel(trial % 2 == 0 ? "fal-ai/nano-banana-2/edit" : "fal-ai/qwen-image-edit-2511-multiple-angles");
        for (Control& control : model.controls)
            if (control.role == Role::Prompt || control.role == Role::Negative) control.most = chance.bounded(12, 900);
        bible().options.words = QString("%1 ink ").repeated(chance.bounded(60));
        bible().options.negatives = QString("x").repeated(chance.bounded(300)) + ", blur";
        bible().palette.colours.clear();
        for (int left = chance.bounded(largestPalette); left > 0; --left)
            bible().palette.colours.append(qRgb(left, chance.bounded(256), chance.bounded(256)));
        const Wish wish = underBible({.prompt = "a wooden box", .image = "box"}, model, bible(), Latitude(trial % 5));
        CAPTURE(trial, wish.prompt);
        CHECK_NOTHROW(requestFor(model, wish));
        CHECK(wish.prompt.startsWith("a wooden box"));
        CHECK(wish.prompt.count('#') <= 16);
        CHECK(wish.references.isEmpty() != wish.prompt.contains("The last"));
    }
}

TEST_CASE_METHOD(Bound, "Meshes, sounds and cut-outs are ordered without the bible") {
    const Wish wish{.prompt = "a crate"};
    for (const Model& model : shippedCatalogue().models)
        if ((model.medium != Medium::Image && model.medium != Medium::Video) || model.use == Use::CutOut)
            CHECK(underBible(wish, model, bible(), Latitude::Scene) == wish);
}
