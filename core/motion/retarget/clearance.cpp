#include "core/motion/retarget/clearance.h"

#include "core/motion/mocap/series.h"

namespace cw::mocap {
namespace {

using enum BoneRole;

constexpr float nudge = 1.5F;      // degrees by which a swing is searched
constexpr float mostSwing = 50;    // degrees; beyond this the motion would be another
constexpr double easeTime = 0.15;  // s
constexpr float softness = 0.8F;   // share of an arm's radius that stays clear, since flesh and cloth give way

void swingArm(Moment& moment, int side, const QQuaternion& swing) {
    for (const BoneRole role : {LeftUpperArm, LeftForearm, LeftHand})
        moment.turns[onSide(role, side)] = swing * moment.turns[onSide(role, side)];
}

struct Overlap {
    float depth = 0;
    QVector3D wayOut{};
};

class ArmGuard {
public:
    ArmGuard(const Marionette& marionette, const Bulk& bulk, int side)
        : m_marionette(marionette), m_bulk(bulk), m_side(side) {
        // An arm that was sculpted against the body may stay as close.
        const Physique& physique = marionette.physique();
        const std::vector<Placing> rest = marionette.placed(physique.turns, physique.seat());
        const Probes probes = probesOf(physique.turns);
        for (size_t probe = 0; probe < probes.size(); ++probe)
            m_allowed[probe] = overlapAt(shoulderIn(rest) + probes[probe], rest).depth;
    }

    /// As a rotation vector, going on from `swing`.
    [[nodiscard]] QVector3D swingOut(const Moment& moment, QVector3D swing) const {
        const std::vector<Placing> placings = m_marionette.placed(moment.turns, moment.seat);
        const Probes probes = probesOf(moment.turns);
        for (float tried = swing.length(); tried < mostSwing; tried += nudge) {
            QVector3D push;
            float deepest = 0;
            for (size_t probe = 0; probe < probes.size(); ++probe) {
                const QVector3D reach = turnOf(swing) * probes[probe];
                const Overlap overlap = overlapAt(shoulderIn(placings) + reach, placings);
                const float depth = std::max(overlap.depth - m_allowed[probe], 0.0F);
                push += cross(reach.normalized(), overlap.wayOut) * depth;
                deepest = std::max(deepest, qRadiansToDegrees(depth / reach.length()));
            }
            if (push.isNull()) break;
            swing += push / push.length() * std::min(nudge, deepest);
            if (deepest < nudge) break;
        }
        return swing;
    }

private:
    using Probes = std::array<QVector3D, 4>;

    /// The elbow, the middle of the forearm, the wrist and the palm, from the shoulder.
    [[nodiscard]] Probes probesOf(const ByRole<QQuaternion>& turns) const {
        constexpr float palm = 0.35F;  // of the forearm
        const ByRole<QVector3D>& joints = m_marionette.physique().joints;
        const BoneRole upper = onSide(LeftUpperArm, m_side), lower = onSide(LeftForearm, m_side),
                       hand = onSide(LeftHand, m_side);
        const QVector3D forearm = armAxis(m_side) * joints[lower].distanceToPoint(joints[hand]);
        const QVector3D elbow = turns[upper] * (armAxis(m_side) * joints[upper].distanceToPoint(joints[lower]));
        const QVector3D wrist = elbow + turns[lower] * forearm;
        return {elbow, (elbow + wrist) / 2, wrist, wrist + turns[hand] * forearm * palm};
    }

    [[nodiscard]] QVector3D shoulderIn(const std::vector<Placing>& placings) const {
        return placings[m_marionette.physique().map[onSide(LeftUpperArm, m_side)]].head;
    }

    [[nodiscard]] Overlap overlapAt(QVector3D point, const std::vector<Placing>& placings) const {
        const float margin = softness * m_bulk.armRadius;
        Overlap deepest{std::max(m_bulk.ground + margin - point.y(), 0.0F), upward};
        for (const Girth* girth : {&m_bulk.trunk, &m_bulk.head})
            for (const int bone : girth->bones) {
                const Placing& placing = placings[bone];
                const QVector3D atRest =
                    m_marionette.restHead(bone) + placing.move.conjugated() * (point - placing.head);
                const float place = (atRest.y() - girth->bottom) / girth->spacing;
                if (!(place >= 0 && place < float(girth->rings.size()))) continue;
                const Girth::Ring& ring = girth->rings[size_t(place)];
                if (ring.bone != bone || ring.halfWidth == 0 || ring.halfDepth == 0) continue;
                const QVector3D radii(ring.halfWidth + margin, 1, ring.halfDepth + margin);
                const QVector3D within = level(atRest - ring.centre) / radii;
                const float depth = (1 - within.length()) * std::min(radii.x(), radii.z());
                if (depth > deepest.depth) deepest = {depth, placing.move * (within / radii).normalized()};
            }
        return deepest;
    }

