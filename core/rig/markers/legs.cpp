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
            const float y = float(row) * step, radius = view.radiusAt({sign * float(column) * step, y}) / step;
            // The lower rows count most, or the way would cut across to the trunk.
            const float worth = 1.2F - y / highestFork;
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
    if (std::max(left, right) < 2 * radius) spot.setX(spot.x() + (left - right) / 2);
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

QVector3D seatOf(const FrontView& view, const LegTraces& legs, float shoulderHeight) {
    const float girth = view.radiusAt({0, 0.65F * shoulderHeight}) / shoulderHeight;
    const float usual = shoulderHeight * std::clamp(0.71F - 0.85F * girth, 0.4F, 0.64F);
    const float seen = legs.fork + 0.015F;
    // A fork far below the usual place is a hem.
    const float trust = std::clamp(1 - (usual - seen) / (0.15F * shoulderHeight), 0.0F, 0.8F);
    const float y = std::min(std::lerp(usual, seen, trust), 0.85F * shoulderHeight);
    return view.centreAt({0, y});
}

LegJoints legJointsOf(const FrontView& view, const LegTraces& legs, int side, QVector3D seat) {
    const QList<QVector3D>& axis = legs.axes[side];
    const float sign = signOf(side), leg = seat.y();
    const float flank = view.runFrom(seat, {sign, 0, 0}, 1.8F * view.depthAt(seat));
    LegJoints joints{seat + QVector3D(sign * std::max(0.52F * flank, view.step()), 0, 0), {}, {}};
    constexpr float usualAnkle = 0.1F, kneeShare = 0.5F;
    if (legs.fork < usualAnkle * leg) {  // a robe hides them
        joints.ankle = {joints.hip.x(), usualAnkle * leg, seat.z()};
        joints.knee = (joints.hip + joints.ankle) / 2;
        return joints;
    }
    const float instep = instepOf(view, axis, leg);
    const float ankleHeight = std::lerp(usualAnkle * leg, 0.8F * instep, 0.5F);
    joints.ankle = axisAt(axis, ankleHeight, 0.05F * leg);
    joints.ankle.setZ(axisAt(axis, instep + 0.05F * leg, 0.05F * leg).z());

    const QVector3D thigh = axisAt(axis, 0.8F * legs.fork, 0.08F * leg);
    if (thigh.y() > 0.45F * leg) {
        joints.hip.setX(std::lerp(joints.hip.x(), thigh.x(), 0.65F));
        joints.hip.setZ(std::lerp(joints.hip.z(), thigh.z(), 0.4F));
    }
    joints.knee = joints.ankle + (joints.hip - joints.ankle) * kneeShare;
    if (joints.knee.y() < legs.fork) joints.knee = axisAt(axis, joints.knee.y(), 0.06F * leg);
    return joints;
}

}  // namespace cw::physique
