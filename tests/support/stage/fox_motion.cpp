#include "tests/support/stage/fox_pose.h"

#include <QTransform>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace cw::test::fox {
namespace {

/// A cosine that repeats `beats` times a cycle and has a crest at phase `crest`.
double wave(double phase, int beats, double crest) {
    return std::cos(2 * std::numbers::pi * beats * (phase - crest));
}

/// The cubic from `from` at t = 0 to `to` at t = 1 that has the given slopes there.
template <class Value> Value hermite(Value from, Value fromSlope, Value to, Value toSlope, double t) {
    return from + (to - from) * (t * t * (3 - 2 * t)) + (fromSlope * (1 - t) - toSlope * t) * (t * (1 - t));
}

struct Key {
    double phase;
    double value;
};

/// A smooth curve through the keys that never overshoots them, and is level before the first and after the last.
double curve(double phase, const std::vector<Key>& keys) {
    if (phase <= keys.front().phase) return keys.front().value;
    if (phase >= keys.back().phase) return keys.back().value;
    const auto chord = [&](size_t i) {
        return (keys[i + 1].value - keys[i].value) / (keys[i + 1].phase - keys[i].phase);
    };
    const auto slope = [&](size_t i) {
        if (i == 0 || i + 1 == keys.size() || chord(i - 1) * chord(i) <= 0) return 0.0;
        return 2 / (1 / chord(i - 1) + 1 / chord(i));
    };
    size_t i = 0;
    while (keys[i + 1].phase < phase) ++i;
    const double span = keys[i + 1].phase - keys[i].phase;
    return hermite(keys[i].value, slope(i) * span, keys[i + 1].value, slope(i + 1) * span,
                   (phase - keys[i].phase) / span);
}

/// The foot that stands flat under an ankle at `x`, rolled onto its heel or the ball of its toes without slipping.
Foot rolled(double x, double pitch) {
    constexpr double heel = -13;
    constexpr double ball = 27;
    const double pivot = pitch < 0 ? heel : ball;
    return {QPointF(x + pivot, 0) + QTransform().rotate(pitch).map(QPointF(-pivot, -ankleHeight)), pitch};
}

/// `phase` counts from this foot's heel strike, and `middle` is the x about which it swings.
Foot walkingFoot(double phase, double middle) {
    constexpr double toeOff = 0.56;  // over a half, so that both feet are down for a moment
    constexpr double clearance = 17;
    const double pitch = curve(phase, {{0, -26}, {0.11, 0}, {0.32, 0}, {toeOff, 42}, {0.66, 58}, {0.84, 6}, {1, -26}});
    const auto planted = [&](double at, double roll) { return rolled(middle + stride * (toeOff / 2 - at), roll); };
    if (phase <= toeOff) return planted(phase, pitch);

    // The swing leaves and meets the ground at the ground's own speed.
    const double t = (phase - toeOff) / (1 - toeOff);
    const double groundSlope = -stride * (1 - toeOff);
    const double halfStance = stride * toeOff / 2;
    Foot foot = rolled(middle + hermite(-halfStance, groundSlope, halfStance, groundSlope, t), pitch);
    foot.ankle.ry() -= clearance * std::sin(std::numbers::pi * t);
    return foot;
}

/// A wave that runs out along a soft part, growing as it goes. `lag` is the phase it takes to reach the tip.
Bend ripple(double phase, int beats, double crest, double lag, double degrees) {
    return {0.5 * degrees * wave(phase, beats, crest), 0.75 * degrees * wave(phase, beats, crest + lag / 2),
            degrees * wave(phase, beats, crest + lag)};
}

/// A soft part pulled by `keys`, which its middle and tip follow later and further. The keys must end by phase 0.94.
Bend trailing(double phase, const std::vector<Key>& keys) {
    return {0.7 * curve(phase, keys), 0.9 * curve(phase - 0.03, keys), 1.1 * curve(phase - 0.06, keys)};
}

Bend operator+(const Bend& a, const Bend& b) {
    return {a.root + b.root, a.middle + b.middle, a.tip + b.tip};
}

Pose walk(double phase) {
    constexpr double lowest = 0.05;  // the body sinks just after each heel strike
    Pose pose;
    pose.hips = {1.5 * wave(phase, 2, 0.04), -123.5 + 6 * wave(phase, 2, lowest)};
    pose.lean = 5 + 1.5 * wave(phase, 2, lowest + 0.03);
    pose.nod = -6 + 2 * wave(phase, 2, lowest + 0.09);
    pose.ears = -3 + 6 * wave(phase, 2, lowest + 0.18);
    pose.nearFoot = walkingFoot(phase, nearHip.x() - 5);
    pose.farFoot = walkingFoot(std::fmod(phase + 0.5, 1), farHip.x() - 5);
    pose.swordArm = {-6 + 32 * wave(phase, 1, 0.53), 50 + 10 * wave(phase, 1, 0.6), 27 + 15 * wave(phase, 1, 0.52)};
    pose.shieldArm = {18 + 26 * wave(phase, 1, 0.03), 62 + 6 * wave(phase, 1, 0.1), 74 + 22 * wave(phase, 1, 0.03)};
    pose.tail = Bend{-3, -3, -3} + ripple(phase, 2, lowest - 0.03, 0.12, 7) + ripple(phase, 1, 0.2, 0.2, 5);
    pose.scarf = Bend{2, 3, 4} + ripple(phase, 2, lowest - 0.08, 0.2, 13);
    pose.cape = Bend{6, 12, 18} + ripple(phase, 2, lowest, 0.2, 7);
    return pose;
}

Pose idle(double phase) {
    // 0 at phase 0 and 1 at the top of the breath, `lag` later for parts that follow the chest.
    const auto swell = [&](double lag) { return (wave(phase, 1, 0.5 + lag) - wave(0, 1, 0.5 + lag)) / 2; };
    Pose pose;
    pose.hips.ry() -= 1.2 * swell(0);
    pose.breath = 0.035 * swell(0);
    pose.lean -= 1.5 * swell(0);
    pose.nod -= 2 * swell(0.12);
    pose.ears = -5 * swell(0.2);
    pose.swordArm.shoulder -= 4 * swell(0.08);
    pose.swordArm.elbow += 8 * swell(0.15);
    pose.shieldArm.shoulder += 4 * swell(0.08);
    pose.tail = {2 * swell(0.05), 5 * swell(0.17), 10 * swell(0.3)};
    pose.scarf = pose.scarf + Bend{2 * swell(0.1), 5 * swell(0.25), 10 * swell(0.4)};
    pose.cape = {0, 2 * swell(0.2), 4 * swell(0.35)};
    return pose;
}

Pose jump(double phase) {
    constexpr double crouch = 0.17;
    constexpr double takeOff = 0.28;
    constexpr double apex = 0.49;
    constexpr double landing = 0.7;
    constexpr double squash = 0.79;
    constexpr double rise = 0.3 * height;
    const double flight = std::clamp((phase - takeOff) / (landing - takeOff), 0.0, 1.0);
    const double lift = 4 * rise * flight * (1 - flight);
    // Each joint's change from rest at the five moments of the jump.
    const auto joint = [&](double low, double up, double top, double down, double landed) {
        return curve(phase,
                     {{0, 0}, {crouch, low}, {takeOff, up}, {apex, top}, {landing, down}, {squash, landed}, {1, 0}});
    };

    Pose pose;
    pose.hips += QPointF(joint(-10, 0, 0, 0, -8), joint(32, -9, 0, -4, 30) - lift);
    pose.lean += joint(18, 0, -4, 4, 16);
    pose.nod += joint(-8, -9, 0, 7, -2);
    pose.ears = joint(6, -16, -8, 12, -14);
    const double pitch = joint(0, 32, 24, 20, 0);
    pose.nearFoot = rolled(pose.nearFoot.ankle.x(), pitch);
    pose.farFoot = rolled(pose.farFoot.ankle.x(), pitch);
    const double tuck = std::pow(std::sin(std::numbers::pi * flight), 2);
    pose.nearFoot.ankle += QPointF(-6 * tuck, -lift - 20 * tuck);
    pose.farFoot.ankle += QPointF(8 * tuck, -lift - 32 * tuck);
    pose.swordArm.shoulder += joint(-26, 36, 10, -20, 22);
    pose.swordArm.elbow += joint(20, 14, 24, 6, 10);
    pose.swordArm.wrist += joint(-32, 0, -20, -34, -6);
    pose.shieldArm.shoulder += joint(-16, 24, 26, 22, 14);
    pose.tail = trailing(phase, {{0, 0}, {0.14, 6}, {0.34, -26}, {0.64, 14}, {0.8, -12}, {0.94, 0}});
    pose.scarf = pose.scarf + trailing(phase, {{0, 0}, {0.14, 10}, {0.32, -14}, {0.62, 48}, {0.9, 0}});
    pose.cape = trailing(phase, {{0, 0}, {0.3, -4}, {0.62, 36}, {0.9, 0}});
    return pose;
}

Pose attack(double phase) {
    constexpr double drawn = 0.3;
    constexpr double poised = 0.38;
    constexpr double struck = 0.52;
    constexpr double spent = 0.68;
    // Each joint's change from rest at the four moments of the thrust.
    const auto joint = [&](double back, double held, double hit, double after) {
        return curve(phase, {{0, 0}, {drawn, back}, {poised, held}, {struck, hit}, {spent, after}, {1, 0}});
    };

    Pose pose;
    pose.hips += QPointF(joint(-14, -15, 24, 26), joint(9, 10, 18, 20));
    pose.lean += joint(-11, -12, 17, 19);
    pose.nod += joint(7, 8, -13, -11);
    pose.ears = joint(6, 6, -20, 4);
    pose.nearFoot = rolled(pose.nearFoot.ankle.x(), joint(0, 0, 26, 28));
    // The leading foot slides only while it is off the ground.
    pose.farFoot.ankle.rx() += curve(phase, {{0.34, 0}, {0.5, 44}, {0.76, 44}, {0.94, 0}});
    pose.farFoot.ankle.ry() -= curve(phase, {{0.3, 0}, {0.41, 16}, {struck, 0}, {0.73, 0}, {0.85, 10}, {0.97, 0}});
    pose.swordArm.shoulder += joint(-72, -78, 116, 112);
    pose.swordArm.elbow += joint(48, 52, -32, -30);
    pose.swordArm.wrist += joint(-34, -34, 46, 46);
    pose.shieldArm.shoulder += joint(14, 16, -60, -66);
    pose.tail = trailing(phase, {{0, 0}, {0.3, 8}, {0.5, -26}, {0.7, 4}, {0.9, 0}});
    pose.scarf = pose.scarf + trailing(phase, {{0, 0}, {0.32, -6}, {0.52, 30}, {0.9, 0}});
    pose.cape = trailing(phase, {{0, 0}, {0.32, 2}, {0.52, 22}, {0.9, 0}});
    return pose;
}

}  // namespace

Pose poseAt(Move move, double phase) {
    switch (move) {
    case Move::Walk:
        return walk(phase);
    case Move::Idle:
        return idle(phase);
    case Move::Jump:
        return jump(phase);
    case Move::Attack:
        return attack(phase);
    }
    Q_UNREACHABLE();
}

}  // namespace cw::test::fox
