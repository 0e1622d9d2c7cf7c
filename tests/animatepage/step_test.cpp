#include "tests/support/desk/rig_desk.h"

#include "app/studio/library/library_tree.h"
#include "core/formats/mesh/mesh_reader.h"
#include "core/project/clip_edits.h"
#include "tests/motions/made_rig.h"
#include "tests/support/meshes/made_creature.h"
#include "widgets/common/time_ruler.h"
#include "widgets/rig/animate/clip_editor.h"

#include <QComboBox>
#include <QCoreApplication>
#include <QListWidget>
#include <QRandomGenerator>
#include <QSlider>

using namespace cw;
using namespace cw::test;
using motions::jointAt;

namespace {

class ClipDesk : public RigDesk {
public:
    [[nodiscard]] ClipEditor& clips() const { return window->rigWorkspace().clips(); }
    [[nodiscard]] const ShownClip& played() const {
        REQUIRE(clips().shown());
        return *clips().shown();
    }
    [[nodiscard]] QVector3D joint(const QString& bone) const { return jointAt(result().content, clips().pose(), bone); }
    [[nodiscard]] QStringList names() const {
        QStringList all;
        for (const RigClip& clip : clips().clips()) all.append(clip.name);
        return all;
    }

    /// The view never rests while a clip plays, so this waits only for the work.
    void catchUp() const {
        settle();
        waitUntil([this] { return clips().isSettled(); });
    }
    void animate(const QString& mesh) const {
        openMesh(mesh);
        press(Qt::Key_F8);
        catchUp();
    }
    void hit(const QString& buttonText) const {
        click(buttonText);
        catchUp();
    }
    void tick(const QString& name) const {
        clickAt(named(name), {8, 8});
        catchUp();
    }
    void add(const QString& entry) const {
        click("+ Add a clip");
        choose({entry});
        catchUp();
    }
    void dropMotion(const QString& name, const QByteArray& bytes) const {
        writeBytes(folder.filePath(name), bytes);
        drop(folder.filePath(name));
        catchUp();
    }
    void undo() const {
        press(Qt::Key_Z, Qt::ControlModifier);
        catchUp();
    }
    void slide(const QString& name, int value) const {
        named<QSlider>(name).setValue(value);
        catchUp();
    }
    void select(const QString& chooser, const QString& entry) const {
        auto& box = named<QComboBox>(chooser);
        REQUIRE(box.findText(entry) >= 0);
        box.setCurrentText(entry);
        emit box.activated(box.currentIndex());
        catchUp();
    }
    /// Of the clip's ruler or the source's, `share` of the way along.
    [[nodiscard]] static QPoint along(const QWidget& track, double share) {
        constexpr int margin = 8;
        return {margin + qRound(share * (track.width() - 2 * margin)), track.height() / 2};
    }
    [[nodiscard]] RiggedMesh exported(const QString& name) const {
        return readMeshFile(exportAs(name), MeshNeed::Whole, Job()).content;
    }
};

QByteArray capturedWalk() {
    return motions::bvhOf(motions::takeOf("walk", 0, 120));
}

}  // namespace

TEST_CASE("From a mesh, by markers and motions, to a GLB with all its clips, and back after reopening") {
    ClipDesk desk;
    desk.animate(desk.hero());
    desk.hit("Walk");
    REQUIRE(desk.clips().isPlaying());
    CHECK(desk.words().contains("stride speed"));
    const int first = desk.clips().frame();
    waitUntil([&] { return desk.clips().frame() != first; });
    desk.add("Jump");
    CHECK(desk.words().contains("Plays once"));
    desk.dropMotion("stroll.bvh", capturedWalk());
    REQUIRE(desk.names() == QStringList{"Walk", "Jump", "stroll"});
    CHECK(desk.played().clip.loops);
    const QList<SkeletonPose> before = desk.played().clip.poses;

    desk.press(Qt::Key_F6);
    desk.rest();
    CHECK_FALSE(desk.clips().isPlaying());
    const QVector3D knee = desk.marker("left_knee") - QVector3D(0, 0.08F, 0);
    desk.stroke(desk.marker("left_knee"), knee);
    desk.press(Qt::Key_F8);
    desk.catchUp();
    CHECK((desk.played().clip.poses != before));
    const Skeleton skeleton = desk.played().skeleton;
    CHECK(skeleton.bones[skeleton.find("LeftLeg")].head.distanceToPoint(knee) < 0.03F);
    const Project edited = desk.project();

    const QString saved = desk.saveAs("game");
    for (const char* name : {"hero.glb", "stroll.bvh"}) REQUIRE(QFile::remove(desk.folder.filePath(name)));
    desk.restart();
    desk.animate(saved);
    CHECK((desk.project() == edited));
    desk.clickRow("Clips", 2);
    desk.catchUp();
    desk.clickAt(desk.named("Frames of the clip"), ClipDesk::along(desk.named("Frames of the clip"), 0.3));
    const RiggedMesh file = desk.exported("out.glb");
    REQUIRE(file.clips.size() == 3);
    CHECK(file.clips[0].name == "Walk");
    CHECK(file.clips[0].loops);
    CHECK_FALSE(file.clips[1].loops);
    for (const char* bone : {"LeftFoot", "RightHand", "Head"})
        CHECK(jointAt(file, file.clips[2].poses[desk.clips().frame()], bone).distanceToPoint(desk.joint(bone)) <
              0.002F);
    CHECK(desk.exported("out.fbx").clips.size() == 3);
}

