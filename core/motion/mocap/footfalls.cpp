#include "core/motion/mocap/footfalls.h"

namespace cw::mocap {
namespace {

using enum BoneRole;

// Lengths are in legs, and speeds in legs a second.
constexpr float onGround = 0.03F;    // a sole this low bears weight unless it is swinging through
constexpr float nearGround = 0.12F;  // captured floors are this uneven; a sole this low bears weight if it is still
constexpr float stillSpeed = 0.3F;
constexpr double glance = 1.0 / 40;  // s over which a speed is measured

const QQuaternion& footOf(const Moment& moment, int side) {
    return moment.turns[onSide(LeftFoot, side)];
}

QVector3D placeOf(const Moment& moment, int side, QVector3D point) {
    return moment.seat + moment.ankles[side] + footOf(moment, side) * point;
}

QVector3D lowerPointOf(const Moment& moment, int side) {
    return (footOf(moment, side) * (usualHeel - usualBall)).y() < 0 ? usualHeel : usualBall;
}

float soleHeightOf(const Moment& moment, int side) {
    return placeOf(moment, side, lowerPointOf(moment, side)).y() - usualHeel.y();
}

/// Flat, on its heel or on tiptoe, but not on its side or its instep.
bool facesGround(const Moment& moment, int side) {
    constexpr float mostRoll = 0.6F, mostToesUp = 0.75F;  // sines
    const QQuaternion& foot = footOf(moment, side);
    return (foot * upward).y() > 0 && std::abs((foot * leftward).y()) < mostRoll && (foot * forward).y() < mostToesUp;
}

/// Of a point of the foot, from `frame` to a glance later (`way` 1) or earlier (-1).
QVector3D velocityOf(const Performance& performance, int frame, int side, QVector3D point, int way) {
    const int step = way * performance.framesIn(glance);
    int other = frame + step;
    if (other < 0 || other > performance.last()) other = std::clamp(frame - step, 0, performance.last());
    if (other == frame) return {};
    return (placeOf(performance.moments[other], side, point) - placeOf(performance.moments[frame], side, point)) *
           float(performance.fps / (other - frame));
}

QVector3D medianOf(const std::vector<QVector3D>& points) {
    QVector3D median;
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<float> values;
        for (const QVector3D& point : points) values.push_back(point[axis]);
        median[axis] = quantileOf(values, 0.5);
    }
    return median;
}

}  // namespace

void levelSoles(Performance& performance) {
    constexpr float mostTilt = 35, mostShinLean = 30;  // degrees
    constexpr double lowShare = 0.1;
    constexpr float flatBand = 0.015F;  // an ankle is at its lowest while its foot is flat
    for (int side = 0; side < 2; ++side) {
        std::vector<const Moment*> stood;
        std::vector<float> heights;
        for (const Moment& moment : performance.moments)
            if (angleBetween(moment.turns[onSide(LeftShin, side)] * upward, upward) < mostShinLean) {
                stood.push_back(&moment);
                heights.push_back(placeOf(moment, side, {}).y());
            }
        const float flat = quantileOf(heights, lowShare) + flatBand;
        std::vector<QVector3D> ups;
        for (size_t index = 0; index < stood.size(); ++index)
            if (heights[index] <= flat) ups.push_back(footOf(*stood[index], side).conjugated() * upward);
        const QVector3D up = medianOf(ups);
        if (up.isNull() || angleBetween(up, upward) > mostTilt) continue;
        for (Moment& moment : performance.moments)
            moment.turns[onSide(LeftFoot, side)] *= QQuaternion::rotationTo(upward, up);
    }
}

void setOnGround(Performance& performance) {
    constexpr double lowShare = 0.15;  // even a sprint or a leap is on the ground for longer
    std::vector<float> soles, all;
    for (const Moment& moment : performance.moments) {
        const int side = soleHeightOf(moment, 0) < soleHeightOf(moment, 1) ? 0 : 1;
        all.push_back(soleHeightOf(moment, side));
        if (facesGround(moment, side)) soles.push_back(all.back());
    }
    const float ground = quantileOf(soles.empty() ? all : soles, lowShare);
    for (Moment& moment : performance.moments) moment.seat -= upward * ground;
}

