#include "core/motion/gaits/cycle.h"

#include <QtMath>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace cw::gait {

using namespace armature;

namespace {

float sine(float cycles) {
    return std::sin(2 * std::numbers::pi_v<float> * cycles);
}

float cosine(float cycles) {
    return sine(cycles + 0.25F);
}

QQuaternion about(QVector3D axis, float degrees) {
    return QQuaternion::fromAxisAndAngle(axis, degrees);
}

/// When a foot lands. Places count from the back, and `side` is 0 or 1.
float landingOf(Order order, int place, int pairs, int side) {
    const auto along = float(place), across = float(side);
    switch (order) {
    case Order::Rippling:
        return along / (pairs == 2 ? 4.0F : 3.0F) + across / 2;
    case Order::Alternating:
        return (along + across) / 2;
    case Order::Bounding:
        return 0.36F * along / float(std::max(pairs - 1, 1)) + (pairs == 1 ? 0.2F : 0.13F) * across;
    case Order::OneByOne:
        break;
    }
    return (along / float(pairs) + across) / 2;
}

/// A leg keeps a little bend, unless it has none at rest.
float reachOf(const Extremity& leg) {
    return std::max(0.96F * lengthOf(leg.joints), 0.995F * leg.joints.first().distanceToPoint(leg.joints.last()));
}

/// A foreleg of two bones has no elbow to give, and its wrist would buckle. So its shoulder rides up as far as it can.
void shrug(Poser& poser, const Extremity& leg, QVector3D root, float span, float load) {
    constexpr float mostTurn = 0.35F;  // radians
    const QVector3D axis = cross(leg.joints.first() - root, upward);
    const float slack = leg.joints.first().distanceToPoint(leg.joints.last()) - span;
    if (slack > 0 && axis.length() > 0)
        poser.bend({leg.anchor}, axis,
                   load * qRadiansToDegrees(mostTurn * std::tanh(slack / axis.length() / mostTurn)));
}

template <size_t count> float sampled(const std::array<float, count>& values, float time) {
    const auto before = size_t(time * count);
    return std::lerp(values[before % count], values[(before + 1) % count], time * count - float(before));
}

}  // namespace

Cycle::Cycle(const Skeleton& skeleton, const BodyParts& parts, const QList<Sole>& soles, const Pattern& pattern,
             const MotionRecipe& recipe)
    : m_skeleton(skeleton), m_parts(parts), m_pattern(pattern), m_bounce(float(recipe.bounce)),
      m_handedness(recipe.isMirrored ? -1 : 1),
      m_sprawls(2 * std::ranges::count_if(parts.legs, standsUpright) < parts.legs.size()),
      m_ground(std::numeric_limits<float>::max()), m_legLength(m_ground), m_lifts(parts.trimmings.size()) {
    for (const Sole& sole : soles) m_ground = std::min(m_ground, boundsOf(sole.points).low.y());
    for (qsizetype leg = 0; leg < soles.size(); ++leg) addFoot(leg, soles[leg]);
    chooseSeam();
    chooseStep(float(recipe.stride));
    for (qsizetype leg = 0; leg < soles.size(); ++leg) drawIn(leg);
    crouch({QList<QVector3D>(soles.size())});
}

float Cycle::seconds() const {
    // Legs swing as pendulums do. The bounds keep a sane tempo for a rig whose unit is not metres.
    return m_pattern.seconds * std::sqrt(std::clamp(m_legLength, 0.35F, 2.0F));
}

void Cycle::addFoot(qsizetype place, const Sole& sole) {
    const Extremity& leg = m_parts.legs[place];
    const auto pairs = int(std::ranges::count(m_parts.legs, leg.side, &Extremity::side));
    const auto behind = int(std::ranges::count(m_parts.legs.sliced(place + 1), leg.side, &Extremity::side));
    const float length = lengthOf(leg.joints);
    // A mesh may be modelled in mid-stride, with a foot in the air or far out.
    QVector3D home = leg.joints.last() - upward * (boundsOf(sole.points).low.y() - m_ground);
    if (standsUpright(leg)) {
        const float top = dot(leg.joints[0] - home, m_parts.ahead), next = dot(leg.joints[1] - home, m_parts.ahead);
        home += m_parts.ahead *
                std::clamp(0.0F, std::min(top, next) - 0.04F * length, std::max(top, next) + 0.02F * length);
    }
    m_feet.append(
        {home, landingOf(m_pattern.order, behind, pairs, leg.side == m_handedness ? 0 : 1), 2 * behind >= pairs});
    m_legLength = std::min(m_legLength, length);
}

