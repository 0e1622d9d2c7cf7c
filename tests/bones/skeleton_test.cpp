#include "core/rig/bones/chain_edits.h"
#include "tests/bones/figures.h"

#include <limits>
#include <random>

using namespace cw;
using namespace cw::test;

namespace {

const Specimen& adult() {
    static const Specimen made = personOf(makeHumanoid());
    return made;
}

QVector3D axisOf(const Bone& bone, int axis) {
    QVector3D own;
    own[axis] = 1;
    return bone.axes.rotatedVector(own);
}

float farthestMove(const Skeleton& from, const Skeleton& to) {
    float farthest = 0;
    for (qsizetype bone = 0; bone < from.bones.size(); ++bone)
        farthest = std::max(farthest, from.bones[bone].tail.distanceToPoint(to.bones[bone].tail));
    return farthest;
}

}  // namespace

TEST_CASE("A humanoid has Mixamo's names and tree, with its joints on the markers") {
    const Skeleton skeleton = adult().skeleton();
    checkSound(skeleton);
    CHECK(skeleton.bones.size() == 25);
    for (const QString side : {"Left", "Right"}) {
        const QList<QStringList> lines{
            {"Hips", "Spine", "Spine1", "Spine2", "Neck", "Head", "HeadTop_End"},
            {"Spine2", side + "Shoulder", side + "Arm", side + "ForeArm", side + "Hand"},
            {"Hips", side + "UpLeg", side + "Leg", side + "Foot", side + "ToeBase", side + "Toe_End"}};
        for (const QStringList& line : lines)
            for (qsizetype bone = 1; bone < line.size(); ++bone)
                CHECK(parentOf(skeleton, line[bone]) == line[bone - 1]);
        const QMap<QString, QString> marked{{"Arm", "shoulder"}, {"ForeArm", "elbow"}, {"Hand", "wrist"},
                                            {"UpLeg", "hip"},    {"Leg", "knee"},      {"Foot", "ankle"}};
        for (const QString& bone : marked.keys())
            CHECK(boneOf(skeleton, side + bone).head == adult().anatomy.markers[side.toLower() + '_' + marked[bone]]);
    }
    for (const Bone& bone : skeleton.bones) CHECK(bone.deforms != bone.name.endsWith("_End"));
}

TEST_CASE("Bones of any figure lie inside it, reach its ends and mirror each other") {
    const unsigned seed = GENERATE(range(0U, 9U));
    CAPTURE(seed);
    Physique physique = randomPhysique(seed);
    physique.hasStaff = physique.hasHat = physique.hasEars = false;
    const Specimen person = personOf(makeHumanoid(physique));
    const Skeleton skeleton = person.skeleton();
    const float near = 0.03F * physique.height;
    checkSound(skeleton);
    for (const Bone& bone : skeleton.bones) {
        CAPTURE(bone.name);
        if (bone.deforms) CHECK(person.solid.depthAt((bone.head + bone.tail) / 2) > 0);
        if (!bone.name.startsWith("Left")) continue;
        const Bone twin = boneOf(skeleton, "Right" + bone.name.sliced(4));
        CHECK(twin.head.distanceToPoint(mirrorImageOf(bone.head)) < near / 3);
        CHECK(axisOf(twin, 2).distanceToPoint(mirrorImageOf(axisOf(bone, 2))) < 0.25F);
    }
    CHECK(boneOf(skeleton, "Head").tail.y() == Approx(person.solid.bounds().high.y()).margin(near));
    CHECK(boneOf(skeleton, "LeftHand").tail.x() == Approx(person.solid.bounds().high.x()).margin(2 * near));
    const Bone toes = boneOf(skeleton, "LeftToeBase");
    CHECK(toes.head.y() < 1.5F * near);
    CHECK(person.solid.depthAt(toes.tail + QVector3D(0, 0, near)) == 0);
}

