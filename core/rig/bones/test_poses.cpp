#include "core/rig/bones/test_poses.h"

#include "core/rig/bones/poser.h"

#include <QObject>

#include <algorithm>

namespace cw {
namespace {

using namespace armature;

/// Poses in the character's own terms: x is outward or to its left, y up and z ahead. Angles are in degrees.
class Sitter {
public:
    Sitter(const Skeleton& skeleton, const BodyParts& parts) : m_parts(parts), m_poser(skeleton, parts) {
        for (const Extremity& leg : parts.legs) {
            m_legLength += lengthOf(leg.joints) / float(parts.legs.size());
            m_hipHeight += (leg.joints.first().y() - leg.joints.last().y()) / float(parts.legs.size());
        }
    }

    /// Shifts the pelvis by shares of its height above the ankles, and tips the body forward about it.
    Sitter& body(QVector3D shift, float pitch = 0, float yaw = 0) {
        m_poser.moveBody(QQuaternion::fromAxisAndAngle(upward, yaw) *
                             QQuaternion::fromAxisAndAngle(m_parts.left, pitch),
                         m_parts.pelvis, inMesh(shift) * m_hipHeight);
        return *this;
    }
    /// Raises the body by a share of its legs' length.
    Sitter& raised(float share) {
        m_poser.moveBody({}, {}, upward * (share * m_legLength));
        return *this;
    }
    Sitter& spine(QVector3D turn) { return bend(m_parts.spine, turn); }
    Sitter& neck(QVector3D turn) { return bend(m_parts.neck, turn); }

    /// Points the upper arm and the forearm, as seen from the chest. A `side` of 0 is both.
    Sitter& arm(int side, QVector3D upper, QVector3D lower, float shrug = 0) {
        for (const Extremity& limb : m_parts.arms) {
            if (side != 0 && limb.side != side) continue;
            const QQuaternion chest = m_poser.turnOf(m_parts.carriers[limb.anchor < 0 ? limb.bones[0] : limb.anchor]);
            if (limb.anchor >= 0) m_poser.bend({limb.anchor}, m_parts.ahead, shrug * float(limb.side));
            m_poser.aim(limb, 0, chest.rotatedVector(inMesh(upper, limb.side)));
            m_poser.aim(limb, 1, chest.rotatedVector(inMesh(lower, limb.side)));
        }
        return *this;
    }

    /// Plants every foot at `step(leg, rank)` from where it rests, in leg lengths. Ranks count from the front.
    template <class Step> Sitter& feet(Step step) {
        std::array<int, 2> ranks{};
        for (const Extremity& leg : m_parts.legs) {
            const QVector3D shift = step(leg, ranks[leg.side > 0 ? 1 : 0]++);
            // A foot that is lifted hangs its toes.
            m_poser.plant(leg, leg.joints.last() + inMesh(shift, leg.side) * m_legLength,
                          QQuaternion::fromAxisAndAngle(m_parts.left, std::min(shift.y() * 250, 30.0F)),
                          shift.y() > 0 ? 1 : 0);
        }
        return *this;
    }
    Sitter& standing() {
        return feet([](const Extremity&, int) { return QVector3D(); });
    }
    /// The hindmost feet stay down, and the others draw up under the body.
    Sitter& rearing() {
        const int stay = std::max(1, int(m_parts.legs.size() / 4));
        for (qsizetype place = 0; place < m_parts.legs.size(); ++place) {
            const Extremity& leg = m_parts.legs[place];
            if (m_parts.legs.size() - place <= 2 * stay) {
                m_poser.plant(leg, leg.joints.last());
                continue;
            }
            const int carrier = m_parts.carriers[leg.bones.first()];
            const QVector3D drawn = between(leg.joints.last(), leg.joints.first(), 0.3F) +
                                    m_parts.ahead * (0.1F * m_legLength * float(1 + leg.side));
            m_poser.plant(leg, m_poser.placeOf(carrier, drawn), QQuaternion::fromAxisAndAngle(m_parts.left, 50), 1);
        }
        return *this;
    }

    /// Raises tails, ears and wings by `lift`, and swings tails to the left by `wag`.
    Sitter& trimmings(float lift, float wag) {
        for (const Trimming& each : m_parts.trimmings) {
            const QVector3D usual = each.side == 0 ? m_parts.left : m_parts.ahead * float(each.side);
            const QVector3D raising = directionOf(cross(each.course, upward) + usual / 4, usual);
            m_poser.bend(each.bones, raising, lift);
            if (each.side == 0) m_poser.bend(each.bones, directionOf(cross(each.course, m_parts.left), upward), wag);
        }
        return *this;
    }

    [[nodiscard]] TestPose named(const char* word, const QString& label) const { return {word, label, m_poser.pose()}; }

private:
    [[nodiscard]] QVector3D inMesh(QVector3D own, int side = 1) const {
        return m_parts.left * (own.x() * float(side)) + upward * own.y() + m_parts.ahead * own.z();
    }
    Sitter& bend(const QList<int>& bones, QVector3D turn) {
        m_poser.bend(bones, m_parts.left, turn.x());
        m_poser.bend(bones, m_parts.ahead, turn.z());
        m_poser.bend(bones, upward, turn.y());
        return *this;
    }

