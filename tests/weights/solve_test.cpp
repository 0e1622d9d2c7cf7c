#include "tests/support/meshes/made_creature.h"
#include "tests/support/thread_count.h"
#include "tests/weights/bound_figure.h"

#include <limits>
#include <numbers>
#include <random>

using namespace cw;
using namespace cw::test;

namespace {

constexpr QVector3D aside(1, 0, 0), up(0, 1, 0), ahead(0, 0, 1);

void checkLimbsFollowTheirBones(const BoundFigure& figure, float least) {
    for (const QString side : {"Left", "Right"})
        for (const auto& [limb, next] : {std::pair("Arm", "ForeArm"), {"ForeArm", "Hand"}, {"Leg", "Foot"}}) {
            CAPTURE(side + limb);
            const QVector3D before = (figure.along(side + limb, 0) + figure.along(side + next, 0)) / 2 + ahead * 0.03F;
            CHECK(figure.shareAt(figure.vertexNear(before), side + limb) > least);
        }
}

/// The plain person with one more piece, whose vertices come last.
BoundFigure wearing(const QList<Capsule>& capsules, const MeshMaking& making = {.triangles = 1500}) {
    Mesh mesh = plainPerson().mesh;
    addPiece(mesh, meshOfCapsules(capsules, making));
    return {mesh, plainPerson().skeleton};
}

/// An upright, open tube with a thin wall. Lengths are in m.
Mesh cuffOver(QVector3D middle, float radius, float length, std::uint32_t rings) {
    constexpr std::uint32_t steps = 24;
    constexpr float wall = 0.004F, turn = 2 * std::numbers::pi_v<float>;
    Mesh cuff;
    for (std::uint32_t round = 0; round < steps; ++round)
        for (std::uint32_t across = 0; across < rings; ++across) {
            const float angle = turn * float(round) / steps, phase = turn * float(across) / float(rings);
            const float out = radius + wall * std::cos(phase);
            cuff.positions << middle +
                                  QVector3D(out * std::cos(angle), length / 2 * std::sin(phase), out * std::sin(angle));
            const auto at = [&](std::uint32_t a, std::uint32_t b) {
                return (round + a) % steps * rings + (across + b) % rings;
            };
            cuff.triangles << Triangle{at(0, 0), at(0, 1), at(1, 1)} << Triangle{at(0, 0), at(1, 1), at(1, 0)};
        }
    cuff.normals.fill(up, cuff.positions.size());
    cuff.uvs.resize(cuff.positions.size());
    return cuff;
}

Skin skinOfWorn(const BoundFigure& figure) {
    return figure.skin.mid(plainPerson().skin.size());
}

bool isRigid(const Skin& skin) {
    return skin.count(skin.first()) == skin.size();
}

}  // namespace

TEST_CASE("Any figure, however its mesh is put together, gets sound weights and limbs that follow their bones") {
    for (unsigned seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        Physique physique = randomPhysique(seed);
        physique.hasStaff = false;
        const BoundFigure figure = boundPerson(physique, {.hasSplitSeams = seed % 2 == 1,
                                                          .hasLooseParts = seed % 4 == 2,
                                                          .isHollow = seed % 4 == 1,
                                                          .hasHoles = seed % 4 == 3});
        checkSound(figure);
        checkLimbsFollowTheirBones(figure, 0.5F);
    }
}

TEST_CASE("An elbow bends smoothly, and only near the joint") {
    const BoundFigure& figure = plainPerson();
    const float elbow = figure.along("LeftForeArm", 0).x();
    const auto foreArmAt = [&](float beyond) {
        return figure.shareAt(figure.vertexNear(figure.along("LeftForeArm", 0) + QVector3D(beyond, 0.04F, 0)),
                              "LeftForeArm");
    };
    CHECK(foreArmAt(-0.02F) == Approx(0.25).margin(0.22));
    CHECK(foreArmAt(0.02F) == Approx(0.75).margin(0.22));
    CHECK(foreArmAt(0.12F) > 0.9F);
    CHECK(figure.mostMoved(figure.turned("LeftForeArm", up, -120),
                           [&](QVector3D point) { return point.x() < elbow - 0.15F; }) < 0.002F);
}