/// The cycle starts in the longest lull between feet that land or leave, so that no jolt lies on the seam.
void Cycle::chooseSeam() {
    constexpr float plainlyLonger = 0.001F;  // of equal lulls the first, on any platform
    QList<float> jolts;
    for (const Foot& foot : std::as_const(m_feet))
        jolts << std::fmod(foot.landing, 1.0F) << std::fmod(foot.landing + m_pattern.duty, 1.0F);
    std::ranges::sort(jolts);
    jolts.append(jolts.first() + 1);
    float longest = 0;
    for (qsizetype next = 1; next < jolts.size(); ++next)
        if (const float lull = jolts[next] - jolts[next - 1]; lull > longest + plainlyLonger) {
            longest = lull;
            m_leadIn = jolts[next] - lull / 2;
        }
}

void Cycle::chooseStep(float stride) {
    constexpr float sprawledShare = 0.7F;  // such a leg spends most of its length on reaching out
    m_step = m_pattern.step * m_legLength * (m_sprawls ? sprawledShare : 1);
    // Neighbours must not tread on each other, but a gallop's feet do pass under the body.
    if (m_pattern.order != Order::Bounding || m_sprawls)
        for (qsizetype leg = 0; leg < m_feet.size(); ++leg)
            for (qsizetype other = 0; other < leg; ++other)
                if (m_parts.legs[leg].side == m_parts.legs[other].side)
                    m_step = std::min(m_step, std::max(0.85F * m_feet[leg].home.distanceToPoint(m_feet[other].home),
                                                       0.15F * m_legLength));
    m_step *= stride;
}

/// Brings a sprawled foot nearer to its hip until both ends of the step are within reach.
void Cycle::drawIn(qsizetype place) {
    const Extremity& leg = m_parts.legs[place];
    QVector3D& home = m_feet[place].home;
    const QVector3D hip = leg.joints.first() + upward * m_raised, half = m_parts.ahead * (0.6F * m_step);
    const auto overreaches = [&] {
        return std::max((home + half - hip).length(), (home - half - hip).length()) > 0.95F * reachOf(leg);
    };
    for (int round = 0; round < 25 && !standsUpright(leg) && overreaches(); ++round)
        home += (hip - home) * QVector3D(0.02F, 0, 0.02F);
}

void Cycle::crouch(const Nudges& nudges) {
    const bool endsMoveApart = m_feet.size() == 4 && !m_sprawls;
    m_dips = {};
    std::array<Dips, 2> needs{};
    for (int moment = 0; moment < moments; ++moment) {
        const float time = float(moment) / moments;
        const Poser poser = trunkAt(time, {});
        for (qsizetype leg = 0; leg < m_feet.size(); ++leg) {
            const FootPlace place = placeOf(leg, time);
            if (!place.isHeld) continue;
            const QVector3D span = hipOf(poser, leg) - place.ankle - nudges[moment * nudges.size() / moments][leg];
            const float level = span.lengthSquared() - span.y() * span.y(), reach = reachOf(m_parts.legs[leg]);
            const float need = level < reach * reach ? span.y() - std::sqrt(reach * reach - level) : 0;
            for (const bool isFront : {false, true})
                if (isFront == m_feet[leg].isFront || !endsMoveApart)
                    needs[isFront][moment] = std::max(needs[isFront][moment], need);
        }
    }
    // A walker vaults over stiff legs. A runner's give, so its body is never let up.
    const float vaulting = m_pattern.duty > 0.5F ? 0.7F * std::min(m_bounce, 1.0F) : 0;
    for (size_t end = 0; end < 2; ++end) {
        m_dips[end] = smoothAbove(needs[end]);
        for (float& dip : m_dips[end]) dip = std::lerp(std::ranges::max(needs[end]), dip, vaulting);
    }
    holdUp(m_parts.neck, m_neckLift);
    for (qsizetype place = 0; place < m_lifts.size(); ++place) holdUp(m_parts.trimmings[place].bones, m_lifts[place]);
}

bool Cycle::raise(float height) {
    constexpr float least = 0.004F, most = 0.25F;  // of a leg's length
    height = std::min(height, most * m_legLength - m_raised);
    if (!m_sprawls || !(height > least * m_legLength)) return false;
    m_raised += height;
    for (qsizetype leg = 0; leg < m_feet.size(); ++leg) drawIn(leg);
    crouch({QList<QVector3D>(m_feet.size())});
    return true;
}

/// Raises `lift` until the outer half of `bones`, where it lies near the ground, is never lower than at rest.
void Cycle::holdUp(const QList<int>& bones, float& lift) {
    constexpr float low = 0.25F, mostLift = 45;  // of a leg's length, and degrees
    constexpr int looks = 12;
    const auto drags = [&] {
        for (int look = 0; look < looks; ++look) {
            const Poser poser = trunkAt(float(look) / looks, {});
            for (const int bone : bones.sliced(bones.size() / 2))
                if (const QVector3D end = m_skeleton.bones[bone].tail;
                    poser.placeOf(bone, end).y() < std::min(end.y(), m_ground + low * m_legLength))
                    return true;
        }
        return false;
    };
    for (lift = 0; lift < mostLift && drags();) lift += 3;
}

