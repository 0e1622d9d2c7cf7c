#include "tests/support/files.h"

#include "core/formats/mesh/gltf_writer.h"
#include "core/motion/recut.h"
#include "core/ops/animate/animator.h"
#include "core/ops/animate/import_motion.h"
#include "core/ops/rig/import_mesh.h"
#include "core/ops/rig/rig_output.h"
#include "core/project/asset_use.h"
#include "core/project/clip_edits.h"
#include "core/project/project_json.h"
#include "tests/motions/made_rig.h"

#include <QRandomGenerator>

using namespace cw;
using namespace cw::test;
using namespace cw::test::motions;
using Kind = MotionSource::Kind;

namespace {

float gapBetween(const RiggedMesh& rig, const SkeletonPose& one, const SkeletonPose& other) {
    float widest = 0;
    for (const Bone& bone : rig.skeleton.bones)
        widest = std::max(widest, jointAt(rig, one, bone.name).distanceToPoint(jointAt(rig, other, bone.name)));
    return widest;
}

MotionClip stillClip(const Skeleton& skeleton, bool loops) {
    return {"still", 30, QList<SkeletonPose>(31, restPoseOf(skeleton)), loops};
}

/// A project with one character, which keeps the rig and the clips of `content`.
struct Studio {
    QTemporaryDir folder;
    Store store;
    Project project;
    std::optional<Animator> animator;

    explicit Studio(const RiggedMesh& content) {
        store.saveAs(folder.filePath("game"), {}, Job());
        const ImportedMesh mesh = importMesh(store, {}, file("hero.glb", glbOf(content, Job())), {}, Job());
        project.rigs = {mesh.entry.value()};
        animator.emplace(mesh.rigger);
    }
    [[nodiscard]] QString file(const QString& name, const QByteArray& bytes) const {
        writeBytes(folder.filePath(name), bytes);
        return folder.filePath(name);
    }
    [[nodiscard]] RigEntry& entry() { return project.rigs.first(); }
    void add(const QList<RigClip>& clips) { project = withClips(project, entry().id, clips); }
    [[nodiscard]] AnimatedRig evaluate() { return animator->evaluate(entry(), store.assets(), Job()); }
};

}  // namespace

TEST_CASE("An offset eases from key to key, and round the seam of a loop") {
    const QList<PoseKey> keys{{0.25, {0, 0, 40}}, {0.75, {0, 0, -20}}};
    const auto at = [&](bool loops, double time) { return offsetAt(keys, {0, 1, loops}, time).z(); };
    CHECK(at(false, 0) == 40);
    CHECK(at(false, 0.5) == 10);
    CHECK(at(false, 1) == -20);
    CHECK(40 - at(false, 0.26) < (at(false, 0.5) - at(false, 0.51)) / 5);
    CHECK(at(true, 0.25) == 40);
    CHECK(at(true, 0) == 10);
    CHECK(std::abs(at(true, 0.9999) - at(true, 0)) < 0.1F);
    // A loop that has been trimmed to hold one of the keys goes by that alone.
    CHECK(offsetAt(keys, {0.5, 1, true}, 0.55).z() == -20);
}

TEST_CASE("Whatever its keys, a loop stays closed, and each key holds at its own moment") {
    const RiggedMesh rig = madeRig();
    for (unsigned seed = 0; seed < 40; ++seed) {
        QRandomGenerator dice(seed);
        const double from = dice.bounded(9.0);
        const ClipSpan span{from, from + 0.2 + dice.bounded(2.0), true, dice.bounded(30) / 30.0};
        PoseOffsets offsets;
        int frame = 0;
        float degrees = 0;
        for (int key = dice.bounded(5); key >= 0; --key) {
            frame = dice.bounded(30);
            degrees = float(dice.bounded(-80, 80));
            offsets = withKey(offsets, "LeftArm", {span.timeAt(frame / 30.0), {0, 0, degrees}}, 0.001);
        }
        INFO(seed);
        const MotionClip clip = withOffsets(stillClip(rig.skeleton, true), rig.skeleton, offsets, span);
        CHECK(gapBetween(rig, clip.poses.first(), clip.poses.last()) < 1e-4F);
        const QVector3D arm = jointAt(rig, clip.poses[frame], "LeftHand") - jointAt(rig, clip.poses[frame], "LeftArm");
        CHECK(std::abs(qRadiansToDegrees(std::atan2(arm.y(), arm.x())) - degrees) < 0.5F);
        CHECK(qRound(span.shareAt(span.timeAt(frame / 30.0)).value() * 30) == frame);
    }
}

