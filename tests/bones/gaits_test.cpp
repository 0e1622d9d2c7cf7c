#include "core/motion/gaits/strider.h"
#include "core/rig/weights/binder.h"
#include "tests/bones/figures.h"

#include <map>

using namespace cw;
using namespace cw::test;

namespace {

struct Beast {
    RiggedMesh rig;
    QList<QVector3D> feet;  ///< left and right, from front to back
    float height = boundsOf(rig.mesh.positions).size().y();
};

RiggedMesh riggedWith(const Mesh& mesh, const Skeleton& skeleton) {
    return {mesh, skeleton, Binder(mesh, Job()).solve(skeleton, Job())};
}

const Beast& beastOf(unsigned seed) {
    static std::map<unsigned, Beast> beasts;
    if (!beasts.contains(seed)) {
        const MadeCreature made = makeCreature(randomBreed(seed));
        beasts.emplace(seed, Beast{riggedWith(made.mesh, proposedFor(made.mesh).skeleton()), made.feet});
    }
    return beasts.at(seed);
}

MotionClip clipOf(const RiggedMesh& rig, const QString& gait, const MotionRecipe& recipe = {}) {
    return Strider(rig).play(gait, recipe, Job()).clip;
}

/// What the skin of the feet does, with the stride speed added back. Lengths are shares of the height.
struct Tracks {
    QStringList supports;  ///< which feet are on the ground from each key to the next, as in "1001"
    float slide = 0;       ///< the longest, summed through a footfall
    float depth = 0;       ///< of the skin that sinks most, on any part of the body
};

Tracks tracksOf(const Beast& beast, const MotionClip& clip, QVector3D ahead = {0, 0, 1}) {
    const auto& [mesh, skeleton, skin, clips] = beast.rig;
    const float ground = boundsOf(mesh.positions).low.y();
    Tracks tracks{QStringList(clip.poses.size() - 1)};
    QList<QList<QVector3D>> keys;
    for (const SkeletonPose& pose : clip.poses) {
        keys.append(deformed({mesh.positions}, skin, movesOf(skeleton, pose)).positions);
        tracks.depth = std::max(tracks.depth, (ground - boundsOf(keys.last()).low.y()) / beast.height);
    }
    const QVector3D travel = ahead * float(clip.strideSpeed.value_or(0) / clip.fps);
    for (const QVector3D foot : beast.feet) {
        QList<qsizetype> vertices;
        for (qsizetype vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            const auto wayTo = [&](QVector3D point) { return mesh.positions[vertex].distanceToPoint(point); };
            if (wayTo(foot) < 0.15F * beast.height && std::ranges::min(beast.feet, {}, wayTo) == foot)
                vertices.append(vertex);
        }
        float slide = 0;
        for (qsizetype step = 0; step < 2 * tracks.supports.size(); ++step) {
            const qsizetype key = step % tracks.supports.size();
            const QList<QVector3D>&before = keys.at(key), &after = keys.at(key + 1);
            const auto heightOf = [&](qsizetype vertex) { return std::max(before[vertex].y(), after[vertex].y()); };
            const qsizetype lowest = std::ranges::min(vertices, {}, heightOf);
            const bool isDown = heightOf(lowest) < ground + 0.003F * beast.height;
            slide = isDown ? slide + ((after[lowest] - before[lowest] + travel) * QVector3D(1, 0, 1)).length() : 0;
            tracks.slide = std::max(tracks.slide, slide / beast.height);
            if (step == key) tracks.supports[key] += isDown ? '1' : '0';
        }
    }
    return tracks;
}

QStringList supportsOf(unsigned seed, const QString& gait, const MotionRecipe& recipe = {}) {
    return tracksOf(beastOf(seed), clipOf(beastOf(seed).rig, gait, recipe)).supports;
}

QList<qsizetype> landingOrderOf(const QStringList& supports) {
    QList<qsizetype> order;
    for (qsizetype key = 0; key < supports.size(); ++key)
        for (qsizetype foot = 0; foot < supports[key].size(); ++foot)
            if (supports[key][foot] == '0' && supports[(key + 1) % supports.size()][foot] == '1') order.append(foot);
    std::ranges::rotate(order, std::ranges::min_element(order));
    return order;
}

void checkWalks(const Beast& beast, const QString& gait, const MotionRecipe& recipe = {}, QVector3D ahead = {0, 0, 1}) {
    CAPTURE(gait);
    const MotionClip clip = clipOf(beast.rig, gait, recipe);
    REQUIRE(clip.loops);
    CHECK(clip.strideSpeed.value_or(0) > 0.02 * beast.height);
    CHECK(clip.poses.first() == clip.poses.last());
    const auto [supports, slide, depth] = tracksOf(beast, clip, ahead);
    CHECK(slide < 0.01F);
    CHECK(depth < 0.01F);
    CHECK(landingOrderOf(supports).size() == beast.feet.size());
    for (qsizetype foot = 0; foot < beast.feet.size(); ++foot) {
        const auto down = std::ranges::count_if(supports, [&](const QString& feet) { return feet[foot] == '1'; });
        CHECK(double(down) > (gait == "gallop" ? 0.19 : gait == "trot" ? 0.33 : 0.49) * double(supports.size()));
    }
}

}  // namespace