/// A smooth curve that is nowhere lower: the mean of the greatest values round about.
Cycle::Dips Cycle::smoothAbove(const Dips& dips) {
    constexpr int window = 7;
    Dips smooth{};
    for (int start = 0; start < moments; ++start) {
        float greatest = 0;
        for (int next = start; next < start + window; ++next) greatest = std::max(greatest, dips[next % moments]);
        for (int next = start; next < start + window; ++next) smooth[next % moments] += greatest / window;
    }
    return smooth;
}

QVector3D Cycle::hipOf(const Poser& poser, qsizetype leg) const {
    const Extremity& limb = m_parts.legs[leg];
    return poser.placeOf(m_parts.carriers[limb.bones.first()], limb.joints.first());
}

FootPlace Cycle::placeOf(qsizetype leg, float time) const {
    constexpr float flatShare = 0.55F;  // of a footfall; then the heel peels off the ground
    constexpr float grazing = 0.016F;   // of a leg's length
    const Foot& foot = m_feet[leg];
    const Extremity& limb = m_parts.legs[leg];
    const float duty = m_pattern.duty, since = time + m_leadIn - foot.landing, phase = since - std::floor(since);
    const QVector3D toes = limb.tip - limb.joints.last();
    const float fullCurl = m_pattern.curl * (!standsUpright(limb) ? 0.15F : foot.isFront ? 1 : 0.6F);
    const float fullPeel = m_pattern.curl * (standsUpright(limb) ? 0.4F : 0.1F);
    const auto peeled = [&](float along, float degrees) {
        return foot.home + m_parts.ahead * (m_step * along) + toes - about(m_parts.left, degrees) * toes;
    };
    if (phase <= duty) {
        const float late = std::max(0.0F, (phase / duty - flatShare) / (1 - flatShare)), peel = fullPeel * late * late;
        return {peeled(0.5F - phase / duty, peel), about(m_parts.left, peel)};
    }
    // The foot leaves and meets the ground near the ground's own speed, so it follows through and then reaches.
    const float swung = (phase - duty) / (1 - duty), rest = 1 - swung, eased = swung * swung * (3 - 2 * swung);
    const float slope = std::min((1 - duty) / duty, m_sprawls ? 1.5F : 2.9F);
    const float along = eased - slope * swung * rest * (rest - swung) - 0.5F, arc = 4 * swung * rest;
    const float peel = fullPeel * (1 - eased), lift = m_pattern.lift * m_legLength * arc;
    return {peeled(along, peel) + upward * lift, about(m_parts.left, peel + fullCurl * arc * arc * (1.2F - swung)),
            swung, 0.6F * lift, lift < grazing * m_legLength};
}

SkeletonPose Cycle::poseAt(float time, const QList<QVector3D>& nudges, bool travels) const {
    const QVector3D shift = travels ? travel() * time : QVector3D();
    Poser poser = trunkAt(time, shift);
    for (qsizetype leg = 0; leg < m_feet.size(); ++leg) {
        const Extremity& limb = m_parts.legs[leg];
        const FootPlace place = placeOf(leg, time);
        const float arc = 4 * place.swung * (1 - place.swung);
        const QVector3D ankle = place.ankle + nudges[leg] + shift;
        if (m_feet[leg].isFront && limb.anchor >= 0 && limb.bones.size() == 2 && !m_sprawls)
            shrug(poser, limb, m_skeleton.bones[limb.anchor].head, hipOf(poser, leg).distanceToPoint(ankle), 1 - arc);
        const QVector3D hip = hipOf(poser, leg);
        QVector3D span = ankle - hip;
        // In the air a leg that snapped straight would jolt.
        if (const float reach = reachOf(limb); !place.isHeld && span.length() > reach) span *= reach / span.length();
        poser.plant(limb, hip + span, place.turn, arc);
    }
    return poser.pose();
}

