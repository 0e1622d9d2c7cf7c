#include "core/motion/mocap/physique.h"

#include "core/motion/map/bone_names.h"

namespace cw::mocap {
namespace {

using enum BoneRole;

QVector3D spanOf(const Physique& physique, BoneRole role) {
    return physique.joints[size_t(role) + 1] - physique.joints[role];
}

void measureArm(Physique& physique, int side) {
    constexpr float clearBend = 35;   // degrees; a smaller bend at rest says nothing of the way that the elbow works
    constexpr float mostTwist = 100;  // degrees; more is a joint out of place
    const BoneRole upper = onSide(LeftUpperArm, side), lower = onSide(LeftForearm, side);
    const QVector3D axis = armAxis(side), upperArm = spanOf(physique, upper), forearm = spanOf(physique, lower);
    QQuaternion turn = aimed({}, axis, upperArm);
    const QVector3D crease = across(forearm, upperArm.normalized());
    if (angleBetween(upperArm, forearm) > clearBend && angleBetween(turn * forward, crease) < mostTwist)
        turn = aimed(turn, forward, crease);
    physique.turns[upper] = turn;
    physique.turns[lower] = physique.turns[onSide(LeftHand, side)] = aimed(turn, axis, forearm);
}

void measureLeg(Physique& physique, int side) {
    constexpr float mostSplay = 50;     // degrees; more is a bone that does not run along the foot
    constexpr float leastFoot = 0.03F;  // legs
    const BoneRole thigh = onSide(LeftThigh, side), shin = onSide(LeftShin, side), foot = onSide(LeftFoot, side);
    physique.turns[thigh] = aimed({}, legAxis, spanOf(physique, thigh));
    physique.turns[shin] = aimed(physique.turns[thigh], legAxis, spanOf(physique, shin));
    const QVector3D toes = level(spanOf(physique, foot));
    if (toes.length() > leastFoot * physique.leg && std::abs(bearingOf(toes)) < mostSplay)
        physique.turns[foot] = physique.turns[onSide(LeftToes, side)] = about(upward, bearingOf(toes));
}

bool isCalled(const Bone& bone, const QStringList& words) {
    return std::ranges::any_of(wordsOf(bone.name), [&](const QString& word) { return words.contains(word); });
}

void addKnuckles(std::vector<Knuckle>& knuckles, const BoneTree& tree, const Physique& physique, int side) {
    constexpr std::array<float, 3> fingerBends{80, 95, 55}, thumbBends{35, 40, 45};  // degrees, from the hand outwards
    constexpr float palmShare = 0.3F;  // of the way to the fingertip; a bone that starts nearer lies in the palm
    const int hand = physique.map[onSide(LeftHand, side)];
    const QQuaternion turn = physique.stand * physique.turns[onSide(LeftHand, side)];
    std::vector<size_t> joints(tree.size());  // knuckles from the hand up to and with each bone
    for (int bone = hand + 1; bone < tree.size(); ++bone) {
        if (!tree.holds(hand, bone)) continue;
        const Bone& own = tree[bone];
        const size_t place = joints[bone] = joints[own.parent];
        const std::vector<int> chain = tree.longestChain(bone);
        const QVector3D before = own.head - tree[own.parent].head;
        QVector3D way = (chain.size() > 1 ? tree[chain[1]].head : own.tail) - own.head;
        if (way.isNull()) way = before;
        const bool isThumb = isCalled(own, {"thumb"});
        const bool isFinger =
            isCalled(own, {"index", "middle", "mid", "ring", "pinky", "little", "finger", "fingers"}) &&
            tree.distance(hand, bone) > palmShare * tree.distance(hand, chain.back());
        if (!own.deforms || place == fingerBends.size() || !(isThumb || isFinger)) continue;
        ++joints[bone];
        if (isThumb) {
            // Its root brings it under the first finger, and its other joints lay it across the rest.
            const QVector3D goal =
                turn * (place == 0 ? armAxis(side) + legAxis * 0.7F + forward * 0.3F : armAxis(side) - forward);
            knuckles.push_back({bone, side, cross(way, goal).normalized(), 0,
                                std::min(thumbBends[place], angleBetween(way, goal)), true});
            continue;
        }
        const QVector3D axis = turn * cross(armAxis(side), legAxis);
        const float resting = qRadiansToDegrees(std::atan2(dot(cross(before, way), axis), dot(before, way)));
        knuckles.push_back({bone, side, axis, std::clamp(resting, 0.0F, fingerBends[place]), fingerBends[place]});
    }
}

}  // namespace

Skeleton restingIn(Skeleton skeleton, const SkeletonPose& pose) {
    const QList<QMatrix4x4> moves = movesOf(skeleton, pose);
    for (qsizetype index = 0; index < pose.size(); ++index) {
        Bone& bone = skeleton.bones[index];
        bone.head = moves[index].map(bone.head);
        bone.tail = moves[index].map(bone.tail);
        bone.axes = (skeleton.bones.value(bone.parent).axes * pose[index].rotation).normalized();
    }
    return skeleton;
}

Physique physiqueOf(const Skeleton& skeleton, const BoneMap& map) {
    constexpr float mostLean = 30, mostSkew = 15;  // degrees within which a figure is taken to be square to its axes
    Physique physique{map};
    ByRole<QVector3D>& joints = physique.joints;
    for (int role = 0; role < boneRoleCount; ++role) joints[role] = skeleton.bones.value(map[role]).head;
    for (int side = 0; side < 2; ++side) {
        const Bone& forearm = skeleton.bones[map[onSide(LeftForearm, side)]];
        QVector3D& wrist = joints[onSide(LeftHand, side)];
        if (map[onSide(LeftHand, side)] < 0 || wrist == forearm.head)
            wrist = forearm.tail != forearm.head ? forearm.tail : 2 * forearm.head - joints[onSide(LeftUpperArm, side)];
        if (map[onSide(LeftToes, side)] < 0)
            joints[onSide(LeftToes, side)] = skeleton.bones[map[onSide(LeftFoot, side)]].tail;
    }
    const QVector3D up = snapped(physique.middleOf(LeftUpperArm) - physique.middleOf(LeftFoot), mostLean);
    const QVector3D left = joints[LeftThigh] - joints[RightThigh] + joints[LeftUpperArm] - joints[RightUpperArm];
    physique.stand = standing(up, snapped(across(left, up), mostSkew));
    for (QVector3D& joint : joints) joint = physique.stand.conjugated() * joint;
    physique.leg = 0;
    for (const BoneRole role : {LeftThigh, LeftShin, RightThigh, RightShin})
        physique.leg += spanOf(physique, role).length() / 2;
    for (int side = 0; side < 2; ++side) {
        measureArm(physique, side);
        measureLeg(physique, side);
    }
    return physique;
}

std::vector<Knuckle> knucklesOf(const Skeleton& skeleton, const Physique& physique) {
    const BoneTree tree(skeleton);
    std::vector<Knuckle> knuckles;
    for (int side = 0; side < 2; ++side) addKnuckles(knuckles, tree, physique, side);
    return knuckles;
}

float slouchOf(const Physique& physique) {
    constexpr float splayWeight = 0.3F;  // legs that stand apart are no fault in a rest pose
    const QVector3D trunk = physique.middleOf(LeftUpperArm) - physique.seat();
    float slouch = angleBetween(trunk, physique.seat() - physique.middleOf(LeftFoot));
    slouch += angleBetween(physique.joints[LeftUpperArm] - physique.joints[RightUpperArm],
                           physique.joints[LeftThigh] - physique.joints[RightThigh]);
    for (const BoneRole role : {LeftUpperArm, LeftForearm, LeftThigh, LeftShin})
        slouch += angleBetween(mirrored(spanOf(physique, role)), spanOf(physique, onSide(role, 1))) / 4;
    for (int side = 0; side < 2; ++side) {
        const QVector3D thigh = spanOf(physique, onSide(LeftThigh, side));
        slouch += angleBetween(thigh, spanOf(physique, onSide(LeftShin, side))) / 4;
        slouch += splayWeight * angleBetween(thigh, legAxis) / 2;
    }
    return slouch;
}

}  // namespace cw::mocap
