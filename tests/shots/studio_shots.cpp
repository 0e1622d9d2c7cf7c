#include "tests/support/desk/generate_journey.h"

#include "core/pixel/palette/files.h"
#include "core/project/clip_edits.h"
#include "core/project/edits.h"
#include "core/project/style_edits.h"
#include "tests/support/desk/cut_desk.h"
#include "tests/support/desk/puppet_desk.h"
#include "tests/support/desk/rig_desk.h"
#include "tests/support/desk/story_desk.h"
#include "widgets/common/theme.h"
#include "widgets/rig/animate/clip_editor.h"

#include <QDialog>
#include <QTabBar>
#include <QTest>

using namespace cw;
using namespace cw::test;

namespace {

constexpr int restingTime = 3000;  // ms for thumbnails and other extras, which nothing waits for

void shoot(QWidget& widget, const QString& name, const std::function<void()>& waitForDrawing = {}) {
    QTest::qWait(restingTime / 10);
    for (const Theme theme : {Theme::Light, Theme::Dark}) {
        applyTheme(theme);
        QCoreApplication::processEvents();
        if (waitForDrawing) waitForDrawing();
        REQUIRE(widget.grab().save(name + (theme == Theme::Dark ? "-dark.png" : "-light.png")));
    }
}

}  // namespace

TEST_CASE("Screenshots of the start page and of each workspace with the sample, in the working folder") {
    const Desk desk;
    desk.window->resize(1366, 768);
    shoot(*desk.window, "start");

    desk.click("Try the sample");
    desk.settle();
    const auto& tabs = desk.named<QTabBar>("Workspaces");
    for (int tab = 0; tab < tabs.count(); ++tab) {
        desk.clickAt(tabs, tabs.tabRect(tab).center());
        desk.settle();
        QTest::qWait(restingTime);
        shoot(*desk.window, tabs.tabText(tab).toLower());
    }

    desk.press(Qt::Key_Comma, Qt::ControlModifier);
    shoot(*desk.shown<QDialog>(), "preferences");
}

TEST_CASE("Screenshots of a move set in each view of the Export workspace") {
    constexpr int filmedHeight = 260;  // px
    const Desk desk;
    desk.window->resize(1366, 768);
    for (const char* name : {"idle_e", "walk_e", "jump_e", "attack"}) desk.open(smallClip(name, filmedHeight));
    desk.session().apply("Rename", withCharacterName(desk.project(), desk.editor().entry().character, "fox"));
    desk.press(Qt::Key_2, Qt::AltModifier);
    desk.showTab("Character");
    desk.button("Mirror missing directions")->click();
    desk.session().setCurrentAnimation(desk.project().animations[1].id);
    for (const auto& [view, tab] : {std::pair("Move set", "Character"),
                                    {"Animation", "Action"},
                                    {"Sheet", "Output"},
                                    {"Play-test", "Checklist"}}) {
        desk.click(view);
        desk.showTab(tab);
        desk.settle();
        shoot(*desk.window, "export-" + QString(view).toLower().replace(' ', '-'));
    }
}

TEST_CASE("Screenshots of each step of the Generate workspace") {
    const JourneyDesk desk(GenerateDesk::Start::Ready);
    desk.window->resize(1366, 768);
    desk.makeCharacter();
    desk.session().apply("Rename", withCharacterName(desk.project(), desk.atelier().character(), "fox"));
    desk.show(Atelier::Step::Clips);
    desk.clickWhenReady("Make 4 clips");
    desk.waitForOrders(8);
    for (const char* step : {"character", "still", "clips", "moves", "more", "queue"}) {
        desk.action(QString("generate.step.") + step).trigger();
        QTest::qWait(restingTime / 2);
        waitUntil([&] { return !desk.atelier().appraiser.isBusy(); });
        shoot(*desk.window, QString("generate-") + step);
    }
}

TEST_CASE("Screenshots of each page of the Style workspace, under a pixel-art bible") {
    const Desk desk;
    desk.window->resize(1366, 768);
    desk.click("Try the sample");
    desk.settle();
    const StyleBible bible{{.isPixelArt = true, .outline = "selective"},
                           {.height = 64, .words = "storybook, chunky shapes", .negatives = "gradients, lens flare"},
                           {builtInPalettes().first().colours}};
    desk.session().apply("Style", withBible(desk.project(), bible));
    desk.press(Qt::Key_4, Qt::AltModifier);
    for (const char* page : {"bible", "board", "pixelate"}) {
        desk.action(QString("style.page.") + page).trigger();
        desk.settle();
        QTest::qWait(restingTime);
        shoot(*desk.window, QString("style-") + page);
    }
}

