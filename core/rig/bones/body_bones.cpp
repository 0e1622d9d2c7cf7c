#include "core/rig/bones/builder.h"

#include <QtMath>

#include <algorithm>
#include <cmath>

namespace cw::armature {
namespace {

constexpr std::array spineShares{0.2F, 0.44F, 0.7F};  // of the way from the pelvis to the neck
constexpr float collarShare = 0.28F;                  // of the way from the spine to the shoulder
constexpr float ballShare = 0.62F;                    // of the way from under the ankle to the toes' tip

struct Side {
    QString marker, bone;
    float sign;
};

/// The artist's markers. One that is missing is its twin's mirror image, or else the guess.
class Landmarks {
public:
    Landmarks(const Markers& markers, const Gauge& gauge) : m_markers(markers) {
        m_markers.removeIf([&](Markers::iterator marker) { return !gauge.isUsable(marker.value()); });
    }
    [[nodiscard]] QVector3D at(const QString& name, QVector3D guess) const { return m_markers.value(name, guess); }
    [[nodiscard]] QVector3D at(const Side& side, const QString& name, QVector3D guess) const {
        const QString twin = (side.sign > 0 ? "right_" : "left_") + name;
        return at(side.marker + name, m_markers.contains(twin) ? opposite(m_markers[twin]) : guess);
    }

private:
    Markers m_markers;
};

Path spineOf(QVector3D pelvis, QVector3D neck, const Gauge& gauge) {
    const QVector3D across = directionOf(cross(leftward, neck - pelvis), forward);
    const float leeway = 0.4F * neck.distanceToPoint(pelvis);  // enough for a hunched back
    Path points{pelvis};
    for (const float share : spineShares) {
        QVector3D point = gauge.buried(between(pelvis, neck, share), across, leeway);
        if (gauge.depthAt(point) <= 0) point = gauge.buried(point, leftward, leeway);
        points.append(point);
    }
    points.append(neck);
    return points;
}

/// The joint at the skull's base, and the crown.
std::pair<QVector3D, QVector3D> headOf(QVector3D neck, QVector3D chin, const Gauge& gauge) {
    const float room = std::max(gauge.bounds().high.y() - neck.y(), 0.05F * gauge.size());
    // The chin may be marked on the skin or in the middle of the jaw. Either way the skull lies above and behind it.
    QVector3D skull = between(neck, chin, 0.5F);
    const float jaw = std::max(chin.y(), neck.y());
    skull.setY(jaw);
    const float rise = gauge.reach(skull, upward, room, room / 4);
    skull.setY(jaw + (rise > 0 ? rise : room) / 2);
    skull = between(skull, gauge.centred(skull, forward, room), 0.7F);  // not all the way, for a snout or long hair

    const float height = skull.y() - neck.y();
    const float base = jaw - neck.y() + 0.15F * (skull.y() - jaw);
    const QVector3D joint = between(neck, skull, std::clamp(base / height, 0.15F, 0.7F));
    const QVector3D course = directionOf(directionOf(skull - joint, upward) + upward, upward);
    const float top = gauge.reach(skull, course, room);
    return {joint, skull + course * (top > 0 ? top : (skull.y() - jaw))};
}

/// The longest way through the hand, with a liking for the line of the forearm.
QVector3D fingertipOf(QVector3D elbow, QVector3D wrist, const Side& side, const Gauge& gauge) {
    const QVector3D along = directionOf(wrist - elbow, leftward * side.sign);
    const float forearm = wrist.distanceToPoint(elbow);
    const float most = std::max(1.3F * forearm, 0.12F * gauge.size());  // beyond it lies a sword or a thigh
    const QVector3D over = directionOf(cross(along, forward) * side.sign, upward),
                    round = cross(along, over) * side.sign;
    constexpr int fan = 3;
    constexpr float spread = 0.15F;  // the tangent between rays, so the fan opens some 25 degrees each way
    QVector3D best = along * (0.4F * forearm);
    float bestScore = 0.1F * forearm;
    for (int row = -fan; row <= fan; ++row)
        for (int column = -fan; column <= fan; ++column) {
            const QVector3D ray = (along + (over * float(row) + round * float(column)) * spread).normalized();
            const float length = gauge.reach(wrist, ray, most, most / 5);
            if (const float score = length * std::pow(dot(ray, along), 4.0F); score > bestScore) {
                bestScore = score;
                best = ray * length;
            }
        }
    return wrist + best;
}

/// The ball of the foot and the tip of the toes.
std::pair<QVector3D, QVector3D> toesOf(QVector3D hip, QVector3D ankle, const Side& side, const Gauge& gauge) {
    const float leg = std::max(hip.distanceToPoint(ankle), 0.1F * gauge.size());
    const float most = std::max(0.5F * leg, 0.2F * gauge.size());
    const float drop = std::clamp(ankle.y() - gauge.bounds().low.y(), 0.01F * gauge.size(), most);
    QVector3D start = ankle - upward * (0.7F * drop), toes = forward * (0.2F * leg);
    float bestScore = 0;
    for (const float lowered : {0.8F, 0.6F, 0.35F, 0.1F})
        for (const float degrees : {0.0F, 10.0F, -10.0F, 20.0F, 30.0F, 45.0F}) {
            const float angle = qDegreesToRadians(degrees);
            const QVector3D from = ankle - upward * (lowered * drop);
            const QVector3D ray(side.sign * std::sin(angle), 0, std::cos(angle));
            // A beast stands on its toes, with air under its ankle.
            const float length = gauge.reach(from, ray, most, most / 2);
            // Low and straight ahead is best: a square boot is longest from corner to corner.
            if (const float score = length * ray.z() * ray.z() * (2 + lowered); score > bestScore) {
                bestScore = score;
                start = from;
                toes = ray * std::max(length, 0.02F * gauge.size());
            }
        }
    return {start + toes * ballShare, start + toes};
}

/// As the bounds alone suggest it.
Path guessedBackbone(const Gauge& gauge) {
    const auto at = [&](float up, float along) {
        const Bounds& box = gauge.bounds();
        return QVector3D(0, box.low.y() + up * box.size().y(), box.low.z() + along * box.size().z());
    };
    return {at(0.6F, 0.25F), at(0.6F, 0.62F), at(0.65F, 0.72F), at(0.8F, 0.84F), at(0.75F, 1)};
}

}  // namespace

void addHumanoid(Builder& builder, const Markers& markers, const Gauge& gauge) {
    const Landmarks marks(markers, gauge);
    const Bounds& box = gauge.bounds();
    const float height = std::max(box.size().y(), 0.1F * gauge.size());
    // The guesses are an adult's proportions in an A-pose.
    const QVector3D pelvis = marks.at("pelvis", {0, box.low.y() + 0.53F * height, box.middle().z()});
    const QVector3D neck = marks.at("neck", pelvis + upward * (0.3F * height));
    const auto [skullBase, crown] = headOf(neck, marks.at("chin", neck + QVector3D(0, 0.04F, 0.03F) * height), gauge);

    const Path spine = spineOf(pelvis, neck, gauge);
    const int head = builder.addRun({"Hips", "Spine", "Spine1", "Spine2", "Neck", "Head"}, -1,
                                    spine + Path{skullBase, crown}, Heading::Up);
    builder.addEnd("HeadTop_End", head);
    const int hips = 0, chest = head - 2;

    const std::array sides{Side{"left_", "Left", 1}, Side{"right_", "Right", -1}};
    for (const Side& side : sides) {
        const auto step = [&](float out, float down) { return QVector3D(side.sign * out, -down, 0) * height; };
        const QVector3D shoulder = marks.at(side, "shoulder", neck + step(0.1F, 0.03F));
        const QVector3D armEnd = marks.at(side, "wrist", shoulder + step(0.22F, 0.22F));
        const QVector3D elbow = marks.at(side, "elbow", between(shoulder, armEnd, 0.52F));
        const QVector3D breast = between(nearestOn(spine.last(3), shoulder), neck, 0.3F);
        const Heading outward = side.sign > 0 ? Heading::Left : Heading::Right;
        const int collar = builder.addRun({side.bone + "Shoulder"}, chest,
                                          {between(breast, shoulder, collarShare), shoulder}, outward);
        builder.addRun({side.bone + "Arm", side.bone + "ForeArm", side.bone + "Hand"}, collar,
                       {shoulder, elbow, armEnd, fingertipOf(elbow, armEnd, side, gauge)}, outward);
    }
    for (const Side& side : sides) {
        const QVector3D stance(pelvis.x() + side.sign * 0.055F * height, box.low.y() + 0.05F * height, pelvis.z());
        const QVector3D ankle = marks.at(side, "ankle", stance);
        const QVector3D knee = marks.at(side, "knee", between({ankle.x(), pelvis.y(), pelvis.z()}, ankle, 0.52F));
        // Legs that stand apart are closer at the hips, which lie about halfway out to the flank.
        QVector3D socket = pelvis - upward * (0.12F * std::abs(pelvis.y() - knee.y()));
        const float apart = std::abs(knee.x() - pelvis.x());
        const float flank = gauge.reach(socket, leftward * side.sign, 2 * apart);
        socket += leftward * (side.sign * std::clamp(0.55F * flank, 0.5F * apart, apart));
        const QVector3D hip = marks.at(side, "hip", socket);
        const auto [ball, tip] = toesOf(hip, ankle, side, gauge);
        builder.addEnd(side.bone + "Toe_End", builder.addRun({side.bone + "UpLeg", side.bone + "Leg",
                                                              side.bone + "Foot", side.bone + "ToeBase"},
                                                             hips, {hip, knee, ankle, ball, tip}, Heading::Down));
    }
}

QStringList backboneNames() {
    return {"pelvis", "chest", "neck", "head", "nose"};
}

void addCreature(Builder& builder, const Anatomy& anatomy, const Gauge& gauge) {
    Path marks = guessedBackbone(gauge);
    const QStringList markNames = backboneNames();
    for (qsizetype mark = 0; mark < marks.size(); ++mark)
        if (const QVector3D given = anatomy.markers.value(markNames[mark], marks[mark]); gauge.isUsable(given))
            marks[mark] = given;

    // A centipede bends between its legs.
    constexpr int mostPieces = 12;
    const auto pairs = int(std::ranges::count(anatomy.chains, Chain::Kind::Leg, &Chain::kind) / 2);
    const int pieces = std::clamp(pairs - 2, 3, mostPieces);
    const auto inside = [&](QVector3D from, QVector3D to, float share) {
        const float leeway = 0.3F * from.distanceToPoint(to);
        const QVector3D across = directionOf(cross(to - from, leftward), upward);
        const QVector3D point = gauge.buried(between(from, to, share), across, leeway);
        return gauge.depthAt(point) > 0 ? point : gauge.buried(point, leftward, leeway);
    };
    QStringList names{"Hips", "Spine"};
    Path points{marks[0]};
    for (int piece = 1; piece < pieces; ++piece) {
        points.append(inside(marks[0], marks[1], float(piece) / float(pieces)));
        names.append("Spine" + QString::number(piece));
    }
    points << marks[1] << marks[2];
    names << "Neck";
    if (anatomy.plan == BodyPlan::FourLegs) {
        points << inside(marks[2], marks[3], 0.5F);
        names << "Neck1";
    }
    points << marks[3] << marks[4];
    builder.addEnd("Head_End", builder.addRun(names << "Head", -1, points, Heading::Forward));
}

}  // namespace cw::armature
