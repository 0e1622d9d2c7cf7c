#include "core/base/error.h"
#include "core/rig/markers/humanoid.h"
#include "core/rig/markers/marker_edits.h"
#include "core/rig/markers/upright.h"
#include "tests/support/catch.h"
#include "tests/support/meshes/made_creature.h"
#include "tests/support/meshes/made_humanoid.h"

#include <algorithm>
#include <cmath>
#include <random>

using namespace cw;
using namespace cw::test;

namespace {

constexpr QVector3D mirror(-1, 1, 1);

/// A made figure with the markers that were found for it.
struct Marked {
    MadeHumanoid made;
    Solid solid;
    Markers markers;

    explicit Marked(MadeHumanoid figure)
        : made(std::move(figure)), solid(made.mesh, Job()), markers(placeHumanoidMarkers(solid, {}, Job())) {}

    /// As a share of the height.
    [[nodiscard]] float errorOf(const QString& name) const {
        return markers[name].distanceToPoint(made.joints[name]) / solid.bounds().size().y();
    }
    [[nodiscard]] float meanError() const {
        float sum = 0;
        for (const QString& name : humanoidMarkerNames()) sum += errorOf(name);
        return sum / float(humanoidMarkerNames().size());
    }
    [[nodiscard]] QString doubts() const { return doubtsAboutPose(solid, markers).join('\n'); }
};

MadeHumanoid with(MadeHumanoid made, const QList<Capsule>& extras) {
    addPiece(made.mesh, meshOfCapsules(extras, {.triangles = 3000}));
    return made;
}

/// A grown-up whose limbs run straight through `joints`, which are given for the left and mirrored.
MadeHumanoid posed(const Markers& joints) {
    MadeHumanoid made = makeHumanoid();
    for (const QString& part : joints.keys()) {
        made.joints["left_" + part] = joints[part];
        made.joints["right_" + part] = joints[part] * mirror;
    }
    made.capsules.resize(3);  // trunk, neck and head
    for (const QString side : {"left_", "right_"}) {
        const auto at = [&](const char* part) { return made.joints[side + part]; };
        const QVector3D fingers = at("wrist") + (at("wrist") - at("elbow")).normalized() * 0.13F;
        const QVector3D heel(at("ankle").x(), 0.04F, at("ankle").z());
        made.capsules << Capsule{at("shoulder") * QVector3D(0, 1, 1), at("shoulder"), 0.047F, 0.047F}
                      << Capsule{at("shoulder"), at("elbow"), 0.047F, 0.04F}
                      << Capsule{at("elbow"), at("wrist"), 0.04F, 0.028F}
                      << Capsule{at("wrist"), fingers, 0.028F, 0.034F} << Capsule{at("hip"), at("knee"), 0.072F, 0.05F}
                      << Capsule{at("knee"), heel, 0.05F, 0.04F}
                      << Capsule{heel, heel + QVector3D(0, 0, 0.17F), 0.04F, 0.04F};
    }
    made.mesh = meshOfCapsules(made.capsules);
    return made;
}

/// How far the worst vertex of `mesh` lies from its place in `wanted`, but for scale and a shift that is not sideways.
float misfitOf(const Mesh& mesh, const Mesh& wanted) {
    const auto inShares = [](QVector3D point, const Bounds& box) {
        return (point - QVector3D(0, box.low.y(), box.middle().z())) / box.size().y();
    };
    const Bounds box = boundsOf(mesh.positions), wantedBox = boundsOf(wanted.positions);
    float worst = 0;
    for (qsizetype vertex = 0; vertex < mesh.positions.size(); ++vertex)
        worst = std::max(
            worst,
            inShares(mesh.positions[vertex], box).distanceToPoint(inShares(wanted.positions[vertex], wantedBox)));
    return worst;
}

Mesh stoodUp(const Mesh& mesh, const Skeleton& skeleton = {}) {
    return stood(mesh, findUpright(mesh, skeleton, {}, Job()));
}

}  // namespace

