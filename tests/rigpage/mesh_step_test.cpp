#include "tests/support/desk/rig_desk.h"

#include "core/ops/rig/solved_rig.h"

#include <QComboBox>

using namespace cw;
using namespace cw::test;

TEST_CASE("Turns and a new height arrive in order, each as one step, and a saved file waits for them") {
    const RigDesk desk;
    desk.openMesh(desk.hero());
    const QVector3D size = desk.result().bounds.size();
    desk.act("Mesh");
    desk.act("Turn left");
    CHECK(std::abs(desk.result().bounds.size().z() - size.x()) < 0.01F);

    for (int turn = 0; turn < 3; ++turn) desk.action("rig.turn-left").trigger();
    CHECK(desk.session().isEditPending());
    desk.rest();
    CHECK((desk.result().bounds.size() - size).length() < 0.01F);
    CHECK(desk.session().history().count() == 5);

    desk.type("Height", "90");
    const QString path = desk.exportAs("small.glb");
    CHECK(desk.session().history().count() == 6);
    CHECK(std::abs(boundsOf(readMeshFile(path, MeshNeed::Shape, Job()).content.mesh.positions).size().y() - 0.9F) <
          0.001F);
    CHECK(desk.marker("chin").y() < 0.9F);

    const QQuaternion before = desk.recipe().upright.turn;
    desk.enter("Angle", "20");
    desk.act("Turn right");
    CHECK(std::abs((desk.recipe().upright.turn * before.conjugated()).toEulerAngles().y() - 20) < 0.1F);
}

TEST_CASE("An undo or a cancel drops an edit that is still being worked out") {
    const RigDesk desk;
    desk.openMesh(desk.hero());
    const Project before = desk.project();
    desk.action("rig.hips").trigger();
    desk.action("rig.tip-back").trigger();
    desk.session().history().undo();
    desk.rest();
    CHECK((desk.project() == before));
    CHECK(desk.session().history().canRedo());

    const auto endless = [](const Rigger&, const RigRecipe&, const Job& job) -> RigRecipe {
        for (;;) job.checkpoint(0.5);
    };
    desk.rig().derive("Never", endless);
    waitUntil([&] { return desk.button("Cancel"); });
    desk.act("Cancel");
    CHECK((desk.project() == before));
    CHECK((desk.result().recipe == desk.recipe()));
    CHECK_FALSE(desk.session().isEditPending());
}

TEST_CASE("A heavy mesh is offered a budget, and the count that was reached is told") {
    const RigDesk desk;
    desk.openMesh(desk.hero({}, {.triangles = 70'000}));
    CHECK(desk.words().contains("heavy for a game"));
    desk.act(QString("Reduce to %L1").arg(20'000));
    CHECK_FALSE(desk.words().contains("heavy for a game"));
    desk.enter("Budget", "5000");
    const qsizetype reached = desk.result().content.mesh.triangles.size();
    CHECK(reached <= 5000);
    CHECK(reached > 4000);
    CHECK(desk.words().contains(QString("It now has %L1.").arg(reached)));
}

TEST_CASE("A file's own rig is kept until it is replaced") {
    const RigDesk desk;
    const Rigger rigger(MeshFile{{makeHumanoid().mesh}});
    RiggedMesh own = rigger.evaluate(rigger.propose(BodyPlan::Humanoid, Job()), Job());
    for (Bone& bone : own.skeleton.bones) bone.name.prepend("own_");
    desk.openMesh(desk.glb("rigged.glb", own));
    CHECK(desk.result().content.skeleton.find("own_Hips") >= 0);
    CHECK(desk.words().contains("both are kept"));

    desk.act("Keep its skeleton, solve new weights");
    CHECK(desk.words().contains("with new weights"));
    desk.act("Replace the file's own rig");
    CHECK(desk.result().content.skeleton.find("Hips") >= 0);
    desk.act("Mesh");
    desk.pickFrom("The file's own rig", Qt::Key_K);
    CHECK(desk.result().content.skeleton.find("own_Hips") >= 0);
}
