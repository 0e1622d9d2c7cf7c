#include "core/motion/mocap/performance.h"

namespace cw::mocap {

Change changeBetween(const Moment& from, const Moment& to) {
    Change change;
    for (int role = 0; role < boneRoleCount; ++role) change[role] = turnBetween(from.turns[role], to.turns[role]);
    change[boneRoleCount] = to.seat - from.seat;
    for (int side = 0; side < 2; ++side) change[boneRoleCount + 1 + side] = to.ankles[side] - from.ankles[side];
    change.back() = {to.grips[0] - from.grips[0], to.grips[1] - from.grips[1], 0};
    return change;
}

Moment changed(Moment moment, const Change& change, float share) {
    for (int role = 0; role < boneRoleCount; ++role)
        moment.turns[role] = turnOf(change[role] * share) * moment.turns[role];
    moment.seat += change[boneRoleCount] * share;
    for (int side = 0; side < 2; ++side) {
        moment.ankles[side] += change[boneRoleCount + 1 + side] * share;
        moment.grips[side] += change.back()[side] * share;
    }
    return moment;
}

Moment momentAt(const Performance& performance, double frame) {
    if (performance.last() == 0) return performance.moments.front();
    const int before = std::clamp(int(frame), 0, performance.last() - 1);
    const Moment& from = performance.moments[before];
    return changed(from, changeBetween(from, performance.moments[before + 1]), float(frame - before));
}

Performance resampled(const Performance& performance, double first, double last, int steps, double fps) {
    Performance result{fps};
    for (int step = 0; step <= steps; ++step)
        result.moments.push_back(momentAt(performance, first + (last - first) * step / steps));
    return result;
}

void endAt(Performance& cycle, const Moment& goal) {
    const Change gap = changeBetween(cycle.moments.back(), goal);
    for (int frame = 1; frame <= cycle.last(); ++frame)
        cycle.moments[frame] = changed(cycle.moments[frame], gap, float(frame) / float(cycle.last()));
}

Moment turned(Moment moment, const QQuaternion& turn) {
    for (QQuaternion& each : moment.turns) each = turn * each;
    moment.seat = turn * moment.seat;
    for (QVector3D& ankle : moment.ankles) ankle = turn * ankle;
    return moment;
}

Moment reflected(const Moment& moment) {
    Moment result{moment.turns,
                  mirrored(moment.seat),
                  {mirrored(moment.ankles[1]), mirrored(moment.ankles[0])},
                  {moment.grips[1], moment.grips[0]}};
    for (QQuaternion& turn : result.turns) turn = mirrored(turn);
    for (int role = int(BoneRole::LeftCollar); role < int(BoneRole::RightCollar); ++role)
        std::swap(result.turns[role], result.turns[onSide(BoneRole(role), 1)]);
    return result;
}

float facingOf(const Performance& performance, int first, int last) {
    QVector3D left;
    for (int frame = first; frame <= last; ++frame)
        for (const BoneRole role : {BoneRole::Hips, BoneRole::Chest})
            left += performance.moments[frame].turns[role] * leftward;
    return bearingOf(cross(left, upward));
}

}  // namespace cw::mocap
