#include "core/rig/bones/body_parts.h"
#include "core/rig/bones/test_poses.h"
#include "tests/bones/figures.h"

using namespace cw;
using namespace cw::test;

namespace {

using Places = QList<QVector3D>;

Places headsIn(const Skeleton& skeleton, const SkeletonPose& pose) {
    Places heads;
    for (const QMatrix4x4& place : placesOf(skeleton, pose)) heads.append(place.map(QVector3D()));
    return heads;
}

Places headsIn(const Skeleton& skeleton, const QString& word) {
    const QList<TestPose> poses = testPosesOf(skeleton);
    const auto found = std::ranges::find(poses, word, &TestPose::word);
    REQUIRE(found != poses.end());
    return headsIn(skeleton, found->pose);
}

Skeleton personWith(const Physique& physique = {}) {
    return personOf(makeHumanoid(physique, {.triangles = 3000})).skeleton();
}

/// Every pose differs strongly from the rest, and stretches no bone.
void checkStrong(const Skeleton& skeleton) {
    const SkeletonPose rest = restPoseOf(skeleton);
    QSet<QString> words;
    for (const TestPose& pose : testPosesOf(skeleton)) {
        CAPTURE(pose.word);
        words.insert(pose.word);
        REQUIRE(pose.pose.size() == rest.size());
        float likest = 1;
        for (qsizetype bone = 1; bone < rest.size(); ++bone) {
            CHECK(pose.pose[bone].translation == rest[bone].translation);
            likest = std::min(likest, std::abs(QQuaternion::dotProduct(pose.pose[bone].rotation, rest[bone].rotation)));
        }
        CHECK(likest < 0.985F);  // some joint turns by 20 degrees
    }
    CHECK(words.size() >= 4);
}

}  // namespace

TEST_CASE("A person of any build squats on planted feet with knees ahead, and raises both hands") {
    const unsigned seed = GENERATE(range(0U, 6U));
    CAPTURE(seed);
    const Skeleton skeleton = personWith(randomPhysique(seed));
    checkStrong(skeleton);
    const Places rest = headsIn(skeleton, restPoseOf(skeleton));
    const Places squat = headsIn(skeleton, "squat"), raised = headsIn(skeleton, "arms-up");
    CHECK(squat[0].y() < 0.75F * rest[0].y());
    for (const QString side : {"Left", "Right"}) {
        const auto at = [&](const char* name) { return skeleton.find(side + name); };
        CHECK(squat[at("Toe_End")].distanceToPoint(rest[at("Toe_End")]) < 0.002F);
        CHECK(squat[at("Leg")].z() > rest[at("Leg")].z() + 0.1F * rest[0].y());
        CHECK(raised[at("Hand")].y() > raised[at("ForeArm")].y());
        CHECK(raised[at("ForeArm")].y() > raised[at("Arm")].y());
    }
}

TEST_CASE("A rig takes the same poses whatever its names, axes, unit and facing") {
    const bool isPerson = GENERATE(true, false);
    const Skeleton ours = isPerson ? personWith({.armDrop = aPose}) : proposedFor(makeCreature().mesh).skeleton();
    const QList<TestPose> wanted = testPosesOf(ours);
    for (const float degrees : {0.0F, 90.0F, 180.0F}) {
        const QQuaternion turn = QQuaternion::fromAxisAndAngle({0, 1, 0}, degrees);
        const Skeleton theirs = foreign(ours, turn, 100);
        for (const TestPose& pose : wanted) {
            CAPTURE(isPerson, degrees, pose.word);
            const Places got = headsIn(theirs, pose.word), expected = headsIn(ours, pose.pose);
            float worst = 0;
            for (qsizetype bone = 0; bone < got.size(); ++bone)
                worst = std::max(worst, turn.rotatedVector(expected[bone]).distanceToPoint(got[bone] / 100));
            CHECK(worst < 0.03F);
        }
    }
}

