#include "tests/support/desk/rig_desk.h"

#include "core/formats/mesh/mesh_reader.h"
#include "tests/support/meshes/made_creature.h"

#include <QComboBox>
#include <QListWidget>
#include <QRandomGenerator>
#include <QTest>

using namespace cw;
using namespace cw::test;

namespace {

QVector3D between(QVector3D from, QVector3D to, float share) {
    return from + (to - from) * share;
}

/// The bone's largest share among the vertices within a hand's breadth of `place`.
float shareNear(const RiggedMesh& content, const QString& bone, QVector3D place) {
    const int index = content.skeleton.find(bone);
    REQUIRE(index >= 0);
    float most = 0;
    for (qsizetype vertex = 0; vertex < content.skin.size(); ++vertex)
        if (content.mesh.positions[vertex].distanceToPoint(place) < 0.12F)
            most = std::max(most, content.skin[vertex].shareOf(index));
    return most;
}

QVector3D headOf(const Skeleton& skeleton, const QString& bone) {
    REQUIRE(skeleton.find(bone) >= 0);
    return skeleton.bones[skeleton.find(bone)].head;
}

QStringList stepsOf(const Desk& desk) {
    QStringList steps;
    for (int step = 0; step < desk.session().history().index(); ++step)
        steps.append(desk.session().history().text(step));
    return steps;
}

}  // namespace

TEST_CASE("A dropped mesh is rigged, mended by hand, undone, saved, reopened and written as a GLB") {
    RigDesk desk;
    desk.openMesh(desk.hero());
    REQUIRE(desk.window->rigWorkspace().isVisible());
    REQUIRE(desk.view().fault() == QString());
    const Project fresh = desk.project();
    const Skin freshSkin = desk.result().content.skin;
    REQUIRE(freshSkin.size() == desk.result().content.mesh.positions.size());

    const QVector3D goal = between(desk.marker("left_elbow"), desk.marker("left_wrist"), 0.4F);
    desk.stroke(desk.marker("left_elbow"), goal);
    CHECK(desk.marker("left_elbow").distanceToPoint(goal) < 0.03F);
    CHECK(desk.marker("right_elbow") == desk.marker("left_elbow") * QVector3D(-1, 1, 1));
    CHECK(headOf(desk.result().content.skeleton, "LeftForeArm").distanceToPoint(goal) < 0.03F);
    CHECK((desk.result().content.skin != freshSkin));

    desk.press(Qt::Key_F7);
    desk.rest();
    const QVector3D shin = between(desk.marker("left_knee"), desk.marker("left_ankle"), 0.5F);
    const QVector3D thigh = between(desk.marker("left_knee"), desk.marker("left_hip"), 0.5F);
    desk.clickAt(desk.view(), desk.placeOf(thigh), {}, Qt::RightButton);
    CHECK(desk.named<QListWidget>("Bones").currentItem()->text() == "LeftUpLeg");
    const float unpainted = shareNear(desk.result().content, "LeftUpLeg", shin);
    desk.stroke(shin + QVector3D(0, 0.04F, 0), shin - QVector3D(0, 0.04F, 0));
    const float painted = shareNear(desk.result().content, "LeftUpLeg", shin);
    CHECK(painted > unpainted + 0.15F);
    CHECK(shareNear(desk.result().content, "RightUpLeg", shin * QVector3D(-1, 1, 1)) > unpainted + 0.15F);
    CHECK(stepsOf(desk) == QStringList{"Rig hero", "Move the left elbow", "Add weight to LeftUpLeg"});
    const Project edited = desk.project();
    const Skin editedSkin = desk.result().content.skin;

    for (int step = 0; step < 2; ++step) desk.press(Qt::Key_Z, Qt::ControlModifier);
    desk.rest();
    CHECK((desk.project() == fresh));
    CHECK((desk.result().content.skin == freshSkin));
    desk.press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(desk.words().contains("Drop a 3D character here"));
    for (int step = 0; step < 3; ++step) desk.press(Qt::Key_Y, Qt::ControlModifier);
    desk.rest();
    CHECK((desk.project() == edited));

    const QString saved = desk.saveAs("game");
    REQUIRE(QFile::remove(desk.folder.filePath("hero.glb")));
    desk.restart();
    desk.openMesh(saved);
    REQUIRE(desk.window->rigWorkspace().isVisible());
    CHECK((desk.project().rigs == edited.rigs));
    CHECK((desk.result().content.skin == editedSkin));

    const RiggedMesh written = readMeshFile(desk.exportAs("out.glb"), MeshNeed::Shape, Job()).content;
    CHECK(desk.words().contains("Wrote out.glb"));
    CHECK(written.mesh.triangles.size() == desk.result().content.mesh.triangles.size());
    CHECK(headOf(written.skeleton, "LeftForeArm").distanceToPoint(goal) < 0.03F);
    CHECK(std::abs(shareNear(written, "LeftUpLeg", shin) - painted) < 0.01F);
}

