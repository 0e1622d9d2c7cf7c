#include "core/formats/motion/bvh_reader.h"
#include "tests/motions/made_rig.h"
#include "tests/support/catch.h"

using namespace cw;
using namespace cw::mocap;
using namespace cw::test;
using namespace cw::test::motions;

namespace {

/// As shares of the height.
struct FootFaults {
    float slide = 0;  ///< of the skin that touches the ground, through one footfall, with the stride speed added back
    float sinking = 0;
    int touches = 0;
};

FootFaults footFaultsOf(const RiggedMesh& rig, const PlayedClip& made) {
    const float height = boundsOf(rig.mesh.positions).size().y();
    const QVector3D step = made.clip.strideSpeed ? made.velocity / float(made.clip.fps) : QVector3D();
    QList<QList<QVector3D>> frames;
    for (const SkeletonPose& pose : made.clip.poses)
        frames.append(deformed(rig.mesh, rig.skin, movesOf(rig.skeleton, pose)).positions);
    FootFaults faults;
    for (const QString side : {"Left", "Right"}) {
        const int foot = rig.skeleton.find(side + "Foot");
        float slide = 0;
        for (qsizetype frame = 1; frame < frames.size(); ++frame) {
            float lowest = height, way = 0;
            for (qsizetype vertex = 0; vertex < rig.skin.size(); ++vertex) {
                if (const int bone = rig.skin[vertex].bones[0]; bone != foot && bone != foot + 1) continue;
                const QVector3D from = frames[frame - 1][vertex], to = frames[frame][vertex] + step;
                faults.sinking = std::max(faults.sinking, -to.y() / height);
                if (std::max(from.y(), to.y()) < lowest) {
                    lowest = std::max(from.y(), to.y());
                    way = level(to - from).length();
                }
            }
            const bool touches = lowest < 0.003F * height;
            faults.touches += touches;
            slide = touches ? slide + way / height : 0;
            faults.slide = std::max(faults.slide, slide);
        }
    }
    return faults;
}

/// The sharpest change of any bone's speed at the seam, over the sharpest elsewhere.
float seamRatioOf(const MotionClip& clip) {
    const qsizetype count = clip.poses.size() - 1;
    float seam = 0, inside = 1e-3F;
    for (qsizetype bone = 0; bone < clip.poses[0].size(); ++bone)
        for (qsizetype frame = 0; frame < count; ++frame) {
            const auto step = [&](qsizetype from) {
                return turnBetween(clip.poses[from][bone].rotation, clip.poses[from + 1][bone].rotation);
            };
            float& most = frame == 0 ? seam : inside;
            most = std::max(most, step(frame).distanceToPoint(step((frame + count - 1) % count)));
        }
    return seam / inside;
}

/// In degrees.
float meanLimbError(const RiggedMesh& one, const MotionClip& first, const RiggedMesh& other, const MotionClip& second) {
    REQUIRE(first.poses.size() == second.poses.size());
    float sum = 0;
    for (qsizetype frame = 0; frame < first.poses.size(); ++frame)
        for (const QString side : {"Left", "Right"})
            for (const auto& ends :
                 {std::pair("Arm", "ForeArm"), {"ForeArm", "Hand"}, {"UpLeg", "Leg"}, {"Leg", "Foot"}}) {
                const auto way = [&](const RiggedMesh& rig, const SkeletonPose& pose) {
                    return jointAt(rig, pose, side + ends.second) - jointAt(rig, pose, side + ends.first);
                };
                sum += angleBetween(way(one, first.poses[frame]), way(other, second.poses[frame]));
            }
    return sum / float(8 * first.poses.size());
}

Bounds pathOf(const RiggedMesh& rig, const MotionClip& clip, const QString& bone) {
    QList<QVector3D> points;
    for (const SkeletonPose& pose : clip.poses) points.append(jointAt(rig, pose, bone));
    return boundsOf(points);
}

/// Scales the boxes of the bones whose names end so, about their joints.
void scaleParts(RiggedMesh& rig, const QStringList& endings, QVector3D scale) {
    for (qsizetype vertex = 0; vertex < rig.skin.size(); ++vertex)
        for (const Bone& bone = rig.skeleton.bones.at(rig.skin[vertex].bones[0]); const QString& ending : endings)
            if (bone.name.endsWith(ending))
                rig.mesh.positions[vertex] = bone.head + (rig.mesh.positions[vertex] - bone.head) * scale;
}

/// The usual rig, sculpted with these bones pitched by so many degrees, and stood on the ground.
RiggedMesh sculpted(std::initializer_list<std::pair<QString, float>> pitches) {
    RiggedMesh rig = madeRig();
    SkeletonPose pose = restPoseOf(rig.skeleton);
    for (const auto& [name, degrees] : pitches)
        for (const QString side : {"", "Left", "Right"})
            if (const int bone = rig.skeleton.find(side + name); bone >= 0)
                pose[bone].rotation = about(leftward, degrees);
    const auto skinNow = [&] { return deformed(rig.mesh, rig.skin, movesOf(rig.skeleton, pose)).positions; };
    pose[1].translation -= upward * boundsOf(skinNow()).low.y();
    rig.mesh.positions = skinNow();
    rig.skeleton = restingIn(rig.skeleton, pose);
    return rig;
}

}  // namespace

