#include "tests/briefs/fox_project.h"

#include "core/generate/prompts/motion.h"
#include "core/ops/generate/campaign_moves.h"
#include "core/ops/generate/clips_remedy.h"
#include "tests/support/filmed.h"

#include <QRandomGenerator>
#include <QTransform>

using namespace cw;
using namespace cw::test;

namespace {

QRect figureIn(const QImage& still) {
    QRect box;
    const QRgb key = still.pixel(0, 0);
    for (int y = 0; y < still.height(); y += 2)
        for (int x = 0; x < still.width(); x += 2)
            if (still.pixel(x, y) != key) box |= QRect(x, y, 2, 2);
    return box;
}

QList<Order> asOrders(const QList<Draft>& drafts) {
    QList<Order> orders;
    for (const Draft& draft : drafts) orders.append({.request = draft.request, .purpose = draft.purpose});
    return orders;
}

}  // namespace

TEST_CASE("One click drafts four loops that start and end on the prepared still, at the price that was shown") {
    FoxProject fox;
    const QList<Cost> shown = costsOf(fox.plan());
    const QList<Draft> drafts = fox.drafts();
    REQUIRE(drafts.size() == 4);
    CHECK(drafts[0].request.seed == 4711);
    for (const Draft& draft : drafts) {
        const QJsonObject& input = draft.request.input;
        CHECK(input["image_url"] == fileOf(draft.purpose.more["still"].toString()));
        CHECK(input["end_image_url"] == input["image_url"]);
        CHECK(input["camera_fixed"] == true);
        CHECK(input["seed"] == *draft.request.seed);
        CHECK(draft.request.cost == shown[0]);
        CHECK(draft.purpose == Purpose{"clip", "fox", "walk", "e", drafts[0].purpose.batch, draft.purpose.more});
        CHECK(draft.purpose.more["loops"] == true);
    }
    const QImage still = fox.pictureIn(drafts[0], "image_url");
    CHECK(drafts[0].request.prompt.contains("solid " + keyNameOf(still.pixel(0, 0)) + " background"));
}

TEST_CASE("A jump does not end on its first picture, and has headroom") {
    FoxProject fox;
    fox.turnTo("jump");
    const Draft draft = fox.drafts().first();
    CHECK_FALSE(draft.request.input.contains("end_image_url"));
    const QRect figure = figureIn(fox.pictureIn(draft, "image_url"));
    CHECK(figure.top() > 0.6 * figure.height());
}

TEST_CASE("Several models take turns, each with a still of its own size and the negative list in its own way") {
    FoxProject fox;
    fox.brief().count = 5;
    const QList<Draft> drafts = fox.drafts({seedance, wan});
    REQUIRE(drafts.size() == 5);
    CHECK(drafts[4].request.model == seedance);
    CHECK(drafts[3].request.model == wan);
    CHECK(fox.pictureIn(drafts[0], "image_url").height() < fox.pictureIn(drafts[1], "image_url").height());
    CHECK(drafts[0].request.prompt.contains("One continuous, steady shot"));
    CHECK_FALSE(drafts[1].request.prompt.contains("One continuous, steady shot"));
    CHECK(drafts[1].request.input["negative_prompt"].toString().contains("zoom"));
}

TEST_CASE("No seed is bought twice for one request, even if the artist has fixed it") {
    FoxProject fox;
    if (GENERATE(false, true)) fox.project.generating.settings[falModel(seedance).ref()] = {{"seed", 7}};
    QList<Draft> all;
    for (int click = 0; click < 3; ++click) all += fox.drafts({seedance}, asOrders(all));
    QSet<int> seeds;
    for (const Draft& draft : all) seeds.insert(draft.request.input["seed"].toInt());
    CHECK(seeds.size() == 12);
    fox.turnTo("run");
    CHECK(fox.drafts({seedance}, asOrders(all)).first().request.seed == all.first().request.seed);
}

