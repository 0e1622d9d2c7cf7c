#include "core/formats/mesh/gltf_writer.h"
#include "core/formats/mesh/mesh_reader.h"
#include "core/formats/motion/bvh_reader.h"
#include "core/formats/motion/motion_file.h"
#include "core/motion/presets/keyed_motion.h"
#include "tests/motions/made_rig.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStringEncoder>

using namespace cw;
using namespace cw::mocap;
using namespace cw::test;
using namespace cw::test::motions;

namespace {

const QByteArray stick = R"(HIERARCHY
ROOT rig:Base plate
{
  OFFSET 0 0 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT Épée
  {
    OFFSET 0 2 0
    CHANNELS 3 Zrotation Xrotation Yrotation
    End Site
    {
      OFFSET 0 1.5 0
    }
  }
}
MOTION
Frames: 2
Frame Time: 0.0333
0 0 0 0 0 0 0 0 0
1 2 3 90 90 0 0 0 0
)";

RiggedMesh parsed(const QByteArray& text) {
    return parsedBvh(text, "stick.bvh", Job());
}

QByteArray with(QByteArray text, const char* old, const char* anew) {
    return text.replace(old, anew);
}

/// The usual rig under other names: six for the trunk, then eight for a side, in which % stands for the side's word.
Skeleton renamed(const QString& names, const QString& left, const QString& right) {
    const QStringList words = names.split(' ');
    Skeleton skeleton = madeRig().skeleton;
    for (int bone = 1; bone < skeleton.bones.size(); ++bone)
        skeleton.bones[bone].name =
            bone < 15 ? QString(words[bone - 1]).replace('%', left) : QString(words[bone - 9]).replace('%', right);
    return skeleton;
}

struct Folder {
    QTemporaryDir folder;
    QString rig = folder.filePath("héros rig.glb"), out = folder.filePath("out.glb");

    Folder() { writeBytes(rig, glbOf(madeRig(), Job())); }
    [[nodiscard]] QString put(const QString& name, const QByteArray& bytes) const {
        writeBytes(folder.filePath(name), bytes);
        return folder.filePath(name);
    }
    [[nodiscard]] Outcome animate(const QStringList& more) const {
        return run(QStringList{"animate", rig, "--out", out} + more);
    }
    [[nodiscard]] QList<MotionClip> clips() const { return readMeshFile(out, MeshNeed::Whole, Job()).content.clips; }
};

}  // namespace

TEST_CASE("A BVH file's rotations apply in the order of their channels") {
    const RiggedMesh read = parsed(stick);
    REQUIRE(read.skeleton.bones.size() == 2);
    CHECK(read.skeleton.bones[0].name == "rig:Base plate");
    CHECK(read.skeleton.bones[1].tail == QVector3D(0, 3.5F, 0));
    CHECK(read.clips[0].fps == 30);
    CHECK(jointAt(read, read.clips[0].poses[1], "Épée").distanceToPoint({1, 2, 5}) < 1e-4);
    const RiggedMesh other = parsed(with(stick, "Zrotation Xrotation", "Xrotation Zrotation"));
    CHECK(jointAt(other, other.clips[0].poses[1], "Épée").distanceToPoint({-1, 2, 3}) < 1e-4);
}

TEST_CASE("A BVH file reads the same however it was saved") {
    const QByteArray wide = QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString(stick));
    for (const QByteArray& text : {with(stick, "\n", "\r\n"), with(stick, "\n", "\r"), with(stick, "  ", "\t"), wide,
                                   QByteArray("\xEF\xBB\xBF" + stick), with(stick, "OFFSET", "offset"),
                                   with(stick, ".", ","), with(stick, "\n{", " {"), stick.trimmed()})
        CHECK(parsed(text) == parsed(stick));
}

TEST_CASE("A faulty BVH file is refused with its line") {
    CHECK(errorFrom([] { parsed(with(stick, "1 2 3", "1 nan 3")); }).cause.contains("Line 20"));
    CHECK(errorFrom([] { parsed(with(stick, "1 2 3", "1 2 3 4")); }).cause.contains("9 numbers"));
    CHECK(errorFrom([] { parsed(with(stick, "0.0333", "0")); }).cause.contains("frame time"));
    CHECK(errorFrom([] { parsed(with(stick, "Frames: 2", "Frames: 900000000")); }).cause.contains("cut off"));
    CHECK(errorFrom([] { parsed("solid cube"); }).cause.contains("not a BVH"));
    for (qsizetype size = 0; size < stick.indexOf("Frame Time"); ++size)
        CHECK(errorFrom([&] { parsed(stick.first(size)); }).subject == "stick.bvh");
}

TEST_CASE("A leading frame of reference pose is no part of the motion") {
    const Folder folder;
    RiggedMesh take = takeOf("walk", 0, 20);
    CHECK(readMotionFile(folder.put("plain.BVH", bvhOf(take)), Job()).clips[0].poses.size() == 21);
    take.clips[0].poses.prepend(restPoseOf(take.skeleton));
    CHECK(readMotionFile(folder.put("led.bvh", bvhOf(take)), Job()).clips[0].poses.size() == 21);
}