TEST_CASE("Offsets mean the same whatever a bone's roll, and change sides with a mirror") {
    const PoseOffsets offsets{{"LeftArm", {{0, {20, -35, 50}}}}, {"Spine", {{0, {10, 25, 5}}}}};
    const auto hand = [](const RiggedMesh& rig, const PoseOffsets& keyed, const QString& bone) {
        return jointAt(rig, withOffsets(restPoseOf(rig.skeleton), rig.skeleton, keyed, {}, 0), bone);
    };
    const RiggedMesh plain = madeRig(), rolled = madeRig({.rollSeed = 5});
    const QVector3D left = hand(plain, offsets, "LeftHand");
    CHECK(left.distanceToPoint(hand(plain, {}, "LeftHand")) > 0.3F);
    CHECK(left.distanceToPoint(hand(rolled, offsets, "LeftHand")) < 1e-3F);
    const PoseOffsets flipped = mirroredOffsets(offsets, rolled.skeleton);
    CHECK(hand(rolled, flipped, "RightHand").distanceToPoint(left * QVector3D(-1, 1, 1)) < 1e-3F);
    CHECK((mirroredOffsets(flipped, rolled.skeleton) == offsets));
}

TEST_CASE("A bone that is turned by hand in a moving clip turns just that way in the view") {
    const RiggedMesh rig = madeRig({.rollSeed = 3});
    const SkeletonPose moving = played(rig, "dance").clip.poses[9];
    const auto posed = [&](QVector3D degrees) {
        return withOffsets(moving, rig.skeleton, {{"LeftArm", {{0, degrees}}}}, {}, 0);
    };
    const auto armIn = [&](const SkeletonPose& pose) {
        return jointAt(rig, pose, "LeftForeArm") - jointAt(rig, pose, "LeftArm");
    };
    const QVector3D before(15, -30, 10);
    const QQuaternion turn = QQuaternion::fromAxisAndAngle(QVector3D(1, 2, 3), 70);
    const QVector3D after = offsetTurned(rig.skeleton, posed(before), rig.skeleton.find("LeftArm"), before, turn);
    CHECK(armIn(posed(after)).distanceToPoint(turn * armIn(posed(before))) < 1e-3F);
}

TEST_CASE("A character's own clip is trimmed, timed, mirrored, looped and held in place") {
    RiggedMesh rig = madeRig({.rollSeed = 2});
    MotionClip walk = played(rig, "walk", {.hasRootMotion = true}).clip;
    walk.loops = false;
    walk.name = "take 1";
    const auto cut = [&](const MotionRecipe& recipe) { return recut(walk, rig.skeleton, recipe); };
    CHECK((cut({.hasRootMotion = true}).clip == walk));

    const float stride = (jointAt(rig, walk.poses.last(), "Hips") - jointAt(rig, walk.poses.first(), "Hips")).z();
    const RecutClip held = cut({.loop = "always", .speed = 2});
    CHECK(held.clip.loops);
    CHECK_FALSE(held.isOneShot);
    CHECK(std::abs(held.clip.seconds() - walk.seconds() / 2) < 1 / walk.fps);
    CHECK(std::abs(held.clip.strideSpeed.value() * held.clip.seconds() - stride) < 0.01);
    for (const SkeletonPose& pose : held.clip.poses) CHECK(std::abs(jointAt(rig, pose, "Hips").z()) < 0.1F);

    const RecutClip part = cut({.loop = "always", .trimStart = 0.1, .trimEnd = 0.5});
    CHECK(part.isOneShot);
    CHECK(std::abs(part.clip.seconds() - 0.4) < 0.02);
    CHECK(gapBetween(rig, part.clip.poses.first(), part.clip.poses.last()) == 0);

    const MotionClip flipped = cut({.hasRootMotion = true, .isMirrored = true}).clip;
    CHECK(jointAt(rig, flipped.poses[7], "RightFoot")
              .distanceToPoint(jointAt(rig, walk.poses[7], "LeftFoot") * QVector3D(-1, 1, 1)) < 1e-3F);
    CHECK_THROWS_AS(cut({.trimStart = 99}), Error);

    walk.name = "Walking_A";
    CHECK(cut({}).clip.loops);
    CHECK_FALSE(cut({.trimEnd = 0.5}).clip.loops);
    const SkeletonPose closing = walk.poses.takeLast();
    const MotionClip mended = cut({.hasRootMotion = true}).clip;
    REQUIRE(mended.poses.size() == walk.poses.size() + 1);
    CHECK(gapBetween(rig, mended.poses.last(), closing) < 0.03F);
    CHECK(gapBetween(rig, mended.poses[9], walk.poses[9]) < 0.01F);
    walk.name = "Punch";
    CHECK(cut({.loop = "always"}).isOneShot);
}