TEST_CASE("Every preset keeps its feet planted on any build, and its loops have no seam") {
    const unsigned seed = GENERATE(1, 2, 3, 4, 5, 6);
    const RiggedMesh rig = madeRig(randomBuild(seed));
    REQUIRE(presetNames().size() == 13);
    for (const QString& name : presetNames()) {
        INFO(name.toStdString() << " on build " << seed);
        const PlayedClip made = played(rig, name);
        const FootFaults faults = footFaultsOf(rig, made);
        CHECK(faults.touches > 8);
        CHECK(faults.slide < 0.01);
        CHECK(faults.sinking < 0.003);
        CHECK(made.notes.isEmpty());
        CHECK(made.clip.loops == (presetNames().indexOf(name) < 5));
        CHECK(made.clip.strideSpeed.has_value() == (name == "walk" || name == "run"));
        if (!made.clip.loops) continue;
        CHECK((made.clip.poses.first() == made.clip.poses.last()));
        CHECK(seamRatioOf(made.clip) <= 1.5);
    }
}

TEST_CASE("The presets do what their names say") {
    const RiggedMesh rig = madeRig();
    const auto path = [&](const char* preset, const char* bone) { return pathOf(rig, played(rig, preset).clip, bone); };
    const auto end = [&](const char* preset, const char* bone) {
        return jointAt(rig, played(rig, preset).clip.poses.last(), bone);
    };
    CHECK(played(rig, "walk").velocity.z() == Approx(1.25).margin(0.15));
    CHECK(played(rig, "run").velocity.z() > 2.8);
    CHECK(path("idle", "Head").size().length() == Approx(0.08).margin(0.06));
    CHECK(path("dance", "Hips").size().x() > 0.3);
    CHECK(path("wave", "RightHand").low.y() > 1.4);
    CHECK(path("jump", "LeftFoot").high.y() > 0.5);
    CHECK(path("kick", "RightFoot").high.y() > 0.9);
    CHECK(path("punch", "RightHand").high.z() > 0.7);
    CHECK(path("attack", "RightHand").size().y() > 0.9);
    CHECK(path("hit", "Head").low.z() < -0.2);
    CHECK(end("sit-down", "LeftUpLeg").y() == Approx(end("sit-down", "LeftLeg").y()).margin(0.06));
    CHECK(end("crouch", "Head").y() < 1.1);
    CHECK(end("death", "Head").y() < 0.25);
}

