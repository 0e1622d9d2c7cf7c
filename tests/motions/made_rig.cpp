#include "tests/motions/made_rig.h"

#include <random>

namespace cw::test::motions {
namespace {

using namespace mocap;

float between(std::mt19937& random, float least, float most) {
    return least + (most - least) * float(random() % 1000) / 1000;
}

void addBox(RiggedMesh& rig, int bone, QVector3D low, QVector3D high, const QQuaternion& turn = {}) {
    const auto first = std::uint32_t(rig.mesh.positions.size());
    for (int corner = 0; corner < 8; ++corner) {
        const QVector3D point((corner & 1 ? high : low).x(), (corner & 2 ? high : low).y(),
                              (corner & 4 ? high : low).z());
        rig.mesh.positions.append(rig.skeleton.bones[bone].head + turn * point);
        rig.mesh.normals.append(turn * (point - (low + high) / 2).normalized());
        rig.skin.append(Influence{{std::uint16_t(bone)}, {1}});
    }
    constexpr std::array<std::array<std::uint32_t, 4>, 6> faces{
        {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}}};
    for (const auto& face : faces)
        for (const int corner : {1, 2})
            rig.mesh.triangles.append(Triangle{first + face[0], first + face[corner], first + face[corner + 1]});
}

}  // namespace

Build randomBuild(unsigned seed) {
    std::mt19937 random(seed);
    return {between(random, 0.4F, 1.1F),
            between(random, 0.35F, 0.6F),
            between(random, 0.4F, 0.7F),
            between(random, 0.12F, 0.26F),
            between(random, 0.1F, 0.2F),
            between(random, 0, 70),
            seed % 3 == 0,
            seed};
}

RiggedMesh madeRig(const Build& build) {
    constexpr float ankle = 0.08F, limb = 0.04F;
    RiggedMesh rig;
    QList<Bone>& bones = rig.skeleton.bones;
    const auto add = [&](const QString& name, int parent, QVector3D offset) {
        const QVector3D head = bones.value(parent).head + offset;
        bones.append({name, parent, head, head});
        return int(bones.size()) - 1;
    };
    const int root = add("Root", -1, {}), hips = add("Hips", root, upward * (build.leg + ankle));
    int chest = hips;
    for (const char* name : {"Spine", "Spine1", "Spine2"}) {
        addBox(rig, chest, {-build.belly, 0, -build.belly}, {build.belly, build.trunk / 4, build.belly});
        chest = add(name, chest, upward * build.trunk / 4);
    }
    addBox(rig, chest, {-0.12F, 0, -0.1F}, {0.12F, build.trunk / 4, 0.1F});
    const int head = add("Head", add("Neck", chest, upward * build.trunk / 4), upward * 0.08F);
    addBox(rig, head, {-0.09F, 0, -0.09F}, {0.09F, 0.22F, 0.1F});
    for (int side = 0; side < 2; ++side) {
        const QString prefix = side == 0 ? "Left" : "Right";
        const QVector3D out = armAxis(side);
        const QQuaternion drop = about(forward, -out.x() * build.armDrop);
        int bone = add(prefix + "Shoulder", chest, out * 0.04F + upward * build.trunk / 5);
        bone = add(prefix + "Arm", bone, out * 0.14F);
        for (const char* name : {"ForeArm", "Hand"}) {
            addBox(rig, bone, QVector3D(0, -limb, -limb) + (out - leftward) * build.arm / 4,
                   QVector3D(0, limb, limb) + (out + leftward) * build.arm / 4, drop);
            bone = add(prefix + name, bone, drop * out * build.arm / 2);
        }
        bone = add(prefix + "UpLeg", hips, out * 0.09F);
        for (const char* name : {"Leg", "Foot"}) {
            addBox(rig, bone, {-limb, -build.leg / 2, -limb}, {limb, 0, limb});
            bone = add(prefix + name, bone, legAxis * build.leg / 2);
        }
        if (build.hasLooseFeet) bones[bone].parent = root;
        addBox(rig, bone, {-limb, -ankle, -build.foot / 4}, {limb, 0, build.foot * 0.6F});
        bone = add(prefix + "ToeBase", bone, {0, -ankle, build.foot * 0.6F});
        addBox(rig, bone, {-limb, 0, 0}, {limb, 0.02F, build.foot / 4});
    }
    std::mt19937 random(build.rollSeed);
    if (build.rollSeed > 0)
        for (Bone& bone : bones)
            bone.axes = turnOf({between(random, -99, 99), between(random, -99, 99), between(random, -99, 99)});
    rig.mesh.parts = {{"Body", 0, int(rig.mesh.triangles.size()), 0}};
    rig.mesh.materials = {{"Clay"}};
    return rig;
}

PlayedClip played(const RiggedMesh& rig, const QString& preset, const MotionRecipe& recipe) {
    return Performer(rig, mapBones(rig.skeleton)).play(presetRoutine(preset, recipe), recipe, Job());
}

PlayedClip retargeted(const RiggedMesh& source, const RiggedMesh& rig, const MotionRecipe& recipe) {
    const Routine routine = routineOf(source.skeleton, mapBones(source.skeleton), source.clips.first(), recipe, Job());
    return Performer(rig, mapBones(rig.skeleton)).play(routine, recipe, Job());
}

RiggedMesh takeOf(const QString& preset, int first, int last) {
    RiggedMesh take = madeRig();
    const PlayedClip source = played(take, preset);
    const auto count = int(source.clip.poses.size()) - 1;
    MotionClip clip{"Take", source.clip.fps};
    for (int frame = first; frame <= last; ++frame) {
        clip.poses.append(source.clip.poses[source.clip.loops ? frame % count : std::min(frame, count)]);
        clip.poses.last()[take.skeleton.find("Hips")].translation += source.velocity * float(frame / clip.fps);
    }
    take.clips = {clip};
    return take;
}

QByteArray bvhOf(const RiggedMesh& take, const QQuaternion& turn, float unit) {
    const auto numbers = [](QVector3D three) {
        return QString("%1 %2 %3 ").arg(three.x()).arg(three.y()).arg(three.z());
    };
    const QList<Bone>& bones = take.skeleton.bones;
    QString text = "HIERARCHY\n";
    QList<int> order;
    const std::function<void(int)> write = [&](int bone) {
        order.append(bone);
        text += (bone == 0 ? "ROOT " : "JOINT ") + bones[bone].name + "\n{\nOFFSET " +
                numbers(turn * (bones[bone].head - bones.value(bones[bone].parent).head) * unit) +
                "\nCHANNELS 6 Xposition Yposition Zposition Yrotation Xrotation Zrotation\n";
        for (int child = 0; child < bones.size(); ++child)
            if (bones[child].parent == bone) write(child);
        text += "}\n";
    };
    write(0);
    const MotionClip& clip = take.clips.first();
    text += QString("MOTION\nFrames: %1\nFrame Time: %2\n").arg(clip.poses.size()).arg(1 / clip.fps);
    for (const SkeletonPose& pose : clip.poses) {
        for (const int bone : order) {
            const QVector3D angles = (turn * pose[bone].rotation * turn.conjugated()).toEulerAngles();
            text += numbers(turn * pose[bone].translation * unit) + numbers({angles.y(), angles.x(), angles.z()});
        }
        text += '\n';
    }
    return text.toUtf8();
}

QVector3D jointAt(const RiggedMesh& rig, const SkeletonPose& pose, const QString& bone) {
    return placesOf(rig.skeleton, pose)[rig.skeleton.find(bone)].column(3).toVector3D();
}

}  // namespace cw::test::motions
