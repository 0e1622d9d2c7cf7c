#include "tests/support/desk/rig_desk.h"

#include "core/formats/mesh/mesh_reader.h"
#include "core/media/clip.h"
#include "core/ops/bake/bake.h"
#include "widgets/export/export_workspace.h"
#include "widgets/export/output/exporter.h"
#include "widgets/generate/generate_workspace.h"
#include "widgets/rig/animate/clip_editor.h"
#include "widgets/rig/bake/bake_editor.h"

#include <QComboBox>
#include <QListWidget>

using namespace cw;
using namespace cw::test;

namespace {

class BakeDesk : public RigDesk {
public:
    [[nodiscard]] BakeEditor& bakes() const { return window->rigWorkspace().bakes(); }

    /// The views never rest while they play, so this waits only for the work.
    void catchUp() const {
        settle();
        waitUntil([this] { return window->rigWorkspace().clips().isSettled() && bakes().isSettled(); });
    }
    void hit(const QString& buttonText) const {
        click(buttonText);
        catchUp();
    }
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const {
        press(key, modifiers);
        catchUp();
    }
    void addWalk() const {
        key(Qt::Key_F8);
        hit("Walk");
    }
    void set(const QString& field, const QString& text) const {
        enter(field, text);
        catchUp();
    }
    void pick(const QString& chooser, Qt::Key letter) const {
        pickFrom(chooser, letter);
        waitForKeyboard();
        catchUp();
    }
};

}  // namespace

TEST_CASE("From a mesh, by markers and a motion, to an exported GLB and the sheet that the command bakes of it") {
    BakeDesk desk;
    desk.openMesh(desk.hero());
    const QVector3D knee = desk.marker("left_knee") - QVector3D(0, 0.05F, 0);
    desk.stroke(desk.marker("left_knee"), knee);
    desk.addWalk();
    const QString glb = desk.exportAs("walker.glb");
    const RiggedMesh file = readMeshFile(glb, MeshNeed::Whole, Job()).content;
    REQUIRE(file.clips.size() == 1);
    CHECK(file.skeleton.bones[file.skeleton.find("LeftLeg")].head.distanceToPoint(knee) < 0.03F);

    desk.key(Qt::Key_F9);
    REQUIRE(desk.bakes().preview().colours.size() == 8);
    waitUntil([&] { return desk.words().contains("Frame 2 of 8, a loop"); });
    desk.pick("View", Qt::Key_T);
    desk.pick("Directions", Qt::Key_4);
    desk.pick("Shading", Qt::Key_T);
    desk.set("Height", "64");
    desk.set("Frames", "6");
    desk.clickAt(desk.named("Normal map"), {8, 8});
    desk.catchUp();
    CHECK(desk.bakes().preview().directions == QStringList{"e", "n", "w", "s"});
    CHECK(desk.bakes().preview().normals.value(0).cells.size() == 6);

    const Project before = desk.project();
    desk.hit("Bake 4 animations");
    REQUIRE(desk.project().animations.size() == 4);
    CHECK(desk.window->rigWorkspace().isVisible());
    const Project baked = desk.project();
    desk.key(Qt::Key_Z, Qt::ControlModifier);
    CHECK((desk.project() == before));
    desk.key(Qt::Key_Y, Qt::ControlModifier);
    CHECK((desk.project() == baked));

    const QString saved = desk.saveAs("game");
    desk.restart();
    desk.open(saved);
    desk.key(Qt::Key_5, Qt::AltModifier);
    desk.key(Qt::Key_F9);
    CHECK(desk.words().contains("The sprites are up to date."));
    desk.hit("Bake 4 animations again");
    CHECK_FALSE(desk.session().isModified());
    desk.hit("Check and export the sprites");
    REQUIRE(desk.window->exportWorkspace().isVisible());
    REQUIRE(QDir().mkpath(desk.folder.filePath("art")));
    const QDir art(desk.folder.filePath("art"));
    desk.window->exporter().character->trigger();
    desk.answerFileDialog(art.path());
    desk.settle();

    const BakeOptions options{.directions = 4, .view = "top-down", .shading = "toon", .writesNormals = true};
    const QImage theirs(
        bake(glb, desk.folder.filePath("cli"), options, {.frames = 6, .height = 64}, Job()).sheet.image);
    REQUIRE_FALSE(theirs.isNull());
    CHECK((QImage(art.filePath("hero.png")) == theirs));
    CHECK(QImage(art.filePath("hero_n.png")).size() == theirs.size());
}

TEST_CASE("A character with no clips is baked at rest, and with none ticked there is nothing to bake") {
    BakeDesk desk;
    desk.openMesh(desk.hero());
    desk.key(Qt::Key_F9);
    CHECK(desk.words().contains("baked at rest"));
    desk.pick("Directions", Qt::Key_2);
    desk.hit("Bake 2 animations");
    CHECK(desk.project().animations.value(1).name == "still_w");

    desk.addWalk();
    desk.key(Qt::Key_F9);
    const auto& clips = desk.named<QListWidget>("Clips to bake");
    desk.clickAt(*clips.viewport(), {12, clips.visualItemRect(clips.item(0)).center().y()});
    desk.catchUp();
    REQUIRE(desk.button("Tick a clip to bake"));
    CHECK_FALSE(desk.button("Tick a clip to bake")->isEnabled());
    desk.key(Qt::Key_Z, Qt::ControlModifier);
    desk.hit("Bake 2 animations again");
    CHECK(desk.words().contains("Removed: still_e, still_w"));
    CHECK(desk.project().animations.size() == 2);

    desk.set("Pitch", "12");
    CHECK(desk.words().contains("Changed since the last bake: Walk."));
    CHECK(desk.named<QComboBox>("View").currentIndex() < 0);
    desk.pick("View", Qt::Key_I);
    CHECK(desk.bakes().preview().directions == QStringList{"se", "nw"});
}

TEST_CASE("The clip on show becomes a character's driving clip in Generate") {
    BakeDesk desk;
    desk.openMesh(desk.hero());
    desk.addWalk();
    desk.key(Qt::Key_F9);
    desk.click("Drive a video model…");
    desk.choose({"For a new character", labelOf(Direction::SouthEast)});
    desk.catchUp();
    REQUIRE(desk.window->generateWorkspace().isVisible());
    const Design design = desk.window->generateWorkspace().atelier().design();
    CHECK(design.brief.road == "drive");
    CHECK(design.brief.action == "walk");
    CHECK(design.brief.facing == "se");
    const Clip video(desk.session().pathOf(design.drivingClip));
    CHECK(video.size() == QSize(720, 720));
    CHECK(video.frameCount() >= 90);
    CHECK((video.frame(0).picture() != video.frame(8).picture()));
}
