#include "tests/support/desk/generate_desk.h"

#include "core/project/edits.h"
#include "tests/support/files.h"

#include <QDoubleSpinBox>
#include <QMessageBox>
#include <QTreeView>

using namespace cw;
using namespace cw::test;
using Step = FakeProvider::Step;
using Mishap = FakeProvider::Mishap;
using Phase = FakeProvider::Phase;

namespace {

struct QueueDesk : GenerateDesk {
    QueueDesk() { show(Atelier::Step::Queue); }

    void place(int count, const QString& action = "walk", const QString& provider = "fal",
               Medium medium = Medium::Image) const {
        const Request request{provider,
                              "fal-ai/z-image/turbo",
                              medium,
                              {{"prompt", "a <b>fox</b>"}, {"seed", 41}},
                              {},
                              {},
                              "a <b>fox</b>",
                              41,
                              {0.05}};
        const qsizetype before = orders().orders().size();
        orders().place(QList<Draft>(count, {request, {.kind = "clip", .action = action, .facing = "e"}}),
                       project().generating.budget);
        waitUntil([&] { return button("Cancel all") && list().model()->rowCount() == before + count; });
    }
    [[nodiscard]] QTreeView& list() const { return named<QTreeView>("Orders"); }
    [[nodiscard]] QString row(int number) const {
        QStringList cells;
        for (int column = 0; column < list().model()->columnCount(); ++column)
            cells.append(list().model()->index(number, column).data().toString());
        return cells.join('|');
    }
    [[nodiscard]] qsizetype count(Order::State state) const {
        return std::ranges::count(orders().orders(), state, &Order::state);
    }
    void waitForWords(const QString& text) const {
        waitUntil([&] { return words().contains(text); });
    }
    void answer(const QString& text) const {
        waitUntil([&] { return shown<QMessageBox>() && button(text); });
        click(text);
    }
};

}  // namespace

TEST_CASE("The Queue shows each order, and what each action has cost") {
    const QueueDesk desk;
    CHECK(desk.words().contains("Nothing has been ordered"));
    desk.place(2);
    desk.place(1, "jump");
    desk.waitForOrders(3);
    CHECK(desk.row(0) == "Jump, E|Z-Image Turbo|Done|$0.05|");
    const QString words = desk.words().simplified();
    CHECK(words.contains("seed 41"));
    CHECK(words.contains("Jump 1 $0.05 Walk 2 $0.10"));
    CHECK(words.contains("$19.85"));
    CHECK(!desk.button("Order again")->isEnabled());
    CHECK(desk.session().assets().size() >= 1);
}

TEST_CASE("An unknown order is ordered again only after a warning, and its money can be given back") {
    QueueDesk desk;
    desk.fal.spoil(Step::Submit, Mishap::Drop);
    desk.place(1);
    desk.waitForOrders(1);
    CHECK(desk.row(0).contains("Outcome unknown"));
    CHECK(desk.words().contains("provider's own list"));
    desk.click("Order again");
    desk.waitForWords("pay twice");
    CHECK(desk.fal.submitCount() == 1);
    desk.answer("Order it again");
    desk.waitForOrders(2);
    CHECK(desk.row(0).contains("Done"));
    CHECK(!desk.button("Order again")->isEnabled());

    desk.click("It was not billed");
    desk.answer("Give it back");
    desk.waitForWords("$19.95");
    CHECK(desk.row(1).contains("not billed"));
    CHECK(desk.fal.submitCount() == 2);
}

TEST_CASE("Paused orders are resumed, and a lost download is fetched again, from the Queue") {
    QueueDesk desk;
    desk.fal.spoil(Step::Submit, Mishap::NoCredit);
    desk.fal.spoil(Step::Download, Mishap::Expired, 4);
    desk.place(1);
    desk.waitForWords("Paused: 1");
    desk.click("Resume all");
    desk.waitForWords("Failed: 1");
    desk.click("Fetch again");
    desk.waitForWords("Done: 1");
    CHECK(desk.fal.submitCount() == 1);
}

TEST_CASE("Of two hundred orders, one is cancelled by key and then all, and the choice stays put meanwhile") {
    QueueDesk desk;
    desk.fal.hold(Step::Submit);
    desk.fal.keepJobs(Phase::Queued);
    desk.place(200);
    desk.clickRow("Orders", 2);
    desk.place(1, "jump");
    CHECK(desk.list().currentIndex().row() == 3);
    desk.press(Qt::Key_Delete);
    desk.waitForWords("Cancelled: 1");
    CHECK(desk.orders().orders()[197].state == Order::State::Cancelled);
    desk.click("Cancel all");
    desk.answer("Cancel them");
    desk.waitForWords("Cancelled: 197");
    desk.fal.release(Step::Submit);
    desk.waitForWords("Cancelled: 201");
    CHECK(desk.fal.submitCount() == 4);
}