TEST_CASE("Markers land on the joints of figures of any build and pose") {
    constexpr unsigned figures = 36;
    float sum = 0;
    for (unsigned seed = 0; seed < figures; ++seed) {
        const Marked figure(makeHumanoid(randomPhysique(seed)));
        CAPTURE(seed, figure.doubts());
        REQUIRE(markerOrder(figure.markers) == humanoidMarkerNames());
        CHECK(figure.meanError() < 0.04F);
        CHECK_FALSE(figure.doubts().contains("outside"));
        sum += figure.meanError();
    }
    CHECK(sum / figures < 0.02F);
}

TEST_CASE("Seams, loose parts, a second wall and holes hardly move the markers") {
    const Physique physique{.armDrop = aPose};
    const Marked sound(makeHumanoid(physique));
    for (const MeshMaking making : {MeshMaking{.hasSplitSeams = true}, MeshMaking{.hasLooseParts = true},
                                    MeshMaking{.isHollow = true}, MeshMaking{.hasHoles = true}}) {
        const Marked flawed(makeHumanoid(physique, making));
        for (const QString& name : humanoidMarkerNames()) {
            CAPTURE(name, making.hasLooseParts, making.isHollow, making.hasHoles);
            CHECK(flawed.markers[name].distanceToPoint(sound.markers[name]) < 0.025F * physique.height);
        }
    }
}

TEST_CASE("Arms are told from a cape, wings, a pack, pigtails, a wide hat and what the hands hold") {
    const float drop = GENERATE(tPose, aPose, armsDown);
    const MadeHumanoid bare = makeHumanoid({.armDrop = drop});
    const QVector3D wrist = bare.joints["right_wrist"], along = (wrist - bare.joints["right_elbow"]).normalized();
    const QVector3D grip = wrist + along * 0.07F;
    const auto paired = [](Capsule left) {
        return QList{left, {left.from * mirror, left.to * mirror, left.fromRadius, left.toRadius, left.depthShare}};
    };
    const QMap<QString, QList<Capsule>> outfits{
        {"cape", {{{0, 1.3F, -0.15F}, {0, 0.65F, -0.15F}, 0.22F, 0.42F, 0.04F}}},
        {"wings", paired({{0.05F, 1.35F, -0.13F}, {0.7F, 1.55F, -0.13F}, 0.08F, 0.22F, 0.08F})},
        {"pigtails", paired({{0.08F, 1.75F, -0.05F}, {0.36F, 1.6F, -0.05F}, 0.04F, 0.05F})},
        {"pack", {{{-0.1F, 1.38F, -0.24F}, {0.1F, 1.38F, -0.24F}, 0.19F, 0.19F, 0.75F}}},
        {"hat", {{{-0.4F, 1.74F, 0}, {0.4F, 1.74F, 0}, 0.02F, 0.02F, 8}}},
        {"sword", {{grip, grip + along * 0.55F, 0.025F, 0.02F}}},
        {"hammer",
         {{grip, grip + QVector3D(0, 0, 0.6F), 0.015F, 0.015F},
          {grip + QVector3D(0, 0, 0.6F) - along * 0.2F, grip + QVector3D(0, 0, 0.6F) + along * 0.1F, 0.07F, 0.07F}}},
        {"staff", {{{grip.x(), 0, 0.05F}, {grip.x(), 1.75F, 0.05F}, 0.02F, 0.02F}}}};
    for (const QString& outfit : outfits.keys()) {
        const Marked figure(with(bare, outfits[outfit]));
        CAPTURE(drop, outfit);
        for (const QString& name : humanoidMarkerNames()) {
            CAPTURE(name);
            CHECK(figure.errorOf(name) < 0.05F);
        }
    }
}

TEST_CASE("A chibi whose arms are buried in its coat does not get them in its head") {
    const MadeHumanoid bare = makeHumanoid({.heads = 2.2F, .armDrop = 88, .hasEars = true});
    const Marked figure(with(bare, {{{0, 0.7F, 0}, {0, 0.5F, 0}, 0.27F, 0.27F, 0.8F}}));
    for (const QString name : {"left_shoulder", "left_wrist"})
        CHECK(figure.markers[name].y() < bare.joints["chin"].y());
    CHECK(figure.doubts().contains("arm is joined"));
}