TEST_CASE("Rolls are those of Mixamo's T-pose, and hold as the arms go down") {
    const Skeleton skeleton = adult().skeleton();
    const QMap<QString, QVector3D> zAxes{
        {"Spine", {0, 0, 1}},     {"Head", {0, 0, 1}},     {"LeftArm", {0, -1, 0}},   {"RightForeArm", {0, -1, 0}},
        {"LeftUpLeg", {0, 0, 1}}, {"RightLeg", {0, 0, 1}}, {"LeftToeBase", {0, 1, 0}}};
    for (const QString& name : zAxes.keys()) {
        CAPTURE(name);
        CHECK(axisOf(boneOf(skeleton, name), 2).distanceToPoint(zAxes[name]) < 0.25F);
    }
    for (const float drop : {aPose, armsDown, 90.0F}) {
        const Anatomy anatomy{BodyPlan::Humanoid, makeHumanoid({.armDrop = drop}, {.triangles = 500}).joints};
        const Skeleton lowered = skeletonOf(anatomy, adult().solid);
        for (const QString name : {"LeftArm", "LeftForeArm", "RightArm"})
            CHECK(axisOf(boneOf(lowered, name), 0).z() == Approx(axisOf(boneOf(skeleton, name), 0).z()).margin(0.01));
    }
}

TEST_CASE("No bone jumps or flips while a marker is dragged") {
    for (const QString& name : adult().anatomy.markers.keys()) {
        CAPTURE(name);
        Anatomy anatomy = adult().anatomy;
        Skeleton last = adult().skeleton();
        for (int step = 0; step < 12; ++step) {
            anatomy.markers[name] += QVector3D(0.001F, -0.001F, 0.001F);
            const Skeleton next = skeletonOf(anatomy, adult().solid);
            CHECK(farthestMove(last, next) < 0.05F);
            for (qsizetype bone = 0; bone < next.bones.size(); ++bone)
                CHECK(std::abs(QQuaternion::dotProduct(last.bones[bone].axes, next.bones[bone].axes)) > 0.95F);
            last = next;
        }
    }
}

TEST_CASE("Hips that are not marked go near the true ones, and a missing marker mirrors its twin") {
    Anatomy anatomy = adult().anatomy;
    for (const char* name : {"left_hip", "right_hip", "right_elbow"}) anatomy.markers.remove(name);
    const Skeleton skeleton = skeletonOf(anatomy, adult().solid);
    CHECK(boneOf(skeleton, "LeftUpLeg").head.distanceToPoint(adult().anatomy.markers["left_hip"]) < 0.03F);
    CHECK(boneOf(skeleton, "RightForeArm").head == adult().anatomy.markers["right_elbow"]);
}

TEST_CASE("Markers and chains that are missing, heaped up or not numbers still give a sound skeleton") {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const QList<QVector3D> odd{{}, {0, 1, 0}, {0, 1, 0}, {nan, 0, 0}, {1e30F, 0, 0}, {5, -5, 5}};
    std::mt19937 random(1);
    const auto any = [&] { return odd[qsizetype(random() % odd.size())]; };
    for (int round = 0; round < 45; ++round) {
        CAPTURE(round);
        Anatomy anatomy{bodyPlans[round % bodyPlans.size()]};
        for (const QString& name : adult().anatomy.markers.keys() + QStringList{"chest", "head", "nose"})
            if (random() % 3 > 0) anatomy.markers[name] = any();
        anatomy.chains = {{Chain::Kind::Tail, "A", "B1", {any(), any(), any()}},
                          {Chain::Kind::Wing, "B", "A1", {any(), any()}},
                          {Chain::Kind::Ear, "Spine", "Gone", {any(), any()}},
                          {Chain::Kind::Leg, "Empty"}};
        checkSound(skeletonOf(anatomy, adult().solid));
    }
}

TEST_CASE("An added tail follows the mesh's own, and ears come as twins on the head") {
    const MadeHumanoid made = makeHumanoid({.heads = 4, .hasTail = true, .hasEars = true});
    Specimen person = personOf(made);
    person.anatomy =
        withChain(withChain(person.anatomy, Chain::Kind::Tail, person.solid), Chain::Kind::Ear, person.solid);
    REQUIRE(chainNamesOf(person.anatomy) == QStringList{"Tail", "LeftEar", "RightEar"});
    for (const Chain& chain : person.anatomy.chains)
        for (const QVector3D point : chain.points) CHECK(person.solid.depthAt(point) > 0);
    CHECK(person.anatomy.chains[0].points.last().z() == Approx(person.solid.bounds().low.z()).margin(0.06));
    const Skeleton skeleton = person.skeleton();
    checkSound(skeleton);
    CHECK(parentOf(skeleton, "Tail1") == "Hips");
    CHECK(parentOf(skeleton, "RightEar1") == "Head");
    CHECK(twinOf(person.anatomy, 0) == -1);
    CHECK(twinOf(person.anatomy, 1) == 2);
}

