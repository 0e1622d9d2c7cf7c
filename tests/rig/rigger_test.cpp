#include "tests/rig/rigs.h"

#include "core/rig/markers/upright.h"

#include <QRandomGenerator>

using namespace cw;
using namespace cw::test;

namespace {

WeightStroke strokeAt(const Mesh& mesh, qsizetype vertex, WeightStroke::Tool tool = WeightStroke::Tool::Rigid) {
    return {.tool = tool, .bone = "Head", .radius = 0.08F, .strength = 1, .path = {mesh.positions[vertex]}};
}

qsizetype lowestVertex(const Mesh& mesh) {
    return std::ranges::min_element(mesh.positions, {}, &QVector3D::y) - mesh.positions.begin();
}

QList<QVector3D> lastPoseOf(const RiggedMesh& content) {
    REQUIRE(content.clips.size() == 1);
    return deformed(content.mesh, content.skin, movesOf(content.skeleton, content.clips[0].poses.last())).positions;
}

}  // namespace

TEST_CASE("A rig depends on its recipe alone, whatever was asked for before") {
    const Rigger used({waver()});
    RigRecipe recipe = used.propose({}, Job());
    QRandomGenerator dice(7);
    for (int step = 0; step < 24; ++step) {
        const Mesh mesh = used.mesh(recipe, Job());
        const auto tool = WeightStroke::Tool(dice.bounded(4));
        switch (dice.bounded(8)) {
        case 0:
            recipe.anatomy.markers["left_elbow"] += QVector3D(0.02F, -0.02F, 0);
            break;
        case 1:
            recipe.triangleBudget = recipe.triangleBudget > 0 ? 0 : 2000;
            break;
        case 2:
            recipe.kept = KeptRig(dice.bounded(3));
            break;
        case 3:
            recipe = used.resized(recipe, 1 + float(dice.bounded(1.0)), Job());
            break;
        case 4:
            recipe.strokes = recipe.strokes.mid(dice.bounded(2), recipe.strokes.size() - 1);
            break;
        default:
            recipe.strokes.append(strokeAt(mesh, dice.bounded(mesh.positions.size()), tool));
        }
        CAPTURE(step);
        REQUIRE((used.evaluate(recipe, Job()) == Rigger({waver()}).evaluate(recipe, Job())));
    }
}

TEST_CASE("Work that is cancelled at any point leaves the next result whole") {
    const Rigger calm(MeshFile{{figure().mesh}});
    RigRecipe recipe = calm.propose({}, Job());
    recipe.strokes = {strokeAt(calm.mesh(recipe, Job()), 5), strokeAt(calm.mesh(recipe, Job()), 900)};
    for (const double stop : {0.0, 0.25, 0.5, 0.75, 0.96}) {
        const Rigger rigger(MeshFile{{figure().mesh}});
        const Job job([&](double fraction, const QString&) {
            if (fraction >= stop) throw Cancelled();
        });
        CHECK_THROWS_AS(rigger.evaluate(recipe, job), Cancelled);
        CHECK((rigger.evaluate(recipe, Job()) == calm.evaluate(recipe, Job())));
    }
}

TEST_CASE("Paint and markers stay where they are on a mesh that is resized or turned") {
    const Rigger rigger(MeshFile{{figure().mesh}});
    RigRecipe recipe = rigger.propose({}, Job());
    const RiggedMesh before = rigger.evaluate(recipe, Job());
    const qsizetype sole = lowestVertex(before.mesh);
    recipe.strokes = {strokeAt(before.mesh, sole)};

    const RiggedMesh giant = rigger.evaluate(rigger.resized(recipe, 9, Job()), Job());
    const float growth = 9 / boundsOf(before.mesh.positions).size().y();
    CHECK(boundsOf(giant.mesh.positions).size().y() == Approx(9));
    CHECK(jointOf(giant, "LeftForeArm").distanceToPoint(jointOf(before, "LeftForeArm") * growth) < 0.001);
    CHECK(giant.skin[sole].shareOf(giant.skeleton.find("Head")) == Approx(1));

    const RigRecipe aboutFace = rigger.turned(recipe, QQuaternion::fromAxisAndAngle(0, 1, 0, 180), Job());
    const RiggedMesh turned = rigger.evaluate(aboutFace, Job());
    CHECK(turned.mesh.positions[sole].x() == Approx(-before.mesh.positions[sole].x()).margin(0.02));
    CHECK(jointOf(turned, "LeftHand").x() > 0.2);
    CHECK(turned.skin[sole].shareOf(turned.skeleton.find("Head")) == Approx(1));
}

TEST_CASE("A kept rig plays its clips the same way after a turn and a new size") {
    const Upright upright{QQuaternion::fromEulerAngles(90, 0, 180), 2.5F, {0.1F, 1, -3}};
    QList<QVector3D> expected = lastPoseOf(waver());
    for (QVector3D& point : expected) point = matrixOf(upright).map(point);
    const RiggedMesh content = Rigger({waver()}).evaluate({.upright = upright, .kept = KeptRig::Whole}, Job());
    CHECK(widestGap(lastPoseOf(content), expected) < 0.001);
}

TEST_CASE("A bare mesh is rigged although the recipe would keep its rig") {
    const Rigger rigger(MeshFile{{figure().mesh}});
    RigRecipe recipe = rigger.propose({}, Job());
    recipe.kept = KeptRig::Whole;
    const RiggedMesh content = rigger.evaluate(recipe, Job());
    CHECK(content.skin.size() == content.mesh.positions.size());
    CHECK(content.skeleton.find("Hips") >= 0);
}
