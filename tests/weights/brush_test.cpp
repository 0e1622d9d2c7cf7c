#include "core/rig/mesh_probe.h"
#include "core/rig/weights/mirror.h"
#include "core/rig/weights/weight_brush.h"
#include "tests/weights/bound_figure.h"

#include <random>

using namespace cw;
using namespace cw::test;
using Tool = WeightStroke::Tool;

namespace {

constexpr QVector3D flip(-1, 1, 1);

struct PaintedFigure : BoundFigure {
    Skin unpainted = skin;
    WeightBrush brush{mesh, Job()};

    explicit PaintedFigure(const BoundFigure& figure = plainPerson()) : BoundFigure(figure) {}

    QList<int> lay(const WeightStroke& stroke, int from = 0) { return brush.lay(skin, skeleton, stroke, from); }
    /// The place on the surface in front of a bone.
    [[nodiscard]] QVector3D before(const QString& name, float share) const {
        return mesh.positions[vertexNear(along(name, share) + QVector3D(0, 0, 0.04F))];
    }
    [[nodiscard]] float shareNear(QVector3D point, const QString& name) const {
        return shareAt(vertexNear(point), name);
    }
    [[nodiscard]] float steepestStep(const Region& region) const {
        float steepest = 0;
        for (const auto& [a, b, c] : mesh.triangles)
            if (region(mesh.positions[a]))
                steepest = std::max({steepest, differenceOf(skin[a], skin[b]), differenceOf(skin[a], skin[c])});
        return steepest;
    }
};

/// The plain person with a sword in the right hand, whose vertices come last.
BoundFigure swordsman() {
    Mesh mesh = plainPerson().mesh;
    const QVector3D grip = plainPerson().along("RightHand", 0.4F);
    addPiece(mesh, meshOfCapsules({{grip, grip + QVector3D(0, 0, 0.8F), 0.02F, 0.02F}}, {.triangles = 600}));
    return {mesh, plainPerson().skeleton};
}

}  // namespace

TEST_CASE("Add paints most at the brush's middle, nothing beyond its rim, and says what changed") {
    PaintedFigure figure;
    const QVector3D middle = figure.before("LeftLeg", 0.5F);
    const QList<int> changed = figure.lay({Tool::Add, "Hips", 0.08F, 0.5F, false, {middle}});
    CHECK(figure.shareNear(middle, "Hips") == Approx(0.5).margin(0.01));
    CHECK(figure.shareNear(middle + QVector3D(0, 0.05F, 0), "Hips") == Approx(0.17).margin(0.15));
    int wrong = 0;
    for (int vertex = 0; vertex < figure.skin.size(); ++vertex) {
        const bool differs = figure.skin[vertex] != figure.unpainted[vertex];
        wrong += differs != changed.contains(vertex);
        wrong += differs && !within(0.08F, middle)(figure.mesh.positions[vertex]);
    }
    CHECK(wrong == 0);
}

TEST_CASE("Light paint gets in where four bones share a vertex already") {
    PaintedFigure figure;
    figure.skin.fill({{0, 1, 2, 3}, {0.25F, 0.25F, 0.25F, 0.25F}});
    const QVector3D middle = figure.before("LeftLeg", 0.5F);
    figure.lay({Tool::Add, "LeftLeg", 0.08F, 0.1F, false, {middle}});
    CHECK(figure.shareNear(middle, "LeftLeg") == Approx(0.1).margin(0.01));
}

TEST_CASE("Subtract hands a bone's last weight to its parent, and can take it all") {
    PaintedFigure figure;
    const QVector3D middle = figure.before("LeftLeg", 0.5F);
    figure.lay({Tool::Rigid, "LeftLeg", 0.08F, 1, false, {middle}});
    figure.lay({Tool::Subtract, "LeftLeg", 0.08F, 0.5F, false, {middle}});
    CHECK(figure.shareNear(middle, "LeftUpLeg") == Approx(0.5).margin(0.01));
    figure.lay({Tool::Subtract, "LeftLeg", 0.08F, 1, false, {middle}});
    CHECK(figure.shareNear(middle, "LeftLeg") == 0);
    checkSound(figure);
}