    const Marionette& m_marionette;
    const Bulk& m_bulk;
    int m_side;
    std::array<float, std::tuple_size_v<Probes>> m_allowed{};
};

/// The height of the lowest point of the rings that rest above `from`.
float lowestOf(const Girth& girth, float from, const std::vector<Placing>& placings, const Marionette& marionette) {
    float lowest = std::numeric_limits<float>::max();
    for (const Girth::Ring& ring : girth.rings) {
        if (ring.centre.y() < from || ring.halfWidth == 0) continue;
        const Placing& placing = placings[ring.bone];
        const QVector3D up = placing.move.conjugated() * upward;
        lowest = std::min(lowest, placing.head.y() + dot(ring.centre - marionette.restHead(ring.bone), up) -
                                      std::hypot(ring.halfWidth * up.x(), ring.halfDepth * up.z()));
    }
    return lowest;
}

}  // namespace

void spaceArms(Performance& performance, float degrees) {
    for (Moment& moment : performance.moments)
        for (int side = 0; side < 2; ++side) {
            const QQuaternion chest = moment.turns[Chest];
            const float hang = dot(moment.turns[onSide(LeftUpperArm, side)] * armAxis(side), chest * legAxis);
            swingArm(moment, side, about(chest * forward, armAxis(side).x() * degrees * std::max(hang, 0.0F)));
        }
}

void clearArms(Performance& performance, const Marionette& marionette, const Bulk& bulk, const Job& job) {
    constexpr int rounds = 3;  // smoothing lets an arm sink back a little, and each round makes up most of that
    for (int side = 0; side < 2; ++side) {
        const ArmGuard guard(marionette, bulk, side);
        std::vector<QVector3D> swings(performance.moments.size());
        for (int round = 0; round < rounds; ++round) {
            job.checkpoint(double(side * rounds + round) / (2 * rounds));
            for (size_t frame = 0; frame < swings.size(); ++frame)
                swings[frame] = guard.swingOut(performance.moments[frame], swings[frame]);
            swings = smoothed(swings, performance.framesIn(easeTime));
        }
        for (size_t frame = 0; frame < swings.size(); ++frame)
            swingArm(performance.moments[frame], side, turnOf(swings[frame]));
    }
}

void clearHead(Performance& performance, const Marionette& marionette, const Bulk& bulk) {
    const auto raised = [](Moment moment, float degrees) {
        const QVector3D axis = cross(moment.turns[Head] * upward, upward).normalized();
        moment.turns[Neck] = turnOf(axis * degrees) * moment.turns[Neck];
        moment.turns[Head] = turnOf(axis * degrees) * moment.turns[Head];
        return moment;
    };
    std::vector<float> angles;
    for (const Moment& moment : performance.moments) {
        float angle = 0;
        while (angle < mostSwing &&
               lowestOf(bulk.head, bulk.head.bottom, marionette.placed(raised(moment, angle).turns, moment.seat),
                        marionette) < bulk.ground)
            angle += nudge;
        angles.push_back(angle);
    }
    angles = envelopeOf(angles, performance.framesIn(easeTime / 2));
    for (size_t frame = 0; frame < angles.size(); ++frame)
        performance.moments[frame] = raised(performance.moments[frame], angles[frame]);
}

float sinkingOf(const std::vector<Placing>& placings, const Marionette& marionette, const Bulk& bulk) {
    const Physique& physique = marionette.physique();
    float lowest = lowestOf(bulk.trunk, physique.seat().y(), placings, marionette);
    const float kneeRadius = std::min(bulk.armRadius, physique.leg / 10);
    for (const BoneRole shin : {LeftShin, RightShin})
        lowest = std::min(lowest, placings[physique.map[shin]].head.y() - kneeRadius);
    return bulk.ground - lowest;
}

}  // namespace cw::mocap