TEST_CASE("A chain runs round a bend to the tip that was clicked") {
    MadeHumanoid made = makeHumanoid();
    const QVector3D bend(0, 0.95F, -0.5F), tip(0.35F, 1.3F, -0.5F);
    made.capsules << Capsule{made.joints["pelvis"], bend, 0.05F, 0.05F} << Capsule{bend, tip, 0.05F, 0.04F};
    made.mesh = meshOfCapsules(made.capsules);
    const Specimen person = personOf(made);
    const Anatomy anatomy = withChain(person.anatomy, Chain::Kind::Tail, person.solid, tip);
    REQUIRE(chainNamesOf(anatomy) == QStringList{"Tail"});
    CHECK(anatomy.chains[0].points.last() == tip);
    for (const QVector3D point : anatomy.chains[0].points) CHECK(person.solid.depthAt(point) > 0.015F);
    CHECK(parentOf(skeletonOf(anatomy, person.solid), "Tail1") == "Hips");
}

TEST_CASE("Any kind of chain can be added again and again, even where the mesh has no such part") {
    Anatomy anatomy = adult().anatomy;
    for (int round = 0; round < 2; ++round)
        for (const Chain::Kind kind : chainKinds) anatomy = withChain(anatomy, kind, adult().solid);
    CHECK(chainNamesOf(anatomy).join(' ') == "Tail LeftEar RightEar LeftWing RightWing LeftLegA RightLegA "
                                             "TailB LeftEarB RightEarB LeftWingB RightWingB LeftLegB RightLegB");
    for (qsizetype chain = 0; chain < 7; ++chain)
        CHECK(anatomy.chains[chain].points.last().distanceToPoint(anatomy.chains[chain + 7].points.last()) > 0.03F);
    checkSound(skeletonOf(anatomy, adult().solid));
    CHECK(withChain(adult().anatomy, Chain::Kind::Wing, adult().solid, {}, false).chains.size() == 1);
}

TEST_CASE("Edits of a chain reach its twin only when mirrored") {
    const Solid& solid = adult().solid;
    const Anatomy winged = withChain(adult().anatomy, Chain::Kind::Wing, solid);
    const QVector3D place(0.5F, 1.6F, -0.3F);
    CHECK(withChainPoint(winged, 0, 1, place, true).chains[1].points[1] == mirrorImageOf(place));
    CHECK(withChainPoint(winged, 0, 1, place, false).chains[1] == winged.chains[1]);
    CHECK(withoutChain(winged, 1, true) == adult().anatomy);
    CHECK(chainNamesOf(withoutChain(winged, 0, false)) == QStringList{"RightWing"});
    CHECK(parentOf(skeletonOf(withChainParent(winged, 0, "LeftArm", true), solid), "RightWing1") == "RightArm");

    for (const int bones : {-3, 1, 5, 99}) {
        const Chain chain = withChainBones(winged, 0, bones, true).chains[1];
        CHECK(chain.points.size() == std::clamp(bones, 1, mostChainBones) + 1);
        CHECK(chain.points.first() == winged.chains[1].points.first());
        CHECK(chain.points.last() == winged.chains[1].points.last());
    }
    for (const int absent : {-1, 2}) {
        CHECK(withoutChain(winged, absent, true) == winged);
        CHECK(withChainBones(winged, absent, 2, true) == winged);
        CHECK(withChainPoint(winged, absent, 0, place, true) == winged);
        CHECK(withChainParent(winged, absent, "Head", true) == winged);
    }
}

TEST_CASE("A chain may hang from another, but not from itself or from what it carries") {
    const Solid& solid = adult().solid;
    Anatomy anatomy = withChain(withChain(adult().anatomy, Chain::Kind::Tail, solid), Chain::Kind::Tail, solid);
    anatomy = withChainParent(withChainBones(anatomy, 1, 4, false), 0, "TailB4", false);
    CHECK(parentOf(skeletonOf(anatomy, solid), "Tail1") == "TailB4");
    CHECK(parentsFor(anatomy, 0, solid).contains("TailB2"));
    CHECK(parentsFor(anatomy, 1, solid).filter("Tail").isEmpty());
    CHECK(parentOf(skeletonOf(withChainBones(anatomy, 1, 2, false), solid), "Tail1") == "TailB2");
    CHECK(parentOf(skeletonOf(withoutChain(anatomy, 1, false), solid), "Tail1") == "Hips");
}
