#include "core/rig/markers/legs.h"

#include <algorithm>
#include <cmath>

namespace cw::physique {
namespace {

constexpr float highestFork = 0.68F;

float signOf(int side) {
    return side == 0 ? 1 : -1;
}

/// The thickest way up from the floor on one side: for each row, how far out it lies.
std::vector<float> ridgeUpFromFloor(const FrontView& view, float sign) {
    constexpr float widestStance = 0.45F;
    constexpr float swerve = 0.5F, air = 2;  // what a step aside and a row of air cost, in voxels of radius
    const float step = view.step();
    const int rows = int(highestFork / step) + 1, columns = int(widestStance / step) + 2;
    std::vector<std::vector<float>> gains(rows, std::vector<float>(columns));
    const auto bestNear = [&](int row, int column) {
        int best = column;
        float gain = gains[row][column];
        for (const int next : {column - 1, column + 1})
            if (next >= 0 && next < columns && gains[row][next] - swerve > gain) {
                best = next;
                gain = gains[row][next] - swerve;
            }
        return std::pair(best, gain);
    };
    for (int row = rows - 1; row >= 0; --row)
        for (int column = 0; column < columns; ++column) {
            const QVector2D spot(sign * float(column) * step, float(row) * step);
            // A leg keeps to its own side, even where it touches the other.
            const float radius =
                std::min((view.radiusAt(spot) + 2 * view.pairedRadiusAt(spot)) / 3 / step, float(column));
            // The lower rows count most, or the way would cut across to the trunk.
            const float worth = 1.2F - spot.y() / highestFork;
            gains[row][column] = worth * (radius > 0 ? 3 * std::sqrt(radius) : -air) +
                                 (row + 1 < rows ? bestNear(row + 1, column).second : 0);
        }
    std::vector<float> ridge;
    int column = int(std::ranges::max_element(gains[0]) - gains[0].begin());
    for (int row = 0; row < rows; ++row) {
        column = bestNear(row, column).first;
        ridge.push_back(sign * float(column) * step);
    }
    return ridge;
}

/// Midway between the flanks of the ridge at `spot`, which is finer than its crest.
QVector3D centredInRow(const FrontView& view, QVector2D spot) {
    const float radius = view.radiusAt(spot), hop = view.step() / 2;
    const auto flank = [&](float way) {
        float run = 0;
        while (run < 2 * radius && view.radiusAt(spot + QVector2D(way * run, 0)) > 0.75F * radius) run += hop;
        return run;
    };
    const float left = flank(1), right = flank(-1);
    if (std::max(left, right) < std::min(2 * radius, std::abs(spot.x()))) spot.setX(spot.x() + (left - right) / 2);
    return view.centreAt(spot);
}

/// The axis at a height, with the bumps of some rows round it left out.
QVector3D axisAt(const QList<QVector3D>& axis, float y, float within) {
    std::vector<float> xs, zs;
    const float nearest = std::min(y, axis.last().y());
    for (const QVector3D& point : axis)
        if (std::abs(point.y() - nearest) <= within) {
            xs.push_back(point.x());
            zs.push_back(point.z());
        }
    return {medianOf(xs, axis.last().x()), y, medianOf(zs, axis.last().z())};
}

/// The height at which the foot no longer reaches ahead of the shin.
float instepOf(const FrontView& view, const QList<QVector3D>& axis, float hipHeight) {
    const auto frontAt = [&](float y) { return view.chordAt(axisAt(axis, y, view.step()).toVector2D()).second; };
    float toes = frontAt(0.03F * hipHeight), shin = toes;
    for (int share = 1; share < 8; ++share) toes = std::max(toes, frontAt(0.02F * float(share) * hipHeight));
    for (int share = 4; share < 20; ++share) shin = std::min(shin, frontAt(0.02F * float(share) * hipHeight));
    float y = 0.05F * hipHeight;
    while (y < 0.35F * hipHeight && frontAt(y) > shin + 0.3F * (toes - shin) + view.step() / 2) y += view.step() / 2;
    return y;
}

/// How suddenly the body swells on the way up to the fork: near 1 for thighs, and more at a hem.
float flareBelow(const FrontView& view, const LegTraces& legs) {
    const auto bulkAt = [&](float y) {
        const float flank = std::abs(axisAt(legs.axes[0], y, 0.03F).x()) + 0.06F;  // hands hang further out
        float bulk = view.step();
        for (int column = -int(flank / view.step()); column <= int(flank / view.step()); ++column) {
            const auto [back, front] = view.chordAt({float(column) * view.step(), y});
            bulk += front - back;
        }
        return bulk;
    };
    float flare = 1;
    for (int row = 0; float(row) * view.step() < 0.3F * legs.fork; ++row) {
        const float y = legs.fork - float(row) * view.step();
        flare = std::max(flare, bulkAt(y) / bulkAt(y - 0.025F));
    }
    return flare;
}

/// 1 for a bare crotch, down to 0 where a skirt, a loincloth or a tail makes the fork seem lower than it is.
float plainnessOfFork(const FrontView& view, const LegTraces& legs) {
    float daylight = legs.fork;
    while (daylight > 0 && view.radiusAt({0, daylight}) > view.step() / 8) daylight -= view.step() / 2;
    const float thigh = std::max(view.radiusAt(legs.axes[0].last().toVector2D()), view.step());
    // A bare crotch lies one thigh's radius below the fork, and flares little.
    constexpr float plain = 1.5F, hidden = 2;
    const float worst = std::max((legs.fork - daylight) / thigh, flareBelow(view, legs));
    return std::clamp((hidden - worst) / (hidden - plain), 0.0F, 1.0F);
}

/// The knee of one who sits or crouches: where the leg is furthest ahead of the line from hip to ankle.
std::optional<QVector3D> bendOf(const QList<QVector3D>& axis, const LegJoints& joints) {
    constexpr float plainBend = 0.25F;  // of that line's length
    const QVector3D line = joints.hip - joints.ankle, ahead = QVector3D(0, -line.z(), line.y()).normalized();
    float furthest = plainBend * line.length();
    std::optional<QVector3D> bend;
    for (const QVector3D& row : axis) {
        const QVector3D point = axisAt(axis, row.y(), 0.04F * line.y());
        const float off = QVector3D::dotProduct(point - joints.ankle, ahead);
        if (off <= furthest || point.y() < joints.ankle.y() + 0.35F * line.y()) continue;
        furthest = off;
        bend = point;
    }
    return bend;
}

/// The middle of the trunk at height `y`. A bushy tail may be the thickest thing there, far behind chest and legs.
QVector3D trunkAt(const FrontView& view, const LegTraces& legs, float y, float chestHeight) {
    constexpr float farBehind = 0.12F;
    QVector3D centre = view.centreAt({0, y});
    float rear = view.centreAt({0, chestHeight}).z();
    if (!legs.axes[0].isEmpty()) rear = std::min(rear, axisAt(legs.axes[0], 0.6F * legs.fork, 0.1F).z());
    if (centre.z() > rear - farBehind || view.depthAt({0, y, rear}) == 0) return centre;
    centre.setZ(rear);
    for (const float way : {-view.step(), view.step()})
        while (view.depthAt(centre + QVector3D(0, 0, way)) > view.depthAt(centre)) centre.setZ(centre.z() + way);
    return centre;
}

}  // namespace

LegTraces traceLegs(const FrontView& view) {
    const std::array ridges{ridgeUpFromFloor(view, 1), ridgeUpFromFloor(view, -1)};
    LegTraces legs;
    int apart = 0, lead = 0, bestLead = 0;  // rows
    for (int row = 0; row < int(ridges[0].size()); ++row) {
        const float y = float(row) * view.step();
        for (const int side : {0, 1}) legs.axes[side].append(centredInRow(view, {ridges[side][row], y}));
        const QVector3D left = legs.axes[0].last(), right = legs.axes[1].last();
        const float thinner = std::min(view.depthAt(left), view.depthAt(right));
        const bool isApart = view.depthAt((left + right) / 2) < 0.9F * thinner && left.x() - right.x() > thinner;
        if (thinner > 0) lead += isApart ? 2 : -1;  // boots and knees may touch
        if (lead > bestLead) {
            bestLead = lead;
            apart = row + 1;
        }
    }
    legs.fork = float(apart) * view.step();
    for (QList<QVector3D>& axis : legs.axes) axis.resize(apart);
    return legs;
}

QVector3D seatOf(const FrontView& view, const LegTraces& legs, float shoulderHeight, float armLength) {
    // The stouter the chest, the shorter the legs; and a wrist hangs about level with the hip.
    const float girth = view.radiusAt({0, 0.88F * shoulderHeight}) / shoulderHeight;
    const float byGirth = std::clamp(0.74F - 1.2F * girth, 0.45F, 0.68F);
    const float byArm = std::clamp(0.97F - armLength / shoulderHeight, 0.4F, 0.72F);
    const float usual = shoulderHeight * (byGirth + byArm) / 2;
    constexpr float mostTrust = 0.9F, shortestLegs = 0.28F;
    float trust = 0;
    if (legs.fork > shortestLegs * shoulderHeight) trust = legs.fork > usual ? 1 : plainnessOfFork(view, legs);
    const float height = std::min(std::lerp(usual, legs.fork, mostTrust * trust), 0.85F * shoulderHeight);
    return trunkAt(view, legs, height, 0.88F * shoulderHeight);
}

LegJoints legJointsOf(const FrontView& view, const LegTraces& legs, int side, QVector3D seat) {
    const QList<QVector3D>& axis = legs.axes[side];
    const float sign = signOf(side), leg = seat.y();
    const float flank = view.runFrom(seat, {sign, 0, 0}, 1.8F * view.depthAt(seat));
    LegJoints joints{seat + QVector3D(sign * std::max(0.58F * flank, view.step()), 0, 0), {}, {}};
    constexpr float usualAnkle = 0.1F, kneeShare = 0.52F;
    if (legs.fork < usualAnkle * leg) {  // a robe hides them
        joints.ankle = {joints.hip.x(), usualAnkle * leg, seat.z()};
        joints.knee = (joints.hip + joints.ankle) / 2;
        return joints;
    }
    const float instep = instepOf(view, axis, leg);
    const float ankleHeight = std::lerp(usualAnkle * leg, 0.9F * instep, 0.75F);
    joints.ankle = axisAt(axis, ankleHeight, 0.05F * leg);
    joints.ankle.setZ(axisAt(axis, instep + 0.05F * leg, 0.05F * leg).z());

    const QVector3D thigh = axisAt(axis, 0.8F * legs.fork, 0.08F * leg);
    if (thigh.y() > 0.45F * leg) {
        joints.hip.setX(std::lerp(joints.hip.x(), thigh.x(), 0.65F));
        const float most = view.depthAt(seat) / 2;  // the thighs of one who sits are far ahead
        joints.hip.setZ(seat.z() + std::clamp(0.4F * (thigh.z() - seat.z()), -most, most));
    }
    joints.knee = joints.ankle + (joints.hip - joints.ankle) * kneeShare;
    if (joints.knee.y() < legs.fork) joints.knee = axisAt(axis, joints.knee.y(), 0.06F * leg);
    if (const std::optional<QVector3D> bend = bendOf(axis, joints)) joints.knee = *bend;
    // The hinge is ahead of the leg's middle, which also tells a solver which way it bends.
    joints.knee.setZ(joints.knee.z() + 0.02F * leg);
    return joints;
}

}  // namespace cw::physique