TEST_CASE("Each arm gets markers of its own when the two are held differently") {
    MadeHumanoid made = makeHumanoid({.armDrop = tPose});
    const MadeHumanoid lowered = makeHumanoid({.armDrop = aPose});
    for (qsizetype index = 0; index < made.capsules.size(); ++index)
        if (made.capsules[index].to.x() < 0) made.capsules[index] = lowered.capsules[index];
    for (const QString name : {"right_elbow", "right_wrist"}) made.joints[name] = lowered.joints[name];
    made.mesh = meshOfCapsules(made.capsules);
    const Marked figure(made);
    CHECK(figure.errorOf("left_wrist") < 0.03F);
    CHECK(figure.errorOf("right_wrist") < 0.03F);
    CHECK(figure.doubts().contains("posed differently"));
}

TEST_CASE("Hands on the hips and crouching knees are followed round the bend, and named") {
    const Marked akimbo(posed({{"elbow", {0.42F, 1.25F, 0}}, {"wrist", {0.28F, 1.05F, 0}}}));
    CHECK(akimbo.errorOf("left_elbow") < 0.025F);
    CHECK(akimbo.errorOf("right_wrist") < 0.04F);
    CHECK(akimbo.doubts().contains("sharply bent"));

    const Marked crouching(posed({{"knee", {0.11F, 0.58F, 0.34F}}}));
    CHECK(crouching.errorOf("left_knee") < 0.03F);
    CHECK(crouching.errorOf("left_hip") < 0.05F);
    CHECK(crouching.doubts().contains("sharply bent"));
}

TEST_CASE("A mesh that is no humanoid gets one doubt, which names the other bodies") {
    QList meshes{meshOfCapsules({{{0, 0.5F, 0}, {0, 1, 0}, 0.5F, 0.5F}}),
                 meshOfCapsules({{{0, 0.05F, 0}, {0, 2, 0}, 0.05F, 0.05F}})};
    for (unsigned seed = 0; seed < 7; ++seed) meshes << makeCreature(randomBreed(seed), {.triangles = 3000}).mesh;
    for (qsizetype index = 0; index < meshes.size(); ++index) {
        const QString doubts = Marked({meshes[index]}).doubts();
        CAPTURE(index, doubts);
        CHECK(doubts.contains("four legs or many legs"));
        CHECK_FALSE(doubts.contains('\n'));
    }
}

TEST_CASE("A symmetric figure gets mirrored markers, with the middle ones on the middle line") {
    const Marked figure(makeHumanoid({.heads = 4, .armDrop = aPose}));
    for (const QString& name : humanoidMarkerNames())
        CHECK(figure.markers[name].distanceToPoint(figure.markers[mirrorMarkerName(name)] * mirror) < 1e-6F);
}

TEST_CASE("Markers that are given stay, and the elbow keeps between shoulder and wrist") {
    const Marked figure(makeHumanoid());
    const QVector3D wrist = figure.markers["left_wrist"] - QVector3D(0.2F, 0, 0);
    const Markers markers = placeHumanoidMarkers(figure.solid, {{"left_wrist", wrist}}, Job());
    CHECK(markers["left_wrist"] == wrist);
    CHECK(markers["left_elbow"].x() == Approx(figure.markers["left_elbow"].x() - 0.1F).margin(0.02));
    CHECK(markers["right_elbow"] == figure.markers["right_elbow"]);
    CHECK(placeHumanoidMarkers(figure.solid, figure.made.joints, Job()) == figure.made.joints);
}

