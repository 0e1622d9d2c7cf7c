#include "core/motion/presets/presets.h"

#include "core/base/names.h"
#include "core/base/safe_files.h"
#include "core/motion/mocap/footfalls.h"
#include "core/motion/presets/keyed_motion.h"
#include "core/motion/retarget/planting.h"

#include <QDir>

namespace cw {
namespace {

using namespace mocap;
using enum BoneRole;
using Values = KeyedCurve::Values;

constexpr double sampleRate = 120;  // fine enough to be played at any tempo
constexpr float hipWidth = 0.11F;   // legs from the middle

template <class Value> Value sided(const Value& left, int side) {
    return side == 0 ? left : mirrored(left);
}

QQuaternion trunkTurn(const Values& values) {
    const float bow = values[0], turn = values[1], lean = values[2];
    return about(upward, turn) * about(leftward, bow) * about(forward, -lean);
}

/// A collar bone rises as its arm passes the level, and comes forward with it.
QQuaternion collarTurn(QVector3D upperArm) {
    constexpr float mostShrug = 18, mostReach = 12;  // degrees
    return about(upward, -mostReach * upperArm.z()) * about(forward, mostShrug * eased((upperArm.y() + 0.6F) / 1.6F));
}

void poseArm(Moment& moment, int side, const Values& arm, const Values& hand) {
    const float swing = arm[0], spread = arm[1], twist = arm[2], elbow = arm[3];
    const float flex = hand[0], tilt = hand[1], roll = hand[2];
    const QQuaternion upper = about(leftward, -swing) * about(forward, spread - 90) * about(leftward, twist);
    const QQuaternion lower = upper * about(upward, -elbow) * about(leftward, roll / 2);
    const auto set = [&](BoneRole role, const QQuaternion& turn) {
        moment.turns[onSide(role, side)] = moment.turns[Chest] * sided(turn, side);
    };
    moment.grips[side] = std::clamp(hand[3], 0.0F, 1.0F);
    set(LeftCollar, collarTurn(upper * leftward));
    set(LeftUpperArm, upper);
    set(LeftForearm, lower);
    set(LeftHand, lower * about(leftward, roll / 2) * about(forward, -flex) * about(upward, -tilt));
}

/// Nears a straight leg gently, since the last hundredth of its length takes sixteen degrees of the knee.
QVector3D softened(QVector3D reach) {
    constexpr float give = 0.012F;  // legs
    const float excess = reach.length() - (1 - give);
    return excess > 0 ? reach.normalized() * (1 - give * std::exp(-excess / give)) : reach;
}

/// The foot rocks on its heel or its ball, and swivels on its ball.
void poseLeg(Moment& moment, int side, const Values& foot, float strideShare) {
    const QVector3D spot(foot[0], foot[1], foot[2] * strideShare);
    const QQuaternion rock = about(leftward, foot[3]), swivel = about(upward, foot[4]);
    const QVector3D pivot = foot[3] > 0 ? usualBall : usualHeel;
    const QVector3D ankle = spot + usualBall + swivel * (pivot - usualBall - rock * pivot);
    moment.ankles[side] = sided(ankle, side) - moment.seat;
    moment.turns[onSide(LeftFoot, side)] = moment.turns[onSide(LeftToes, side)] = sided(swivel * rock, side);
    const QQuaternion& hips = moment.turns[Hips];
    QQuaternion &thigh = moment.turns[onSide(LeftThigh, side)], &shin = moment.turns[onSide(LeftShin, side)];
    constexpr float kneeShare = 0.7F;  // of the foot's turn away from the hips, by which the knee follows it
    thigh = shin = about(upward, kneeShare * wrapped(headingOf(sided(swivel, side)) - headingOf(hips))) * hips;
    bendLeg(thigh, shin, 0.5F, 0.5F, softened(moment.ankles[side] - hips * armAxis(side) * hipWidth));
}

float meanOf(const KeyedCurve& curve, size_t part, float seconds) {
    constexpr int samples = 64;
    float sum = 0;
    for (int sample = 0; sample < samples; ++sample) sum += curve.at(seconds * float(sample) / samples)[part];
    return sum / samples;
}

/// Widens or narrows the way that one of a curve's numbers swings about its mean.
void amplify(KeyedCurve& curve, size_t part, float seconds, float times) {
    const float mean = meanOf(curve, part, seconds);
    for (KeyedCurve::Key& key : curve.keys) key.values[part] = mean + (key.values[part] - mean) * times;
}

Performance acted(KeyedMotion motion, const MotionRecipe& recipe) {
    const float strideShare = motion.stride == 0 ? 1 : float(recipe.stride);
    if (motion.loops) {
        // The top of the bounce stays where it is, since the legs can get no longer.
        const auto heightOf = [](const KeyedCurve::Key& key) { return key.values[1]; };
        const float top = heightOf(std::ranges::max(motion.seat.keys, {}, heightOf));
        for (KeyedCurve::Key& key : motion.seat.keys)
            key.values[1] = top - (top - key.values[1]) * float(recipe.bounce);
    }
    // Hips, shoulders and arms swing with the length of the step, and a foot rocks no more than it steps.
    for (KeyedCurve* curve : {&motion.hips, &motion.chest}) amplify(*curve, 1, motion.seconds, strideShare);
    for (KeyedMotion::Side& side : motion.sides) {
        amplify(side.arm, 0, motion.seconds, strideShare);
        for (KeyedCurve::Key& key : side.foot.keys) key.values[3] *= std::min(strideShare, 1.0F);
    }
    const int steps = qRound(motion.seconds * sampleRate);
    Performance performance{steps / double(motion.seconds), {}, motion.loops};
    for (int step = 0; step <= steps; ++step) {
        const float done = float(step) / float(steps), time = motion.seconds * done;
        Moment& moment = performance.moments.emplace_back();
        const Values seat = motion.seat.at(time);
        moment.seat = {seat[0], seat[1], (seat[2] + motion.stride * done) * strideShare};
        ByRole<QQuaternion>& turns = moment.turns;
        turns[Hips] = trunkTurn(motion.hips.at(time));
        turns[Chest] = trunkTurn(motion.chest.at(time));
        turns[Head] = trunkTurn(motion.head.at(time));
        turns[Spine] = QQuaternion::slerp(turns[Hips], turns[Chest], 0.5F);
        turns[Neck] = QQuaternion::slerp(turns[Chest], turns[Head], 0.5F);
        for (int side = 0; side < 2; ++side) {
            const KeyedMotion::Side& curves = motion.sides[side];
            poseArm(moment, side, curves.arm.at(time), curves.hand.at(time));
            poseLeg(moment, side, curves.foot.at(time), strideShare);
        }
    }
    return performance;
}

}  // namespace

QStringList presetNames() {
    return {"walk",  "run",      "idle",   "dance",  "wave", "jump", "kick",
            "punch", "sit-down", "crouch", "attack", "hit",  "death"};
}

QString presetCalled(const QString& word) {
    const auto plain = [](QString text) { return text.toLower().remove(' ').remove('-').remove('_'); };
    for (const QString& name : presetNames())
        if (plain(name) == plain(word) || name.section('-', 0, 0) == plain(word)) return name;
    return {};
}

Routine presetRoutine(const QString& name, const MotionRecipe& recipe) {
    return keyedRoutine(":/motions/" + name + ".json", recipe);
}

Routine keyedRoutine(const QString& path, const MotionRecipe& recipe) {
    constexpr qint64 mostBytes = 1 << 20;
    const KeyedMotion motion = parsedKeyedMotion(readWhole(path, mostBytes), QDir::toNativeSeparators(path));
    return routineOf(stemOf(path), acted(motion, recipe), recipe);
}

}  // namespace cw
