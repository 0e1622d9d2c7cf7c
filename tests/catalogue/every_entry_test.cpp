#include "core/generate/catalogue/entry.h"
#include "core/generate/catalogue/misfit.h"
#include "core/generate/catalogue/setting.h"
#include "core/generate/providers/service.h"
#include "tests/catalogue/built_in.h"

#include <QRandomGenerator>

using namespace cw;
using namespace cw::test;

namespace {

QJsonValue valueFor(const Model& model, Role role, const Wish& wish) {
    return model.control(role) ? valueOf(model, *model.control(role), wish) : QJsonValue();
}

Wish anyWish(QRandomGenerator& random) {
    const auto perhaps = [&random](const char* text) { return random.bounded(4) > 0 ? text : ""; };
    Wish wish = fullWish();
    wish.negative = QString("blur, ").repeated(random.bounded(200));
    wish.endImage = perhaps("end");
    wish.style = perhaps("style");
    wish.references.resize(random.bounded(3));
    for (int more = random.bounded(20); more > 0; --more) wish.references.append(QString::number(more));
    wish.seed = int(random.generate());
    wish.loops = random.bounded(2) == 0;
    wish.locksCamera = random.bounded(2) == 0;
    wish.seconds = random.bounded(40.0);
    wish.shape = random.bounded(3) == 0 ? 0 : 0.05 + random.bounded(6.0);
    wish.yaw = random.bounded(2000.0) - 1000;
    wish.pitch = random.bounded(400.0) - 200;
    return wish;
}

}  // namespace

TEST_CASE("The built-in catalogue has no faulty entry, and has something for every task") {
    for (const Error& problem : builtIn().problems) FAIL_CHECK(problem.message().toStdString());
    const QList<std::pair<Medium, Use>> tasks{
        {Medium::Image, Use::Make},   {Medium::Image, Use::Edit}, {Medium::Image, Use::Turn},
        {Medium::Image, Use::CutOut}, {Medium::Video, Use::Make}, {Medium::Video, Use::Drive},
        {Medium::Video, Use::CutOut}, {Medium::Mesh, Use::Make},  {Medium::Mesh, Use::Rig},
        {Medium::Motion, Use::Make},  {Medium::Sound, Use::Make}, {Medium::Style, Use::Make},
        {Medium::Text, Use::Make}};
    for (const auto& task : tasks)
        CHECK(std::ranges::any_of(builtIn().models,
                                  [&](const Model& model) { return std::pair(model.medium, model.use) == task; }));
}

TEST_CASE("No two entries of a provider share a label, and no control shares a role") {
    QStringList labels;
    for (const Model& model : builtIn().models) {
        INFO(model.ref().toStdString());
        labels.append(model.provider + model.label);
        for (const Control& control : model.controls)
            if (control.role != Role::None) CHECK(model.control(control.role) == &control);
    }
    CHECK(labels.removeDuplicates() == 0);
}

TEST_CASE("Every clip is by default short, narrow, silent and still of camera, and a loop ends where it starts") {
    for (const Model& model : builtIn().models) {
        if (model.medium != Medium::Video || model.use == Use::CutOut) continue;
        INFO(model.ref().toStdString());
        const Wish wish = fullWish();
        const QJsonObject input = requestFor(model, wish).input;
        CHECK(canvasOf(model, wish).width() <= canvasOf(model, wish).height());
        CHECK((model.use == Use::Drive || secondsOf(model, wish) >= 2));
        CHECK(secondsOf(model, wish) <= 6);
        if (const Control* duration = model.control(Role::Duration))
            for (const QJsonValue choice : duration->choices)
                CHECK((amountIn(choice) >= secondsOf(model, wish) || amountIn(choice) < 2));
        if (model.control(Role::Audio)) CHECK(valueFor(model, Role::Audio, wish) == false);
        if (model.control(Role::Resolution)) CHECK(input.contains(model.control(Role::Resolution)->key));
        if (model.control(Role::CameraLock))
            CHECK(QJsonArray{true, "static"}.contains(valueFor(model, Role::CameraLock, wish)));
        if (model.control(Role::EndImage)) CHECK(valueFor(model, Role::EndImage, wish) == fileOf("still"));
        for (const char* rewriter : {"enable_prompt_expansion", "prompt_optimizer", "auto_fix"})
            if (model.control(rewriter)) CHECK(input[rewriter] == false);
    }
}