TEST_CASE("Every usual way to name bones gives the same map") {
    const auto [names, left, right] = GENERATE(table<const char*, const char*, const char*>({
        {"mixamorig:Hips mixamorig:Spine mixamorig:Spine1 mixamorig:Spine2 mixamorig:Neck mixamorig:Head "
         "mixamorig:%Shoulder mixamorig:%Arm mixamorig:%ForeArm mixamorig:%Hand mixamorig:%UpLeg mixamorig:%Leg "
         "mixamorig:%Foot mixamorig:%ToeBase",
         "Left", "Right"},
        {"Pelvis Spine1 Spine2 Spine3 Neck Head %_Collar %_Shoulder %_Elbow %_Wrist %_Hip %_Knee %_Ankle %_Foot", "L",
         "R"},
        {"hips spine chest upperChest neck head %Shoulder %UpperArm %LowerArm %Hand %UpperLeg %LowerLeg %Foot %Toes",
         "left", "right"},
        {"pelvis spine_01 spine_02 spine_03 neck_01 head clavicle_% upperarm_% lowerarm_% hand_% thigh_% calf_% foot_% "
         "ball_%",
         "l", "r"},
        {"DEF-spine DEF-spine.001 DEF-spine.002 DEF-spine.003 DEF-spine.004 DEF-spine.006 DEF-shoulder.% "
         "DEF-upper_arm.% DEF-forearm.% DEF-hand.% DEF-thigh.% DEF-shin.% DEF-foot.% DEF-toe.%",
         "L", "R"},
        {"Hips lowerback Chest Chest2 Neck Head %Collar %Shoulder %Elbow %Wrist %Hip %Knee %Ankle %Toe", "Left",
         "Right"},
        {"hip abdomen abdomen2 chest neck head %Collar %Shldr %ForeArm %Hand %Thigh %Shin %Foot %Toe", "l", "r"},
        {"b1 b2 b3 b4 b5 b6 b%1 b%2 b%3 b%4 b%5 b%6 b%7 b%8", "1", "2"},
    }));
    INFO(names);
    const Skeleton usual = madeRig().skeleton;
    const BoneMap map = mapBones(renamed(names, left, right));
    QStringList found;
    for (const int bone : map) found.append(usual.bones.value(bone).name);
    CHECK(found.join(' ') == "Hips Spine Spine2 Neck Head LeftShoulder LeftArm LeftForeArm LeftHand LeftUpLeg LeftLeg "
                             "LeftFoot LeftToeBase RightShoulder RightArm RightForeArm RightHand RightUpLeg RightLeg "
                             "RightFoot RightToeBase");
}

TEST_CASE("Bones without names are found in any build, whichever way it faces") {
    const unsigned seed = GENERATE(1, 2, 4, 5, 7, 8);
    Skeleton skeleton = madeRig(randomBuild(seed)).skeleton;
    const BoneMap named = mapBones(skeleton);
    const QQuaternion turn = about(leftward, 90 * float(seed % 2)) * about(upward, 90 * float(seed));
    for (int number = 0; Bone & bone : skeleton.bones)
        bone = {QString("Bone.%1").arg(number++), bone.parent, turn * bone.head, turn * bone.tail};
    const BoneMap map = mapBones(skeleton);
    for (int role = 0; role < boneRoleCount; ++role) CHECK(map[role] == named[role]);
}

TEST_CASE("The artist's corrections overrule the map") {
    const Skeleton skeleton = madeRig().skeleton;
    const BoneMap map = mapBones(skeleton, "spine=Spine1, Left-Toes=");
    CHECK(map[BoneRole::Spine] == skeleton.find("Spine1"));
    CHECK(map[BoneRole::LeftToes] == -1);
    CHECK(errorFrom([&] { (void)mapBones(skeleton, "tail=Spine"); }).remedy.contains("left-forearm"));
    CHECK(errorFrom([&] { (void)mapBones(skeleton, "head=Skull"); }).cause.contains("no bone"));
    CHECK(missingRoles(skeleton, mapBones(skeleton, "left-shin=LeftUpLeg")).contains("left-shin"));
}

TEST_CASE("Keyed curves pass through their keys, overshoot none, and repeat") {
    const KeyedMotion motion = parsedKeyedMotion(R"({"seconds": 2, "loops": true, "stride": 3, "lag": 1,
        "left-foot": [[0.2, 0, 0, 1, 0, 0], [1, 0, 0, 1, 40, 0], [1.1, 0, 0, 2, 41, 0]]})",
                                                 "step.json");
    const KeyedCurve &left = motion.sides[0].foot, &right = motion.sides[1].foot;
    CHECK(left.at(1)[3] == Approx(40));
    CHECK(left.at(0.6F)[2] == Approx(1));
    for (int step = 0; step < 100; ++step) {
        const float time = float(step) / 50;
        CHECK(std::abs(left.at(time)[3] - 20.5F) < 20.501F);
        CHECK(left.at(time + 2)[2] == Approx(left.at(time)[2] + 3).margin(1e-3));
        CHECK(right.at(time + 1)[2] == Approx(left.at(time)[2] + 1.5).margin(1e-3));
    }
}