TEST_CASE("Screenshots of each step of the Rig workspace") {
    const RigDesk desk;
    desk.window->resize(1366, 768);
    desk.click("Rig a 3D character");
    shoot(*desk.window, "rig-empty");
    desk.act("Try the sample");
    for (const QString step : {"Mesh", "Skeleton", "Weights"}) {
        desk.act(step);
        if (step == "Weights") {
            desk.clickAt(desk.view(), desk.placeOf((desk.marker("left_hip") + desk.marker("left_knee")) / 2), {},
                         Qt::RightButton);
            desk.press(Qt::Key_P);
        }
        shoot(*desk.window, "rig-" + step.toLower(), [&] { desk.rest(); });
    }
    ClipEditor& clips = desk.window->rigWorkspace().clips();
    desk.act("Animate");
    for (const char* preset : {"idle", "jump", "run"})
        clips.add(desk.rig().current(), {newClip({MotionSource::Kind::Preset, preset})});
    waitUntil([&] { return clips.isSettled(); });
    clips.setBone("Head");
    for (const int frame : {12, 3}) {
        clips.showFrame(frame);
        clips.setOffset({-float(frame), 0, 0});
    }
    shoot(*desk.window, "rig-animate", [&] { desk.rest(); });
}

TEST_CASE("Screenshots of the Cut step and its dialogs") {
    const CutDesk desk;
    desk.beginWithSample();
    desk.director().setPlayhead(46);
    for (const QString held : {"shot", "event", "sound"}) {
        shoot(*desk.window, "cut-" + held, [&] { desk.rest(); });
        desk.press(Qt::Key_Down);
    }
    for (const auto& [name, button] :
         {std::pair("cut-export", "Export film…"), {"cut-generate", "Generate a sound…"}}) {
        desk.click(button);
        shoot(*desk.shown<QDialog>(), name);
        desk.shown<QDialog>()->reject();
        desk.waitForKeyboard();
    }
    desk.window->resize(desk.window->minimumSize());
    shoot(*desk.window, "cut-small", [&] { desk.rest(); });
}

TEST_CASE("Screenshots of each tab of the Puppet step") {
    const PuppetDesk desk;
    desk.window->resize(1366, 768);
    desk.click("Make a drawing move");
    shoot(*desk.window, "puppet-empty");
    desk.begin(desk.saved("fox.png", QImage(":/sample/fox.png")));
    for (const QString tab : {"Joints", "Parts", "Motion", "Pose"}) {
        desk.showTab(tab);
        if (tab == "Pose") desk.drop(walkClip());
        desk.catchUp();
        shoot(*desk.window, "puppet-" + tab.toLower());
    }
}

TEST_CASE("Screenshots of the Storyboard's plan") {
    StoryDesk desk;
    desk.window->resize(1366, 768);
    desk.click("Storyboard a cutscene");
    shoot(*desk.window, "story-empty");
    desk.begin();
    desk.useModels();
    const auto shootDialog = [&](const QString& action, const QString& name) {
        desk.action(action).trigger();
        desk.waitForKeyboard();
        shoot(*desk.shown<QDialog>(), name);
        desk.press(Qt::Key_Escape);
        desk.waitForKeyboard();
    };
    desk.clickShot(1);
    for (const QString& clip : {walkClip(), QString(CYCLEWRIGHT_SOURCE_DIR "/resources/sample/fox-walk.mp4")}) {
        desk.action("story.import-take").trigger();
        desk.answerFileDialog(clip);
        desk.settle();
    }
    shootDialog("story.compare", "story-takes");
    shootDialog("story.sketch", "story-sketch");
    shootDialog("story.premise", "story-premise");
    desk.fal.keepJobs(FakeProvider::Phase::Running);
    desk.showTab("Take");
    desk.clickWhenReady("Render shot 2 again");
    for (const QString tab : {"Shot", "Panel", "Take", "Film"}) {
        desk.showTab(tab);
        shoot(*desk.window, "story-" + tab.toLower());
    }
    desk.press(Qt::Key_F5);
    shoot(*desk.window, "story-script");
}
