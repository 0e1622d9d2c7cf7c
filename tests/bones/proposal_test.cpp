#include "core/rig/bones/chain_edits.h"
#include "tests/bones/figures.h"

using namespace cw;
using namespace cw::test;

namespace {

QList<Chain> chainsOf(const Anatomy& anatomy, Chain::Kind kind) {
    QList<Chain> chains = anatomy.chains;
    chains.removeIf([&](const Chain& chain) { return chain.kind != kind; });
    return chains;
}

/// A person in an A-pose, with more to them. What is `paired` is also mirrored.
Anatomy anatomyWith(const QList<Capsule>& single, const QList<Capsule>& paired = {}) {
    MadeHumanoid made = makeHumanoid({.armDrop = aPose}, {.triangles = 500});
    made.capsules << single << paired;
    for (Capsule capsule : paired) {
        capsule.from = mirrorImageOf(capsule.from);
        capsule.to = mirrorImageOf(capsule.to);
        made.capsules << capsule;
    }
    return proposedFor(meshOfCapsules(made.capsules, {.triangles = 12000})).anatomy;
}

}  // namespace

TEST_CASE("A creature is known by its legs, and gets a chain down each") {
    const unsigned seed = GENERATE(range(0U, 14U));
    CAPTURE(seed);
    const Breed breed = randomBreed(seed);
    const MadeCreature made = makeCreature(breed, {.triangles = 9000, .hasLooseParts = seed % 4 == 3});
    const Specimen creature = proposedFor(made.mesh);
    REQUIRE(creature.anatomy.plan == (breed.pairs == 2 ? BodyPlan::FourLegs : BodyPlan::ManyLegs));
    const QList<Chain> legs = chainsOf(creature.anatomy, Chain::Kind::Leg);
    REQUIRE(legs.size() == made.feet.size());
    for (qsizetype leg = 0; leg < legs.size(); ++leg) {
        CHECK(legs[leg].name.startsWith(leg % 2 == 0 ? "Left" : "Right"));
        CHECK(legs[leg].points.last().distanceToPoint(made.feet[leg]) < 0.12F);
    }
    CHECK(creature.anatomy.markers["nose"].distanceToPoint(made.nose) < 0.1F);
    const QList<Chain> tails = chainsOf(creature.anatomy, Chain::Kind::Tail);
    REQUIRE(tails.size() == (breed.tailLength > 0 ? 1 : 0));
    for (const Chain& tail : tails) CHECK(tail.points.last().distanceToPoint(made.tailTip) < 0.1F);
    CHECK(chainsOf(creature.anatomy, Chain::Kind::Wing).isEmpty());

    const Skeleton skeleton = creature.skeleton();
    checkSound(skeleton);
    for (const Bone& bone : skeleton.bones) {
        CAPTURE(bone.name);
        if (bone.deforms) CHECK(creature.solid.depthAt((bone.head + bone.tail) / 2) > 0);
    }
    CHECK(parentOf(skeleton, legs.last().name + '1') == "Hips");
    CHECK(parentOf(skeleton, legs.first().name + '1').startsWith("Spine"));
}

TEST_CASE("A dragon's wide wings do not hide its short legs") {
    MadeCreature made = makeCreature({.legLength = 0.4F, .legRadius = 0.07F, .neckRise = 10, .tailLength = 1.5F});
    for (const float side : {1.0F, -1.0F})
        made.capsules << Capsule{{0, 0.65F, 0.3F}, {side * 4, 0.7F, 0.2F}, 0.1F, 0.06F};
    const Anatomy anatomy = proposedFor(meshOfCapsules(made.capsules, {.triangles = 20000})).anatomy;
    REQUIRE(anatomy.plan == BodyPlan::FourLegs);
    const QList<Chain> legs = chainsOf(anatomy, Chain::Kind::Leg);
    for (qsizetype leg = 0; leg < legs.size(); ++leg)
        CHECK(legs[leg].points.last().distanceToPoint(made.feet[leg]) < 0.15F);
}