TEST_CASE("In every gait, each foot of any creature lands once, and neither slides nor sinks") {
    const unsigned seed = GENERATE(range(0U, 9U));
    CAPTURE(seed);
    for (const QString& gait : gaitNames()) checkWalks(beastOf(seed), gait, {.stride = seed % 2 == 0 ? 1 : 1.4});
}

TEST_CASE("So it is on a rig with other names, axes, unit and facing") {
    Beast beast = beastOf(GENERATE(0U, 2U));
    const QQuaternion turn = QQuaternion::fromAxisAndAngle({0, 1, 0}, 90);
    beast.rig.skeleton = foreign(beast.rig.skeleton, turn, 100);
    for (QList<QVector3D>* points : {&beast.rig.mesh.positions, &beast.feet})
        for (QVector3D& point : *points) point = turn * point * 100;
    beast.height *= 100;
    const QVector3D ahead = Strider(beast.rig).play("walk", {}, Job()).velocity.normalized();
    CHECK(ahead.x() == Approx(1));
    checkWalks(beast, "walk", {}, ahead);
}

TEST_CASE("So it is when the skin of the feet follows the shins as much as the feet") {
    Beast beast = beastOf(0);
    for (Influence& influence : beast.rig.skin)
        if (const Bone& bone = beast.rig.skeleton.bones.at(influence.bones[0]); bone.name.endsWith("Leg4"))
            influence = {{influence.bones[0], std::uint16_t(bone.parent)}, {0.5F, 0.5F}};
    checkWalks(beast, "walk");
}

TEST_CASE("A palp that goes along with a sprawled leg is kept off the ground") {
    Beast beast = beastOf(2);
    auto& [mesh, skeleton, skin, clips] = beast.rig;
    const armature::Extremity leg = armature::partsOf(skeleton).legs.first();
    REQUIRE(!armature::standsUpright(leg));
    const QVector3D hip = leg.joints.first();
    const float ground = boundsOf(mesh.positions).low.y();
    mesh.positions.append({hip.x() / 2, ground - 0.06F * beast.height, hip.z() + (hip.y() - ground) / 2});
    skin.append(Influence{{std::uint16_t(leg.bones.first())}, {1}});
    for (const QString& gait : gaitNames()) {
        CAPTURE(gait);
        float lowest = beast.height;
        for (const SkeletonPose& pose : clipOf(beast.rig, gait).poses)
            lowest = std::min(lowest, movesOf(skeleton, pose)[leg.bones.first()].map(mesh.positions.last()).y());
        CHECK(lowest > ground + 0.003F * beast.height);
    }
}