TEST_CASE("Tempo, stride, bounce and arm spacing each change a preset, and the feet stay planted") {
    const RiggedMesh rig = madeRig();
    const QString name = GENERATE("walk", "run");
    const PlayedClip usual = played(rig, name);
    const auto changed = [&](double MotionRecipe::* option, double value) {
        MotionRecipe recipe;
        recipe.*option = value;
        const PlayedClip made = played(rig, name, recipe);
        INFO(name.toStdString() << " with " << value);
        CHECK(footFaultsOf(rig, made).slide < 0.01);
        return made;
    };
    for (const double times : {0.5, 1.3}) {
        const PlayedClip timed = changed(&MotionRecipe::speed, times);
        CHECK(timed.clip.seconds() == Approx(usual.clip.seconds() / times).margin(0.02));
        CHECK(timed.velocity.z() == Approx(usual.velocity.z() * times).epsilon(0.08));
        CHECK(changed(&MotionRecipe::stride, times).velocity.z() == Approx(usual.velocity.z() * times).epsilon(0.1));
    }
    CHECK(pathOf(rig, changed(&MotionRecipe::bounce, 2.5).clip, "Hips").size().y() >
          1.6 * pathOf(rig, usual.clip, "Hips").size().y());
    CHECK(pathOf(rig, changed(&MotionRecipe::armSpacing, 20).clip, "LeftForeArm").high.x() >
          pathOf(rig, usual.clip, "LeftForeArm").high.x() + 0.05);
}

TEST_CASE("Limbs point as the source's do, whatever the rest pose, the up axis and the unit") {
    const unsigned seed = GENERATE(1, 2, 3, 4);
    const RiggedMesh take = takeOf(seed % 2 == 0 ? "walk" : "dance", 0, 50), rig = madeRig(randomBuild(seed));
    const QQuaternion turn = about(leftward, seed > 2 ? 90 : 0) * about(upward, 90 * float(seed));
    const RiggedMesh source = parsedBvh(bvhOf(take, turn, seed % 2 == 0 ? 100 : 1), "take.bvh", Job());
    const PlayedClip made = retargeted(source, rig, {.loop = "once", .hasRootMotion = true, .hasFreeArms = true});
    INFO("build " << seed);
    CHECK(meanLimbError(take, take.clips[0], rig, made.clip) < 5);
    CHECK(footFaultsOf(rig, made).slide < 0.01);
}

TEST_CASE("Arms stay out of a wide body") {
    const RiggedMesh rig = madeRig({.belly = 0.3F});
    const auto nearest = [&](const MotionRecipe& recipe) {
        float least = 1;
        for (const SkeletonPose& pose : played(rig, "walk", recipe).clip.poses)
            for (const char* bone : {"LeftHand", "RightHand", "LeftForeArm", "RightForeArm"})
                least = std::min(least, level(jointAt(rig, pose, bone) - jointAt(rig, pose, "Spine")).length());
        return least;
    };
    CHECK(nearest({.hasFreeArms = true}) < 0.27);
    CHECK(nearest({}) > 0.3);
}

TEST_CASE("A whole stride is found in a longer take that drifts and turns, and closed") {
    RiggedMesh take = takeOf("walk", 5, 120);
    for (float frame = 0; SkeletonPose & pose : take.clips[0].poses) {
        pose[take.skeleton.find("LeftArm")].rotation *= about(upward, frame / 8);
        pose[0].rotation = about(upward, 70 + frame++ / 40);
    }
    const RiggedMesh rig = madeRig(randomBuild(2));
    const PlayedClip made = retargeted(take, rig);
    REQUIRE(made.clip.loops);
    CHECK(made.clip.seconds() == Approx(played(rig, "walk").clip.seconds()).margin(0.04));
    CHECK((made.clip.poses.first() == made.clip.poses.last()));
    CHECK(seamRatioOf(made.clip) <= 1.5);
    CHECK(angleBetween(made.velocity, forward) < 1);
    CHECK(footFaultsOf(rig, made).slide < 0.01);
}

TEST_CASE("A stride is found between two stands, and on request among other actions") {
    const RiggedMesh rig = madeRig();
    RiggedMesh take = takeOf("walk", 0, 100);
    QList<SkeletonPose>& poses = take.clips[0].poses;
    poses.insert(0, 45, SkeletonPose(poses.first()));
    poses.insert(poses.size(), 45, SkeletonPose(poses.last()));
    const PlayedClip walk = played(rig, "walk");
    CHECK(retargeted(take, rig).velocity.z() == Approx(walk.velocity.z()).epsilon(0.05));

    for (const char* other : {"kick", "jump", "attack", "death"}) poses = takeOf(other, 0, 60).clips[0].poses + poses;
    CHECK_FALSE(retargeted(take, rig).clip.loops);
    const PlayedClip made = retargeted(take, rig, {.loop = "always"});
    CHECK(made.clip.seconds() == Approx(walk.clip.seconds()).margin(0.04));
    CHECK(made.velocity.z() == Approx(walk.velocity.z()).epsilon(0.05));
    CHECK(made.notes.isEmpty());
}