TEST_CASE("Markers move alone and freely once mirroring and snapping are off, and Esc takes a drag back") {
    const RigDesk desk;
    desk.openMesh(desk.hero());
    const QVector3D left = desk.marker("left_knee"), right = desk.marker("right_knee"), aside(0.025F, 0.1F, 0);
    desk.press(Qt::Key_M);
    desk.press(Qt::Key_N);
    desk.stroke(left, left + aside);
    CHECK(desk.marker("left_knee").distanceToPoint(left + aside) < 0.01F);
    CHECK(desk.marker("right_knee") == right);

    const Project before = desk.project();
    const QPoint grip = desk.view().mapTo(desk.window.get(), desk.placeOf(right));
    QWindow* window = desk.window->windowHandle();
    QTest::mousePress(window, Qt::LeftButton, {}, grip);
    QTest::mouseMove(window, grip + QPoint(0, 40));
    desk.settle();
    CHECK(headOf(desk.result().content.skeleton, "RightLeg").y() < right.y() - 0.05F);  // while the button is down
    CHECK(desk.view().look() == MeshLook::AllWeights);
    desk.press(Qt::Key_Escape);
    CHECK(desk.view().look() == MeshLook::Textured);
    QTest::mouseRelease(window, Qt::LeftButton, {}, grip + QPoint(0, 40));
    desk.rest();
    CHECK((desk.project() == before));
    CHECK(stepsOf(desk).size() == 2);

    desk.act("Place again");
    CHECK(desk.marker("left_knee") == left);
    desk.action("rig.hips").trigger();
    CHECK_FALSE(desk.recipe().anatomy.markers.contains("left_hip"));
}

TEST_CASE("A chain is added, given more bones, laid to a picked tip and removed") {
    const RigDesk desk;
    desk.openMesh(desk.hero());
    REQUIRE(desk.recipe().anatomy.chains.isEmpty());
    const qsizetype plain = desk.result().content.skeleton.bones.size();
    desk.act("Add ears");
    REQUIRE(desk.recipe().anatomy.chains.size() == 2);
    desk.enter("Bones in the chain", "4");
    for (const Chain& ear : desk.recipe().anatomy.chains) CHECK(ear.points.size() == 5);
    CHECK(desk.result().content.skeleton.find("RightEar4") >= 0);

    const QVector3D tip(0.04F, desk.result().bounds.high.y() - 0.1F, 0);
    desk.act("Pick the chain's tip");
    desk.clickAt(desk.view(), desk.placeOf(tip));
    desk.rest();
    CHECK(stepsOf(desk).last().startsWith("Pick the tip of"));

    desk.act("Remove the chain");
    CHECK(desk.result().content.skeleton.bones.size() == plain);
}

TEST_CASE("Each brush and mirror is one step, also in a test pose, and the paint can be cleared") {
    const RigDesk desk;
    desk.openMesh(desk.hero());
    desk.act("Weights");
    const Skin solved = desk.result().content.skin;
    const QVector3D chest = between(desk.marker("pelvis"), desk.marker("neck"), 0.7F), across(0.08F, 0, 0);
    desk.press(Qt::Key_M, Qt::ShiftModifier);
    desk.press(Qt::Key_R);
    desk.stroke(chest + across, chest + 1.2F * across);
    CHECK(shareNear(desk.result().content, "Hips", chest + across) == 1);
    desk.act("Mirror the left side to the right");
    CHECK(shareNear(desk.result().content, "Hips", chest - 1.5F * across) > 0.9F);
    desk.press(Qt::Key_E);
    desk.stroke(chest, chest + across);
    desk.stroke(chest, chest + across, Qt::ShiftModifier);
    CHECK(stepsOf(desk).mid(1) == QStringList{"Make rigid on Hips", "Mirror the weights to the right",
                                              "Subtract weight from Hips", "Smooth the weights"});

    const QImage resting = desk.view().grab().toImage();
    desk.press(Qt::Key_P);
    desk.rest();
    CHECK(desk.named<QComboBox>("Test pose").currentIndex() == 1);
    CHECK((desk.view().grab().toImage() != resting));
    desk.act("Clear the paint");
    CHECK((desk.result().content.skin == solved));
    CHECK(stepsOf(desk).size() == 6);
}