TEST_CASE("The west is animated from the east's still, mirrored, and the north asks for its own") {
    FoxProject fox;
    const QImage east = fox.pictureIn(fox.drafts().first(), "image_url");
    fox.turnTo("walk", Direction::West);
    const QImage west = fox.pictureIn(fox.drafts().first(), "image_url");
    CHECK(west != east);
    CHECK(std::abs(figureIn(west).left() - (east.width() - 1 - figureIn(east).right())) <= 3);
    fox.turnTo("walk", Direction::North);
    REQUIRE(obstacleTo(fox.plan()));
    CHECK(obstacleTo(fox.plan())->cause.contains("north"));
    CHECK_THROWS_AS(fox.drafts(), Error);
}

TEST_CASE("An end frame stands on the still's ground at the still's scale, whatever size its file has") {
    FoxProject fox;
    fox.turnTo("death");
    fox.brief().road = "end";
    REQUIRE(obstacleTo(fox.plan()));
    const double zoom = GENERATE(1.0, 2.5);
    const QImage lying = foxPicture().transformed(QTransform().rotate(-90).scale(zoom, zoom), Qt::SmoothTransformation);
    fox.design().endFrame = fox.add(lying, "lying.png");
    const Draft draft = fox.drafts().first();
    const QImage first = fox.pictureIn(draft, "image_url"), last = fox.pictureIn(draft, "end_image_url");
    REQUIRE(last.size() == first.size());
    CHECK(last.pixel(0, 0) == first.pixel(0, 0));
    CHECK(std::abs(figureIn(last).width() - figureIn(first).height()) <= 0.03 * figureIn(first).height());
    CHECK(last.rect().adjusted(2, 2, -2, -2).contains(figureIn(last)));
    CHECK(std::abs(figureIn(last).bottom() - figureIn(first).bottom()) <= 0.08 * first.height());
}

TEST_CASE("Pixel art is asked for at 720p and priced so, unless the artist has chosen the resolution") {
    FoxProject fox;
    const Cost small = costsOf(fox.plan({grok})).first();
    fox.design().guise.options.isPixelArt = true;
    CHECK(costsOf(fox.plan({grok})).first().dollars > small.dollars);
    CHECK(fox.drafts({grok}).first().request.input["resolution"] == "720p");
    fox.project.generating.settings[falModel(grok).ref()] = {{"resolution", "480p"}};
    CHECK(fox.drafts({grok}).first().request.input["resolution"] == "480p");
}

TEST_CASE("Every video model can be ordered by each road that it is offered for") {
    FoxProject fox;
    const Filmed driving({.frameCount = 72});
    fox.design().drivingClip = takeIn(*fox.store, driving.path, Job()).id;
    fox.design().endFrame = fox.add(foxPicture().scaled(330, 260), "end.png");
    fox.design().guise.references = {fox.design().guise.picture};
    fox.brief().count = 2;
    for (const QString road : {"still", "text", "end", "drive"}) {
        fox.brief().road = road;
        int offered = 0;
        for (const Model& model : shippedCatalogue().models) {
            if (!suitsRoad(model, road) || model.control(Role::Style)) continue;
            ++offered;
            CAPTURE(road, model.ref());
            const ClipPlan plan = clipPlanOf(fox.project, "fox", {model});
            const QList<Draft> drafts = clipDrafts(plan, {}, *fox.store, Job());
            const QStringList files = assetsIn(drafts[0].request.input);
            CHECK(files.isEmpty() == (road == "text"));
            CHECK(files.contains(fox.design().drivingClip) == (road == "drive"));
            CHECK((road == "text" || files.contains(drafts[0].purpose.more["still"].toString())));
            CHECK((!model.control(Role::Seed) || drafts[0].request.input != drafts[1].request.input));
            const StillFacts facts = clipStills(plan.design, model, {}, *fox.store, Job()).facts;
            CHECK(costsOf(plan, facts)[0] == drafts[0].request.cost);
            // A move set is priced before its stills are looked at.
            if (road == "still")
                CHECK(costsOf(plan)[0].dollars == Approx(drafts[0].request.cost.dollars).epsilon(0.05));
        }
        CHECK(offered >= 3);
    }
}

