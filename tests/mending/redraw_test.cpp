#include "core/media/clip.h"
#include "core/ops/generate/redraw.h"
#include "core/recipe/draw.h"
#include "core/recipe/evaluate.h"
#include "core/recipe/propose.h"
#include "core/recipe/studies.h"
#include "core/recipe/touch_up.h"
#include "tests/mending/props.h"

#include <QPainter>

#include <random>

using namespace cw;
using namespace cw::test;

namespace {

constexpr int bad = Blotted::badFrame;

const Blotted& blotted() {
    static const Blotted one;
    return one;
}

struct Redrawing : Shelved {
    Redrawing() {
        const Asset source = take(blotted().frames());
        cutouts = studies.cutouts(store.assets().pathOf(source.id), {}, Job());
        const Recipe recipe = proposeRecipe(*cutouts, {{0, 12}, Playback::Loop}, {12}, 128, Job());
        complaint = {{"walk", "walk", "fox", source.id, recipe}, bad, "a blot on the tail"};
    }

    [[nodiscard]] const Recipe& recipe() const { return complaint.entry.recipe; }
    [[nodiscard]] FrameInCompany company() const { return frameInCompany(*cutouts, recipe(), bad, Job()); }
    [[nodiscard]] Draft draft(const Model& editor) {
        return draftRedraw(store, *cutouts, complaint, editor, redrawWish(complaint, editor, 0), Job());
    }
    [[nodiscard]] Redrawn fit(const QImage& answer) {
        writeBytes(folder.filePath("answer.png"), pngOf(answer));
        return fitRedraw(store.assets(), answered({}, {folder.filePath("answer.png")}), recipe(), company(), Job());
    }

    Studies studies;
    std::shared_ptr<const Cutouts> cutouts;
    Complaint complaint;
    QTemporaryDir folder;
};

QImage truth() {
    return blotted().stage.cutOut(bad);
}

Mismatch fromTruth(const Patch& patch, const QImage& wanted = truth()) {
    return mismatchOf(onCanvas(patch, wanted.rect()), wanted);
}

}  // namespace