void leaveTreadmill(Performance& performance) {
    constexpr float mostTravel = 0.5F;  // of the belt's speed
    constexpr double leastAgreement = 0.65;
    constexpr double longestFlight = 1.2;  // s
    constexpr float mostTilt = 60;         // degrees
    // The feet of a body that falls over slide too, but then they stop treading.
    for (const Moment* end : {&performance.moments.front(), &performance.moments.back()})
        if (angleBetween(end->turns[Hips] * upward, upward) > mostTilt) return;
    std::vector<QVector3D> slides;
    int trodden = 0;
    for (int frame = 0; frame <= performance.last(); ++frame) {
        const Moment& moment = performance.moments[frame];
        const int side = soleHeightOf(moment, 0) < soleHeightOf(moment, 1) ? 0 : 1;
        if (frame - trodden > performance.framesIn(longestFlight)) return;
        if (!facesGround(moment, side) || soleHeightOf(moment, side) >= onGround) continue;
        slides.push_back(level(velocityOf(performance, frame, side, lowerPointOf(moment, side), 1)));
        trodden = frame;
    }
    const QVector3D belt = medianOf(slides);
    const auto agreeing =
        std::ranges::count_if(slides, [&](QVector3D slide) { return dot(slide, belt) > belt.lengthSquared() / 3; });
    if (belt.length() < stillSpeed || double(agreeing) < leastAgreement * double(slides.size()) ||
        performance.travel().length() > mostTravel * belt.length() * performance.seconds())
        return;
    for (int frame = 0; frame <= performance.last(); ++frame)
        performance.moments[frame].seat -= belt * float(frame / performance.fps);
}

std::vector<Run> footfallsOf(const Performance& performance, int side) {
    // Shares of the body's speed by which a planted foot may slide. A swinging one goes twice as fast as the body.
    constexpr float slideOnGround = 0.5F, slideNearGround = 0.15F;
    constexpr double longestFlicker = 0.07;  // s
    const int flicker = performance.framesIn(longestFlicker), around = performance.framesIn(0.5);
    std::vector<bool> isPlanted;
    for (int frame = 0; frame <= performance.last(); ++frame) {
        const Moment& moment = performance.moments[frame];
        const int from = std::max(frame - around, 0), to = std::min(frame + around, performance.last());
        const float pace = level(performance.moments[to].seat - performance.moments[from].seat).length() *
                           float(performance.fps / std::max(to - from, 1));
        const QVector3D point = lowerPointOf(moment, side);
        const float speed = std::min(velocityOf(performance, frame, side, point, 1).length(),
                                     velocityOf(performance, frame, side, point, -1).length());
        const float height = soleHeightOf(moment, side);
        isPlanted.push_back(facesGround(moment, side) && height < nearGround &&
                            speed < stillSpeed + pace * (height < onGround ? slideOnGround : slideNearGround));
    }
    std::vector<Run> runs;
    for (const Run& run : runsOf(isPlanted)) {
        const auto ballAt = [&](int frame) { return placeOf(performance.moments[frame], side, usualBall); };
        if (!runs.empty() && run.first - runs.back().last <= flicker + 1 &&
            ballAt(run.first).distanceToPoint(ballAt(runs.back().last)) < nearGround)
            runs.back().last = run.last;
        else
            runs.push_back(run);
    }
    // A foot that pauses in the air, as at the top of a small step, never reaches the ground.
    std::erase_if(runs, [&](const Run& run) {
        return run.last - run.first < flicker && soleHeightOf(performance.moments[run.first], side) > onGround;
    });
    return runs;
}

}  // namespace cw::mocap
