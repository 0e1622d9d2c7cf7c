#include "core/rig/markers/humanoid.h"

#include "core/rig/markers/arm_search.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cw {

using namespace physique;

namespace {

/// How much further than its ridge a flat hand goes. What goes on and on is a thigh or a sword.
float fingersBeyond(const FrontView& view, const ArmLine& line) {
    constexpr float longest = 0.14F, spread = 0.02F;
    const QVector2D way = (line.tip - line.bend).normalized(), across(-way.y(), way.x());
    const float step = view.step(), radius = view.radiusAt(line.tip);
    const float z = view.centreAt(line.tip, view.centreAt(line.tip - way * step).z()).z();
    const auto isHandAt = [&](float ahead) {
        for (int aside = -int(spread / step); aside <= int(spread / step); ++aside) {
            const QVector2D spot = line.tip + way * ahead + across * (float(aside) * step);
            const float there = view.radiusAt(spot), behind = std::abs(view.centreAt(spot, z).z() - z);
            if (there > step / 8 && there < radius + 2 * step && behind < 2 * spread + ahead / 3) return true;
        }
        return false;
    };
    float ahead = 0;
    while (ahead < longest && isHandAt(ahead + step / 2)) ahead += step / 2;
    return ahead < longest ? ahead : radius;
}

/// An arm's middle line in space, from the spine out to the fingertips. Places on it are lengths from its start.
class ArmAxis {
public:
    ArmAxis(const FrontView& view, const ArmLine& line, float fingers) : m_view(view) {
        const QVector2D upper = (line.bend - line.root).normalized(), lower = (line.tip - line.bend).normalized();
        const auto trace = [&](QVector2D from, QVector2D to, QVector2D way) {
            for (int hop = 0; hop < int(from.distanceToPoint(to) / view.step()) + 1; ++hop)
                m_points.append(view.centreAt(from + way * (float(hop) * view.step()),
                                              m_points.isEmpty() ? 0 : m_points.last().z()));
        };
        // The search stops where the ridge fades, short of a round shoulder.
        m_lead = view.runFrom(view.centreAt(line.root), {-upper, 0}, 0.15F);
        trace(line.root - upper * m_lead, line.bend, upper);
        trace(line.bend, line.tip + lower * fingers, lower);
        keepToForearm();
        smoothDepths();
        m_lengths.push_back(0);
        for (qsizetype point = 1; point < m_points.size(); ++point)
            m_lengths.push_back(m_lengths.back() + m_points[point].distanceToPoint(m_points[point - 1]));
    }