TEST_CASE("The frame goes out on a key colour, before its neighbours and the approved picture") {
    Redrawing redrawing;
    redrawing.complaint.guise.picture = redrawing.take(blotted().frames() + "/0.png").id;
    const Draft draft = redrawing.draft(redrawing.model("fal-ai/nano-banana-2/edit"));
    const QJsonArray files = draft.request.input["image_urls"].toArray();
    REQUIRE(files.size() == 4);
    CHECK(redrawing.store.assets().find(assetsIn({{"file", files[3]}}).value(0)).value().from ==
          redrawing.complaint.guise.picture);
    QList<QImage> sent;
    for (int place = 0; place < 3; ++place)
        sent << QImage(redrawing.store.assets().pathOf(assetsIn({{"file", files[place]}}).value(0)));
    CHECK(blotPixelsIn(sent[0]) > 10'000);
    CHECK(blotPixelsIn(sent[1]) + blotPixelsIn(sent[2]) == 0);
    CHECK(sent[1] != sent[2]);
    const QColor key = sent[0].pixelColor(0, 0);
    CHECK(key.hsvSaturation() > 150);
    for (const QImage& picture : std::as_const(sent)) {
        CHECK(picture.size() == QSize(1024, 1024));
        CHECK(picture.pixelColor(1023, 1023) == key);
        CHECK(picture.pixelColor(560, 400) != key);
    }
    CHECK(draft.request.prompt.contains("Fix this: a blot on the tail. Image 2 is the frame before it. Image 3 is the "
                                        "frame after it. Image 4 shows how the character should look."));
    CHECK(draft.purpose.kind == "frame");
}

TEST_CASE("The prompt names just the pictures that each model is sent") {
    Redrawing redrawing;
    redrawing.complaint.guise.picture = "approved";
    QList<Model> models = redrawing.catalogue.models;
    models.removeIf(std::not_fn(redraws));
    REQUIRE(models.size() > 3);
    models.append({.label = "One picture",
                   .use = Use::Edit,
                   .controls = {{"prompt", "", Role::Prompt}, {"image", "", Role::Image, Control::Type::File}}});
    for (const Model& model : std::as_const(models)) {
        CAPTURE(model.label);
        const Request request = requestFor(model, redrawWish(redrawing.complaint, model, 0));
        const qsizetype pictures = assetsIn(request.input).size();
        CHECK(request.prompt.contains(QString("image %1").arg(pictures), Qt::CaseInsensitive));
        CHECK_FALSE(request.prompt.contains(QString("image %1").arg(pictures + 1), Qt::CaseInsensitive));
        CHECK(redrawWish(redrawing.complaint, model, 1).seed != redrawWish(redrawing.complaint, model, 0).seed);
    }
}

TEST_CASE("A frame's neighbours are the picks that play beside it") {
    const auto around = [](Playback playback, const QList<int>& frames, int frame) {
        Recipe recipe{.action = {{0, 20}, playback}};
        for (const int each : frames) recipe.picks.append(Pick{each});
        const Neighbours found = neighboursOf(recipe, frame);
        return QList{found.before.value_or(-1), found.after.value_or(-1)};
    };
    CHECK(around(Playback::Loop, {0, 4, 8}, 0) == QList{8, 4});
    CHECK(around(Playback::Once, {0, 4, 8}, 0) == QList{-1, 4});
    CHECK(around(Playback::Once, {0, 4, 4, 8}, 4) == QList{0, 8});
    CHECK(around(Playback::Once, {0, 4, 8}, 6) == QList{4, 8});
    CHECK(around(Playback::Loop, {3}, 3) == QList{-1, -1});
}

TEST_CASE("A shifted, rescaled and recoloured answer lands on the frame, in the frame's colours") {
    Redrawing redrawing;
    std::mt19937 random(11);
    const auto within = [&](double least, double most) {
        return least + (most - least) * double(random() % 1000) / 999;
    };
    for (int trial = 0; trial < 8; ++trial) {
        const double scale = within(0.9, 2.4);
        const Straying straying{.canvas = {int(scale * within(420, 560)), int(scale * within(400, 480))},
                                .scale = scale,
                                .shift = {within(-30, 30), within(-30, 30)},
                                .gain = within(0.82, 0.95),
                                .gamma = within(0.85, 1.2),
                                .warmth = within(-10, 10)};
        CAPTURE(trial, scale);
        const Redrawn redrawn = redrawing.fit(strayed(truth(), straying));
        const Mismatch found = fromTruth(redrawn.matched);
        CHECK(redrawn.notes.isEmpty());
        CHECK(found.offset < 0.35);
        CHECK(found.overlap > 0.975);
        CHECK(found.colour < 4.5);
        CHECK(found.colour < 0.7 * fromTruth(redrawn.asAnswered).colour);
    }
}

TEST_CASE("Colours that the model has pushed until they clip come back too") {
    Redrawing redrawing;
    const Redrawn redrawn = redrawing.fit(strayed(truth(), {.gain = 1.12, .gamma = 1.25, .warmth = 12}));
    CHECK(fromTruth(redrawn.asAnswered).colour > 10);
    CHECK(fromTruth(redrawn.matched).colour < 4.5);
}

TEST_CASE("What the model changed neither moves the figure nor is changed back") {
    Redrawing redrawing;
    QImage changed = truth();
    const QRect whole = trimmed({changed, {}}).box();
    QPainter painter(&changed);
    SECTION("a banner over its head") {
        painter.fillRect(whole.center().x() - 30, whole.top() - 45, 150, 70, Qt::darkBlue);
    }
    SECTION("no legs") {
        painter.setCompositionMode(QPainter::CompositionMode_Clear);
        painter.fillRect(whole.adjusted(0, whole.height() * 6 / 10, 0, 0), Qt::black);
    }
    SECTION("a blue lower half") {
        painter.setCompositionMode(QPainter::CompositionMode_SourceAtop);
        painter.fillRect(whole.adjusted(0, whole.height() * 6 / 10, 0, 0), QColor(40, 60, 220, 170));
    }
    painter.end();
    const Mismatch found = fromTruth(redrawing.fit(strayed(changed, {.canvas = {760, 760}})).matched, changed);
    CHECK(found.offset < 0.5);
    CHECK(found.overlap > 0.97);
    CHECK(found.colour < 6);
}

TEST_CASE("An answer that is nothing like the frame is placed by its bulk, with a warning") {
    Redrawing redrawing;
    QImage other(500, 500, QImage::Format_RGB32);
    other.fill(Qt::green);
    QPainter painter(&other);
    for (int ring = 0; ring < 8; ++ring) {
        painter.setBrush(QColor::fromHsv(200 + 20 * ring, 200, 220));
        painter.drawEllipse(QPoint(200 + 5 * ring, 260), 150 - 18 * ring, 190 - 22 * ring);
    }
    painter.end();
    const Redrawn redrawn = redrawing.fit(other);
    CHECK(redrawn.notes.join(' ').contains("too little in common"));
    CHECK(redrawn.matched.picture == redrawn.asAnswered.picture);
    CHECK(fromTruth(redrawn.matched).offset < 20);
}

TEST_CASE("An answer with scenery, or with nothing in it, is refused") {
    Redrawing redrawing;
    QImage blank(300, 300, QImage::Format_RGB32);
    blank.fill(Qt::black);
    CHECK_THROWS_AS(redrawing.fit(blank), Error);
    CHECK_THROWS_AS(redrawing.fit(QImage(Street({320, 240}, 1).frames() + "/0.png")), Error);
}

TEST_CASE("Taking a redrawn frame replaces all of that frame, and no other") {
    Redrawing redrawing;
    const Patch redrawn = redrawing.fit(strayed(truth())).matched;
    const Recipe taken = withRedrawn(redrawing.recipe(), redrawing.company(), redrawn);
    const auto drawn = [&](const Recipe& recipe, int frame, const Matte& matte = {}) {
        const auto cutouts = redrawing.cutouts->withMatte(matte);
        return drawFrame(*cutouts, recipe, frame, cutouts->at(frame, Job()), Job(), Layer::Space::Source);
    };
    CHECK(blotPixelsIn(drawn(redrawing.recipe(), bad).picture) > 3000);
    CHECK(drawn(taken, bad).picture == redrawn.picture);
    CHECK(drawn(taken, bad).place == redrawn.place);
    CHECK(drawn(taken, bad, {.options = {.edge = 8}}).picture == redrawn.picture);
    CHECK(drawn(taken, bad + 1).picture == drawn(redrawing.recipe(), bad + 1).picture);
    for (const Cell& cell : evaluate(*redrawing.cutouts, taken, Job()).cells) CHECK(blotPixelsIn(cell.picture) == 0);
    CHECK(withoutPaintOn(taken, bad) == redrawing.recipe());
}