TEST_CASE("An arm that hung beside the body leaves the ribs and the thigh behind when it is raised") {
    for (const float girth : {1.0F, 1.4F}) {
        CAPTURE(girth);
        const BoundFigure figure = boundPerson({.girth = girth, .armDrop = armsDown}, {.triangles = 12'000});
        const QVector3D shoulder = figure.along("LeftArm", 0);
        const auto isTrunk = [&](QVector3D point) {
            return point.y() < shoulder.y() - 0.2F && point.x() < shoulder.x() - 0.045F * girth;
        };
        CHECK(figure.mostMoved(figure.turned("LeftArm", ahead, 120), isTrunk) < 0.02F);
    }
}

TEST_CASE("One leg is lifted without the other") {
    for (const float girth : {1.0F, 1.5F}) {
        CAPTURE(girth);
        const BoundFigure figure = boundPerson({.girth = girth, .legSpread = 0});
        const float midThigh = figure.along("RightUpLeg", 0.5F).y();
        const auto isRightLeg = [&](QVector3D point) { return point.x() < -0.02F && point.y() < midThigh; };
        CHECK(figure.mostMoved(figure.turned("LeftUpLeg", aside, -90), isRightLeg) < 0.02F);
    }
}

TEST_CASE("A head keeps its shape, however large it is and however near the arms are") {
    for (const float heads : {2.5F, 4.0F, 7.0F}) {
        CAPTURE(heads);
        const BoundFigure figure = boundPerson({.heads = heads, .hasEars = true});
        const float mouth = 1.8F * (1 - 0.75F / heads);
        float least = 1;
        for (const int vertex : figure.verticesIn([&](QVector3D point) { return point.y() > mouth; }))
            least = std::min(least, figure.shareAt(vertex, "Head"));
        CHECK(least > 0.9F);
    }
}

TEST_CASE("A sword follows the hand in one piece, even where it passes the leg") {
    const QVector3D grip = plainPerson().along("RightHand", 0.4F) + ahead * 0.04F;
    const QVector3D tip = plainPerson().along("RightLeg", 0) - aside * 0.09F;
    const BoundFigure figure = wearing({{grip, tip, 0.02F, 0.02F}});
    CHECK(isRigid(skinOfWorn(figure)));
    CHECK(skinOfWorn(figure).first().shareOf(figure.bone("RightHand")) == 1);
    const auto isLeg = [](QVector3D point) { return point.y() < 0.9F && point.x() > -0.14F; };
    CHECK(figure.mostMoved(figure.turned("RightArm", ahead, -60), isLeg) < 0.001F);
}

TEST_CASE("A shield stays flat and keeps its spike, though the arm is sunk in it") {
    const QVector3D middle = plainPerson().along("LeftForeArm", 0.6F) + ahead * 0.02F;
    const Capsule board{middle - up * 0.1F, middle + up * 0.1F, 0.27F, 0.27F, 0.15F};
    const QVector3D boss = middle + QVector3D(0.22F, 0.1F, 0.03F);
    Mesh mesh = plainPerson().mesh;
    addPiece(mesh, meshOfCapsules({board}, {.triangles = 1500}));
    addPiece(mesh, meshOfCapsules({{boss, boss + ahead * 0.05F, 0.02F, 0.01F}}, {.triangles = 200}));
    const BoundFigure figure(mesh, plainPerson().skeleton);
    CHECK(isRigid(skinOfWorn(figure)));
    CHECK(skinOfWorn(figure).first().shareOf(figure.bone("LeftForeArm")) == 1);
}

TEST_CASE("A cape that lies on both shoulders goes with the chest") {
    const QVector3D left = plainPerson().along("LeftShoulder", 0.7F) + up * 0.06F, right = left * QVector3D(-1, 1, 1);
    const QVector3D hem(0, 0.8F, -0.5F);
    const BoundFigure figure = wearing({{left, hem, 0.025F, 0.025F}, {right, hem, 0.025F, 0.025F}});
    CHECK(isRigid(skinOfWorn(figure)));
    CHECK(skinOfWorn(figure).first().shareOf(figure.bone("Spine2")) == 1);
}

TEST_CASE("A skirt that is one piece with the trunk goes with the loose legs inside it") {
    const MadeHumanoid made = makeHumanoid({}, {.hasLooseParts = true});
    const QVector3D knee = made.joints["left_knee"];
    QList<Capsule> dress{made.capsules.first(), {made.joints["pelvis"], {0, knee.y() + 0.2F, 0}, 0.15F, 0.24F}};
    Mesh mesh = meshOfCapsules(dress, {.triangles = 2000});
    const qsizetype dressed = mesh.positions.size();
    addPiece(mesh, meshOfCapsules(made.capsules.mid(1), {.hasLooseParts = true}));
    const BoundFigure figure(mesh, skeletonIn(made));
    const int hem = figure.vertexNear({0.17F, knee.y() + 0.15F, 0.17F});
    REQUIRE(hem < dressed);
    CHECK(figure.shareAt(hem, "LeftUpLeg") > 0.8F);
}

TEST_CASE("An ear flaps without the skull") {
    const MadeHumanoid made = makeHumanoid({.heads = 3, .hasEars = true});
    const Capsule ear = made.capsules[made.capsules.size() - 2];
    const auto along = [&](float share) { return ear.from + (ear.to - ear.from) * share; };
    const Chain chain{Chain::Kind::Ear, "LeftEar", "Head", {along(0.4F), along(0.7F), along(1)}};
    const BoundFigure figure(made.mesh,
                             skeletonOf({BodyPlan::Humanoid, made.joints, {chain}}, Solid(made.mesh, Job())));
    const QList<QVector3D> posed = figure.turned("LeftEar1", ahead, -60);
    CHECK(figure.mostMoved(posed, within(0.1F, ear.to)) > 0.2F);
    CHECK(figure.mostMoved(posed, [&](QVector3D point) { return point.x() < along(0.3F).x(); }) < 0.01F);
}

TEST_CASE("A stud over a joint keeps its shape and stays on the skin") {
    const BoundFigure& bare = plainPerson();
    const int kneecap = bare.vertexNear(bare.along("LeftLeg", 0) + ahead * 0.06F);
    const QVector3D place = bare.mesh.positions[kneecap];
    const BoundFigure figure = wearing({{place, place + ahead * 0.01F, 0.015F, 0.015F}}, {.triangles = 200});
    CHECK(isRigid(skinOfWorn(figure)));
    const QList<QVector3D> posed = figure.turned("LeftLeg", aside, 100);
    CHECK(posed.last().distanceToPoint(posed[kneecap]) < 0.04F);
}

TEST_CASE("A loose sleeve bends with the arm inside it") {
    const BoundFigure& bare = plainPerson();
    const BoundFigure figure = wearing({{bare.along("LeftArm", 0.4F), bare.along("LeftForeArm", 0.7F), 0.06F, 0.05F}});
    const QList<QVector3D> rest = figure.mesh.positions, posed = figure.turned("LeftForeArm", up, -90);
    float slip = 0;
    for (qsizetype vertex = bare.skin.size(); vertex < figure.skin.size(); vertex += 5) {
        const int under = bare.vertexNear(rest[vertex]);
        slip = std::max(slip, posed[vertex].distanceToPoint(posed[under]) - rest[vertex].distanceToPoint(rest[under]));
    }
    CHECK(slip < 0.025F);
    CHECK(!isRigid(skinOfWorn(figure)));
}

TEST_CASE("The lining of a boot takes nothing from the other leg") {
    Mesh mesh = plainPerson().mesh;
    const float radius = GENERATE(0.05F, 0.07F), length = GENERATE(0.05F, 0.25F);
    const std::uint32_t rings = GENERATE(3U, 4U, 12U);
    CAPTURE(radius, length, rings);
    addPiece(mesh, cuffOver(plainPerson().along("LeftLeg", 0.6F), radius, length, rings));
    const BoundFigure figure(mesh, plainPerson().skeleton);
    const int other = figure.bone("RightLeg");
    CHECK(std::ranges::none_of(skinOfWorn(figure), [&](const Influence& each) { return each.shareOf(other) > 0; }));
}

TEST_CASE("The inner wall of a hollow figure moves with the outer one") {
    const BoundFigure hollow = boundPerson({.armDrop = aPose}, {.triangles = 12'000, .isHollow = true});
    const float chest = hollow.along("Spine2", 0).y();
    const auto isTrunk = [&](QVector3D point) { return std::abs(point.x()) < 0.16F && point.y() < chest; };
    CHECK(hollow.mostMoved(hollow.turned("LeftForeArm", up, -120), isTrunk) < 0.001F);
    checkLimbsFollowTheirBones(hollow, 0.8F);
}

TEST_CASE("A creature's foot is lifted without the others") {
    for (const Breed& breed : {Breed{}, Breed{.pairs = 4, .sprawls = true, .tailLength = 0}}) {
        const MadeCreature made = makeCreature(breed);
        const Solid solid(made.mesh, Job());
        const BoundFigure figure(made.mesh, skeletonOf(proposeAnatomy(solid, {}, {}, Job()), solid));
        checkSound(figure);
        const QList<QVector3D> posed = figure.turned(breed.sprawls ? "LeftLegA1" : "LeftFrontLeg1", aside, -45);
        CHECK(figure.mostMoved(posed, within(0.1F, made.feet[0])) > 0.2F);
        for (const QVector3D& foot : made.feet.mid(1)) CHECK(figure.mostMoved(posed, within(0.1F, foot)) < 0.001F);
    }
}

TEST_CASE("The way a mesh was saved does not change its weights") {
    const BoundFigure& plain = plainPerson();
    Mesh mesh = plain.mesh;
    Skeleton skeleton = plain.skeleton;
    SECTION("in centimetres, far from the origin") {
        const auto move = [](QVector3D& point) { point = point * 100 + QVector3D(500, -300, 40); };
        std::ranges::for_each(mesh.positions, move);
        for (Bone& bone : skeleton.bones) {
            move(bone.head);
            move(bone.tail);
        }
    }
    SECTION("inside out") {
        for (Triangle& corners : mesh.triangles) std::swap(corners[1], corners[2]);
    }
    SECTION("with some faces flipped") {
        for (qsizetype face = 0; face < mesh.triangles.size(); face += 3)
            std::swap(mesh.triangles[face][1], mesh.triangles[face][2]);
    }
    SECTION("with each face on its own, as in an STL") {
        for (Triangle& corners : mesh.triangles)
            for (std::uint32_t& corner : corners) {
                mesh.positions.append(plain.mesh.positions[corner]);
                corner = std::uint32_t(mesh.positions.size() - 1);
            }
    }
    SECTION("with a stray vertex and faces of no area") {
        mesh.positions.append({900, 0, 0});
        mesh.triangles.append({{0, 0, 1}, {5, 5, 5}});
    }
    SECTION("with each face twice, back to back, as two-sided cloth is exported") {
        for (const auto& [a, b, c] : plain.mesh.triangles) mesh.triangles.append({a, c, b});
    }
    const BoundFigure saved(mesh, skeleton);
    checkSound(saved);
    CHECK(widestDifference(saved.skin, plain.skin) < 0.05F);
}

TEST_CASE("A fine mesh bends as a coarse one does, on any number of threads") {
    const BoundFigure& coarse = plainPerson();
    const Mesh mesh = makeHumanoid({}, {.triangles = 60'000}).mesh;
    const ThreadCount four(4);
    const BoundFigure fine(mesh, coarse.skeleton);
    checkSound(fine);
    constexpr int samples = 150;
    float sum = 0;
    for (int sample = 0; sample < samples; ++sample) {
        const qsizetype vertex = coarse.skin.size() * sample / samples;
        sum += differenceOf(coarse.skin[vertex], fine.skin[fine.vertexNear(coarse.mesh.positions[vertex])]);
    }
    CHECK(sum / samples < 0.05F);
    const ThreadCount one(1);
    CHECK((BoundFigure(mesh, coarse.skeleton).skin == fine.skin));
}

TEST_CASE("Weights follow a dragged marker, change only near it, and come back with it") {
    MadeHumanoid made = makeHumanoid({.armDrop = aPose});
    const Binder binder(made.mesh, Job());
    const Solid solid(made.mesh, Job());
    const auto solveWith = [&](float shift) {
        Markers markers = made.joints;
        markers["left_elbow"] += QVector3D(shift, -shift, 0);
        return binder.solve(skeletonOf({BodyPlan::Humanoid, markers}, solid), Job());
    };
    const Skin first = solveWith(0);
    const Region nearElbow = within(0.45F, made.joints["left_elbow"]);
    float lastChange = 0;
    for (int step = 1; step <= 4; ++step) {
        const Skin next = solveWith(0.015F * float(step));
        float change = 0, widestFarOff = 0;
        for (qsizetype vertex = 0; vertex < next.size(); ++vertex) {
            const float difference = differenceOf(first[vertex], next[vertex]);
            change += difference;
            if (!nearElbow(made.mesh.positions[vertex])) widestFarOff = std::max(widestFarOff, difference);
        }
        CHECK(change > lastChange + 1);
        CHECK(widestFarOff < 0.05F);
        lastChange = change;
    }
    CHECK((solveWith(0) == first));
}

TEST_CASE("A skeleton from a file, which has joints but no tails, binds as well") {
    Skeleton skeleton = plainPerson().skeleton;
    const bool hasAxes = GENERATE(true, false);
    for (Bone& bone : skeleton.bones) {
        bone.tail = bone.head;
        if (!hasAxes) bone.axes = {};
        bone.parent += 1;
    }
    skeleton.bones.prepend({.name = "Root"});
    const BoundFigure figure(plainPerson().mesh, skeleton);
    checkSound(figure);
    checkLimbsFollowTheirBones(figure, 0.8F);
    CHECK(figure.shareAt(figure.vertexNear({0, 1.8F, 0}), "Head") > 0.95F);
    CHECK(figure.shareAt(figure.vertexNear({2, 1.45F, 0}), "LeftHand") > 0.95F);
    CHECK(std::ranges::none_of(figure.skin, [](const Influence& each) { return each.shareOf(0) > 0; }));
}

TEST_CASE("Heaps of triangles and bones that lie anywhere still give sound weights") {
    std::mt19937 random(7);
    for (int round = 0; round < 150; ++round) {
        CAPTURE(round);
        // Few places make for faces and bones that coincide or have no size.
        const unsigned places = round % 3 == 0 ? 2 : 1000;
        const auto anyPoint = [&] {
            QVector3D point;
            for (int axis = 0; axis < 1 + round % 5 && axis < 3; ++axis) point[axis] = float(random() % places);
            return point;
        };
        Mesh mesh;
        for (auto count = 1 + random() % 60; count > 0; --count) mesh.positions.append(anyPoint());
        const auto anyCorner = [&] { return std::uint32_t(random() % size_t(mesh.positions.size())); };
        for (auto count = random() % 40; count > 0; --count)
            mesh.triangles.append({anyCorner(), anyCorner(), anyCorner()});
        Skeleton skeleton;
        for (int bone = 0, count = 1 + round % 9; bone < count; ++bone) {
            const QVector3D head = anyPoint() * (round % 7 == 0 ? 1e4F : 1);
            skeleton.bones.append({QString::number(bone),
                                   int(random() % unsigned(bone + 1)) - 1,
                                   head,
                                   round % 2 ? anyPoint() : head,
                                   {},
                                   bone == count - 1 || random() % 4 > 0});
        }
        checkSound({mesh, skeleton});
    }
}

TEST_CASE("A skeleton that cannot carry weights is refused with the reason") {
    const Binder binder(plainPerson().mesh, Job());
    Skeleton skeleton = plainPerson().skeleton;
    const auto cause = [&] { return errorFrom([&] { (void)binder.solve(skeleton, Job()); }).cause; };
    skeleton.bones[3].head.setX(std::numeric_limits<float>::quiet_NaN());
    CHECK(cause().contains("not a number"));
    skeleton.bones = QList<Bone>(5000);
    CHECK(cause().contains("4096"));
    skeleton.bones = {Bone{.deforms = false}};
    CHECK(cause().contains("None of its bones"));
}

TEST_CASE("Binding can be cancelled") {
    const Binder binder(plainPerson().mesh, Job());
    const Job job;
    job.cancel();
    CHECK_THROWS_AS(Binder(plainPerson().mesh, job), Cancelled);
    CHECK_THROWS_AS(binder.solve(plainPerson().skeleton, job), Cancelled);
}