TEST_CASE("Feet that hang from the root go along with their shins") {
    const Skeleton whole = personWith();
    Skeleton loose = whole;
    loose.bones.prepend({"Root", -1, {}, {}, {}, false});
    for (Bone& bone : loose.bones)
        if (bone.name != "Root") bone.parent = bone.name.endsWith("Foot") ? 0 : bone.parent + 1;
    // A handle in front of the knee is as loose as a foot, and longer.
    const QVector3D pole = boneOf(whole, "LeftFoot").head + QVector3D(0, 0.1F, 0.5F);
    loose.bones.append({"PoleTarget.L", 0, pole, pole + QVector3D(0, 0.3F, 0)});
    loose.bones.append({"Handle.R", 0, mirrorImageOf(pole), mirrorImageOf(pole) + QVector3D(0, 0.3F, 0)});
    for (const TestPose& pose : testPosesOf(whole)) {
        CAPTURE(pose.word);
        const Places got = headsIn(loose, pose.word), expected = headsIn(whole, pose.pose);
        for (const QString name : {"LeftFoot", "RightToe_End"})
            CHECK(got[loose.find(name)].distanceToPoint(expected[whole.find(name)]) < 0.001F);
    }
}

TEST_CASE("A creature crouches or stands tall on planted feet, and rears with its forefeet in the air") {
    const Breed breed = GENERATE(Breed{}, Breed{.pairs = 4, .sprawls = true, .girth = 0.16F, .neckRise = 5});
    const Specimen creature = proposedFor(makeCreature(breed).mesh);
    const Skeleton skeleton = creature.skeleton();
    checkStrong(skeleton);
    const Places rest = headsIn(skeleton, restPoseOf(skeleton)),
                 crouch = headsIn(skeleton, breed.sprawls ? "tall" : "crouch");
    CHECK(std::abs(crouch[0].y() - rest[0].y()) > 0.2F * rest[0].y());
    for (const Chain& chain : creature.anatomy.chains)
        if (const int toe = skeleton.find(chain.name + "_End"); chain.kind == Chain::Kind::Leg)
            CHECK(crouch[toe].distanceToPoint(rest[toe]) < 0.005F);
    CHECK(headsIn(skeleton, "rear")[skeleton.find(creature.anatomy.chains.first().name + "_End")].y() > 0.25F);
}

TEST_CASE("On an imported beast, a jaw is no tail and a pelvic bone is no thigh") {
    Skeleton skeleton = foreign(proposedFor(makeCreature({.tailLength = 0}).mesh).skeleton(), {}, 1);
    const armature::BodyParts plain = armature::partsOf(skeleton);
    const auto grow = [&](int parent, QVector3D head, QVector3D tail) {
        skeleton.bones.append({"added" + QString::number(skeleton.bones.size()), parent, head, tail});
        return int(skeleton.bones.size() - 1);
    };
    int jaw = plain.neck.first();
    const QVector3D throat = skeleton.bones[jaw].head, step(0, -0.01F, 0.04F);
    for (const float place : {0.0F, 1.0F, 2.0F}) jaw = grow(jaw, throat + step * place, throat + step * (place + 1));
    QList<int> thighs;
    for (const armature::Extremity& leg : plain.legs) {
        const QVector3D hip = leg.joints.first();
        int last = grow(plain.carriers[leg.bones.first()], {0, hip.y() + 0.2F, hip.z()}, hip);
        last = grow(last, hip * QVector3D(0.2F, 0.9F, 1), hip);
        thighs.append(last + 1);
        for (const int bone : leg.bones + QList{leg.end}) {
            skeleton.bones[bone].deforms = false;
            last = grow(last, skeleton.bones[bone].head, skeleton.bones[bone].tail);
        }
    }
    const armature::BodyParts parts = armature::partsOf(skeleton);
    CHECK(parts.trimmings.isEmpty());
    REQUIRE(parts.legs.size() == 4);
    for (const armature::Extremity& leg : parts.legs) CHECK(thighs.contains(leg.bones.first()));
}

TEST_CASE("Any tree of bones gets poses made of numbers") {
    CHECK(testPosesOf({}).isEmpty());
    for (unsigned seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        const Skeleton skeleton = randomSkeleton(seed);
        float sum = 0;
        for (const TestPose& pose : testPosesOf(skeleton))
            for (const QVector3D head : headsIn(skeleton, pose.pose)) sum += head.length();
        CHECK(std::isfinite(sum));
    }
}