TEST_CASE("A clip is timed, mirrored, looped, trimmed, renamed, copied and deleted, and each edit undoes") {
    const ClipDesk desk;
    desk.animate(desk.hero());
    const Project bare = desk.project();
    desk.hit("Walk");
    const double seconds = desk.played().clip.seconds(), speed = desk.played().clip.strideSpeed.value();
    desk.slide("Speed %", 200);
    CHECK(std::abs(desk.played().clip.seconds() - seconds / 2) < 0.04);
    desk.undo();
    desk.slide("Stride %", 50);
    CHECK(std::abs(desk.played().clip.strideSpeed.value() - speed / 2) < 0.05);
    desk.tick("Root motion");
    CHECK(desk.words().contains("travels at"));

    desk.add("Kick");
    desk.press(Qt::Key_Space);
    REQUIRE_FALSE(desk.clips().isPlaying());
    const auto& frames = desk.named("Frames of the clip");
    desk.clickAt(frames, ClipDesk::along(frames, 0.42));
    const int frame = desk.clips().frame();
    desk.press(Qt::Key_Right);
    CHECK(desk.clips().frame() == frame + 1);
    const QVector3D foot = desk.joint("RightFoot");
    desk.tick("Mirror");
    CHECK(desk.joint("LeftFoot").distanceToPoint(foot * QVector3D(-1, 1, 1)) < 0.03F);
    desk.select("Loop", "Always");
    CHECK(desk.words().contains("does not repeat"));
    desk.undo();
    CHECK_FALSE(desk.words().contains("does not repeat"));

    const double whole = desk.played().clip.seconds();
    const int steps = desk.session().history().index();
    const auto& source = desk.named("Source and trim");
    desk.drag(source, {ClipDesk::along(source, 1) + QPoint(4, 0), ClipDesk::along(source, 0.5) + QPoint(4, 0)});
    desk.catchUp();
    CHECK(std::abs(desk.played().clip.seconds() - whole / 2) < 0.06);
    CHECK(desk.session().history().index() == steps + 1);
    // What has been trimmed away can still be looked at, and taken back in.
    desk.clickAt(source, ClipDesk::along(source, 0.8));
    desk.catchUp();
    CHECK(desk.words().contains("Left out"));
    desk.press(Qt::Key_O);
    desk.catchUp();
    CHECK(std::abs(desk.played().clip.seconds() - whole * 0.8) < 0.06);

    desk.clickRow("Clips", 1);
    desk.press(Qt::Key_F2);
    desk.write("Walk");
    desk.press(Qt::Key_Return);
    desk.catchUp();
    desk.hit("Duplicate");
    REQUIRE(desk.names().size() == 3);
    CHECK(desk.names().first(2) == QStringList{"Walk", "Walk_2"});
    desk.clickRow("Clips", 0);
    desk.press(Qt::Key_Delete);
    CHECK(desk.names().first() == "Walk_2");
    desk.undo();
    CHECK(desk.clips().clip().name == "Walk");
    while (desk.session().history().index() > 1) desk.undo();
    CHECK((desk.project() == bare));
    CHECK(desk.words().contains("Choose a first clip"));
}