TEST_CASE("A pose that will rig badly is named, and a good one is not") {
    for (const float drop : {tPose, aPose}) CHECK(Marked(makeHumanoid({.armDrop = drop})).doubts().isEmpty());

    const MadeHumanoid plain = makeHumanoid({.armDrop = aPose});
    const Marked robed(with(plain, {{{0, 0.95F, 0}, {0, 0.25F, 0}, 0.15F, 0.25F}}));
    CHECK(robed.doubts().contains("legs are joined"));
    CHECK(robed.meanError() < 0.04F);
    const Marked wrapped(with(makeHumanoid({.armDrop = 88}), {{{0, 1.25F, 0}, {0, 0.9F, 0}, 0.22F, 0.22F, 0.5F}}));
    CHECK(wrapped.doubts().contains("arm is joined"));
    const Marked stocky(with(makeHumanoid({.armDrop = 60}), {{{0, 1.3F, 0}, {0, 1.24F, 0}, 0.26F, 0.26F, 0.45F}}));
    CHECK(stocky.doubts().contains("upper arm is joined to the flank"));

    Marked figure(plain);
    const auto doubtsWith = [&](const Markers& changes) {
        Markers markers = figure.markers;
        markers.insert(changes);
        return doubtsAboutPose(figure.solid, markers).join('\n');
    };
    CHECK(doubtsWith({{"left_knee", {0.5F, 0.5F, 0}}}).contains("outside the mesh: Left knee."));
    CHECK(doubtsWith({{"left_wrist", {0.1F, 1.1F, 0}}}).contains("sharply bent"));
    CHECK(doubtsWith({{"left_wrist", {0.3F, 1.9F, 0}}}).contains("raised high"));
    CHECK(doubtsWith({{"left_hip", plain.joints["right_hip"]}, {"right_hip", plain.joints["left_hip"]}})
              .contains("swapped"));
    CHECK(doubtsAboutPose(figure.solid, withoutHipMarkers(figure.markers)).isEmpty());
    figure.markers.remove("chin");
    CHECK(figure.doubts().contains("missing, so their joints are guessed: Chin."));

    for (const float tilt : {45.0F, 90.0F}) {
        const Mesh fallen = stood(plain.mesh, uprightBy(plain.mesh, QQuaternion::fromAxisAndAngle(1, 0, 0, tilt)));
        CHECK(Marked({fallen}).doubts().contains("does not seem to stand"));
    }
}

TEST_CASE("A figure is stood up from any quarter turn, size and place") {
    const std::array<QVector3D, 6> tilts{{{}, {90, 0, 0}, {-90, 0, 0}, {180, 0, 0}, {0, 0, 90}, {0, 0, -90}}};
    for (unsigned seed = 0; seed < 24; ++seed) {
        const Mesh mesh = makeHumanoid(randomPhysique(seed), {.triangles = 3000}).mesh;
        const QQuaternion turn = QQuaternion::fromEulerAngles(tilts.at(seed / 4)) *
                                 QQuaternion::fromAxisAndAngle(0, 1, 0, 90 * float(seed % 4));
        CAPTURE(seed);
        const Mesh result = stoodUp(stood(mesh, {turn, std::pow(10.0F, float(seed % 5) - 2), {0.3F, -0.2F, 0.1F}}));
        CHECK(misfitOf(result, mesh) < 0.01F);
        CHECK(boundsOf(result.positions).size().y() == Approx(1.75).margin(1.25));
    }
}

TEST_CASE("A figure that stands askew is turned to face the front") {
    const Mesh mesh = makeHumanoid({.armDrop = aPose}).mesh;
    for (const float tilt : {0.0F, 90.0F})
        for (const float yaw : {-65.0F, 17.0F, 45.0F, 150.0F}) {
            const QQuaternion turn =
                QQuaternion::fromAxisAndAngle(1, 0, 0, tilt) * QQuaternion::fromAxisAndAngle(0, 1, 0, yaw);
            CAPTURE(tilt, yaw);
            CHECK(misfitOf(stoodUp(stood(mesh, {turn})), mesh) < 0.015F);
        }
    CHECK(misfitOf(stoodUp(stood(mesh, {QQuaternion::fromAxisAndAngle(0, 0, 1, 7)})), mesh) < 0.015F);
}