TEST_CASE("A gait that ends in the stand from which it set out loops its stride, and never stops") {
    const RiggedMesh rig = madeRig();
    const auto [gait, strides] = GENERATE(table<const char*, int>({{"walk", 2}, {"walk", 3}, {"run", 4}}));
    const PlayedClip steady = played(rig, gait);
    for (const int standing : {8, 15, 40}) {
        CAPTURE(gait, strides, standing);
        RiggedMesh take = takeOf(gait, 0, strides * qRound(steady.clip.seconds() * 30) + 1);
        take.clips[0].name = gait;
        QList<SkeletonPose>& poses = take.clips[0].poses;
        poses.insert(0, standing, SkeletonPose(poses.first()));
        poses.insert(poses.size(), standing, SkeletonPose(poses.last()));
        const PlayedClip made = retargeted(take, rig);
        CHECK(made.clip.loops);
        CHECK(made.clip.seconds() == Approx(steady.clip.seconds()).margin(0.04));
        CHECK(made.velocity.z() == Approx(steady.velocity.z()).epsilon(0.05));
    }
}

TEST_CASE("A long take in which nothing repeats is looped at its best seam") {
    RiggedMesh take = takeOf("kick", 0, 40);
    for (const char* next : {"jump", "attack", "hit", "death"}) take.clips[0].poses += played(take, next).clip.poses;
    const PlayedClip made = retargeted(take, madeRig(), {.loop = "always"});
    CHECK(made.clip.seconds() <= 5);
    CHECK(pathOf(madeRig(), made.clip, "Head").low.y() > 0.8);
    CHECK(made.notes.join(' ').contains("does not repeat"));
}

TEST_CASE("A body that stumbles and falls on the spot has no stride speed") {
    RiggedMesh take = madeRig();
    take.clips = {{"Take", 30, played(take, "walk").clip.poses.first(15) + played(take, "death").clip.poses.last(25)}};
    CHECK_FALSE(retargeted(take, madeRig()).clip.strideSpeed);
}

TEST_CASE("A name tells a dodge from a stride, and a file keeps its own stride") {
    RiggedMesh take = takeOf("run", 0, 26);
    CHECK(retargeted(take, madeRig()).clip.loops);
    CHECK(retargeted(take, madeRig(), {.stride = 1.2}).notes.join(' ').contains("keeps its own"));
    take.clips[0].name = "Dodge";
    CHECK_FALSE(retargeted(take, madeRig()).clip.loops);
}

TEST_CASE("One step of a run is completed by its mirror image") {
    const RiggedMesh rig = madeRig();
    const PlayedClip made = retargeted(takeOf("run", 2, 17), rig), whole = played(rig, "run");
    REQUIRE(made.clip.loops);
    CHECK(made.clip.seconds() == Approx(whole.clip.seconds()).margin(0.07));
    CHECK(made.velocity.z() == Approx(whole.velocity.z()).epsilon(0.1));
}

TEST_CASE("A one-shot plays once, and looping it brings a warning") {
    const RiggedMesh rig = madeRig(), take = takeOf(GENERATE("jump", "kick", "sit-down", "death"), 0, 60);
    const PlayedClip once = retargeted(take, rig), looped = retargeted(take, rig, {.loop = "always"});
    CHECK_FALSE(once.clip.loops);
    CHECK(once.notes.isEmpty());
    CHECK(looped.clip.loops);
    CHECK(looped.notes.join(' ').contains("does not repeat"));
}

TEST_CASE("Root motion covers the ground that the stride speed stands for") {
    const RiggedMesh rig = madeRig();
    const PlayedClip inPlace = played(rig, "run"), moving = played(rig, "run", {.hasRootMotion = true});
    CHECK(pathOf(rig, inPlace.clip, "Hips").size().z() < 0.1);
    CHECK(pathOf(rig, moving.clip, "Hips").size().z() ==
          Approx(inPlace.clip.strideSpeed.value_or(0) * inPlace.clip.seconds()).epsilon(0.01));
    CHECK_FALSE(moving.clip.strideSpeed);
    CHECK(footFaultsOf(rig, moving).slide < 0.01);
}