TEST_CASE("A bone is turned in the view, its keys are moved and removed, and the file has them") {
    const ClipDesk desk;
    desk.animate(desk.hero());
    desk.hit("Idle");
    desk.showTab("Pose");
    REQUIRE_FALSE(desk.clips().isPlaying());
    desk.view().lookFrom(Viewpoint::Front);
    const auto& frames = desk.named("Frames of the clip");
    desk.clickAt(frames, ClipDesk::along(frames, 0.25));
    desk.rest();
    const QVector3D shoulder = desk.joint("LeftArm"), elbow = desk.joint("LeftForeArm");
    const QVector3D middle = (shoulder + elbow) / 2;
    desk.clickAt(desk.view(), desk.placeOf(middle));
    CHECK(desk.clips().bone() == "LeftArm");
    CHECK(desk.clips().clip().offsets.isEmpty());

    const int steps = desk.session().history().index();
    desk.stroke(middle, shoulder + QVector3D(0.3F, 0, 0));
    CHECK(desk.session().history().index() == steps + 1);
    CHECK(std::abs(desk.joint("LeftForeArm").y() - shoulder.y()) < 0.03F);
    desk.clickAt(frames, ClipDesk::along(frames, 0.75));
    desk.slide("Roll", 0);
    CHECK(desk.joint("LeftForeArm").y() < shoulder.y() - 0.15F);
    REQUIRE(desk.clips().clip().offsets["LeftArm"].size() == 2);

    desk.press(Qt::Key_Comma);
    const int raised = desk.clips().frame();
    const auto& keys = desk.named("Keys");
    const int x = qRound(static_cast<const TimeRuler&>(frames).xOf(raised + 0.5));
    desk.drag(keys, {{x, 9}, ClipDesk::along(keys, 0.5)});
    REQUIRE(desk.clips().frame() > raised);
    CHECK(desk.session().history().index() == steps + 3);
    const RiggedMesh file = desk.exported("out.glb");
    const SkeletonPose pose = file.clips.first().poses[desk.clips().frame()];
    CHECK(std::abs(jointAt(file, pose, "LeftForeArm").y() - shoulder.y()) < 0.05F);

    desk.hit("Remove the key");
    CHECK(desk.clips().clip().offsets["LeftArm"].size() == 1);
    desk.showTab("Motion");
    desk.tick("Mirror");
    CHECK(desk.clips().clip().offsets.keys() == QStringList{"RightArm"});
}

TEST_CASE("A motion with no usable skeleton names its missing bones, and the map can be corrected") {
    const ClipDesk desk;
    desk.dropMotion("early.bvh", capturedWalk());
    CHECK(desk.words().contains("no 3D character"));
    desk.openMesh(desk.hero());
    desk.dropMotion("worm.bvh",
                    "HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n"
                    "End Site\n{\nOFFSET 0 1 0\n}\n}\nMOTION\nFrames: 3\nFrame Time: 0.1\n0 0 0\n5 0 0\n9 0 0\n");
    CHECK(desk.words().contains("left thigh"));
    CHECK(desk.clips().frameCount() == 0);

    writeBytes(desk.folder.filePath("stroll.bvh"), capturedWalk());
    desk.click("+ Add a clip");
    desk.choose({"From a file…"});
    desk.answerFileDialog(desk.folder.filePath("stroll.bvh"));
    desk.catchUp();
    desk.showTab("Bone map");
    CHECK(desk.named<QComboBox>("Left shin").currentText() == "LeftLeg");
    desk.select("Left shin", "None");
    CHECK(desk.words().contains("no bone was found for: left shin."));
    desk.select("Left shin", "LeftLeg");
    CHECK(desk.clips().frameCount() > 0);

    CHECK(desk.exported("out.glb").clips.size() == 1);
    CHECK(desk.words().contains("out.glb lacks worm"));
}

TEST_CASE("A motion in the library becomes a clip again") {
    const ClipDesk desk;
    desk.animate(desk.hero());
    desk.dropMotion("stroll.bvh", capturedWalk());
    const MotionSource source = desk.clips().clip().source;
    desk.undo();
    REQUIRE(desk.names().isEmpty());
    desk.named<LibraryTree>("Library").choose({LibraryRow::Kind::Asset, source.asset});
    desk.action("library.add-motion").trigger();
    desk.catchUp();
    CHECK(desk.names() == QStringList{"stroll"});
    CHECK((desk.clips().clip().source == source));
    CHECK(desk.clips().frameCount() > 0);
}