TEST_CASE("A file that already stands is not turned, and keeps its metres or centimetres") {
    const Mesh mesh = makeHumanoid({.height = 1.2F, .heads = 3, .hasTail = true, .hasStaff = true}).mesh;
    const Upright upright = findUpright(mesh, {}, {}, Job());
    CHECK(upright.turn.isIdentity());
    CHECK(upright.scale == 1);
    CHECK(upright.shift.x() == 0);
    CHECK(findUpright(stood(mesh, {{}, 100}), {}, {}, Job()).scale == 0.01F);
    const Bounds box = boundsOf(stood(mesh, uprightBy(mesh, {}, 2.5F)).positions);
    CHECK(box.low.y() == Approx(0).margin(1e-6));
    CHECK(box.high.y() == Approx(2.5));
}

TEST_CASE("Specks that float round a figure change neither its floor nor its markers") {
    const Marked clean(makeHumanoid({.armDrop = aPose}));
    for (const QVector3D place : {QVector3D(0.2F, -0.5F, 0), {0.3F, 2.6F, 0}, {5, 1, -5}}) {
        MadeHumanoid made = clean.made;
        addPiece(made.mesh, {.positions = {place, place + QVector3D(0.02F, 0, 0), place + QVector3D(0, 0.02F, 0)},
                             .triangles = {{0, 1, 2}}});
        CAPTURE(place.y());
        const Upright upright = findUpright(made.mesh, {}, {}, Job());
        CHECK(upright.turn.isIdentity());
        CHECK(upright.scale == 1);
        CHECK(upright.shift.y() == Approx(0).margin(0.01));
        const Marked specked(made);
        CHECK(specked.markers == clean.markers);
        CHECK(specked.doubts().isEmpty());
    }
}

TEST_CASE("A figurine faces the front, has its ankles above its base, and is told of the base") {
    for (const float behind : {-0.08F, 0.08F}) {
        MadeHumanoid made = makeHumanoid({.armDrop = aPose});
        Mesh base = meshOfCapsules({{{}, {}, 0.5F, 0.5F}}, {.triangles = 2000});
        for (QVector3D& point : base.positions)
            point = {point.x(), point.y() > 0 ? 0.005F : -0.12F, point.z() - behind};
        addPiece(made.mesh, base);
        CAPTURE(behind);
        CHECK(findUpright(made.mesh, {}, {}, Job()).turn.isIdentity());
        const Marked figure(made);
        CHECK(figure.errorOf("left_ankle") < 0.02F);
        CHECK(figure.doubts().contains("stands on a base"));
    }
}

TEST_CASE("A tail or a train that drags behind is not taken for toes") {
    const MadeHumanoid bare = makeHumanoid({.armDrop = aPose});
    const QList<Capsule> tail{{{0, 0.95F, -0.05F}, {0, 0.2F, -0.3F}, 0.07F, 0.05F},
                              {{0, 0.2F, -0.3F}, {0, 0.04F, -0.35F}, 0.05F, 0.04F},
                              {{0, 0.04F, -0.35F}, {0, 0.03F, -0.8F}, 0.04F, 0.03F}};
    const QList<Capsule> train{{{0, 0.95F, 0}, {0, 0.28F, 0}, 0.15F, 0.28F},
                               {{-0.15F, 0.03F, -0.3F}, {0.15F, 0.03F, -0.3F}, 0.03F, 0.03F, 10}};
    CHECK(findUpright(with(bare, tail).mesh, {}, {}, Job()).turn.isIdentity());
    CHECK(findUpright(with(bare, train).mesh, {}, {}, Job()).turn.isIdentity());
}

TEST_CASE("A beast is left on its feet, and put on them if it was saved with Z up") {
    for (unsigned seed = 0; seed < 12; ++seed) {
        const Mesh mesh = makeCreature(randomBreed(seed), {.triangles = 3000}).mesh;
        CAPTURE(seed);
        CHECK(findUpright(mesh, {}, {}, Job()).turn.isIdentity());
        CHECK(misfitOf(stoodUp(stood(mesh, {QQuaternion::fromAxisAndAngle(1, 0, 0, 90)})), mesh) < 0.05F);
    }
}

