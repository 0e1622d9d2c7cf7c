#include "core/recipe/draw.h"
#include "core/recipe/touch_up.h"
#include "tests/mending/mending_desk.h"

#include <QDialog>
#include <QPlainTextEdit>

using namespace cw;
using namespace cw::test;

namespace {

constexpr int bad = Blotted::badFrame;

const Blotted& blotted() {
    static const Blotted one;
    return one;
}

struct RedrawingDesk : MendingDesk {
    RedrawingDesk() : MendingDesk(blotted().frames()) {
        fal.serve(pngOf(strayed(blotted().stage.cutOut(bad))));
        editor().playhead().showFrame(bad);
        if (editor().playhead().pick() < 0) action("frames.pick").trigger();
        settle();
        REQUIRE(blotPixelsShown() > 0);
    }

    [[nodiscard]] int blotPixelsShown() const {
        int count = 0;
        for (const Cell& cell : editor().animation().cells) count += blotPixelsIn(cell.picture);
        return count;
    }
    void openDialog() const {
        editor().playhead().showFrame(bad);
        press(Qt::Key_R, Qt::ShiftModifier);
    }
    void takeAndCheck() const {
        clickWhenReady("Take this");
        settle();
        CHECK(blotPixelsShown() == 0);
        const Cutouts& cutouts = *editor().cutouts();
        const QImage truth = blotted().stage.cutOut(bad);
        const Patch drawn =
            drawFrame(cutouts, editor().recipe(), bad, cutouts.at(bad, Job()), Job(), Layer::Space::Source);
        const Mismatch found = mismatchOf(onCanvas(drawn, truth.rect()), truth);
        CHECK(found.offset < 0.35);
        CHECK(found.colour < 4.5);
        CHECK_FALSE(button("Compare…"));
    }
};

}  // namespace

TEST_CASE("A bad frame is redrawn from a few words, and taken as one edit") {
    RedrawingDesk desk;
    const Project before = desk.project();
    desk.openDialog();
    CHECK_FALSE(desk.canClick("Take this"));
    desk.write("remove the pink blot");
    desk.press(Qt::Key_Return);
    desk.settle();
    CHECK(desk.orders().orders().isEmpty());
    const QString prompt = desk.named<QPlainTextEdit>("Prompt").toPlainText();
    CHECK(prompt.contains("remove the pink blot"));
    desk.clickWhenReady("Redraw");
    desk.waitForOrders(1);
    REQUIRE(desk.fal.submitCount() == 1);
    const QJsonObject input = desk.fal.submits()[0].input;
    CHECK(input["prompt"] == prompt);
    CHECK(blotPixelsIn(QImage::fromData(desk.fal.uploaded(input["image_urls"][0]))) > 10'000);
    CHECK(desk.project() == before);

    desk.takeAndCheck();
    CHECK(desk.editor().entry().source == before.animations[0].source);
    CHECK(touchedFrames(desk.editor().recipe()) == QList{bad});
    desk.press(Qt::Key_Z, Qt::ControlModifier);
    desk.settle();
    CHECK(desk.project() == before);
    CHECK(desk.blotPixelsShown() > 0);
    CHECK(desk.canClick("Compare…"));
}

TEST_CASE("A redrawn frame is offered again after a restart, until it is taken and saved") {
    RedrawingDesk desk;
    const QString path = desk.saveAs("game");
    desk.fal.keepJobs(FakeProvider::Phase::Running);
    desk.openDialog();
    desk.clickWhenReady("Redraw");
    REQUIRE(desk.fal.waitFor(FakeProvider::Step::Poll));
    CHECK_FALSE(desk.canClick("Redraw again"));
    desk.reopen(path);
    desk.fal.keepJobs(FakeProvider::Phase::Done);
    desk.clickWhenReady("Compare…");
    desk.takeAndCheck();

    desk.reopen(path);
    desk.clickWhenReady("Compare…");
    desk.takeAndCheck();
    desk.press(Qt::Key_S, Qt::ControlModifier);
    desk.settle();
    desk.reopen(path);
    CHECK(desk.blotPixelsShown() == 0);
    CHECK_FALSE(desk.button("Compare…"));
    CHECK(desk.fal.submitCount() == 1);
}

TEST_CASE("An edited prompt is sent as it is, and an earlier try can be taken after a worse one") {
    RedrawingDesk desk;
    desk.openDialog();
    desk.clickWhenReady("Redraw");
    desk.waitForOrders(1);
    desk.fal.serve(bytesOf(Street({320, 240}, 1).frames() + "/0.png"));
    desk.type("Prompt", "Mend it");
    desk.clickWhenReady("Redraw again");
    desk.waitForOrders(2);
    CHECK(desk.fal.submits()[1].input["prompt"] == "Mend it");
    CHECK(desk.fal.submits()[1].input["seed"] != desk.fal.submits()[0].input["seed"]);
    waitUntil([&] { return desk.named("Before and after").accessibleDescription().contains("plain backdrop"); });
    CHECK_FALSE(desk.canClick("Take this"));
    desk.named("Try").setFocus();
    desk.press(Qt::Key_Up);
    desk.takeAndCheck();
}