TEST_CASE("A trim keeps its part, and a mirror swaps the sides") {
    const RiggedMesh rig = madeRig();
    const MotionClip whole = played(rig, "kick").clip, other = played(rig, "kick", {.isMirrored = true}).clip;
    for (qsizetype frame = 0; frame < whole.poses.size(); ++frame)
        CHECK(mirrored(jointAt(rig, whole.poses[frame], "RightFoot"))
                  .distanceToPoint(jointAt(rig, other.poses[frame], "LeftFoot")) < 0.005);
    const MotionClip part = played(rig, "kick", {.trimStart = 0.1, .trimEnd = 0.5}).clip;
    CHECK(part.seconds() == Approx(0.4));
    CHECK(jointAt(rig, part.poses.last(), "RightFoot").distanceToPoint(jointAt(rig, poseAt(whole, 0.5), "RightFoot")) <
          0.03);
}

TEST_CASE("A take of a few frames gives a sound clip at any speed") {
    const RiggedMesh rig = madeRig(), take = takeOf("run", 0, GENERATE(0, 1, 2, 3, 7));
    for (const char* loop : {"auto", "once", "always"})
        for (const double speed : {0.1, 1.0, 10.0}) {
            const MotionClip clip = retargeted(take, rig, {.loop = loop, .speed = speed}).clip;
            CHECK(clip.poses.size() > 1);
            CHECK(std::ranges::all_of(clip.poses, [&](const SkeletonPose& pose) {
                return jointAt(rig, pose, "LeftToeBase").length() + jointAt(rig, pose, "RightHand").length() < 6;
            }));
        }
}

TEST_CASE("A single jump between two stands is no cycle") {
    RiggedMesh take = takeOf("jump", 0, 75);
    QList<SkeletonPose>& poses = take.clips[0].poses;
    poses.insert(0, 25, poses.first());
    poses.last()[take.skeleton.find("LeftArm")].rotation *= about(forward, 20);
    CHECK_FALSE(retargeted(take, madeRig()).clip.loops);
}

TEST_CASE("Feet whose skin partly follows the shin stay planted too") {
    RiggedMesh rig = madeRig({.leg = 0.45F});
    for (Influence& influence : rig.skin)
        if (const std::uint16_t bone = influence.bones[0]; rig.skeleton.bones[bone].name.endsWith("Foot"))
            influence = {{bone, std::uint16_t(bone - 1)}, {0.6F, 0.4F}};
    for (const char* name : {"walk", "run", "crouch"}) {
        INFO(name);
        const FootFaults faults = footFaultsOf(rig, played(rig, name));
        CHECK(faults.slide < 0.01);
        CHECK(faults.sinking < 0.003);
    }
}

TEST_CASE("A broad foot that swivels turns on one point, and as far as the source's") {
    const float degrees = GENERATE(-60.0F, 60.0F);
    RiggedMesh take = madeRig(), rig = madeRig({.leg = 0.45F});
    scaleParts(rig, {"Foot", "ToeBase"}, {2, 1, 1});
    take.clips = {{"Take", 30, QList<SkeletonPose>(60, restPoseOf(take.skeleton))}};
    for (float frame = 0; SkeletonPose & pose : take.clips[0].poses)
        pose[take.skeleton.find("RightUpLeg")].rotation = about(upward, degrees * eased((frame++ - 10) / 30));
    const PlayedClip made = retargeted(take, rig, {.loop = "once"});
    const FootFaults faults = footFaultsOf(rig, made);
    CHECK(faults.slide < 0.003);
    CHECK(faults.touches == 2 * (made.clip.poses.size() - 1));
    const auto toesIn = [&](const SkeletonPose& pose) {
        return jointAt(rig, pose, "RightToeBase") - jointAt(rig, pose, "RightFoot");
    };
    const QVector3D first = toesIn(made.clip.poses.first()), last = toesIn(made.clip.poses.last());
    CHECK(bearingOf(last) - bearingOf(first) == Approx(degrees).margin(8));
    CHECK(last.y() == Approx(first.y()).margin(0.002));
}