TEST_CASE("A creature is offered gaits, and a mesh that is dropped on the step is rigged") {
    const ClipDesk desk;
    desk.animate(desk.hero());
    CHECK_FALSE(desk.button("Trot"));
    desk.hit("Walk");
    desk.tick("Mirror");
    desk.animate(desk.glb("dog.glb", {makeCreature().mesh}));
    REQUIRE(desk.project().rigs.size() == 2);
    CHECK_FALSE(desk.button("Punch"));
    desk.hit("Trot");
    CHECK(desk.played().clip.loops);
    CHECK(desk.words().contains("stride speed"));
    desk.click("+ Add a clip");
    desk.choose({"From another character", "hero: Walk"});
    desk.catchUp();
    CHECK(desk.clips().clip().recipe.isMirrored);
    CHECK(desk.played().way == FittedClip::Way::Gait);
    CHECK(desk.project().rigs.first().clips.size() == 1);
}

TEST_CASE("A rigged file's own clips are listed, deleted together, and brought back one by one") {
    const ClipDesk desk;
    RiggedMesh given = motions::madeRig();
    for (const char* preset : {"walk", "punch", "hit"}) given.clips.append(motions::played(given, preset).clip);
    desk.animate(desk.glb("rigged.glb", given));
    REQUIRE(desk.names() == QStringList{"walk", "punch", "hit"});
    const auto& list = desk.named<QListWidget>("Clips");
    desk.clickRow("Clips", 1);
    desk.clickAt(*list.viewport(), list.visualItemRect(list.item(2)).center(), Qt::ShiftModifier);
    desk.catchUp();
    desk.press(Qt::Key_Delete);
    REQUIRE(desk.names() == QStringList{"walk"});
    desk.click("+ Add a clip");
    desk.choose({"From its own file", "hit"});
    desk.catchUp();
    desk.clickRow("Clips", 1);
    desk.press(Qt::Key_Up, Qt::AltModifier);
    CHECK(desk.names() == QStringList{"hit", "walk"});
}

TEST_CASE("After any run of hasty edits, the view shows what the file gets") {
    const ClipDesk desk;
    desk.animate(desk.hero());
    desk.hit("Run");
    desk.dropMotion("stroll.bvh", capturedWalk());
    ClipEditor& clips = desk.clips();
    QRandomGenerator dice(8);
    const auto act = [&](const char* id) { return [&desk, id] { desk.action(id).trigger(); }; };
    const std::vector<std::function<void()>> deeds{
        act("animate.play"),
        act("animate.next-clip"),
        act("animate.in"),
        act("animate.out"),
        act("animate.untrim"),
        act("animate.next-key"),
        act("animate.remove-key"),
        [&] { clips.setPage(ClipPage(dice.bounded(3))); },
        [&] { clips.showTime(dice.bounded(2.0)); },
        [&] { clips.add(desk.rig().current(), {newClip(clips.offers().at(dice.bounded(8)))}); },
        [&] { clips.setRecipe({}, {.speed = 0.5 + dice.bounded(1.0), .isMirrored = dice.bounded(2) == 0}); },
        [&] {
            clips.setBone(dice.bounded(2) == 0 ? "Head" : "LeftArm");
            clips.setOffset({0, 0, float(dice.bounded(60))});
        },
        [&] { desk.session().history().setIndex(std::max(3, desk.session().history().index() - 2)); },
        [&] { desk.session().history().redo(); },
        [&] { desk.catchUp(); }};
    for (int deed = 0; deed < 120; ++deed) {
        deeds[dice.bounded(int(deeds.size()))]();
        QCoreApplication::processEvents();
    }
    clips.setPlaying(false);
    desk.catchUp();
    const RiggedMesh file = desk.exported("out.glb");
    int compared = 0;
    for (const RigClip& clip : QList(clips.clips())) {
        clips.setCurrent(clip.id);
        desk.catchUp();
        const auto found = std::ranges::find(file.clips, clip.name, &MotionClip::name);
        REQUIRE((found != file.clips.end()) == (clips.frameCount() > 0));
        if (clips.frameCount() == 0) continue;
        clips.showFrame(clips.frameCount() / 2);
        CHECK(jointAt(file, found->poses[clips.frame()], "LeftHand").distanceToPoint(desk.joint("LeftHand")) < 0.002F);
        ++compared;
    }
    CHECK(compared >= 2);
}