TEST_CASE("The names of bones tell the front of a shape that has none") {
    const Mesh peg = meshOfCapsules({{{0, 0.3F, 0}, {0, 1.5F, 0}, 0.3F, 0.3F, 0.5F}});
    const Skeleton skeleton{{{"Hips", -1, {0, 0.9F, 0}}, {"Foot.L", 0, {-0.1F, 0, 0}}, {"Foot.R", 0, {0.1F, 0, 0}}}};
    const Skeleton standing = stood(skeleton, findUpright(peg, skeleton, {}, Job()));
    CHECK(standing.bones[1].head.x() == Approx(0.1).margin(0.01));
    CHECK(standing.bones[0].head.y() == Approx(0.9).margin(0.01));
}

TEST_CASE("Shapes that are no figure still get finite markers, and a doubt") {
    const auto triangle = [](QVector3D a, QVector3D b, QVector3D c) {
        return Mesh{.positions = {a, b, c}, .triangles = {{0, 1, 2}}};
    };
    const QList meshes{triangle({}, {}, {}),
                       triangle({}, {1, 0, 0}, {2, 0, 0}),
                       triangle({}, {0, 1, 0}, {0, 2, 0}),
                       triangle({}, {1, 0, 0}, {0, 0, 1}),
                       triangle({}, {1, 0, 0}, {0, 1, 0}),
                       triangle({}, {1e-20F, 0, 0}, {0, 1e-20F, 0}),
                       triangle({-1e15F, 0, 0}, {1e15F, 0, 0}, {0, 1e15F, 1}),
                       meshOfCapsules({{{0, 1, 0}, {0, 1, 0}, 1, 1}})};
    for (qsizetype index = 0; index < meshes.size(); ++index) {
        CAPTURE(index);
        const Marked figure({stoodUp(meshes[index])});
        REQUIRE(figure.markers.size() == 15);
        for (const QVector3D& marker : figure.markers) CHECK(std::isfinite(marker.length()));
        CHECK_FALSE(figure.doubts().isEmpty());
    }
}

TEST_CASE("Any heap of limbs gets fifteen markers in or near its box") {
    for (unsigned seed = 0; seed < 30; ++seed) {
        std::mt19937 random(seed);
        const auto share = [&] { return float(random() % 1001) / 1000; };
        const QVector3D room{0.1F + share(), 0.1F + share(), 0.1F + share()};
        const auto place = [&] { return QVector3D{share(), share(), share()} * room; };
        QList<Capsule> heap;
        for (unsigned limb = 0; limb <= seed % 8; ++limb)
            heap << Capsule{place(), place(), 0.02F + 0.15F * share(), 0.02F + 0.05F * share()};
        const Marked figure({stoodUp(meshOfCapsules(heap, {.triangles = 1000}))});
        CAPTURE(seed, figure.doubts());
        REQUIRE(figure.markers.size() == 15);
        const Bounds box = figure.solid.bounds();
        for (const QVector3D& marker : figure.markers)
            CHECK(marker.distanceToPoint(box.middle()) < box.size().length());
    }
}

TEST_CASE("Standing a figure up and marking it can be cancelled") {
    const Marked figure(makeHumanoid());
    const Job job;
    job.cancel();
    CHECK_THROWS_AS(findUpright(figure.made.mesh, {}, {}, job), Cancelled);
    CHECK_THROWS_AS(placeHumanoidMarkers(figure.solid, {}, job), Cancelled);
}

TEST_CASE("A tail that is bushier than the body does not draw the pelvis and hips into it") {
    const MadeHumanoid plain = makeHumanoid({.armDrop = aPose});
    const QVector3D root = plain.joints["pelvis"], bush = root + QVector3D(0, -0.03F, -0.5F);
    const Marked marked(
        with(plain, {{root, bush, 0.04F, 0.06F}, {bush, bush + QVector3D(0, 0.25F, -0.2F), 0.17F, 0.03F}}));
    for (const char* name : {"pelvis", "left_hip", "right_hip"}) CHECK(marked.errorOf(name) < 0.05F);
}