TEST_CASE("A foot stays put when the skin of a thick shin dips to the ground beside it") {
    RiggedMesh rig = madeRig({.leg = 0.45F});
    for (qsizetype vertex = 0; vertex < rig.skin.size(); ++vertex) {
        const QString& name = rig.skeleton.bones.at(rig.skin[vertex].bones[0]).name;
        QVector3D& point = rig.mesh.positions[vertex];
        if ((name == "LeftLeg" || name == "RightLeg") && point.y() < 0.1F) point = {point.x(), 0.002F, point.z() / 2};
    }
    for (const char* name : {"idle", "punch", "crouch", "sit-down"}) {
        INFO(name);
        CHECK(footFaultsOf(rig, played(rig, name)).slide < 0.003);
    }
}

TEST_CASE("The feet of a body that lies down do not scrape the ground") {
    const RiggedMesh rig = madeRig({.belly = 0.05F});
    RiggedMesh take = takeOf("death", 0, 110);
    for (float frame = 0; SkeletonPose & pose : take.clips[0].poses)
        pose[take.skeleton.find("LeftUpLeg")].rotation *= about(forward, 20 * eased((frame++ - 85) / 15));
    const PlayedClip made = retargeted(take, rig, {.loop = "once"});
    CHECK(footFaultsOf(rig, made).slide < 0.01);
    CHECK(jointAt(rig, made.clip.poses.last(), "LeftFoot").y() < 0.15);
}

TEST_CASE("A figure that was sculpted crouching on tiptoe stands up, and a hunchback stays one") {
    const auto pitchIn = [](const RiggedMesh& rig, const char* from, const char* to) {
        const SkeletonPose pose = played(rig, "idle").clip.poses.first();
        const QVector3D way = jointAt(rig, pose, to) - jointAt(rig, pose, from);
        return qRadiansToDegrees(std::atan2(way.z(), std::abs(way.y())));
    };
    const RiggedMesh usual = madeRig(), hunched = sculpted({{"Spine", 35}});
    const RiggedMesh crouching = sculpted({{"Hips", 25}, {"UpLeg", -60}, {"Leg", 70}, {"Foot", -10}});
    CHECK(pitchIn(crouching, "Hips", "Neck") == Approx(pitchIn(usual, "Hips", "Neck")).margin(2));
    CHECK(pitchIn(crouching, "LeftFoot", "LeftToeBase") == Approx(pitchIn(usual, "LeftFoot", "LeftToeBase")).margin(3));
    CHECK(pitchIn(hunched, "Hips", "Neck") > 20);
    const FootFaults faults = footFaultsOf(crouching, played(crouching, "walk"));
    CHECK(faults.touches > 8);
    CHECK(faults.slide < 0.01);
    CHECK(faults.sinking < 0.003);
}

TEST_CASE("Fingers close for a punch, also from a file, and a prop's bone stays as it is") {
    RiggedMesh rig = madeRig({.rollSeed = 5});
    QList<Bone>& bones = rig.skeleton.bones;
    const int hand = rig.skeleton.find("RightHand");
    bones.append({"Weapon", hand, bones[hand].head - leftward * 0.06F});
    for (int joint = 1; joint <= 4; ++joint) {
        const QVector3D head = bones[hand].head - leftward * (0.06F + 0.03F * float(joint));
        bones.append({QString("RightHandIndex%1").arg(joint), joint == 1 ? hand : int(bones.size()) - 1, head, head});
    }
    const auto reachIn = [&](const MotionClip& clip) {
        CHECK(clip.poses[9][hand + 5] == restPoseOf(rig.skeleton)[rig.skeleton.find("Weapon")]);
        return jointAt(rig, clip.poses[9], "RightHandIndex4").distanceToPoint(jointAt(rig, clip.poses[9], "RightHand"));
    };
    rig.clips = {played(rig, "punch").clip};
    CHECK(reachIn(played(rig, "wave").clip) > 0.17);
    CHECK(reachIn(rig.clips[0]) < 0.08);
    CHECK(reachIn(retargeted(rig, rig).clip) < 0.08);
}