TEST_CASE("A character gets its own clip, a preset and a file's, and one that cannot play is named") {
    RiggedMesh given = madeRig();
    given.clips = {played(given, "wave").clip};
    Studio studio(given);
    studio.add({newClip({Kind::Preset, "sit-down"}), newClip({Kind::Preset, "sit-down"})});
    const RiggedMesh take = takeOf("walk", 0, 100);
    const ImportedMotion motion =
        importMotion(studio.store, studio.project, studio.file("Stroll é.BVH", bvhOf(take)), Job());
    studio.add(motion.clips);
    studio.project = withClipFromAsset(studio.project, studio.entry().id, motion.asset.id, "A person walks");
    studio.add({newClip({Kind::File, "lost", "feed"}), newClip({Kind::Preset, "moonwalk"})});
    REQUIRE(QFile::remove(studio.folder.filePath("Stroll é.BVH")));

    const AnimatedRig result = studio.evaluate();
    QStringList names, lacking;
    for (const MotionClip& clip : result.content.clips) names.append(clip.name);
    for (const Error& error : result.leftOut) lacking.append(error.subject);
    REQUIRE(names == QStringList{"wave", "Sit down", "Sit down_2", "Stroll é", "A person walks"});
    CHECK(lacking == QStringList{"lost", "Moonwalk"});
    CHECK(result.content.clips[0].poses.size() == given.clips[0].poses.size());
    CHECK(result.content.clips[3].loops);
    CHECK(result.content.clips[3].strideSpeed.value() > 0.5);
    CHECK(assetsNamedBy({studio.project}).contains(motion.asset.id));
    const QList<Error> problems = assetProblems(studio.project, studio.store.assets(), studio.store.paintFolder());
    REQUIRE(problems.size() == 1);
    CHECK(problems.first().cause.contains("lost"));

    // With a new skeleton, its own clip is carried over to that.
    studio.entry().recipe.kept = KeptRig::Nothing;
    studio.entry().clips.resize(1);
    studio.entry().recipe = openRigger(studio.store.assets(), studio.entry().source, Job())
                                ->placed(studio.entry().recipe, BodyPlan::Humanoid, {}, Job());
    const RiggedMesh anew = studio.evaluate().content;
    REQUIRE(anew.clips.size() == 1);
    CHECK(anew.clips[0].poses[0].size() == anew.skeleton.bones.size());
}

TEST_CASE("A glTF motion outlasts its folder, and a file with no motion leaves no asset") {
    Studio studio(madeRig());
    RiggedMesh take = takeOf("kick", 0, 20);
    take.clips.append(played(take, "punch").clip);
    const QString path = studio.folder.filePath("moves/set.gltf");
    writeMeshFile(take, path, Job());
    studio.add(importMotion(studio.store, studio.project, path, Job()).clips);
    REQUIRE(QDir(studio.folder.filePath("moves")).removeRecursively());
    const QList<MotionClip> clips = studio.evaluate().content.clips;
    REQUIRE(clips.size() == 2);
    CHECK(std::abs(clips[1].seconds() - take.clips[1].seconds()) < 0.05);

    const QString bare = studio.file("bare.glb", glbOf(madeRig({.leg = 0.5F}), Job()));
    CHECK_THROWS_AS(importMotion(studio.store, studio.project, bare, Job()), Error);
    CHECK(studio.store.assets().list().size() == 2);
}

TEST_CASE("A key stays with its moment of the motion when the speed changes") {
    Studio studio(madeRig());
    studio.add({newClip({Kind::Preset, "run"})});
    RigClip& clip = studio.entry().clips.first();
    const auto footAt = [&](double speed, double time) {
        clip.recipe.speed = speed;
        const FittedClip run = studio.animator->fit(studio.entry(), clip, studio.store.assets(), Job());
        const SkeletonPose pose = poseAt(run.clip, run.span.shareAt(time).value() * run.clip.seconds());
        return jointAt(studio.evaluate().content, pose, "LeftFoot");
    };
    for (const double speed : {0.3, 0.55, 0.8, 1.2})
        for (const double time : {0.1, 0.4}) CHECK(footAt(speed, time).distanceToPoint(footAt(1, time)) < 0.05F);
}

TEST_CASE("A project's file refuses clips that would mislead, and opens one from before there were any") {
    RigClip clip{"c1", "Walk", {Kind::Preset, "walk"}, {}, {{"Head", {{0.25, {1, 2, 3}}, {0.5, {}}}}}};
    const Project project{.rigs = {{"r1", "Hero", "abc", {}, {clip, {"c2", "Take", {Kind::File, "take", "def"}}}}}};
    const QByteArray text = projectToJson(project, {});
    CHECK((projectFromJson(text, {}).project.rigs == project.rigs));
    using Swap = std::pair<const char*, const char*>;
    for (const auto& [from, to] : {Swap{"0.25", "0.75"}, Swap{"\"c2\"", "\"c1\""}, Swap{"\"def\"", "\"../def\""},
                                   Swap{"\"preset\"", "\"other\""}}) {
        INFO(to);
        CHECK_THROWS_AS(projectFromJson(QByteArray(text).replace(from, to), {}), Error);
    }
    const QByteArray older = QByteArray(text).replace("\"clips\"", "\"a\"").replace("\"bake\"", "\"b\"");
    CHECK(projectFromJson(older, {}).project.rigs.first().clips.isEmpty());
}