TEST_CASE("An animal gets the four-legged template, seen from the side, and can be given another") {
    const RigDesk desk;
    desk.openMesh(desk.glb("dog.glb", {makeCreature().mesh}));
    CHECK(desk.named<QComboBox>("Body").currentText() == "Four legs");
    CHECK(desk.view().viewpoint() == Viewpoint::Side);
    CHECK_FALSE(desk.button("Markers for the hips"));
    const Skeleton found = desk.result().content.skeleton;

    desk.pickFrom("Body", Qt::Key_Up);
    CHECK(desk.result().content.skeleton.find("LeftForeArm") >= 0);
    CHECK(desk.button("Markers for the hips"));
    desk.pickFrom("Body", Qt::Key_Down);
    CHECK(desk.recipe().anatomy.plan == BodyPlan::FourLegs);
    CHECK(desk.result().content.skeleton.bones.size() == found.bones.size());
    CHECK(desk.result().bounds.size().z() > desk.result().bounds.size().y());
}

TEST_CASE("A test pose hides the markers until Esc, and a doubt about the pose is told") {
    const RigDesk desk;
    desk.openMesh(desk.hero({.girth = 1.6F, .armDrop = 90, .legSpread = 0}));
    REQUIRE_FALSE(desk.result().doubts.isEmpty());
    CHECK(desk.words().contains(desk.result().doubts.first()));

    const QVector3D chin = desk.marker("chin"), lower = chin - QVector3D(0, 0.03F, 0);
    desk.press(Qt::Key_P);
    desk.rest();
    CHECK_FALSE(desk.view().viewpoint());  // it has turned aside
    const Vantage aside = desk.view().vantage();
    desk.stroke(chin, lower);
    CHECK(desk.marker("chin") == chin);
    desk.view().setVantage(aside);
    desk.press(Qt::Key_Escape);
    desk.rest();
    CHECK(desk.named<QComboBox>("Test pose").currentText() == "At rest");
    CHECK(desk.view().viewpoint() == Viewpoint::Front);
    desk.stroke(chin, lower);
    CHECK(desk.marker("chin").y() < chin.y() - 0.02F);
    CHECK(desk.words().contains("Chin: at the point of the chin"));
}

TEST_CASE("After any rush of commands, what is shown is what the project holds, and undo leads back") {
    const QStringList commands{"rig.step.skeleton", "rig.step.weights", "rig.turn-left",    "rig.tip-back",
                               "rig.reduce",        "rig.hips",         "rig.add-tail",     "rig.add-wings",
                               "rig.remove-chain",  "rig.place-again",  "rig.copy-to-left", "rig.clear-paint",
                               "rig.next-pose",     "rig.next-bone",    "rig.pick-tip",     "edit.undo",
                               "edit.redo"};
    const RigDesk desk;
    desk.openMesh(desk.hero({}, {.triangles = 2000}));
    const Project fresh = desk.project();
    QRandomGenerator dice(7);
    for (int rush = 0; rush < 8; ++rush) {
        for (int count = 0; count < 6; ++count) {
            const QString command = commands[dice.bounded(commands.size())];
            if (command != "edit.undo" || desk.session().history().index() > 1) desk.action(command).trigger();
            if (dice.bounded(2) == 0) QTest::qWait(dice.bounded(20));
        }
        desk.settle();
        const RiggedMesh anew = Rigger(desk.rig().rigger()->file()).evaluate(desk.project().rigs[0].recipe, Job());
        CHECK((desk.result().content.skeleton == anew.skeleton));
        CHECK((desk.result().content.skin == anew.skin));
    }
    desk.session().history().setIndex(1);
    CHECK((desk.project() == fresh));
}