TEST_CASE("The budget is an edit, and undoing it leaves the orders that it allowed") {
    QueueDesk desk;
    desk.fal.hold(Step::Submit);
    desk.enter("Budget", "0.1");
    desk.named("Budget").clearFocus();
    CHECK_THROWS_AS(desk.place(6), Error);
    desk.enter("Budget", "0.5");
    desk.place(6);
    desk.press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(desk.named<QDoubleSpinBox>("Budget").value() == 0.1);
    desk.fal.release(Step::Submit);
    desk.waitForOrders(6);
    CHECK(desk.count(Order::State::Done) == 6);
}

TEST_CASE("An untitled project with orders is unsaved work, and goes on after a crash") {
    QueueDesk desk;
    desk.fal.keepJobs(Phase::Running);
    desk.place(1);
    REQUIRE(desk.fal.waitFor(Step::Poll));
    CHECK(desk.session().isModified());
    desk.restart();
    desk.fal.keepJobs(Phase::Done);
    const QList<Recoverable> found = findRecoverable({});
    REQUIRE(found.size() == 1);
    desk.session().open(found.first().folder);
    desk.waitForOrders(1);
    CHECK(desk.session().assets().size() == 1);

    const QString saved = desk.saveAs("fox");
    CHECK(!desk.session().isModified());
    desk.restart();
    CHECK(findRecoverable({}).isEmpty());
    desk.session().open(saved);
    desk.waitForOrders(1);
    CHECK(desk.count(Order::State::Done) == 1);
    CHECK(desk.fal.submitCount() == 1);
}

TEST_CASE("Closing an untitled project deletes paid results only if the artist says just that") {
    const bool keeps = GENERATE(true, false);
    const QueueDesk desk;
    desk.place(1);
    desk.waitForOrders(1);
    const QString folder = desk.session().folder();
    desk.action("file.close").trigger();
    desk.waitForWords("$0.05");
    desk.answer(keeps ? "Keep for later" : "Delete it and its results");
    waitUntil([&] { return !desk.session().hasProject(); });
    desk.settle();
    sweepUntitled();
    CHECK(QFileInfo::exists(folder) == keeps);
    CHECK(findRecoverable({}).size() == int(keeps));
}

TEST_CASE("An untitled project with only an approved picture is kept") {
    QueueDesk desk;
    bool isTaken = false;
    desk.atelier().takeFile(stillPicture(), [&](const Asset& asset) {
        desk.atelier().edit("Approve", [&](Design& design) { design.guise.picture = asset.id; });
        isTaken = true;
    });
    waitUntil([&] { return isTaken; });
    desk.restart();
    CHECK(findRecoverable({}).size() == 1);
}

TEST_CASE("Quitting with open orders asks first, and strongly where results soon expire") {
    const bool isHasty = GENERATE(false, true);
    FakeProvider replicate("replicate");
    replicate.enterEnvironment();
    QueueDesk desk;
    FakeProvider& fake = isHasty ? replicate : desk.fal;
    fake.keepJobs(Phase::Running);
    desk.saveAs("fox");
    desk.orders().place({{{isHasty ? "replicate" : "fal", "maker/painter"}}}, 1);
    REQUIRE(fake.waitFor(Step::Poll));
    desk.window->close();
    desk.waitForWords("still on their way: 1");
    CHECK(desk.words().contains("soon deleted at Replicate") == isHasty);
    CHECK(desk.window->isVisible());
    desk.answer("Close anyway");
    waitUntil([&] { return !desk.window->isVisible(); });
}

TEST_CASE("A project that is closed and opened at once, with a submit on the wire, is not read-only") {
    QueueDesk desk;
    const QString folder = desk.saveAs("fox");
    desk.fal.hold(Step::Submit);
    desk.place(1);
    REQUIRE(desk.fal.waitFor(Step::Submit));
    desk.session().close();
    desk.session().open(folder);
    desk.fal.release(Step::Submit);
    desk.waitForOrders(1);
    CHECK(!desk.session().isReadOnly());
    CHECK(desk.count(Order::State::Done) == 1);
}

TEST_CASE("A result with no pictures is in the library, and is not offered as a clip") {
    QueueDesk desk;
    desk.fal.serve("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    desk.place(1, {}, "fal", Medium::Mesh);
    desk.waitForOrders(1);
    auto& library = desk.named<QTreeView>("Library");
    const QModelIndex shelf = library.model()->index(library.model()->rowCount() - 1, 0);
    library.setCurrentIndex(library.model()->index(0, 0, shelf));
    CHECK(library.currentIndex().data().toString() == "a <b>fox</b>");
    CHECK(!desk.action("library.new-animation").isEnabled());
    CHECK(desk.session().unusedAssets().isEmpty());
    CHECK(desk.session().standingProblems().isEmpty());
}