TEST_CASE("A faulty keyed motion is refused with the part at fault") {
    const auto causeOf = [](const char* json) {
        return errorFrom([&] { (void)parsedKeyedMotion(json, "own.json"); }).cause;
    };
    CHECK(causeOf("{}").contains("seconds"));
    CHECK(causeOf(R"({"seconds": 1, "loops": "yes"})").contains("loops"));
    CHECK(causeOf(R"({"seconds": 1, "tail": []})").contains("tail"));
    CHECK(causeOf(R"({"seconds": 1, "head": [[0, 1, 2]]})").contains("3 numbers"));
    CHECK(causeOf(R"({"seconds": 1, "head": [[0.5, 1, 2, 3], [0.5, 1, 2, 3]]})").contains("must rise"));
}

TEST_CASE("The animate command writes a clip for each motion, the same on every run") {
    const Folder folder;
    const QStringList words{
        "--motion", "Walk",  "--motion", "sit down", folder.put("my take.bvh", bvhOf(takeOf("run", 3, 70))),
        "walk",     "--json"};
    const Outcome outcome = folder.animate(words);
    REQUIRE(outcome.errors == QString());
    const QList<MotionClip> clips = folder.clips();
    QStringList names;
    for (const MotionClip& clip : clips) names.append(clip.name + (clip.loops ? " loops" : " once"));
    REQUIRE(names.join(", ") == "walk loops, sit-down once, my take loops, walk_2 loops");
    const QJsonArray told = QJsonDocument::fromJson(outcome.out.toUtf8())["clips"].toArray();
    CHECK(told[0]["strideSpeed"].toDouble() == Approx(clips[0].strideSpeed.value_or(-1)).margin(1e-4));
    CHECK(told[1]["oneShot"].toBool());
    CHECK(told[2]["bones"]["left-shin"].toString() == "LeftLeg");
    const QByteArray first = bytesOf(folder.out);
    REQUIRE(folder.animate(words).status == 0);
    CHECK((bytesOf(folder.out) == first));
}

TEST_CASE("Clips are chosen from a GLB by name, and the character's own stay on request") {
    const Folder folder;
    RiggedMesh library = madeRig(randomBuild(3));
    library.clips = {played(library, "run").clip, played(library, "punch").clip, played(library, "idle").clip};
    const QString path = folder.put("library.glb", glbOf(library, Job()));
    REQUIRE(folder.animate({"--motion", path, "--clip", "Punch,run"}).status == 0);
    const QList<MotionClip> clips = folder.clips();
    REQUIRE(clips.size() == 2);
    CHECK_FALSE(clips[0].loops);
    CHECK(clips[1].strideSpeed.value_or(0) == Approx(played(madeRig(), "run").velocity.z()).epsilon(0.15));
    CHECK(folder.animate({"--motion", path, "--clip", "swim"}).errors.contains("run, punch, idle"));
    REQUIRE(run({"animate", path, "--motion", "wave", "--keep-clips", "--out", folder.out}).status == 0);
    CHECK(folder.clips().size() == 4);
}

TEST_CASE("Gaits are written beside presets, and need no humanoid's bones") {
    const Folder folder;
    REQUIRE(folder.animate({"--motion", "Trot", "jump"}).status == 0);
    const QList<MotionClip> clips = folder.clips();
    REQUIRE(clips.size() == 2);
    CHECK(clips[0].name == "trot");
    CHECK(clips[0].loops);
    CHECK(clips[0].strideSpeed.value_or(0) > 1);
    CHECK(folder.animate({"--motion", "gallop", "--rig-bones", "left-forearm="}).status == 0);
}

TEST_CASE("The animate command says what is wrong, and writes nothing") {
    const Folder folder;
    const auto refuses = [&](const Outcome& outcome, int status, const QString& words) {
        INFO(outcome.errors.toStdString());
        CHECK(outcome.status == status);
        CHECK(outcome.errors.contains(words));
        CHECK_FALSE(QFile::exists(folder.out));
    };
    refuses(folder.animate({}), 2, "No motion");
    refuses(folder.animate({"--motion", "moonwalk"}), 2, "walk, run, idle");
    refuses(folder.animate({"--motion", folder.folder.filePath("gone.bvh")}), 1, "gone.bvh");
    refuses(folder.animate({"--motion", "walk", folder.put("stick.bvh", stick)}), 1,
            "hips, left-upper-arm, left-forearm");
    refuses(folder.animate({"--motion", "walk", "--from", "9"}), 1, "trim leaves nothing");
    refuses(folder.animate({"--motion", "walk", "--rig-bones", "right-foot="}), 1, "for: right-foot.");
    refuses(run({"animate", folder.rig, "--motion", "walk", "--out", folder.rig}), 1, "would replace");
    refuses(run({"animate", folder.put("bare.glb", glbOf({madeRig().mesh}, Job())), "walk", "--out", folder.out}), 1,
            "no skeleton");
}