TEST_CASE("Each gait has its own footfalls") {
    constexpr unsigned fourLegs = 0, sixLegs = 2;
    // Left fore, right hind, right fore, left hind.
    CHECK(landingOrderOf(supportsOf(fourLegs, "walk")) == QList<qsizetype>{0, 3, 1, 2});
    const QStringList trot = supportsOf(fourLegs, "trot"), tripod = supportsOf(sixLegs, "Tripod");
    CHECK(QSet(trot.begin(), trot.end()) == QSet<QString>{"1001", "0110", "0000"});
    CHECK(QSet(tripod.begin(), tripod.end()) == QSet<QString>{"100110", "011001", "111111"});
    CHECK(landingOrderOf(supportsOf(fourLegs, "gallop")) == QList<qsizetype>{0, 1, 2, 3});
    CHECK(landingOrderOf(supportsOf(fourLegs, "gallop", {.isMirrored = true})) == QList<qsizetype>{0, 3, 2, 1});
    CHECK(supportsOf(fourLegs, "gallop").contains("0000"));
    CHECK(landingOrderOf(supportsOf(sixLegs, "wave")) == QList<qsizetype>{0, 5, 3, 1, 4, 2});
}

TEST_CASE("A gait follows the artist's speed, stride, bounce, trim and root motion") {
    const Beast& beast = beastOf(0);
    const auto trot = [&](const MotionRecipe& recipe) { return clipOf(beast.rig, "trot", recipe); };
    const MotionClip usual = trot({});
    for (const double speed : {0.5, 10.0}) {
        CHECK(trot({.speed = speed}).seconds() == Approx(usual.seconds() / speed).epsilon(0.05));
        CHECK(*trot({.speed = speed}).strideSpeed == Approx(*usual.strideSpeed * speed).epsilon(0.05));
    }
    CHECK(*trot({.stride = 0.5}).strideSpeed == Approx(*usual.strideSpeed / 2).epsilon(0.001));
    const auto riseOf = [](const MotionClip& clip) {
        QList<QVector3D> hips;
        for (const SkeletonPose& pose : clip.poses) hips.append(pose.first().translation);
        return boundsOf(hips).size().y();
    };
    CHECK(riseOf(trot({.bounce = 2})) == Approx(2 * riseOf(usual)).epsilon(0.05));

    const MotionClip travelling = trot({.hasRootMotion = true});
    CHECK(!travelling.strideSpeed);
    CHECK(tracksOf(beast, travelling).slide < 0.01F);
    CHECK(!trot({.loop = "once"}).loops);
    const MotionClip part = trot({.trimStart = 0.1, .trimEnd = 0.4});
    CHECK(!part.loops);
    CHECK(part.seconds() == Approx(0.3).margin(0.02));
    CHECK(errorFrom([&] { return trot({.trimStart = 9}); }).cause.contains("trim"));
}

TEST_CASE("A person keeps the presets' walk and wave, but can trot with arms down") {
    const MadeHumanoid made = makeHumanoid();
    const RiggedMesh rig = riggedWith(made.mesh, personOf(made).skeleton());
    const Strider person(rig), beast(beastOf(0).rig);
    for (const QString word : {"walk", "Run", "wave"}) {
        CHECK(!person.takes(word));
        CHECK(beast.takes(word));
    }
    CHECK(!beast.takes("jump"));
    CHECK(!Strider(RiggedMesh()).takes("trot"));
    REQUIRE(person.takes("trot"));
    checkWalks({rig, {boneOf(rig.skeleton, "LeftToeBase").head, boneOf(rig.skeleton, "RightToeBase").head}}, "trot");
    const QList<QMatrix4x4> places = placesOf(rig.skeleton, clipOf(rig, "trot").poses.first());
    const auto heightOf = [&](const char* bone) { return places[rig.skeleton.find(bone)].map(QVector3D()).y(); };
    CHECK(heightOf("LeftForeArm") < heightOf("LeftArm") - 0.15F);
}

TEST_CASE("Any tree of bones with legs gets a gait made of numbers") {
    int walkers = 0;
    for (unsigned seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        const Strider strider({{}, randomSkeleton(seed)});
        if (!strider.takes("gallop")) continue;
        ++walkers;
        const MotionClip clip = strider.play("gallop", {}, Job()).clip;
        float sum = 0;
        for (const SkeletonPose& pose : clip.poses)
            for (const BonePose& bone : pose) sum += bone.rotation.length() + bone.translation.length();
        CHECK(std::isfinite(sum));
    }
    CHECK(walkers > 10);
}
