#include "core/generate/catalogue/catalogue.h"
#include "core/generate/prompts/guise_words.h"
#include "core/ops/generate/guises.h"
#include "core/ops/generate/guises_approval.h"
#include "core/ops/generate/intake.h"
#include "core/ops/generate/stills.h"
#include "core/project/store.h"
#include "tests/character/foxes.h"

namespace cw::test {
namespace {

constexpr auto drawer = "fal:fal-ai/z-image/turbo", editor = "fal:fal-ai/nano-banana-2/edit",
               turner = "fal:fal-ai/qwen-image-edit-2511-multiple-angles";

struct Workshop {
    Workshop() { store.saveAs(folder.filePath("project"), {}, Job()); }

    QString take(const QImage& picture) { return takeIn(store, saved(picture, folder, "fox.png"), Job()).id; }
    [[nodiscard]] QImage picture(const QString& asset) const { return QImage(store.assets().pathOf(asset)); }

    /// Each is done at once, with a result that is named for its place.
    QList<Order> order(const QString& model, const QList<Direction>& views, int count,
                       const QJsonObject& settings = {}) {
        REQUIRE(catalogue.find(model));
        const PicturePlan plan{"hero", design.guise, *catalogue.find(model), settings, views, count};
        const qsizetype before = orders.size();
        for (const auto& [request, purpose] : pictureDrafts(plan, orders, store, Job()))
            orders.append({.request = request,
                           .purpose = purpose,
                           .state = Order::State::Done,
                           .results = {QString("made%1").arg(orders.size())}});
        CHECK(costsOf(plan).size() == orders.size() - before);
        return orders.mid(before);
    }
    void approve(const QString& asset, const StillFigure& figure = {}) {
        design = withApproved(design, asset, figure, orders);
    }