    [[nodiscard]] float length() const { return m_lengths.back(); }
    /// Where the search put the root.
    [[nodiscard]] float root() const { return m_lead; }
    [[nodiscard]] QVector3D at(float place) const {
        const auto next = std::clamp<qsizetype>(std::ranges::lower_bound(m_lengths, place) - m_lengths.begin(), 1,
                                                m_points.size() - 1);
        const float span = std::max(m_lengths[next] - m_lengths[next - 1], m_view.step() / 100);
        const float share = std::clamp((place - m_lengths[next - 1]) / span, 0.0F, 1.0F);
        return m_points[next - 1] + (m_points[next] - m_points[next - 1]) * share;
    }
    [[nodiscard]] QVector3D wayAt(float place) const {
        return (at(place + 2 * m_view.step()) - at(place - 2 * m_view.step())).normalized();
    }
    struct Section {
        QVector3D centre;
        float breadth = 0;  ///< its longest diameter
    };
    [[nodiscard]] Section sectionAt(float place) const {
        constexpr int diameters = 6;
        const QVector3D start = at(place);
        const QQuaternion frame = QQuaternion::rotationTo({0, 0, 1}, wayAt(place));
        const float most = 2 * m_view.radiusAt(start.toVector2D()) + 0.03F;  // beyond it lies what the arm touches
        Section section{start};
        for (int diameter = 0; diameter < diameters; ++diameter) {
            const QQuaternion roll = QQuaternion::fromAxisAndAngle(0, 0, 1, 180.0F * float(diameter) / diameters);
            const QVector3D way = (frame * roll).rotatedVector({1, 0, 0});
            const float one = m_view.runFrom(start, way, most), other = m_view.runFrom(start, -way, most);
            section.centre += way * ((one - other) / (2 * diameters));
            section.breadth = std::max(section.breadth, one + other);
        }
        return section;
    }

private:
    /// An axe that points ahead is thicker than the hand that holds it, and may reach further out. So stay in the arm
    /// when the thickest thing leaps ahead, and end where the arm does.
    void keepToForearm() {
        const float step = m_view.step(), widestLeap = 0.03F + 2 * step;
        const auto depthAt = [&](QVector3D point) { return m_view.depthAt(point); };
        for (qsizetype point = std::max<qsizetype>(2, m_points.size() / 3); point < m_points.size(); ++point) {
            const QVector3D onward(m_points[point].toVector2D(), m_points[point - 1].z()), ahead(0, 0, step / 2);
            if (m_points[point].z() - onward.z() < widestLeap) continue;
            m_points[point] = std::ranges::max({onward, onward - ahead, onward + ahead}, {}, depthAt);
            if (depthAt(m_points[point]) == 0 && point > m_points.size() / 2) m_points.resize(point);
        }
    }
    /// The thickest thing at a spot may for a stretch be something else, such as a shield.
    void smoothDepths() {
        constexpr qsizetype window = 4;  // points each way
        const qsizetype last = m_points.size() - 1;
        std::vector<float> rough, medians;
        for (const QVector3D& point : m_points) rough.push_back(point.z());
        for (qsizetype point = 0; point <= last; ++point)
            medians.push_back(medianOf({rough.begin() + std::max<qsizetype>(0, point - window),
                                        rough.begin() + std::min(last, point + window) + 1},
                                       0));
        for (qsizetype point = 0; point <= last; ++point) {
            const qsizetype half = std::min({window, point, last - point});
            const auto first = medians.begin() + (point - half);
            m_points[point].setZ(std::accumulate(first, first + 2 * half + 1, 0.0F) / float(2 * half + 1));
        }
    }

    const FrontView& m_view;
    QList<QVector3D> m_points;
    std::vector<float> m_lengths;
    float m_lead = 0;
};

struct ArmJoints {
    QVector3D shoulder, elbow, wrist;

