#include "core/ops/generate/intake.h"
#include "tests/support/desk/fox_clips.h"
#include "tests/support/desk/generate_desk.h"
#include "widgets/common/controls.h"
#include "widgets/common/ordering/model_choice.h"
#include "widgets/common/ordering/order_bar.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QDialog>
#include <QMessageBox>
#include <QTextDocumentFragment>

using namespace cw;
using namespace cw::test;

namespace {

const QString seedance = "fal:fal-ai/bytedance/seedance/v1.5/pro/image-to-video";
const QString hailuo = "fal:fal-ai/minimax/hailuo-2.3/standard/image-to-video";

/// A picture model's run, made to cost `dollars`.
Drafting draftingAt(double dollars, bool sendsPicture) {
    return [dollars, path = sendsPicture ? stillPicture() : QString()](Store& store, const Job& job) {
        Request request{"fal", "fal-ai/z-image/turbo", Medium::Image, {{"prompt", "a fox"}}, {"images[].url"}};
        request.cost.dollars = dollars;
        if (!path.isEmpty()) request.input["image_url"] = fileOf(takeIn(store, path, job).id);
        return QList{Draft{request}};
    };
}

QString question(const Desk& desk) {
    waitUntil([&] { return desk.shown<QMessageBox>() != nullptr; });
    desk.waitForKeyboard();
    return desk.shown<QMessageBox>()->text();
}

/// A choice of video models over a bar, as a page has them.
struct Panel {
    explicit Panel(const GenerateDesk& desk) : dialog(desk.window.get()) {
        desk.show(Atelier::Step::Queue);  // which has no choice of its own
        Outfitter& outfitter = desk.atelier().outfitter;
        choice =
            new ModelChoice(outfitter, {"trial", [](const Model& model) { return model.medium == Medium::Video; },
                                        [](const Model&) { return Wish{.prompt = "walks", .image = "still"}; }, true});
        auto* column = new QVBoxLayout(&dialog);
        column->addWidget(choice);
        column->addWidget(bar = new OrderBar(outfitter, order));
        dialog.resize(320, 640);
        dialog.open();
        desk.waitForKeyboard();
    }

    QDialog dialog;
    QAction* order = makeAction("", "Order", {}, {}, &dialog);
    ModelChoice* choice;
    OrderBar* bar;
};

void pick(const Desk& desk, const QString& list, int index) {
    auto& box = desk.named<QComboBox>(list);
    REQUIRE(index >= 0);
    box.setCurrentIndex(index);
    emit box.activated(index);
    QCoreApplication::processEvents();
}

void pickModel(const Desk& desk, const QString& ref) {
    pick(desk, "Model", desk.named<QComboBox>("Model").findData(ref));
}

}  // namespace

TEST_CASE("No picture leaves before the artist has agreed, who is asked once") {
    const GenerateDesk desk(GenerateDesk::Start::Unasked);
    Outfitter& outfitter = desk.atelier().outfitter;
    outfitter.order("Words alone", draftingAt(0.01, false));
    desk.waitForOrders(1);

    outfitter.order("Declined", draftingAt(0.01, true));
    CHECK(question(desk).contains("are sent to fal"));
    desk.click("Cancel");
    desk.settle();
    CHECK(desk.fal.count(FakeProvider::Step::Upload) == 0);
    CHECK(desk.orders().orders().size() == 1);

    outfitter.order("Agreed", draftingAt(0.01, true));
    question(desk);
    desk.click("Send to fal");
    desk.waitForOrders(2);
    outfitter.order("Unasked", draftingAt(0.01, true));
    desk.waitForOrders(3);
    CHECK(desk.fal.submitCount() == 3);
}

TEST_CASE("An order past the budget is placed only if the artist raises it") {
    const GenerateDesk desk;
    Outfitter& outfitter = desk.atelier().outfitter;
    outfitter.order("Within", draftingAt(15, false));
    desk.waitForOrders(1);
    CHECK(desk.button("Spending")->text() == "$15.00 of $20.00");

    outfitter.order("Past", draftingAt(7.5, false));
    CHECK(question(desk).contains("$5.00 is left"));
    desk.press(Qt::Key_Return);
    desk.settle();
    CHECK(desk.fal.submitCount() == 1);

    outfitter.order("Past", draftingAt(7.5, false));
    question(desk);
    desk.click("Raise it to $23.00 and order");
    desk.waitForOrders(2);
    CHECK(desk.button("Spending")->text() == "$22.50 of $23.00");

    desk.session().history().undo();
    desk.session().history().redo();
    desk.settle();
    CHECK(desk.fal.submitCount() == 2);
}

TEST_CASE("Without its key a model orders nothing, and leads to Preferences") {
    const GenerateDesk desk(GenerateDesk::Start::NoKey);
    desk.atelier().outfitter.order("No key", draftingAt(0.01, false));
    CHECK(question(desk).contains("Nothing has been ordered"));
    desk.click("Open Preferences");
    waitUntil([&] { return desk.button("Test fal") != nullptr; });
    CHECK(desk.orders().orders().isEmpty());
}

TEST_CASE("A double click orders once") {
    const GenerateDesk desk;
    const Panel panel(desk);
    int clicks = 0;
    QObject::connect(panel.order, &QAction::triggered, [&] { ++clicks; });
    panel.bar->showOffer({{0.25}, {0.5}});
    CHECK(desk.words().contains("2 runs: about $0.75"));
    desk.doubleClickAt(*desk.button("Order"), {10, 10});
    CHECK(clicks == 1);
}

TEST_CASE("A model shows only the controls that it has, and a setting is an edit that changes the price") {
    const GenerateDesk desk;
    const Panel panel(desk);
    const auto controls = [&] {
        QStringList keys;
        for (const QWidget* widget : panel.choice->findChildren<QWidget*>())
            if (widget->isVisible()) keys.append(QTextDocumentFragment::fromHtml(widget->toolTip()).toPlainText());
        return keys;
    };
    desk.click("Settings of Model");
    pickModel(desk, hailuo);
    CHECK(controls().contains("duration"));
    for (const char* absent : {"camera_fixed", "generate_audio", "resolution"})
        CHECK_FALSE(controls().contains(absent));

    pickModel(desk, seedance);
    for (const char* present : {"camera_fixed", "generate_audio", "resolution"}) CHECK(controls().contains(present));
    CHECK_FALSE(controls().contains("seed"));

    const Model model = panel.choice->models().first();
    const auto request = [&] { return requestFor(model, panel.choice->wishFor(model)); };
    const Request cheap = request();
    const QString length = model.control(Role::Duration)->label;
    pick(desk, length, desk.named<QComboBox>(length).findText("8"));
    CHECK(request().input["duration"] == "8");
    CHECK(request().cost.dollars == Approx(2 * cheap.cost.dollars));
    desk.session().history().undo();
    CHECK(request() == cheap);
    CHECK(desk.named<QComboBox>(length).currentText() == "4");

    desk.click("Compare with another model");
    CHECK(panel.choice->models().size() == 2);
    desk.click("Leave this model out");
    CHECK(panel.choice->models().size() == 1);
    CHECK(panel.choice->models().first() != model);
}
