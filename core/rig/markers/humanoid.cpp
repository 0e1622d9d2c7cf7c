#include "core/rig/markers/humanoid.h"

#include "core/rig/markers/arm_search.h"

#include <algorithm>
#include <cmath>

namespace cw {

using namespace physique;

namespace {

/// An arm's middle line in space, from the spine out to the fingertips. Places on it are lengths from its start.
class ArmAxis {
public:
    ArmAxis(const FrontView& view, const ArmLine& line) : m_view(view) {
        const QVector2D upper = (line.bend - line.root).normalized(), lower = (line.tip - line.bend).normalized();
        const auto trace = [&](QVector2D from, QVector2D to, QVector2D way) {
            for (int hop = 0; hop < int(from.distanceToPoint(to) / view.step()) + 1; ++hop)
                m_points.append(view.centreAt(from + way * (float(hop) * view.step()),
                                              m_points.isEmpty() ? 0 : m_points.last().z()));
        };
        // The search stops where the ridge fades, short of flat fingers and of a round shoulder.
        const float fingers = view.runFrom(view.centreAt(line.tip), {lower, 0}, mostOverlooked + view.step());
        m_lead = std::min(0.1F, view.runFrom(view.centreAt(line.root), {-upper, 0}, 0.2F));
        trace(line.root - upper * m_lead, line.bend, upper);
        trace(line.bend, line.tip + lower * (fingers > mostOverlooked ? view.radiusAt(line.tip) : fingers), lower);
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
    /// The middle of the cross-section at `place`, and its mean radius.
    [[nodiscard]] std::pair<QVector3D, float> sectionAt(float place) const {
        constexpr int spokes = 12;
        const QVector3D centre = at(place);
        const QQuaternion frame = QQuaternion::rotationTo({0, 0, 1}, wayAt(place));
        const float most = 2 * m_view.radiusAt(centre.toVector2D()) + 3 * m_view.step();
        QVector3D shift;
        float radius = 0;
        for (int spoke = 0; spoke < spokes; ++spoke) {
            const QQuaternion roll = QQuaternion::fromAxisAndAngle(0, 0, 1, 360.0F * float(spoke) / spokes);
            const QVector3D way = (frame * roll).rotatedVector({1, 0, 0});
            const float run = m_view.runFrom(centre, way, most);
            shift += way * (run / spokes);
            radius += run / spokes;
        }
        return {centre + shift, radius};
    }

private:
    static constexpr float mostOverlooked = 0.07F;

    /// The thickest thing at a spot may for a stretch be something else, such as a shield.
    void smoothDepths() {
        constexpr qsizetype window = 4;
        for (const bool takesMedian : {true, false}) {
            const QList<QVector3D> rough = m_points;
            for (qsizetype point = 0; point < rough.size(); ++point) {
                const qsizetype half = std::min(
                    window, std::max<qsizetype>(takesMedian ? window : 0, std::min(point, rough.size() - 1 - point)));
                std::vector<float> zs;
                float sum = 0;
                for (qsizetype near = std::max<qsizetype>(0, point - half);
                     near <= std::min(rough.size() - 1, point + half); ++near)
                    sum += zs.emplace_back(rough[near].z());
                m_points[point].setZ(takesMedian ? medianOf(zs, 0) : sum / float(zs.size()));
            }
        }
    }

    const FrontView& m_view;
    QList<QVector3D> m_points;
    std::vector<float> m_lengths;
    float m_lead = 0;
};

struct ArmJoints {
    QVector3D shoulder, elbow, wrist;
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

/// An arm that is held out starts at the flank, and one that hangs starts under the top of the shoulder.
float shoulderOn(const FrontView& view, const ArmAxis& axis) {
    std::vector<float> radii;
    for (int share = 2; share < 6; ++share)
        radii.push_back(
            view.radiusAt(axis.at(std::lerp(axis.root(), axis.length(), 0.1F * float(share))).toVector2D()));
    const float radius = medianOf(radii, 0), chest = chestWidthBeside(view, axis, radius);
    const float out = 0.7F * chest + 0.075F * axis.length();
    float place = axis.length() / 2;
    while (place > 1.4F * radius && std::abs(axis.at(place).x()) > out) place -= view.step() / 2;
    return place;
}

/// The slimmest place near where a wrist usually is.
float wristOn(const FrontView& view, const ArmAxis& axis, float shoulder) {
    constexpr float usual = 0.73F, leeway = 0.14F;  // shares of the arm
    constexpr int steps = 14;
    const float arm = axis.length() - shoulder;
    const auto radiusAt = [&](float share) {
        const float place = shoulder + share * arm;
        return axis.sectionAt(place - view.step() / 2).second + axis.sectionAt(place + view.step() / 2).second +
               view.step();
    };
    float best = usual, leastCost = std::numeric_limits<float>::max();
    for (int step = -steps; step <= steps; ++step) {
        const float away = float(step) / steps, share = usual + away * leeway;
        const float cost = std::log(radiusAt(share)) + 0.6F * away * away;
        if (cost >= leastCost) continue;
        leastCost = cost;
        best = share;
    }
    return shoulder + best * arm;
}

ArmJoints armJointsOf(const FrontView& view, const ArmLine& line) {
    constexpr float elbowShare = 0.5F;  // of the way to the wrist
    const ArmAxis axis(view, line);
    const float shoulder = shoulderOn(view, axis), wrist = wristOn(view, axis, shoulder);
    return {axis.at(shoulder), axis.sectionAt(std::lerp(shoulder, wrist, elbowShare)).first,
            axis.sectionAt(wrist).first};
}

/// The base of the neck, and the chin.
std::pair<QVector3D, QVector3D> neckAbove(const FrontView& view, QVector3D shoulders) {
    const float step = view.step();
    float crown = 1;
    while (crown > shoulders.y() + 4 * step && view.radiusAt({0, crown}) < 0.015F) crown -= step;
    const float room = std::max(crown - shoulders.y(), 4 * step);
    const float usual = shoulders.y() + std::min(0.3F * room, 0.09F * shoulders.y());
    float throat = usual, leastCost = std::numeric_limits<float>::max();
    for (int row = 0; row <= int(0.55F * room / step); ++row) {
        const float y = shoulders.y() + float(row) * step, away = (y - usual) / room;
        const QVector3D centre = view.centreAt({0, y}, shoulders.z());
        const float width = view.runFrom(centre, {1, 0, 0}, room) + view.runFrom(centre, {-1, 0, 0}, room);
        const float cost = std::log(view.radiusAt({0, y}) + step) + 0.5F * std::log(width + step) + 5 * away * away;
        if (cost >= leastCost) continue;
        leastCost = cost;
        throat = y;
    }
    const QVector3D narrows = view.centreAt({0, throat}, shoulders.z());
    const float head = std::max(crown - throat, 2 * step);
    const QVector3D jaw = view.centreAt({0, throat + 0.15F * head}, narrows.z());
    const float face = view.runFrom(jaw, {0, 0, 1}, 0.5F * head);
    return {narrows + (shoulders - narrows) * QVector3D(0, 0.45F, 0.3F),
            {0, throat + 0.06F * head, jaw.z() + 0.8F * face}};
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
    const std::array lines = findArms(view, legs, job);
    const std::array arms{armJointsOf(view, lines[0]), armJointsOf(view, lines[1])};
    const QVector3D shoulders = (arms[0].shoulder + arms[1].shoulder) / 2;
    const QVector3D seat = seatOf(view, legs, std::max(shoulders.y(), 0.2F));
    const auto [neck, chin] = neckAbove(view, shoulders);

    constexpr float pelvisShare = 0.1F;  // of the way from the hips to the shoulders
    Markers markers{{"pelvis", view.centreAt({0, std::lerp(seat.y(), shoulders.y(), pelvisShare)}, seat.z())},
                    {"neck", neck},
                    {"chin", chin}};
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
    // Twins that differ by no more than the grid's noise are made mirror images.
    const QVector3D mirror(-1, 1, 1);
    for (const QString part : {"shoulder", "elbow", "wrist", "hip", "knee", "ankle"}) {
        const QVector3D left = markers["left_" + part], right = markers["right_" + part] * mirror;
        if (left.distanceToPoint(right) > 2 * view.step()) continue;
        markers["left_" + part] = (left + right) / 2;
        markers["right_" + part] = (left + right) / 2 * mirror;
    }
    for (QVector3D& marker : markers) marker = view.inRigSpace(marker);
    job.checkpoint(1);
    return around(markers, given, solid);
}

}  // namespace cw