    [[nodiscard]] float length() const { return shoulder.distanceToPoint(elbow) + elbow.distanceToPoint(wrist); }
};

/// Half the trunk's width just below the armpit.
float chestWidthBeside(const FrontView& view, const ArmAxis& axis, float radius) {
    const QVector3D root = axis.at(axis.root()),
                    way = (axis.at(axis.root() + 0.3F * axis.length()) - root).normalized();
    const float sign = axis.at(axis.length()).x() < 0 ? -1 : 1;
    const QVector2D below = QVector2D(way.y() * sign, -way.x() * sign).normalized();
    std::vector<float> widths;
    for (int row = 0; row < int(0.6F * root.y() / view.step()) && float(widths.size()) * view.step() < 0.05F; ++row) {
        const QVector3D spine = view.centreAt({0, root.y() - float(row) * view.step()});
        // The flank must end before the arm begins.
        const float clearance = QVector2D::dotProduct((spine - root).toVector2D(), below) - 1.3F * radius;
        const float toArm = clearance / std::max(0.01F, -below.x() * sign);
        const float width = view.runFrom(spine, {sign, 0, 0}, std::clamp(toArm, 0.0F, 0.5F));
        if (width < std::min(toArm, 0.5F)) widths.push_back(width);
    }
    return medianOf(widths, std::max(std::abs(root.x()) - radius, view.radiusAt({0, root.y()})));
}

/// An arm that is held out starts at the flank, and one that hangs starts under the top of the shoulder. Gives the
/// place on the axis and the joint, which may lie beside it.
std::pair<float, QVector3D> shoulderOn(const FrontView& view, const ArmAxis& axis, std::optional<float> throat) {
    const auto outward = [&](float share) { return axis.at(std::lerp(axis.root(), axis.length(), share)); };
    std::vector<float> radii;
    for (const float share : {0.1F, 0.2F, 0.3F, 0.4F, 0.5F})
        radii.push_back(view.radiusAt(outward(share).toVector2D()));
    const float radius = medianOf(radii, 0), chest = chestWidthBeside(view, axis, radius), hop = view.step() / 2;
    const float sign = outward(1).x() < 0 ? -1 : 1;
    const float drop = -(outward(0.55F) - outward(0.15F)).normalized().y();
    const float hanging = std::clamp((drop - 0.77F) / 0.15F, 0.0F, 1.0F);  // from 50 to 67 degrees down
    const float span = std::abs(outward(0).x()) + axis.length() - axis.root();
    // An arm that hangs has to clear the chest.
    const float heldOut = 0.67F * chest - 0.45F * radius + 0.085F * span;
    const float out = std::lerp(heldOut, std::max(heldOut, chest + 0.3F * radius), 0.7F * hanging);

    float atFlank = (axis.root() + axis.length()) / 2, atTop = atFlank;
    while (atFlank > 1.4F * radius && sign * axis.at(atFlank).x() > out) atFlank -= hop;
    const auto headroom = [&](QVector3D point) {
        const QVector3D from = view.centreAt({sign * std::max(sign * point.x(), heldOut), point.y()});
        return view.runFrom(from, {0, 1, 0}, throat.value_or(1) - point.y());
    };
    while (atTop > radius && (atTop > axis.root() + 0.12F || headroom(axis.at(atTop)) > 1.2F * radius + 0.008F))
        atTop -= hop;
    const float place = std::lerp(atFlank, atTop, hanging);
    QVector3D joint = axis.at(place);
    // The axis may have strayed into the trunk that it touches.
    const float sloping = std::clamp((drop - 0.4F) / 0.3F, 0.0F, 1.0F);  // from 24 to 44 degrees down
    const float belowThroat = 0.035F + 1.2F * std::min(radius, 0.04F);
    const float lift = sloping * std::max(0.0F, throat.value_or(0) - belowThroat - joint.y());
    joint.setY(joint.y() + lift);
    if (sign * joint.x() < out) joint.setX(std::lerp(joint.x(), sign * out, 0.7F));
    return {place - lift, joint};
}

constexpr int armSamples = 50;

/// From the shoulder to the fingertips.
std::vector<float> breadthsAlong(const ArmAxis& axis, float shoulder, float length) {
    std::vector<float> breadths;
    for (int sample = 0; sample <= armSamples; ++sample)
        breadths.push_back(axis.sectionAt(shoulder + length * float(sample) / armSamples).breadth);
    return breadths;
}

/// Where the arm swells into a hand, near where that usually is, as a share of its length.
float wristShareOf(const std::vector<float>& breadths, float step) {
    constexpr int usual = 36, leeway = 12, hand = 6;  // samples
    constexpr float grain = 0.25F;                    // voxels: a smaller swelling may be the grid's doing
    constexpr float mostSwelling = 1.3F;              // more counts for no more, since it is as likely a gauntlet
    const auto meanOver = [&](int from, int to) {
        return std::accumulate(breadths.begin() + from, breadths.begin() + to + 1, 0.0F) / float(to + 1 - from) + step;
    };
    int best = usual;
    float bestMerit = std::numeric_limits<float>::lowest();
    for (int sample = usual - 3 * leeway / 4; sample <= usual + leeway / 2; ++sample) {
        const float away = float(sample - usual) / leeway, here = meanOver(sample - 1, sample + 1);
        const float ahead = std::max(meanOver(sample + 1, sample + hand), here + grain * step);
        const float merit = std::log(std::min(ahead / here, mostSwelling)) - 0.15F * away * away;
        if (merit <= bestMerit) continue;
        bestMerit = merit;
        best = sample;
    }
    return float(best) / armSamples;
}

/// At the bend if there is a plain one, and otherwise about halfway.
float elbowBetween(const ArmAxis& axis, float shoulder, float wrist) {
    constexpr float plainBend = 0.2F;  // how far off the straight line, as a share of the arm; about 45 degrees
    const QVector3D from = axis.at(shoulder), way = (axis.at(wrist) - from).normalized();
    float elbow = std::lerp(shoulder, wrist, 0.52F), furthest = plainBend * (wrist - shoulder);
    for (int percent = 35; percent <= 65; ++percent) {
        const float place = std::lerp(shoulder, wrist, float(percent) / 100),
                    off = axis.at(place).distanceToLine(from, way);
        if (off <= furthest) continue;
        furthest = off;
        elbow = place;
    }
    return elbow;
}

/// The narrowest part of the neck, and the top of the head.
struct Bust {
    float throat, crown;
};

Bust bustAbove(const FrontView& view, float shoulders) {
    constexpr float slimmestHead = 0.015F;  // what is thinner is a plume or an aerial
    const float step = view.step();
    float crown = 1;
    while (crown > shoulders + 4 * step && view.radiusAt({0, crown}) < slimmestHead) crown -= step;
    const float room = std::max(crown - shoulders, 4 * step);
    const float usual = shoulders + std::min(0.3F * room, 0.09F * shoulders);
    float throat = usual, leastCost = std::numeric_limits<float>::max();
    for (int row = 0; row <= int(0.55F * room / step); ++row) {
        const float y = shoulders + float(row) * step, away = (y - usual) / room;
        const QVector3D centre = view.centreAt({0, y});
        const float width = view.runFrom(centre, {1, 0, 0}, room) + view.runFrom(centre, {-1, 0, 0}, room);
        const float cost = std::log(view.radiusAt({0, y}) + step) + 0.5F * std::log(width + step) + 5 * away * away;
        if (cost >= leastCost) continue;
        leastCost = cost;
        throat = y;
    }
    return {throat, std::max(crown, throat + 2 * step)};
}

/// The base of the neck, and the chin.
std::pair<QVector3D, QVector3D> neckAbove(const FrontView& view, QVector3D shoulders) {
    const auto [throat, crown] = bustAbove(view, shoulders.y());
    const QVector3D narrows = view.centreAt({0, throat}, shoulders.z());
    const float head = crown - throat;
    const QVector3D jaw = view.centreAt({0, throat + 0.15F * head}, narrows.z());
    const float face = view.runFrom(jaw, {0, 0, 1}, 0.5F * head);
    return {narrows + (shoulders - narrows) * QVector3D(0, 0.45F, 0.3F),
            {0, throat + 0.08F * head, jaw.z() + 0.75F * face}};
}

std::array<ArmJoints, 2> armsOf(const FrontView& view, const std::array<ArmLine, 2>& lines, float fork) {
    // What one hand holds only adds to its length and breadth, so two that are alike go by the lesser.
    constexpr float mostApart = 0.02F;
    const bool areAlike = lines[0].tip.distanceToPoint(lines[1].tip * QVector2D(-1, 1)) < mostApart;
    std::array fingers{fingersBeyond(view, lines[0]), fingersBeyond(view, lines[1])};
    if (areAlike) fingers.fill(std::ranges::min(fingers));
    const std::array axes{ArmAxis(view, lines[0], fingers[0]), ArmAxis(view, lines[1], fingers[1])};
    // The neck is sought above the shoulders, and hair or a big head hides their tops. So start from a rough guess.
    const float rough =
        std::min((lines[0].root.y() + lines[1].root.y()) / 2,
                 (shoulderOn(view, axes[0], {}).second.y() + shoulderOn(view, axes[1], {}).second.y()) / 2);
    const std::optional<BigHead> head = bigHeadOf(view, fork);
    const float throat = bustAbove(view, head ? std::max(rough, 0.85F * head->jaw()) : rough).throat;
    const std::array shoulders{shoulderOn(view, axes[0], throat), shoulderOn(view, axes[1], throat)};
    std::array lengths{axes[0].length() - shoulders[0].first, axes[1].length() - shoulders[1].first};
    if (areAlike) lengths.fill(std::ranges::min(lengths));
    std::array breadths{breadthsAlong(axes[0], shoulders[0].first, lengths[0]),
                        breadthsAlong(axes[1], shoulders[1].first, lengths[1])};
    if (areAlike)
        for (int sample = 0; sample <= armSamples; ++sample)
            breadths[0][sample] = breadths[1][sample] = std::min(breadths[0][sample], breadths[1][sample]);
    const auto jointsOf = [&](int side) {
        const auto& [start, shoulder] = shoulders[side];
        const float wrist = start + lengths[side] * wristShareOf(breadths[side], view.step());
        ArmJoints joints{shoulder, axes[side].sectionAt(elbowBetween(axes[side], start, wrist)).centre,
                         axes[side].sectionAt(wrist).centre};
        // No elbow points at the spine: that is an axis that has strayed into the trunk.
        const float least = std::min(std::abs(shoulder.x()), std::abs(joints.wrist.x()));
        if (std::abs(joints.elbow.x()) < least) joints.elbow.setX((shoulder.x() + joints.wrist.x()) / 2);
        return joints;
    };
    return {jointsOf(0), jointsOf(1)};
}

/// Makes twins mirror images, unless that would take one off the middle of its limb.
void matchTwins(Markers& markers, const FrontView& view) {
    constexpr float mostApart = 0.06F;
    const QVector3D mirror(-1, 1, 1);
    for (const QString part : {"shoulder", "elbow", "wrist", "hip", "knee", "ankle"}) {
        const QVector3D left = markers["left_" + part], right = markers["right_" + part];
        const QVector3D mean = (left + right * mirror) / 2;
        const auto suits = [&](QVector3D from, QVector3D to) {
            return view.depthAt(to) >= 0.8F * view.depthAt(from) - view.step() / 2;
        };
        if (left.distanceToPoint(right * mirror) > mostApart || !suits(left, mean) || !suits(right, mean * mirror))
            continue;
        markers["left_" + part] = mean;
        markers["right_" + part] = mean * mirror;
    }
}

/// Puts in the markers that were given, and takes along those that were measured from them.
Markers around(const Markers& found, const Markers& given, const Solid& solid) {
    Markers markers = found;
    markers.insert(given);
    const auto follow = [&](const QString& name, const QString& one, const QString& other) {
        if (given.contains(name)) return QVector3D();
        const QVector3D by = (markers[one] - found[one] + markers[other] - found[other]) / 2;
        markers[name] += by;
        return by;
    };
    follow("pelvis", "left_hip", "right_hip");
    follow("neck", "chin", "chin");
    follow("chin", "neck", "neck");
    for (const QString side : {"left_", "right_"}) {
        follow(side + "hip", "pelvis", "pelvis");
        for (const auto& [middle, one, other] : {std::array{"elbow", "shoulder", "wrist"}, {"knee", "hip", "ankle"}}) {
            const float moved = follow(side + middle, side + one, side + other).length();
            const auto centre = solid.limbCentre(markers[side + middle], {0, 0, -1});
            if (moved > 0 && centre && centre->distanceToPoint(markers[side + middle]) < moved)
                markers[side + middle] = *centre;
        }
    }
    return markers;
}

}  // namespace