    const BodyParts& m_parts;
    Poser m_poser;
    float m_legLength = 0, m_hipHeight = 0;
};

QList<TestPose> uprightPoses(const Sitter& sitter) {
    const auto pose = [&] { return sitter; };
    const auto striding = [](const Extremity& leg, int) {
        return leg.side > 0 ? QVector3D(0, 0, 0.42F) : QVector3D(0, 0.07F, -0.5F);
    };
    const auto kneeUp = [](const Extremity& leg, int) {
        return leg.side > 0 ? QVector3D() : QVector3D(0.03F, 0.5F, 0.35F);
    };
    return {
        pose()
            .body({0, -0.42F, -0.2F}, 18)
            .spine({16, 0, 0})
            .neck({-24, 0, 0})
            .standing()
            .arm(0, {0.45F, 0.05F, 1}, {0.1F, 0.45F, 1})
            .trimmings(-10, 0)
            .named("squat", QObject::tr("Squat")),
        pose()
            .body({0, -0.14F, 0}, 5, -8)
            .spine({4, 22, 0})
            .neck({-6, -14, 0})
            .feet(striding)
            .arm(1, {0.45F, -0.8F, -0.7F}, {0.2F, -1, 0.3F})
            .arm(-1, {0.45F, -0.8F, 0.6F}, {0, 0.4F, 1})
            .trimmings(15, 30)
            .named("stride", QObject::tr("Stride")),
        pose()
            .spine({-8, 0, 0})
            .neck({-14, 0, 0})
            .standing()
            .arm(0, {0.8F, 0.8F, 0.25F}, {0.45F, 1, 0.3F}, 20)
            .trimmings(40, 0)
            .named("arms-up", QObject::tr("Arms up")),
        pose()
            .body({0, -0.05F, 0})
            .spine({6, 0, 0})
            .standing()
            .arm(0, {0.4F, -0.35F, 1}, {-0.25F, 1, 0.4F})
            .trimmings(-30, 0)
            .named("elbows", QObject::tr("Bent elbows")),
        pose()
            .body({0, -0.04F, 0}, 0, 10)
            .spine({0, 45, 10})
            .neck({0, 35, 0})
            .standing()
            .arm(0, {0.75F, -0.75F, 0.1F}, {0.4F, -0.5F, 0.8F})
            .trimmings(0, -70)
            .named("twist", QObject::tr("Twist")),
        pose()
            .body({0, -0.02F, 0}, -5)
            .spine({8, 0, 0})
            .neck({10, 0, 0})
            .feet(kneeUp)
            .arm(0, {0.55F, -1, 0}, {0.4F, -1, 0.25F})
            .trimmings(20, 0)
            .named("knee-up", QObject::tr("Knee up")),
    };
}

QList<TestPose> creaturePoses(const Sitter& sitter, const BodyParts& parts) {
    const auto pose = [&] { return sitter; };
    const float step = parts.legs.size() > 4 ? 0.13F : 0.3F;  // many legs stand too close for a long one
    const auto striding = [&](const Extremity& leg, int rank) {
        return (leg.side > 0) == (rank % 2 == 0) ? QVector3D(0, 0.18F, step) : QVector3D(0, 0, -step);
    };
    // A belly that lies low already has no room to crouch.
    const bool sprawls = !standsUpright(parts.legs.first());
    return {
        sprawls
            ? pose().raised(0.2F).neck({-25, 0, 0}).standing().trimmings(30, 0).named("tall", QObject::tr("Stand tall"))
            : pose()
                  .body({0, -0.3F, 0})
                  .neck({25, 0, 0})
                  .standing()
                  .trimmings(-20, 0)
                  .named("crouch", QObject::tr("Crouch")),
        pose().body({0, -0.07F, 0}).feet(striding).trimmings(25, 20).named("stride", QObject::tr("Stride")),
        pose()
            .body({0, -0.15F, 0.1F}, -28)
            .spine({-10, 0, 0})
            .neck({20, 0, 0})
            .rearing()
            .trimmings(55, 0)
            .named("rear", QObject::tr("Rear up")),
        pose()
            .body({0, -0.06F, 0}, 0, -10)
            .spine({0, 28, 0})
            .neck({0, 55, 0})
            .standing()
            .trimmings(0, 70)
            .named("turn", QObject::tr("Look round")),
    };
}

/// For a snake, a fish or a prop.
QList<TestPose> leglessPoses(const Sitter& sitter) {
    const auto pose = [&] { return sitter; };
    return {
        pose().spine({45, 0, 0}).neck({25, 0, 0}).trimmings(-40, 0).named("bow", QObject::tr("Bow")),
        pose().spine({0, 50, 40}).neck({0, 25, 15}).trimmings(0, 70).named("twist", QObject::tr("Twist")),
    };
}

}  // namespace

QList<TestPose> testPosesOf(const Skeleton& skeleton) {
    if (skeleton.bones.isEmpty()) return {};
    const BodyParts parts = partsOf(skeleton);
    const Sitter sitter(skeleton, parts);
    if (!parts.arms.isEmpty() || parts.legs.size() == 2) return uprightPoses(sitter);
    return parts.legs.isEmpty() ? leglessPoses(sitter) : creaturePoses(sitter, parts);
}

}  // namespace cw
