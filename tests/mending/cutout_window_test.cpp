#include "core/media/clip.h"
#include "tests/mending/mending_desk.h"

#include <QDialog>

using namespace cw;
using namespace cw::test;

namespace {

const Street& street() {
    static const Street one;
    return one;
}

struct CuttingDesk : MendingDesk {
    explicit CuttingDesk(Start start = Start::Ready) : MendingDesk(street().frames(), start) {
        const QByteArray mask = bytesOf(street().mask()), video = bytesOf(street().filmed("video.mp4"));
        fal.serveWith(
            [=](const FakeSubmit&) { return QList<FakeFile>{{video, "video.url"}, {mask, "mask_video.url"}}; });
        REQUIRE(editor().needsStrokes());
    }

    void order() const {
        click("Or let a model do it…");
        clickWhenReady("Remove the background");
        waitUntil([this] { return !shown<QDialog>(); });
        waitForKeyboard();
    }
    void checkCutOut() const {
        waitUntil([this] { return editor().cutouts() && !editor().animation().cells.isEmpty(); });
        CHECK(editor().animation().loops);
        const QImage truth = street().stage.cutOut(7);
        CHECK(mismatchOf(onCanvas(editor().cutouts()->at(7, Job()), truth.rect()), truth).overlap > 0.985);
    }
};

}  // namespace

TEST_CASE("A busy clip is cut out by a model from where it asks for strokes, and one undo takes that back") {
    CuttingDesk desk;
    const Project before = desk.project();
    const int steps = desk.steps();
    desk.order();
    desk.waitForOrders(1);
    desk.checkCutOut();
    REQUIRE(desk.fal.submitCount() == 1);
    writeBytes(desk.folder.filePath("sent"), desk.fal.uploaded(desk.fal.submits()[0].input["video_url"]));
    CHECK(Clip(desk.folder.filePath("sent")).frameCount() == 24);
    CHECK_FALSE(desk.button("Use the cut-out"));
    CHECK_FALSE(desk.button("Or let a model do it…"));
    CHECK(desk.session().history().undoText() == "Use the model's cut-out");
    CHECK(desk.steps() == steps + 1);

    desk.press(Qt::Key_Z, Qt::ControlModifier);
    desk.settle();
    CHECK(desk.project() == before);
    CHECK(desk.editor().needsStrokes());
    desk.clickWhenReady("Use the cut-out");
    desk.settle();
    desk.checkCutOut();
    CHECK(desk.fal.submitCount() == 1);

    const Recipe recipe = desk.editor().recipe();
    desk.choose({"Frames", "Go back to the original clip"});
    desk.settle();
    CHECK(desk.editor().entry().source == before.animations[0].source);
    CHECK(desk.editor().recipe() == recipe);
}

TEST_CASE(
    "A cut-out that arrives while its clip is out of view, or after a restart, is offered and not ordered again") {
    CuttingDesk desk;
    const QString path = desk.saveAs("game"), animation = desk.editor().entry().id;
    desk.fal.keepJobs(FakeProvider::Phase::Running);
    desk.order();
    REQUIRE(desk.fal.waitFor(FakeProvider::Step::Poll));
    SECTION("another animation") {
        desk.open(stillPicture());
    }
    SECTION("a restart") {
        desk.reopen(path);
        desk.clickWhenReady("Or let a model do it…");
        CHECK(desk.words().contains("ordered already"));
        CHECK_FALSE(desk.canClick("Order another…"));
        desk.press(Qt::Key_Escape);
    }
    const Project before = desk.project();
    desk.fal.keepJobs(FakeProvider::Phase::Done);
    desk.waitForOrders(1);
    CHECK(desk.project() == before);
    desk.session().setCurrentAnimation(animation);
    desk.settle();
    desk.clickWhenReady("Use the cut-out");
    desk.settle();
    desk.checkCutOut();

    desk.choose({"Frames", "Remove the background with a model…"});
    CHECK(desk.button("In use"));
    desk.clickWhenReady("Order another…");
    CHECK(desk.words().contains("paid for anew"));
    desk.click("Cancel");
    desk.settle();
    CHECK(desk.orders().orders().size() == 1);
    CHECK(desk.fal.submitCount() == 1);
}

TEST_CASE("A cut-out that was passed over stays quiet, and can still be had for nothing") {
    CuttingDesk desk;
    desk.order();
    desk.waitForOrders(1);
    desk.checkCutOut();
    desk.press(Qt::Key_Z, Qt::ControlModifier);
    desk.settle();
    desk.clickWhenReady("Do not offer this again");
    waitUntil([&] { return !desk.button("Use the cut-out"); });
    desk.reopen(desk.saveAs("game"));
    CHECK_FALSE(desk.button("Use the cut-out"));
    desk.showTab("Cut-out");
    desk.click("Remove the background…");
    desk.click("Use this");
    desk.settle();
    desk.checkCutOut();
    CHECK(desk.fal.submitCount() == 1);
}

TEST_CASE("A refused cut-out says why on its clip, and changes nothing") {
    CuttingDesk desk;
    const Project before = desk.project();
    desk.fal.spoil(FakeProvider::Step::Submit, FakeProvider::Mishap::BadInput);
    desk.order();
    desk.waitForOrders(1);
    desk.clickWhenReady("Try again…");
    CHECK(desk.words().contains(desk.orders().orders()[0].problem.value().cause));
    CHECK(desk.project() == before);
    desk.clickWhenReady("Order another…");
    CHECK(desk.words().contains("may have been billed"));
    desk.click("Order another");
    desk.waitForOrders(2);
    desk.checkCutOut();
}

TEST_CASE("With no key, asking for a cut-out explains that and orders nothing") {
    CuttingDesk desk(GenerateDesk::Start::NoKey);
    desk.click("Or let a model do it…");
    desk.clickWhenReady("Remove the background");
    waitUntil([&] { return desk.words().contains("Nothing has been ordered"); });
    desk.waitForKeyboard();
    desk.click("Cancel");
    CHECK(desk.canClick("Remove the background"));
    CHECK(desk.orders().orders().isEmpty());
}