    QTemporaryDir folder;
    Store store;
    Catalogue catalogue = readCatalogue(folder.filePath("none.json"));
    Design design{.guise = {.options = {.description = "A fox knight"}}};
    QList<Order> orders;
};

}  // namespace

TEST_CASE("Each framing, elevation and style has its own prompt, with the artist's words as they were typed") {
    QSet<QString> prompts;
    for (const char* framing : {"side", "three-quarter", "t-pose", "item", "effect"})
        for (const char* elevation : {"side", "top-down", "isometric"})
            for (const bool isPixelArt : {false, true}) {
                const QString prompt = guisePrompt({"A fox, 100%1 brave", framing, elevation, isPixelArt}, false);
                CHECK(prompt.contains("A fox, 100%1 brave."));
                CHECK(prompt.contains("Pixel art") == isPixelArt);
                CHECK(prompt.contains(QString(framing) == "effect" ? "solid black" : "solid magenta"));
                prompts.insert(prompt);
            }
    CHECK(prompts.size() == 30);
    CHECK(guisePrompt({"A Pink dragon"}, false).contains("solid bright green"));
}

TEST_CASE_METHOD(Workshop, "No two pictures are ordered with one seed, even with a seed of the artist's") {
    order(drawer, {}, 4);
    order(drawer, {}, 4);
    CHECK(order(drawer, {}, 3, {{"seed", 77}}).first().request.input["seed"] == 77);
    order(drawer, {}, 3, {{"seed", 77}});
    approve("made2");
    order(drawer, {}, 4);
    QSet<int> seeds;
    for (const Order& each : orders) seeds.insert(each.request.input["seed"].toInt());
    CHECK(seeds.size() == 18);
}

TEST_CASE_METHOD(Workshop, "Every model that is offered can be ordered from") {
    design.guise = {design.guise.options, take(foxPicture()), 5};
    design.guise.style = take(foxPicture(1));
    int offered = 0;
    for (const QStringList& references : {QStringList(), QStringList{take(foxPicture(2))}})
        for (const Model& model : catalogue.models) {
            design.guise.references = references;
            CAPTURE(model.ref().toStdString());
            if (suitsViews(model, design.guise) && references.isEmpty())
                CHECK(assetsIn(order(model.ref(), {Direction::North}, 1).first().request.input).size() >= 1);
            if (!suitsGuise(model, design.guise)) continue;
            const QStringList sent = assetsIn(order(model.ref(), {}, 1).first().request.input);
            CHECK(sent.contains(design.guise.style) == (model.control(Role::Style) != nullptr));
            CHECK(sent.size() == references.size() + sent.count(design.guise.style));
            ++offered;
        }
    CHECK(offered > 10);
}

TEST_CASE_METHOD(Workshop, "A small transparent reference reaches the model large and on white") {
    QImage sketch(32, 48, QImage::Format_ARGB32);
    sketch.fill(0);
    sketch.setPixel(16, 24, 0xff000000);
    design.guise.references = {take(sketch)};
    const QImage sent = picture(assetsIn(order(editor, {}, 1).first().request.input).first());
    CHECK(sent.height() >= 512);
    CHECK(sent.pixel(0, 0) == 0xffffffff);
    CHECK(sent.pixel(sent.width() / 2 + 2, sent.height() / 2 + 2) == 0xff000000);
}

TEST_CASE_METHOD(Workshop, "Approving freezes the picture's own seed and references, and the views reuse them") {
    const QString reference = take(foxPicture(1)), fox = take(foxPicture());
    design.guise.references = {reference};
    const int seed = order(editor, {}, 2).last().request.input["seed"].toInt();
    orders.last().results = {fox};
    design.guise.references.clear();
    approve(fox);
    CHECK(design.guise.seed == seed);
    CHECK(design.guise.references == QStringList{reference});

    CHECK(missingViews(design.guise, orders) ==
          QList{Direction::South, Direction::SouthEast, Direction::NorthEast, Direction::North});
    QSet<QString> prompts;
    for (const Order& view : order(editor, missingViews(design.guise, orders), 1)) {
        const QStringList sent = assetsIn(view.request.input);
        REQUIRE(sent.size() == 2);
        CHECK(store.assets().find(sent[0])->from == fox);
        CHECK(store.assets().find(sent[1])->from == reference);
        CHECK(picture(sent[0]).pixel(0, 0) == 0xff00ff00);
        CHECK(view.request.prompt.contains("solid green"));
        CHECK(view.request.input["seed"] == seed);
        prompts.insert(view.request.prompt);
    }
    CHECK(prompts.size() == 4);
    CHECK(missingViews(design.guise, orders).isEmpty());
    orders.last().state = Order::State::Unknown;
    CHECK(missingViews(design.guise, orders).isEmpty());
    orders.last().state = Order::State::Failed;
    CHECK(missingViews(design.guise, orders) == QList{Direction::North});
    CHECK(order(editor, {Direction::South}, 1).first().request.input["seed"] != seed);
}

TEST_CASE_METHOD(Workshop, "The camera-angle model goes round from front to back at the chosen elevation") {
    approve(take(foxPicture()));
    design.guise.options.elevation = "isometric";
    double yaw = 0;
    for (const Order& view : order(turner, missingViews(design.guise, orders), 1)) {
        CHECK(view.request.input["horizontal_angle"] == yaw);
        CHECK(view.request.input["vertical_angle"] == 30);
        yaw += 45;
    }
    CHECK(yaw == 225);
}

TEST_CASE_METHOD(Workshop, "Approving another picture keeps the old version as it was, with its views") {
    order(drawer, {}, 1);
    approve("made0");
    design = withView(design, Direction::North, "back", {});
    const Guise first = design.guise;
    design.guise.options = {"A wolf", "t-pose"};
    design.guise.options.facing = first.options.facing;
    order(drawer, {}, 1);
    approve("made1");
    CHECK(design.guise.views.isEmpty());
    CHECK(design.brief.facing == "s");
    const Guise second = design.guise;

    approve("made0");
    CHECK(design.guise == first);
    CHECK(versionsOf(design).size() == 2);
    design = withoutVersion(design, "made0");
    CHECK(design.guise == second);
    design = withoutVersion(design, "made1");
    CHECK(versionsOf(design).isEmpty());
    CHECK(design.guise.options.description == "A wolf");
}

TEST_CASE_METHOD(Workshop, "A picture that faces left is mirrored for the right") {
    const Facing facing = GENERATE(Facing::Left, Facing::Right);
    const QString fox = take(foxPicture(0, facing));
    const StillFigure figure = figureOf(store, fox, false, Job());
    approve(fox, figure);
    CHECK(stillFacing(design.guise, Direction::East).isMirrored == (facing == Facing::Left));
    design = withView(design, Direction::SouthEast, fox, figure);
    CHECK(stillFacing(design.guise, Direction::SouthEast).isMirrored == (facing == Facing::Left));
    design = withViewMirrored(design, Direction::SouthEast);
    CHECK(stillFacing(design.guise, Direction::SouthEast).isMirrored == (facing == Facing::Right));
}

TEST_CASE_METHOD(Workshop, "Nothing is drafted without a description, or from a picture that has gone") {
    design.guise.options.description = " ";
    CHECK_THROWS_AS(order(drawer, {}, 1), Error);
    CHECK_THROWS_AS(order(editor, {Direction::North}, 1), Error);
    approve("gone");
    CHECK_THROWS_AS(order(editor, {Direction::North}, 1), Error);
    CHECK(orders.isEmpty());
}

}  // namespace cw::test