TEST_CASE("A humanoid is never taken for a creature, and gets only the chains that it plainly has") {
    const unsigned seed = GENERATE(range(0U, 12U));
    CAPTURE(seed);
    const Physique physique = randomPhysique(seed);
    const Anatomy anatomy = proposedFor(makeHumanoid(physique).mesh).anatomy;
    CHECK(anatomy.plan == BodyPlan::Humanoid);
    CHECK(chainsOf(anatomy, Chain::Kind::Tail).size() == (physique.hasTail ? 1 : 0));
    CHECK(chainsOf(anatomy, Chain::Kind::Wing).isEmpty());
    CHECK(chainsOf(anatomy, Chain::Kind::Leg).isEmpty());
    if (!physique.hasEars) CHECK(chainsOf(anatomy, Chain::Kind::Ear).isEmpty());
}

TEST_CASE("Nor is one with a long tail and more things that reach the ground") {
    const Capsule tail{{0, 0.95F, 0}, {0, 0.5F, -1.3F}, 0.08F, 0.03F};
    const QList<Capsule> walkingSticks{{{0.55F, 1, 0}, {0.5F, 0.95F, 0.5F}, 0.03F, 0.03F},
                                       {{0.5F, 0.95F, 0.5F}, {0.5F, 0.03F, 0.6F}, 0.03F, 0.03F}};
    const QList<Capsule> knuckles{{{0.2F, 1.4F, 0}, {0.4F, 0.08F, 0.6F}, 0.08F, 0.08F}};
    const QList<Capsule> coatTails{{{0.08F, 1, -0.05F}, {0.3F, 0.85F, -0.5F}, 0.05F, 0.05F},
                                   {{0.3F, 0.85F, -0.5F}, {0.35F, 0.04F, -0.8F}, 0.05F, 0.04F}};
    const int which = GENERATE(0, 1, 2, 3);
    CAPTURE(which);
    CHECK(anatomyWith({tail}, QList{walkingSticks, knuckles, coatTails, knuckles + coatTails}[which]).plan ==
          BodyPlan::Humanoid);
}

TEST_CASE("A tail that swells far from the body is followed all the way") {
    const QVector3D root(0, 0.95F, 0), club(0, 0.5F, -0.95F), tip(0.1F, 0.6F, -1.5F);
    const Anatomy anatomy = anatomyWith(
        {{root, club, 0.07F, 0.06F}, {club, club + QVector3D(0, 0, -0.05F), 0.12F, 0.12F}, {club, tip, 0.05F, 0.03F}});
    REQUIRE(chainNamesOf(anatomy) == QStringList{"Tail"});
    CHECK(anatomy.chains[0].points.first().distanceToPoint(root) < 0.25F);
    CHECK(anatomy.chains[0].points.last().distanceToPoint(tip) < 0.1F);
}

TEST_CASE("Wings and long flat ears get chains, but horns and a sword on the back do not") {
    CHECK(chainNamesOf(anatomyWith({}, {{{0.05F, 1.35F, -0.1F}, {0.75F, 1.6F, -0.35F}, 0.07F, 0.2F, 0.2F}})) ==
          QStringList{"LeftWing", "RightWing"});
    CHECK(chainNamesOf(anatomyWith({}, {{{0.05F, 1.72F, 0}, {0.16F, 2.05F, 0}, 0.045F, 0.05F, 0.35F}})) ==
          QStringList{"LeftEar", "RightEar"});
    CHECK(anatomyWith({}, {{{0.05F, 1.72F, 0}, {0.22F, 1.95F, 0}, 0.04F, 0.012F}}).chains.isEmpty());
    CHECK(anatomyWith({{{0.3F, 1.75F, -0.13F}, {-0.25F, 0.55F, -0.13F}, 0.03F, 0.03F}}).chains.isEmpty());
}

TEST_CASE("The artist's choice of body plan and markers is kept, whatever the shape") {
    const Mesh ball = meshOfCapsules({{{0, 0.5F, -0.1F}, {0, 0.5F, 0.1F}, 0.5F, 0.5F}}, {.triangles = 500});
    for (const Mesh& mesh : {makeHumanoid().mesh, makeCreature().mesh, ball})
        for (const BodyPlan plan : bodyPlans) {
            const QVector3D pelvis(0, 0.6F, -0.1F);
            const Specimen made = proposedFor(mesh, plan, {{"pelvis", pelvis}});
            CHECK(made.anatomy.plan == plan);
            CHECK(made.skeleton().bones.first().head == pelvis);
            CHECK((chainsOf(made.anatomy, Chain::Kind::Leg).size() >= 4) == (plan != BodyPlan::Humanoid));
            checkSound(made.skeleton());
        }
}