TEST_CASE("Rigid leaves a hard edge, which Smooth softens on a coarse mesh and on a fine one") {
    PaintedFigure figure(boundPerson({}, {.triangles = GENERATE(6000, 40'000)}));
    const QVector3D middle = figure.before("LeftUpLeg", 0.5F), rim = middle + QVector3D(0, 0.06F, 0);
    figure.lay({Tool::Rigid, "Head", 0.06F, 0.1F, false, {middle}});
    for (const int vertex : figure.verticesIn(within(0.055F, middle))) CHECK(figure.shareAt(vertex, "Head") == 1);
    CHECK(figure.steepestStep(within(0.03F, rim)) == 1);
    for (int pass = 0; pass < 3; ++pass) figure.lay({Tool::Smooth, {}, 0.1F, 1, false, {rim}});
    CHECK(figure.steepestStep(within(0.03F, rim)) < 0.35F);
}

TEST_CASE("Paint does not jump from one leg to the other") {
    PaintedFigure figure;
    const QList<int> changed = figure.lay({Tool::Add, "Head", 0.3F, 1, false, {figure.before("LeftLeg", 0.5F)}});
    CHECK(changed.size() > 50);
    CHECK(std::ranges::all_of(changed, [&](int vertex) { return figure.mesh.positions[vertex].x() > 0; }));
}

TEST_CASE("A brush that is smaller than the face under it still paints") {
    PaintedFigure figure;
    const auto [a, b, c] = figure.mesh.triangles[100];
    const QVector3D middle = (figure.mesh.positions[a] + figure.mesh.positions[b] + figure.mesh.positions[c]) / 3;
    CHECK(!figure.lay({Tool::Add, "Spine1", 0.0005F, 1, false, {middle}}).isEmpty());
}

TEST_CASE("A slow stroke lays about as much paint as a quick one") {
    const auto paintWith = [](int dabs) {
        PaintedFigure figure;
        const QVector3D middle = figure.before("LeftUpLeg", 0.6F);
        WeightStroke stroke{Tool::Add, "Head", 0.08F, 0.3F};
        for (int dab = 0; dab <= dabs; ++dab)
            stroke.path.append(middle + QVector3D(0, 0.24F * (float(dab) / float(dabs) - 0.5F), 0));
        figure.lay(stroke);
        return figure.shareNear(middle, "Head");
    };
    CHECK(paintWith(28) == Approx(paintWith(6)).margin(0.03));
}

TEST_CASE("A mirrored stroke paints the twin bone on the other side") {
    PaintedFigure figure;
    const QVector3D middle = figure.before("LeftLeg", 0.5F);
    figure.lay({Tool::Add, "LeftHand", 0.1F, 0.8F, true, {middle}});
    CHECK(figure.shareNear(middle * flip, "RightHand") == Approx(0.8).margin(0.1));
    CHECK(figure.shareNear(middle * flip, "LeftHand") == 0);
}

TEST_CASE("One click makes a whole prop rigid, and its mirror image leaves the bare hand alone") {
    PaintedFigure figure(swordsman());
    const QVector3D blade = figure.along("RightHand", 0.4F) + QVector3D(0, 0.02F, 0.05F);
    const QList<int> changed = figure.lay({Tool::RigidPart, "Spine2", 0.08F, 1, true, {blade}});
    CHECK(changed.size() == figure.skin.size() - plainPerson().skin.size());
    CHECK(std::ranges::all_of(changed, [&](int vertex) { return figure.shareAt(vertex, "Spine2") == 1; }));
}

TEST_CASE("Rigid part on the body itself stays under the brush, with a prop in the hand or without") {
    for (const BoundFigure& bound : {plainPerson(), swordsman()}) {
        PaintedFigure figure(bound), brushed(bound);
        const QVector3D shin = figure.before("LeftLeg", 0.5F);
        CHECK(!figure.lay({Tool::RigidPart, "LeftFoot", 0.08F, 1, true, {shin}}).isEmpty());
        brushed.lay({Tool::Rigid, "LeftFoot", 0.08F, 1, true, {shin}});
        CHECK((figure.skin == brushed.skin));
    }
}

TEST_CASE("Copying a side mirrors its paint, and leaves that side and a prop that has no twin") {
    PaintedFigure figure(swordsman());
    const QVector3D middle = figure.before("LeftLeg", 0.5F);
    figure.lay({Tool::Rigid, "LeftUpLeg", 0.1F, 1, false, {middle}});
    const QList<int> changed = figure.lay({.tool = Tool::CopyToRight});
    CHECK(figure.shareNear(middle * flip, "RightUpLeg") > 0.99F);
    CHECK(std::ranges::all_of(changed, [&](int vertex) { return figure.mesh.positions[vertex].x() < 0.001F; }));
    CHECK(std::ranges::max(changed) < plainPerson().skin.size());
    checkSound(figure);
}

TEST_CASE("Bones find their twins by the names that tools give, or else by their places") {
    const auto [left, right] = GENERATE(table<QString, QString>({{"mixamorig:LeftArm", "mixamorig:RightArm"},
                                                                 {"upper_arm.L", "upper_arm.R"},
                                                                 {"lowerarm_l", "lowerarm_r"},
                                                                 {"lShldr", "rShldr"},
                                                                 {"Bip01 L Thigh", "Bip01 R Thigh"},
                                                                 {"FootL", "FootR"}}));
    const auto boneAt = [](const QString& name, float x, float y) { return Bone{name, -1, {x, y, 0}, {x, y, 1}}; };
    const Skeleton skeleton{{boneAt("Pelvis", 0, 1), boneAt(left, 1, 2), boneAt(right, -0.2F, 3), boneAt("b7", 1, 0),
                             boneAt("b8", -1, 0), boneAt("Tail", 0.3F, 1)}};
    CHECK(weights::twinsOf(skeleton) == std::vector{0, 2, 1, 4, 3, 5});
}

TEST_CASE("Any strokes keep the weights sound, and give the same skin dab by dab as whole") {
    PaintedFigure whole(boundPerson({.armDrop = armsDown}, {.hasSplitSeams = true, .hasHoles = true}));
    PaintedFigure growing = whole;
    std::mt19937 random(3);
    for (unsigned round = 0; round < 42; ++round) {
        WeightStroke stroke{Tool(round % 7), whole.skeleton.bones[qsizetype(random() % 22)].name,
                            0.01F + float(random() % 30) / 100, float(random() % 11) / 10, random() % 2 == 0};
        if (stroke.tool == Tool::RigidPart && round < 35) continue;  // it would paint the whole body
        const QVector3D start = whole.mesh.positions[qsizetype(random() % size_t(whole.skin.size()))];
        for (int dab = 0; dab < 4; ++dab) {
            stroke.path.append(start + QVector3D(0.01F, 0.02F, 0) * float(dab));
            growing.lay(stroke, dab);
        }
        whole.lay(stroke);
        CAPTURE(round);
        REQUIRE((growing.skin == whole.skin));
        if (round % 3 == 0) checkSound(whole);
    }
}

TEST_CASE("A stroke does nothing if its bone is gone or it lies off the mesh") {
    PaintedFigure figure;
    const QVector3D middle = figure.before("LeftLeg", 0.5F);
    CHECK(figure.lay({Tool::Add, "Tail1", 0.1F, 1, false, {middle}}).isEmpty());
    CHECK(figure.lay({Tool::Add, "HeadTop_End", 0.1F, 1, false, {middle}}).isEmpty());
    CHECK(figure.lay({Tool::Add, "Head", 0.1F, 1, false, {{5, 5, 5}}}).isEmpty());
    CHECK((figure.skin == figure.unpainted));
}

TEST_CASE("A click on a posed figure finds the resting place and the bone under the pointer") {
    const BoundFigure& figure = plainPerson();
    const QVector3D shoulder = figure.along("LeftArm", 0), forearm = figure.along("LeftForeArm", 0.5F);
    const QVector3D eye = shoulder + QVector3D(0, forearm.x() - shoulder.x(), 3), sight(0, 0, -2);
    const MeshProbe resting(figure.mesh);
    CHECK(!resting.hit(eye, sight));
    const MeshHit hit = resting.posed(figure.turned("LeftArm", {0, 0, 1}, 90)).hit(eye, sight).value_or(MeshHit());
    CHECK(hit.distance == Approx(2.97).margin(0.03));
    CHECK(hit.normal.z() > 0.8F);
    CHECK(hit.restPoint.distanceToPoint(forearm) < 0.05F);
    CHECK(strongestBoneAt(hit, figure.skin) == figure.bone("LeftForeArm"));
    CHECK(strongestBoneAt(hit, {}) == -1);
}