Markers placeHumanoidMarkers(const Solid& solid, const Markers& given, const Job& job) {
    const FrontView view(solid);
    const LegTraces legs = traceLegs(view);
    const std::array arms = armsOf(view, findArms(view, legs, job), legs.fork);
    const QVector3D shoulders = (arms[0].shoulder + arms[1].shoulder) / 2;
    const QVector3D seat = seatOf(view, legs, std::max(shoulders.y(), 0.2F), (arms[0].length() + arms[1].length()) / 2);
    const auto [neck, chin] = neckAbove(view, shoulders);

    constexpr float pelvisShare = 0.1F;  // of the way from the hips to the shoulders
    QVector3D pelvis = view.centreAt({0, std::lerp(seat.y(), shoulders.y(), pelvisShare)}, seat.z());
    if (pelvis.z() < seat.z() - 2 * view.depthAt(seat)) pelvis.setZ(seat.z());  // that was a tail
    Markers markers{{"pelvis", pelvis}, {"neck", neck}, {"chin", chin}};
    for (const int side : {0, 1}) {
        const QString prefix = side == 0 ? "left_" : "right_";
        const LegJoints leg = legJointsOf(view, legs, side, seat);
        markers.insert({{prefix + "shoulder", arms[side].shoulder},
                        {prefix + "elbow", arms[side].elbow},
                        {prefix + "wrist", arms[side].wrist},
                        {prefix + "hip", leg.hip},
                        {prefix + "knee", leg.knee},
                        {prefix + "ankle", leg.ankle}});
    }
    matchTwins(markers, view);
    for (QVector3D& marker : markers) marker = view.inRigSpace(marker);
    job.checkpoint(1);
    return around(markers, given, solid);
}

}  // namespace cw