TEST_CASE("Any wish makes a request that its model takes, at a price") {
    QRandomGenerator random(5);
    for (const Model& model : builtIn().models)
        for (int round = 0; round < 25; ++round) {
            INFO(model.ref().toStdString() << " round " << round);
            Wish wish = anyWish(random);
            if (model.control(Role::EndImage) && model.control(Role::EndImage)->isRequired) wish.loops = true;
            if (model.control(Role::Style) && model.control(Role::Style)->isRequired) wish.style = "style";
            const Request request = requestFor(model, wish);
            for (const Control& control : model.controls) {
                const QJsonValue value = valueOf(model, control, wish);
                REQUIRE((value.isNull() ? !control.isRequired : misfitOf(control, value).isEmpty()));
            }
            REQUIRE(request.cost == costOf(model, wish));
            REQUIRE((request.cost.dollars > 0) != serviceNamed(model.provider)->isOwnServer());
            REQUIRE(!canvasOf(model, wish).isEmpty());
            REQUIRE(!spellingOf(request.input).contains("null"));
        }
}

TEST_CASE("Every choice can be typed, is sent as the model spells it, and has a price") {
    for (const Model& model : builtIn().models)
        for (const Control& control : model.controls)
            for (const QJsonValue choice : choicesOf(model, control, fullWish())) {
                INFO(model.ref().toStdString() << ' ' << control.key.toStdString());
                Wish wish = fullWish();
                wish.settings = settingsFrom(model, {control.key + '=' + spellingOf(choice).toLower()});
                REQUIRE(requestFor(model, wish).input.value(control.key) == choice);
                REQUIRE(costOf(model, wish).dollars > 0);
            }
}

TEST_CASE("A longer clip, a finer one or one with sound never costs less") {
    for (const Model& model : builtIn().models) {
        INFO(model.ref().toStdString());
        const double usual = costOf(model, fullWish()).dollars;
        Wish wish = fullWish();
        wish.seconds = 60;
        CHECK(costOf(model, wish).dollars >= usual);
        for (const Role role : {Role::Audio, Role::Resolution})
            if (const Control* control = model.control(role)) {
                wish = fullWish();
                wish.settings[control->key] = role == Role::Audio ? QJsonValue(true) : control->choices.last();
                CHECK(costOf(model, wish).dollars >= usual);
            }
    }
}

TEST_CASE("The price and the canvas are shown even for a wish that is empty or wrong") {
    for (const Model& model : builtIn().models) {
        INFO(model.ref().toStdString());
        for (const QJsonValue junk :
             QJsonArray{QJsonValue(), "junk", -1, 1e300, QJsonArray{1}, json(R"({"width": 0})")}) {
            Wish wish;
            for (const Control& control : model.controls) wish.settings[control.key] = junk;
            REQUIRE(costOf(model, wish).dollars >= 0);
            REQUIRE(!canvasOf(model, wish).isEmpty());
        }
    }
}

TEST_CASE("Every entry reads back as it is written") {
    for (const Model& model : builtIn().models) {
        INFO(model.ref().toStdString());
        CHECK(modelFromEntry(json(entryTextOf(model)), model.ref()) == model);
    }
}

TEST_CASE("Each of fal's text-to-video models has a sibling that starts from a picture, and the other way round") {
    for (const Model& model : builtIn().models) {
        if (model.medium != Medium::Video || model.use != Use::Make || takesPicture(model)) continue;
        INFO(model.ref().toStdString());
        const Model* sibling = siblingOf(builtIn(), model);
        REQUIRE(sibling);
        CHECK(needsPicture(*sibling));
        CHECK(siblingOf(builtIn(), *sibling) == &model);
    }
    CHECK(!siblingOf(builtIn(), builtIn("runway:gen4.5")));
}