TEST_CASE("A picture that cannot be cut out, or a driving clip that is none, is named before anything is drafted") {
    FoxProject fox;
    fox.brief().road = "drive";
    fox.design().drivingClip = fox.design().guise.picture;
    CHECK(errorFrom([&] { std::ignore = fox.drafts({"fal-ai/wan/v2.2-14b/animate/move"}); }).subject.startsWith("fox"));

    QImage busy(12, 12, QImage::Format_RGB32);
    QRandomGenerator chance(3);
    for (int index = 0; index < 144; ++index) busy.setPixel(index % 12, index / 12, chance.generate() | 0xff000000U);
    fox.brief().road = "still";
    fox.design().guise.picture = fox.add(busy.scaled(300, 300), "market.png");
    const qsizetype assets = fox.store->assets().list().size();
    CHECK(errorFrom([&] { std::ignore = fox.drafts(); }).subject.startsWith("market"));
    CHECK(fox.store->assets().list().size() == assets);
}

TEST_CASE("Each remedy changes the next request, also where the prompt was edited, until it says that it cannot") {
    FoxProject fox;
    if (GENERATE(false, true)) fox.brief() = withEditedWords(fox.brief(), {.prompt = "A fox walks."});
    fox.project.generating.settings[falModel(seedance).ref()] = {{"duration", "8"}};
    const auto request = [](const ClipPlan& plan) {
        return requestFor(plan.models[0], clipWish(plan, plan.models[0]));
    };
    for (const Remedy remedy : {Remedy::Shorten, Remedy::LowerMotion, Remedy::SplitAction}) {
        ClipPlan plan = fox.plan();
        Remedied remedied = withRemedy(plan, remedy);
        const ClipPlan next{"fox", remedied.design, plan.models, remedied.settings};
        CHECK(request(next) != request(plan));
        CHECK((remedy != Remedy::Shorten || request(next).input["duration"] == "4"));
        const QString news = remedied.news;
        for (int again = 0; again < 4; ++again) {
            plan = {"fox", remedied.design, plan.models, remedied.settings};
            remedied = withRemedy(plan, remedy);
        }
        CHECK(remedied.design == plan.design);
        CHECK(remedied.news != news);
    }
    CHECK(withRemedy(fox.plan(), Remedy::FixStill).needsStill);
}

TEST_CASE("Splitting a jump puts its three parts in the move set, in its place") {
    FoxProject fox;
    fox.turnTo("jump");
    fox.brief().actions = "walk,jump,attack";
    const Design design = withRemedy(fox.plan(), Remedy::SplitAction).design;
    CHECK(design.brief.action == "jump_takeoff");
    CHECK(setActionsOf(design) == QStringList{"walk", "jump_takeoff", "jump_fall", "jump_land", "attack"});
}

TEST_CASE("Of two opposite directions only one is ordered, and it is one with a still of its own") {
    FoxProject fox;
    fox.brief().actions = "walk";
    CHECK(setMovesOf(fox.design()) == QList<SetMove>{{"walk", Direction::East}});
    fox.design().guise.options.facing = "w";
    CHECK(setMovesOf(fox.design()) == QList<SetMove>{{"walk", Direction::West}});
    for (const char* way : {"s", "se", "e", "ne", "n"}) fox.design().guise.views[way] = fox.design().guise.picture;
    CHECK(setMovesOf(fox.design()).size() == 5);
    fox.brief().skipsMirrors = false;
    CHECK(setMovesOf(fox.design()).size() == 8);
    fox.design().guise = {.options = {.framing = "item"}, .picture = fox.design().guise.picture};
    CHECK(setMovesOf(fox.design()).size() == 1);
}

TEST_CASE("A flame does not open on a walk, nor a three-quarter view on a direction that it has no still for") {
    FoxProject fox;
    CHECK(openingBrief(fox.design()) == Brief());
    fox.design().guise.options.framing = "effect";
    CHECK(openingBrief(fox.design()).action == "flicker");
    fox.design().guise.options.framing = "three-quarter";
    CHECK(openingBrief(fox.design()) == Brief{.facing = "se"});
}
