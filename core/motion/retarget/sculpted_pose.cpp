#include "core/motion/retarget/sculpted_pose.h"

namespace cw::mocap {
namespace {

using enum BoneRole;

/// In degrees, forwards. A figure leans as it bends its knees, to keep its weight over its feet.
float stoopOf(const Physique& physique) {
    constexpr float clearBend = 30;  // degrees at the knee, from where a stoop begins to count; wholly from twice that
    constexpr float mostStoop = 30;
    const auto bendOf = [&](int side) {
        const QVector3D knee = physique.joints[onSide(LeftShin, side)];
        return angleBetween(knee - physique.joints[onSide(LeftThigh, side)],
                            physique.joints[onSide(LeftFoot, side)] - knee);
    };
    const QVector3D top = physique.map[Neck] >= 0 ? physique.joints[Neck] : physique.middleOf(LeftUpperArm);
    const QVector3D trunk = top - physique.seat();
    return std::clamp(qRadiansToDegrees(std::atan2(trunk.z(), trunk.y())), 0.0F, mostStoop) *
           eased(std::min(bendOf(0), bendOf(1)) / clearBend - 1);
}

/// From the ankle, with the toes along +Z.
QList<QVector3D> footSkinOf(const RiggedMesh& rig, const Physique& physique, int side) {
    const BoneRole foot = onSide(LeftFoot, side);
    const QQuaternion back = physique.stand.conjugated(), straight = physique.turns[foot].conjugated();
    QList<QVector3D> points;
    for (qsizetype vertex = 0; vertex < rig.skin.size(); ++vertex)
        if (const int bone = rig.skin[vertex].bones[0];
            bone == physique.map[foot] || bone == physique.map[onSide(LeftToes, side)])
            points.append(straight * (back * rig.mesh.positions[vertex] - physique.joints[foot]));
    return points;
}

/// How much of its length a foot would stand on if its heel were lowered by `degrees`.
float bearingShareOf(QList<QVector3D> points, float degrees) {
    constexpr float give = 0.03F;  // of the foot's length
    const QQuaternion lowered = about(leftward, -degrees);
    for (QVector3D& point : points) point = lowered * point;
    const Bounds foot = boundsOf(points);
    points.removeIf([&](QVector3D point) { return point.y() > foot.low.y() + give * foot.size().z(); });
    return foot.size().z() > 0 ? boundsOf(points).size().z() / foot.size().z() : 0;
}

/// In degrees, with the heel up; 0 unless the foot has a long sole that is clearly off the ground.
float tiptoeOf(const QList<QVector3D>& points, float leg) {
    constexpr int leastPitch = 10, mostPitch = 44, step = 2;
    constexpr float longSole = 0.5F;     // of the foot's length
    constexpr float longestFoot = 0.6F;  // legs; a longer one is a beast's, which stands on its toes
    if (points.isEmpty() || boundsOf(points).size().length() > longestFoot * leg) return 0;
    int best = 0;
    float most = std::max(longSole, 2 * bearingShareOf(points, 0));
    for (int pitch = step; pitch <= mostPitch; pitch += step)
        if (const float share = bearingShareOf(points, float(pitch)); share > most) {
            most = share;
            best = pitch;
        }
    return best >= leastPitch ? float(best) : 0;
}

}  // namespace

Physique sculptedPhysiqueOf(const RiggedMesh& rig, const BoneMap& map) {
    Physique physique = physiqueOf(rig.skeleton, map);
    // The head is left as it is, since a figure that crouches still looks ahead.
    const float stoop = stoopOf(physique);
    for (const BoneRole role : {Hips, Spine, Chest, LeftCollar, RightCollar})
        physique.turns[role] = about(leftward, stoop);
    physique.turns[Neck] = about(leftward, stoop / 2);
    for (int side = 0; side < 2; ++side) {
        const QQuaternion tiptoe = about(leftward, tiptoeOf(footSkinOf(rig, physique, side), physique.leg));
        for (const BoneRole left : {LeftFoot, LeftToes}) physique.turns[onSide(left, side)] *= tiptoe;
    }
    return physique;
}

}  // namespace cw::mocap
