#include "core/motion/mocap/looping.h"

namespace cw::mocap {
namespace {

constexpr float leastTravelSpeed = 0.15F;  // legs a second; anything slower is drift

bool travels(const Performance& performance) {
    return performance.travel().length() > leastTravelSpeed * performance.seconds();
}

void turn(Performance& performance, float degrees) {
    for (Moment& moment : performance.moments) moment = turned(moment, about(upward, degrees));
}

/// Takes out the change of heading from the first moment to the last, and bends the path to match.
void straighten(Performance& cycle) {
    const float bend = wrapped(facingOf(cycle, cycle.last(), cycle.last()) - facingOf(cycle, 0, 0));
    const std::vector<Moment> bent = cycle.moments;
    for (int frame = 1; frame <= cycle.last(); ++frame) {
        const QQuaternion back = about(upward, -bend * float(frame) / float(cycle.last()));
        cycle.moments[frame] = turned(bent[frame], back);
        cycle.moments[frame].seat = cycle.moments[frame - 1].seat + back * (bent[frame].seat - bent[frame - 1].seat);
    }
}

/// Lets the velocity change at the frame `seam` only as it does on either side of it.
void roundOff(Performance& cycle, int seam) {
    constexpr double blendTime = 0.15;  // s on each side
    const int count = cycle.last(), reach = std::min(cycle.framesIn(blendTime) + 1, count / 4);
    if (reach < 2) return;
    const auto wrap = [&](int frame) { return (frame + count) % count; };
    const auto stepFrom = [&](int frame) {
        return changeBetween(cycle.moments[wrap(frame)], cycle.moments[wrap(frame) + 1]);
    };
    const Change earlier = stepFrom(seam - 2), in = stepFrom(seam - 1), out = stepFrom(seam),
                 later = stepFrom(seam + 1);
    Change kink;
    for (size_t part = 0; part < kink.size(); ++part)
        kink[part] = out[part] - in[part] - (in[part] - earlier[part] + later[part] - out[part]) / 2;
    // A tent with hollow sides, whose peak has the opposite kink.
    const QVector3D travel = cycle.travel();
    for (int offset = 1 - reach; offset < reach; ++offset) {
        const auto left = float(reach - std::abs(offset));
        Moment& moment = cycle.moments[wrap(seam + offset)];
        moment = changed(moment, kink, left * left / float(4 * reach));
    }
    cycle.moments.back() = cycle.moments.front();
    cycle.moments.back().seat += travel;
}

void closeWhole(Performance& cycle) {
    straighten(cycle);
    Moment goal = cycle.moments.front();
    if (travels(cycle)) goal.seat += cycle.travel();
    endAt(cycle, goal);
}

void addMirroredStep(Performance& cycle) {
    // The seat sways to and fro across the line of travel, so the body's facing gives that line better than its path.
    turn(cycle, -facingOf(cycle, 0, cycle.last()));
    const QVector3D middle = leftward * (cycle.moments.front().seat.x() + cycle.moments.back().seat.x()) / 2;
    for (Moment& moment : cycle.moments) moment.seat -= middle;
    const QVector3D step = forward * cycle.travel().z();
    const auto aStepOn = [&](int frame) {
        Moment moment = reflected(cycle.moments[frame]);
        moment.seat += step;
        return moment;
    };
    endAt(cycle, aStepOn(0));
    const int half = cycle.last();
    for (int frame = 1; frame <= half; ++frame) cycle.moments.push_back(aStepOn(frame));
    roundOff(cycle, half);
}

}  // namespace

Performance loopOf(const Performance& take, const CycleChoice& cycle, double fps, double speed) {
    const int steps = std::max(qRound((cycle.last - cycle.first) / take.fps / speed * fps), 2);
    Performance loop = resampled(take, cycle.first, cycle.last, steps, fps);
    loop.loops = true;
    if (take.loops && cycle.first == 0 && cycle.last == take.last()) return loop;
    if (cycle.isHalf)
        addMirroredStep(loop);
    else
        closeWhole(loop);
    roundOff(loop, 0);
    return loop;
}

void faceForward(Performance& performance) {
    constexpr float compassStep = 45;   // degrees
    constexpr float mostStance = 50;    // degrees by which a fighter's trunk may be turned from where he is looking
    constexpr float nearOrigin = 0.5F;  // legs
    const float facing = facingOf(performance, 0, performance.loops ? performance.last() : 0);
    const bool isSteady =
        std::abs(wrapped(facingOf(performance, performance.last(), performance.last()) - facing)) < compassStep;
    if (travels(performance) && (performance.loops || (isSteady && performance.travel().length() > 2))) {
        const float course = bearingOf(performance.travel());
        turn(performance, std::round(wrapped(course - facing) / compassStep) * compassStep - course);
    } else if (std::abs(facing) > mostStance || level(performance.moments.front().seat).length() > nearOrigin) {
        // What starts at the origin and faces about forward was keyed that way on purpose.
        turn(performance, -facing);
    }
}

}  // namespace cw::mocap
