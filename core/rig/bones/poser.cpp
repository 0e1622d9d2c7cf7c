#include "core/rig/bones/poser.h"

#include <QtMath>

#include <algorithm>
#include <cmath>

namespace cw::armature {
namespace {

/// Unlike QQuaternion::rotationTo(), it holds for steps of any size.
QQuaternion swing(QVector3D from, QVector3D to) {
    return QQuaternion::rotationTo(directionOf(from, upward), directionOf(to, upward));
}

/// The way that a leg's knee stands out, which is up unless it plainly shows another.
QVector3D bowOf(const Path& joints) {
    QVector3D bow = upward * (0.1F * lengthOf(joints));
    for (const QVector3D joint : joints)
        if (const QVector3D off = joint - nearestBetween(joints.first(), joints.last(), joint);
            off.length() > bow.length())
            bow = off;
    return bow;
}

/// A leg as a linkage with one freedom: how far it is folded. At 0 it rests, and at -1 it is straight.
class Linkage {
public:
    Linkage(const Extremity& leg, const BodyParts& parts, float slack) : m_joints(leg.joints) {
        const QVector3D span = m_joints.last() - m_joints.first();
        const bool isUpright = standsUpright(leg);
        // A leg under the body folds fore and aft. One that sprawls folds in the plane that it lies in.
        m_hinge = isUpright ? parts.left : directionOf(cross(bowOf(m_joints), span), parts.left);
        const bool isForeleg = parts.legs.size() >= 4 && parts.arms.isEmpty() &&
                               dot(m_joints.first() - parts.pelvis, parts.ahead) >
                                   dot(parts.legs.first().joints.first() - parts.pelvis, parts.ahead) / 2;
        for (qsizetype joint = 1; joint + 1 < m_joints.size(); ++joint) {
            const QVector3D before = flat(m_joints[joint] - m_joints[joint - 1]);
            const QVector3D after = flat(m_joints[joint + 1] - m_joints[joint]);
            const float angle = qRadiansToDegrees(std::atan2(dot(cross(before, after), m_hinge), dot(before, after)));
            // A joint that rests nearly straight does not show its way. Knees and a foreleg's wrist point ahead, and
            // hocks and elbows back.
            constexpr float plainBend = 25;  // degrees
            const bool pointsAhead = isForeleg ? joint == m_joints.size() - 2 : joint == 1;
            const float usual = !isUpright || pointsAhead ? 1 : -1;
            const bool isWrist = isForeleg && isUpright && pointsAhead && joint > 1 && std::abs(angle) <= plainBend;
            m_shares.append(isWrist ? 1.2F * slack : 1);
            m_angles.append(angle);
            m_ways.append(std::abs(angle) > plainBend ? std::copysign(1.0F, angle) : usual);
        }
    }

    /// Joints are counted from the first that folds.
    [[nodiscard]] QQuaternion turnAt(qsizetype joint, float fold) const {
        constexpr float tightest = 150;  // degrees
        const float from = m_angles[joint];
        const float to = fold < 0 ? 0 : m_ways[joint] * std::max(tightest, std::abs(from));
        return QQuaternion::fromAxisAndAngle(m_hinge, (to - from) * (fold < 0 ? -fold : fold * m_shares[joint]));
    }

    /// From hip to ankle.
    [[nodiscard]] QVector3D spanAt(float fold) const {
        QVector3D span = m_joints[1] - m_joints[0];
        QQuaternion turn;
        for (qsizetype joint = 0; joint < m_angles.size(); ++joint) {
            turn *= turnAt(joint, fold);
            span += turn.rotatedVector(m_joints[joint + 2] - m_joints[joint + 1]);
        }
        return span;
    }

    /// The fold nearest to rest that spans `length`, or else the one that comes nearest.
    [[nodiscard]] float foldFor(float length) const {
        constexpr int steps = 10, halvings = 14;
        const float resting = spanAt(0).length(), way = length < resting ? 1 : -1;
        if (std::abs(length - resting) < 1e-5F * resting) return 0;
        const auto lack = [&](float fold) { return (spanAt(way * fold).length() - length) * way; };
        float best = 0;
        for (int step = 1; step <= steps; ++step) {
            float high = float(step) / steps, low = float(step - 1) / steps;
            if (lack(high) < lack(best)) best = high;
            if (lack(high) > 0) continue;
            for (int halving = 0; halving < halvings; ++halving) {
                const float middle = (low + high) / 2;
                (lack(middle) > 0 ? low : high) = middle;
            }
            return way * high;
        }
        return way * best;
    }

private:
    [[nodiscard]] QVector3D flat(QVector3D step) const { return step - m_hinge * dot(step, m_hinge); }

