#include "tests/support/desk/generate_desk.h"
#include "tests/support/desk/rig_desk.h"

#include "core/project/rig_edits.h"
#include "tests/words/worded_take.h"
#include "widgets/rig/animate/clip_editor.h"

#include <QComboBox>
#include <QDialog>
#include <QSlider>
#include <QTest>

using namespace cw;
using namespace cw::test;
using Phase = FakeProvider::Phase;

namespace {

/// With a character in the Animate step, and a fake in place of fal.
class WordsDesk : public WithFal, public RigDesk {
public:
    WordsDesk() : WithFal(true) {
        fal.serve(wordedFbx());
        openMesh(glb("hero.glb", motions::madeRig({.leg = 0.6F, .armDrop = 40})));
        animate();
    }

    [[nodiscard]] ClipEditor& clips() const { return window->rigWorkspace().clips(); }
    [[nodiscard]] OrderQueue& orders() const { return session().orders(); }
    [[nodiscard]] qsizetype clipCount(int rig = 0) const { return project().rigs.value(rig).clips.size(); }
    [[nodiscard]] const MotionClip& played() const {
        catchUp();
        REQUIRE(clips().shown());
        return clips().shown()->clip;
    }

    void catchUp() const {
        constexpr int queueHeard = 150;  // ms; it tells of changes ten times a second
        QTest::qWait(queueHeard);
        settle();
        waitUntil([this] { return clips().isSettled(); });
    }
    void animate() const {
        action("workspace.rig").trigger();
        waitForKeyboard();
        press(Qt::Key_F8);
        catchUp();
    }
    void ask() const {
        action("animate.words").trigger();
        waitForKeyboard();
        waitUntil([this] { return !session().accounts().isLoading(); });
    }
    void startFrom(const QString& entry) const {
        auto& box = named<QComboBox>("Start from");
        box.setCurrentIndex(box.findText(entry, Qt::MatchStartsWith));
        emit box.activated(box.currentIndex());
    }
    void order(const QString& button = "Order the motion") const {
        click(button);
        waitUntil([this] { return !shown<QDialog>(); });
        waitForKeyboard();
    }
    void orderPreset(const QString& label) const {
        ask();
        startFrom(label);
        order();
    }
    void reopen(const QString& path) {
        restart();
        session().open(path);
        settle();
        animate();
    }
};

}  // namespace

TEST_CASE("Words become a looping clip, whose rotation scale and second copy are free") {
    WordsDesk desk;
    desk.click("From words…");
    desk.waitForKeyboard();
    CHECK_FALSE(desk.button("Order the motion")->isEnabled());
    desk.write("walk proudly");
    desk.press(Qt::Key_Return);
    for (const char* said : {"Sent as: A person walks proudly", "the EU, the UK or South Korea", "about $0.08", "3 s"})
        CHECK(desk.words().contains(said));
    desk.named<QSlider>("Length").triggerAction(QSlider::SliderSingleStepAdd);
    CHECK(desk.words().contains("3.5 s"));
    CHECK(desk.orders().orders().isEmpty());

    desk.fal.keepJobs(Phase::Running);
    desk.order();
    waitUntil([&] { return desk.words().contains("Walk proudly: being made"); });
    CHECK(desk.fal.submits().first().input["duration"] == 3.5);
    desk.fal.keepJobs(Phase::Done);
    waitUntil([&] { return desk.clipCount() == 1; });
    const MotionClip whole = desk.played();
    CHECK(whole.loops);
    CHECK(whole.strideSpeed > 0.5);
    CHECK_FALSE(desk.words().contains("Walk proudly: "));

    const RigClip before = desk.clips().clip();
    auto& slider = desk.named<QSlider>("Rotation %");
    const qsizetype assets = desk.session().assets().size();
    slider.setSliderDown(true);
    for (const int percent : {90, 75, 61}) slider.setValue(percent);
    slider.setSliderDown(false);
    waitUntil([&] { return desk.clips().clip() != before; });
    CHECK(desk.played().strideSpeed.value_or(0) == Approx(0.6 * whole.strideSpeed.value_or(0)).epsilon(0.15));
    CHECK(desk.named<QSlider>("Rotation %").value() == 60);
    CHECK(desk.session().assets().size() == assets + 1);
    desk.session().history().undo();
    CHECK((desk.played() == whole));
    CHECK(desk.named<QSlider>("Rotation %").value() == 100);
    desk.session().history().undo();
    desk.catchUp();
    CHECK(desk.clipCount() == 0);

    desk.ask();
    desk.startFrom("Made before: Walk proudly");
    CHECK(desk.words().contains("free"));
    desk.order("Add it again");
    CHECK((desk.played() == whole));
    CHECK(desk.fal.submitCount() == 1);
}

TEST_CASE("A motion that comes after a restart is its character's, until that is saved with it or without it") {
    WordsDesk desk;
    const QString path = desk.saveAs("game");
    desk.fal.keepJobs(Phase::Running);
    desk.ask();
    desk.startFrom("Walk");
    desk.named<QSlider>("Rotation %").setValue(80);
    desk.type("Seed", "12");
    desk.order();
    REQUIRE(desk.fal.waitFor(FakeProvider::Step::Poll));
    desk.ask();
    CHECK(desk.words().contains("have been ordered"));
    CHECK_FALSE(desk.button("Order the motion")->isEnabled());
    desk.press(Qt::Key_Escape);

    desk.reopen(path);
    desk.fal.keepJobs(Phase::Done);
    waitUntil([&] { return desk.clipCount() == 1; });
    CHECK(desk.played().loops);
    CHECK(desk.named<QSlider>("Rotation %").value() == 80);

    desk.session().discardUnsaved();
    desk.session().close();
    desk.reopen(path);
    waitUntil([&] { return desk.clipCount() == 1; });
    desk.session().history().undo();
    desk.session().apply("Rename", withRigName(desk.project(), desk.rig().current(), "knight"));
    desk.session().save();
    desk.catchUp();
    desk.orders().flush();
    desk.reopen(path);
    CHECK(desk.clipCount() == 0);
    CHECK(desk.fal.submitCount() == 1);
}

TEST_CASE("A motion does not take the artist away from another character") {
    WordsDesk desk;
    const QString hero = desk.rig().current();
    desk.fal.serve(wordedFbx("kick"));
    desk.fal.keepJobs(Phase::Running);
    desk.orderPreset("Kick");
    desk.session().apply("Duplicate", withRigCopy(desk.project(), hero, "twin"));
    desk.fal.keepJobs(Phase::Done);
    waitUntil([&] { return desk.words().contains("Kick has come, for hero"); });
    desk.catchUp();
    CHECK(desk.rig().current() == "twin");

    desk.rig().setCurrent(hero);
    waitUntil([&] { return desk.clipCount() == 1; });
    CHECK(desk.clipCount(1) == 0);
    CHECK_FALSE(desk.played().loops);
}

TEST_CASE("An order that fails says why, and one that is cancelled goes") {
    WordsDesk desk;
    desk.fal.endWith(FakeProvider::Outcome::Failed, 1);
    desk.orderPreset("Jump");
    waitUntil([&] { return desk.words().contains("Jump: failed"); });
    desk.click("Dismiss");
    waitUntil([&] { return !desk.words().contains("Jump: "); });

    desk.fal.keepJobs(Phase::Queued);
    desk.orderPreset("Run");
    waitUntil([&] { return desk.words().contains("Run: being made"); });
    desk.click("Cancel order");
    waitUntil([&] { return !desk.words().contains("Run: "); });
    CHECK(desk.clipCount() == 0);
}