Poser Cycle::trunkAt(float time, QVector3D shift) const {
    const QVector3D shoulder = m_parts.legs.first().joints.first();
    const QVector3D chest = shoulder - m_parts.left * dot(shoulder - m_parts.pelvis, m_parts.left);
    const float hind = sampled(m_dips[0], time), fore = sampled(m_dips[1], time);
    const bool isBiped = m_feet.size() < 4, bounds = m_pattern.order == Order::Bounding;
    const float lean = qRadiansToDegrees(std::atan2(
                           fore - hind, std::max(m_parts.pelvis.distanceToPoint(chest), 0.1F * m_legLength))) +
                       (isBiped ? 6 * m_pattern.haste : 0);
    time += m_leadIn;
    const float beats = bounds ? 1 : 2, beat = beats * (time - m_pattern.lowest);
    // A belly that lies low is carried clear of the ground, and does not rock.
    const float vigour = m_bounce * (m_sprawls ? 0.4F : 1), carried = m_sprawls ? 0.07F : 0;
    const float rise =
        (carried - vigour * m_pattern.bounce * cosine(beat)) * m_legLength + m_raised - (hind + fore) / 2;
    // A gallop is nose up as the hind feet push, and its back is arched just before they land.
    const float pitch = bounds ? -5 * vigour * cosine(time - 0.05F) : 0;
    const float arch = bounds && !isBiped ? 12 * vigour * cosine(time + 0.08F) : 0;
    // The hips turn toward the hind leg that reaches, and a lizard's do so most.
    const float swaying = bounds ? 0 : m_sprawls && m_feet.size() == 4 ? 9.0F : isBiped ? 5.0F : 3.0F;
    const float sway = -float(m_handedness) * swaying * cosine(time);
    // They shift over the hind leg that bears them, and sag on the other side.
    const float bearing = bounds || m_feet.size() > 4
                              ? 0
                              : float(m_handedness) * (1 - m_pattern.haste) * cosine(time - m_pattern.duty / 2);
    const float roll = 2.5F * vigour * bearing;

    Poser poser(m_skeleton, m_parts);
    poser.moveBody(about(upward, sway) * about(m_parts.left, lean + pitch - arch / 2) * about(m_parts.ahead, roll),
                   between(m_parts.pelvis, chest, 0.5F),
                   shift + upward * rise + m_parts.left * (bearing * m_legLength * (isBiped ? 0.03F : 0.008F)));
    poser.bend(m_parts.spine, m_parts.left, arch);
    poser.bend(m_parts.spine, upward, -2 * sway);
    poser.bend(m_parts.spine, m_parts.ahead, -roll);
    // The head holds its course, and nods a little after the body.
    const float nod = vigour * (bounds ? 7.0F : 3.5F) * cosine(beat - 0.15F);
    poser.bend(m_parts.neck, m_parts.left, (bounds ? 10 - pitch - arch / 2 : 0) - lean + nod - m_neckLift);
    poser.bend(m_parts.neck, upward, sway);
    for (qsizetype place = 0; place < m_lifts.size(); ++place) trail(poser, place, time, beat, vigour);
    swingArms(poser, time);
    return poser;
}

/// Each bone of a tail, ear or wing follows the one before it a little later.
void Cycle::trail(Poser& poser, qsizetype trimming, float time, float beat, float vigour) const {
    const auto& [side, bones, course] = m_parts.trimmings[trimming];
    const bool isTail = side == 0;
    const float haste = m_pattern.haste, count = float(bones.size());
    const QVector3D raising = isTail ? m_parts.left : directionOf(cross(course, upward), m_parts.left);
    const QVector3D wagging = directionOf(cross(course, m_parts.left), upward);
    // A tail that hangs streams out at speed.
    poser.bend(bones.first(1), raising, m_lifts[trimming] + (isTail ? 40 * haste * std::max(0.0F, -course.y()) : 0));
    for (qsizetype place = 0; place < bones.size(); ++place) {
        const float lag = 0.2F + 0.3F * float(place) / count;
        const QList<int> bone{bones[place]};
        poser.bend(bone, raising, vigour * (5 + 24 * haste) * (isTail ? 1 : 0.4F) * -cosine(beat - lag) / count);
        if (isTail)
            poser.bend(bone, wagging,
                       float(m_handedness) * (m_sprawls ? 14.0F : 30.0F) * (1 - haste) * sine(time - lag) / count);
    }
}

/// Each goes back as the hind leg on its side reaches ahead.
void Cycle::swingArms(Poser& poser, float time) const {
    constexpr float heldOut = 0.5F;  // the sine of the angle from the body beyond which an arm is posed for modelling
    const float haste = m_pattern.haste;
    for (const Extremity& arm : m_parts.arms) {
        const QVector3D out = m_parts.left * float(arm.side);
        const float back = (16 + 20 * haste) * float(arm.side * m_handedness) * cosine(time - 0.03F);
        if (dot(directionOf(arm.joints[1] - arm.joints[0], out), out) < heldOut) {
            poser.bend(arm.bones.first(1), m_parts.left, back);
            continue;
        }
        const QVector3D hanging = 0.3F * out - upward;
        poser.aim(arm, 0, about(m_parts.left, back) * hanging);
        poser.aim(arm, 1, about(m_parts.left, 1.3F * back - 25 - 70 * haste) * hanging);
    }
}

}  // namespace cw::gait