    Path m_joints;
    QVector3D m_hinge;
    QList<float> m_angles, m_ways, m_shares;
};

}  // namespace

Poser::Poser(const Skeleton& skeleton, const BodyParts& parts)
    : m_skeleton(skeleton), m_parts(parts), m_turns(skeleton.bones.size()) {}

Poser::Move Poser::carried(const Move& carrier, int bone) const {
    const QVector3D head = m_skeleton.bones[bone].head;
    const QQuaternion turn = (carrier.turn * m_turns[bone]).normalized();
    return {turn, carrier(head) - turn.rotatedVector(head)};
}

Poser::Move Poser::moveOf(int bone) const {
    QList<int> line;
    for (; bone >= 0; bone = m_parts.carriers[bone]) line.prepend(bone);
    Move move = m_body;
    for (const int each : std::as_const(line)) move = carried(move, each);
    return move;
}

void Poser::setTurn(int bone, const QQuaternion& turn) {
    m_turns[bone] = (turnOf(m_parts.carriers[bone]).conjugated() * turn).normalized();
}

void Poser::moveBody(const QQuaternion& turn, QVector3D pivot, QVector3D shift) {
    m_body = {turn, pivot - turn.rotatedVector(pivot) + shift};
}

void Poser::bend(const QList<int>& bones, QVector3D axis, float degrees) {
    for (const int bone : bones) m_turns[bone] *= QQuaternion::fromAxisAndAngle(axis, degrees / float(bones.size()));
}

void Poser::aim(const Extremity& limb, qsizetype bone, QVector3D direction) {
    if (bone >= limb.bones.size()) return;
    const QQuaternion turn = turnOf(limb.bones[bone]);
    setTurn(limb.bones[bone], swing(turn.rotatedVector(limb.joints[bone + 1] - limb.joints[bone]), direction) * turn);
}

void Poser::plant(const Extremity& leg, QVector3D target, const QQuaternion& footTurn, float slack) {
    const Linkage linkage(leg, m_parts, slack);
    const int upper = leg.bones.first();
    const Move carrier = moveOf(m_parts.carriers[upper]);
    const QVector3D wanted = carrier.turn.conjugated().rotatedVector(target - carrier(leg.joints.first()));
    const float fold = linkage.foldFor(wanted.length());
    for (qsizetype joint = 1; joint < leg.bones.size(); ++joint)
        m_turns[leg.bones[joint]] = linkage.turnAt(joint - 1, fold);

    // First back onto the resting line in the leg's own plane, so that folding alone never tips the knee over.
    const QVector3D resting = leg.joints.last() - leg.joints.first();
    QQuaternion turn = swing(linkage.spanAt(fold), resting);
    if (!standsUpright(leg)) {
        // A sprawled leg swivels about the upright, and so keeps its knee on top.
        const QVector3D level(1, 0, 1);
        turn = swing(resting * level, wanted * level) * turn;
    }
    m_turns[upper] = swing(turn.rotatedVector(linkage.spanAt(fold)), wanted) * turn;
    if (leg.end >= 0) setTurn(leg.end, footTurn);
}

SkeletonPose Poser::pose() const {
    const QList<Bone>& bones = m_skeleton.bones;
    QList<Move> moves;
    SkeletonPose pose = restPoseOf(m_skeleton);
    for (int index = 0; index < bones.size(); ++index) {
        const Bone& bone = bones[index];
        const bool isLoose = m_parts.carriers[index] != bone.parent;
        // What carries a loose foot may come after it.
        moves.append(isLoose ? moveOf(index) : carried(moves.value(bone.parent, m_body), index));
        const Bone parent = bones.value(bone.parent);
        const Move above = moves.value(bone.parent);
        const QQuaternion intoParent = (above.turn * parent.axes).conjugated();
        pose[index].rotation = (intoParent * moves.last().turn * bone.axes).normalized();
        if (isLoose || bone.parent < 0)
            pose[index].translation = intoParent.rotatedVector(moves.last()(bone.head) - above(parent.head));
    }
    return pose;
}

}  // namespace cw::armature
