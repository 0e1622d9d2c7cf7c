#include "core/render/puppet/pose/projector.h"

#include "core/motion/mocap/footfalls.h"

namespace cw::puppet {
namespace {

using mocap::upward;

constexpr float standingSeat = 0.99F;  // legs

/// How the arms of a person who stands at ease point, on the left.
const QVector3D easyUpperArm(0.16F, -0.987F, 0), easyForearm(0.07F, -0.94F, 0.33F);

QVector3D onItsSide(QVector3D left, int side) {
    return side == 0 ? left : mocap::mirrored(left);
}

/// Positive with the heel up.
float pitchOf(const QQuaternion& foot) {
    const QVector3D toes = foot * mocap::forward, up = foot * upward;
    return std::atan2(-toes.y(), up.y());
}

/// Where the ankle would be if the foot did not rock on its heel or its ball.
QVector3D spotOf(const Glimpse::Side& side) {
    const float pitch = pitchOf(side.foot);
    const QVector3D pivot = pitch > 0 ? mocap::usualBall : mocap::usualHeel;
    return side.ankle + mocap::about(mocap::leftward, pitch / degree) * pivot - pivot;
}

/// A leg that has a little less room gets shorter by up to `give` of its length, and only then bends.
Point kneeOf(Point hip, Point ankle, float thigh, float shin, float give, float side) {
    const float slack = std::max(0.F, 1 - lengthOf(ankle - hip) / (thigh + shin));
    const float kept = 1 - saturated(slack, give);
    return jointBetween(hip, ankle, thigh * kept, shin * kept, side);
}

/// The same, with whatever bend the leg was drawn with.
Point drawnKneeOf(const Member& drawn, Point hip, Point ankle, float give, float side) {
    const auto bent = [&](Point from, Point to) {
        return kneeOf(from, to, drawn.upperLength(), drawn.lowerLength(), give, side);
    };
    return bent(hip, ankle) +
           (drawn.middle - bent(drawn.root, drawn.end)) * turnBy(turnFrom(drawn.end - drawn.root, ankle - hip));
}

}  // namespace

Projector::Projector(const Build& build, const Rehearsal& rehearsal)
    : m_build(build), m_rehearsal(rehearsal), m_drawn(build.understudied()),
      m_isGait(rehearsal.played().clip.strideSpeed.has_value()), m_facing(build.facing) {
    constexpr float stepInRobe = 0.4F;  // of a free one
    if (m_drawn.legs[0].root.real() < m_drawn.legs[1].root.real()) m_leftward = -1;
    m_leg = (m_drawn.legs[0].length() + m_drawn.legs[1].length()) / 2;
    m_stepLength = m_leg * (build.areLegsFree ? 1 : stepInRobe);
    m_ground =
        std::max(m_drawn.legs[0].end.imag() + build.feet[0].depth, m_drawn.legs[1].end.imag() + build.feet[1].depth);
    chooseViews();
    measureSeat();
}

void Projector::chooseViews() {
    constexpr float fallen = 0.45F;  // the height of the hips' up
    constexpr float obliqueness = 0.8F;
    const std::vector<Glimpse>& glimpses = m_rehearsal.glimpses();
    if (m_facing == 0 &&
        std::ranges::any_of(glimpses, [](const Glimpse& one) { return (one.hips * upward).y() < fallen; }))
        m_facing = m_leftward;
    QVector3D arms, legs;
    for (const Glimpse& glimpse : glimpses)
        for (int side = 0; side < 2; ++side) {
            const QVector3D arm = glimpse.sides[side].upperArm - onItsSide(easyUpperArm, side);
            const QVector3D leg = glimpse.sides[side].ankle - glimpses.front().sides[side].ankle;
            arms += arm * arm;
            legs += leg * leg;
        }
    const auto spreadOf = [](QVector3D sums) {
        return obliqueness * ramp(sums.x() / (sums.x() + sums.z() + 1e-3F), 0.3F, 0.7F);
    };
    m_armSpread = spreadOf(arms);
    // One arm that is lifted out to the side reads best ahead of the body. Two go opposite ways.
    if (const int leading = m_rehearsal.leadingArm(); leading >= 0) m_armSpread *= leading == 0 ? m_facing : -m_facing;
    m_legSpread = m_isGait ? 0 : spreadOf(legs);
}

void Projector::measureSeat() {
    constexpr float usualLeg = 0.46F, liveliness = 1.25F;       // heights; a sprite needs more bounce than a person has
    constexpr float leastBounce = 1.25F;                        // cells of pixel art, so that rounding leaves some
    constexpr float nearStanding = 0.94F, usualStagger = 0.2F;  // legs
    const std::vector<Glimpse>& glimpses = m_rehearsal.glimpses();
    const auto [lowest, highest] = std::ranges::minmax(glimpses, {}, [](const Glimpse& one) { return one.seat.y(); });
    for (const Glimpse& glimpse : glimpses) m_seat += glimpse.seat / float(glimpses.size());
    if (!m_rehearsal.played().clip.loops && !m_isGait) m_seat = glimpses.front().seat;
    m_seat.setY(highest.seat.y() > nearStanding ? std::min(highest.seat.y(), standingSeat) : standingSeat);
    if (m_isGait && m_facing != 0) m_seat = {m_seat.x(), 1, 0};
    m_bounce = liveliness * std::max(m_leg, usualLeg * m_build.height);
    if (const float range = highest.seat.y() - lowest.seat.y(); range > 0.015F)
        m_bounce = std::max(m_bounce, leastBounce * m_build.pixel / range);

    for (int side = 0; side < 2; ++side) {
        // The narrowest stance is the drawn one, so that the legs never cross. Those of a profile stand side by side.
        const auto outward = [&](const Glimpse& one) { return onItsSide(one.sides[side].ankle, side).x(); };
        const QVector3D first = spotOf(glimpses.front().sides[side]);
        m_feet[side] = {std::ranges::min(glimpses, {}, outward).sides[side].ankle.x(), 0,
                        m_build.hiddenLeg >= 0 ? 0 : std::clamp(first.z(), -usualStagger, usualStagger)};
        if (m_isGait && m_facing != 0 && m_build.areLegsFree) {
            const Member& leg = m_drawn.legs[side];
            m_rise += std::max(0.F, leg.length() - (m_ground - m_build.feet[side].depth - leg.root.imag())) / 2;
        }
    }
}

float Projector::pace() const {
    const QVector3D velocity = m_rehearsal.played().velocity;
    if (!m_isGait) return 0;
    return m_facing == 0 ? 0 : m_facing * velocity.z() * m_stepLength;
}

Point Projector::onScreen(QVector3D way) const {
    return {m_facing == 0 ? m_leftward * way.x() : m_facing * way.z(), -way.y()};
}

float Projector::leanOf(const QQuaternion& turn) const {
    if (m_facing != 0) {
        // A large head makes any lean look larger. A fall still goes all the way.
        const float head = 1 + m_drawn.neck.imag() / m_build.height, lean = turnFrom({0, -1}, onScreen(turn * upward));
        return lean * (1 - 0.4F * ramp(head, 0.2F, 0.4F) * (1 - ramp(std::abs(lean), 45 * degree, 85 * degree)));
    }
    return m_leftward * std::asin(std::clamp((turn * upward).x(), -1.F, 1.F));
}

void Projector::poseTrunk(const Glimpse& glimpse, Attitude& attitude) const {
    constexpr float slight = 0.07F;                         // legs, within which a rise or fall is a bounce
    constexpr float swayOfGait = 1.3F, swayAtRest = 0.45F;  // of a person's, from side to side
    constexpr float leastTrunk = 0.8F;                      // of its length, as it bows to the viewer
    constexpr float neckPlay = 0.02F;                       // heights by which the head may slide on the body
    const QVector3D way = glimpse.seat - m_seat;
    const float fall = -way.y() * m_leg + saturated(-way.y(), slight) * (m_bounce - m_leg) *
                                              (1 - ramp(std::abs(way.y()), slight, 5 * slight));
    const float aside = onScreen(way).real();
    const float across = m_facing != 0 ? aside * m_leg
                         : m_isGait    ? aside * swayOfGait * std::max(m_leg, m_bounce * 0.8F)
                                       : (aside - (1 - swayAtRest) * saturated(aside, 0.15F)) * m_leg;
    attitude.pelvis += Point(across, fall - m_rise);

    // A wide figure's rim would heave if it tilted as far as a person's hips do.
    const float calm = m_facing == 0 ? 0.6F : 1;
    attitude.hipsTurn = calm * leanOf(glimpse.hips) * (m_facing == 0 ? 0.6F : 1);
    attitude.chestTurn = calm * leanOf(glimpse.chest);
    const float bow = (glimpse.chest * upward).z();
    // Seen from the front, a slight bow is a breath going out.
    const float trunk = m_facing != 0 ? 1
                                      : std::max(leastTrunk, std::sqrt(std::max(0.F, 1 - bow * bow))) -
                                            (m_isGait ? 0 : 0.2F * saturated(bow, 0.15F));
    const float lean = attitude.hipsTurn + 0.6F * shortest(attitude.chestTurn - attitude.hipsTurn);
    attitude.neck = attitude.pelvis + (m_drawn.neck - m_drawn.pelvis) * turnBy(lean) * trunk;

    const float play = neckPlay * m_build.height;
    const float mostTilt = std::min(25 * degree, 2 * play / std::max(m_build.neckWidth, play));
    attitude.headTurn = attitude.chestTurn + saturated(shortest(leanOf(glimpse.head) - attitude.chestTurn), mostTilt);
    if (m_facing == 0) attitude.nod = {0, play * std::clamp(1.5F * (glimpse.head * upward).z(), -0.2F, 1.F)};
    attitude.chin = attitude.onHead(m_drawn.chin, m_drawn);
}

Point Projector::armOnScreen(QVector3D way, int side) const {
    if (m_facing != 0) return {m_facing * way.z() + m_armSpread * way.x(), -way.y()};
    // A swinging arm comes in across the body. One that is lifted towards the viewer would vanish, so it goes out.
    constexpr float inward = -0.16F, outward = 0.9F, fromAbove = 0.1F;
    const float slant = m_isGait ? inward * way.z() : outward * ramp(way.y(), -0.8F, -0.2F) * std::abs(way.z());
    const float aside = side == 0 ? slant : -slant;
    return {m_leftward * (way.x() + aside), -way.y() + fromAbove * way.z()};
}

Member Projector::armOf(const Glimpse& glimpse, const Attitude& attitude, int side) const {
    constexpr float heldOut = 48 * degree, folded = 55 * degree;
    constexpr float swingOfLaden = 0.45F, swingOfClinging = 0.55F;  // of an empty arm's that hangs free
    constexpr float turnOfBlade = 0.4F, turnOfRaisedBlade = 0.55F;  // of its forearm's
    constexpr float tiltOfLoad = 22 * degree, mostWrist = 55 * degree;
    constexpr float leastLength = 0.68F;
    const Member& drawn = m_drawn.arms[side];
    const Build::Arm& arm = m_build.arms[side];
    const Point shoulder = attitude.onChest(drawn.root, m_drawn);
    if (!arm.isFree)
        return {shoulder, attitude.onChest(drawn.middle, m_drawn), attitude.onChest(drawn.end, m_drawn),
                attitude.chestTurn, attitude.chestTurn};
    const Point upper = drawn.middle - drawn.root, lower = drawn.end - drawn.middle, down(0, 1);
    const float lift = turnFrom(down, drawn.end - drawn.root);
    const float outward = drawn.end.real() < m_drawn.neck.real() ? -1 : 1;
    const bool isOut = std::abs(lift) > heldOut && std::abs(turnFrom(down, upper)) > heldOut / 2;
    const bool comesDown = isOut && !arm.holds,
               isLaden = arm.holds || (!isOut && std::abs(turnFrom(upper, lower)) > folded);

    // What an arm that clings to the body would uncover is a guess, so it swings less.
    const float clinging = m_facing == 0 && !comesDown ? ramp(arm.contact, 0.1F, 0.4F) : 0;
    const float swing = (isLaden ? swingOfLaden : 1) * std::lerp(1.F, swingOfClinging, clinging);
    // The further the motion takes an arm from hanging, the less it matters how the arm was drawn.
    float raised = 0;
    const auto boneOf = [&](QVector3D way, QVector3D easy, Point bone, float clearance) {
        easy = onItsSide(easy, side);
        if (!(m_isGait && isLaden)) raised = std::max(raised, ramp(mocap::angleBetween(way, easy), 35, 95));
        const Point now = armOnScreen(way, side), atEase = armOnScreen(easy, side);
        Point base = bone;
        if (comesDown) base = m_build.facing != 0 ? atEase : down * turnBy(-outward * clearance);
        const float gain = std::lerp(swing, 1.F, raised);
        const float length = std::clamp(lengthOf(now) / lengthOf(atEase), leastLength, 1.F);
        return unitOf(base) * turnBy(gain * turnFrom(atEase, now) + raised * turnFrom(base, atEase)) *
               (lengthOf(bone) * std::lerp(1.F, length, m_facing == 0 ? gain : gain / 3));
    };
    const Point elbow = shoulder + boneOf(glimpse.sides[side].upperArm, easyUpperArm, upper, arm.clearances[0]);
    const Point forearm =
        boneOf(glimpse.sides[side].forearm, easyForearm, lower, arm.clearances[1] + (m_isGait ? 5 * degree : 0));
    const float turn = turnFrom(lower, forearm);
    if (!arm.holds) return {shoulder, elbow, elbow + forearm, turn, turn};
    // A staff, a shield or a book stays upright, unless the figure falls, and a blade turns less than the arm does.
    const float fallen = attitude.chestTurn * ramp(std::abs(attitude.chestTurn), 30 * degree, 70 * degree);
    // An arm goes further round forwards than backwards, which tells which way a turn of over half went.
    const float usual = -50 * degree * (m_facing != 0 ? m_facing : outward),
                upperTurn = turnFrom(upper, elbow - shoulder);
    const float swung = usual + shortest(upperTurn - fallen - usual) + shortest(turn - upperTurn);
    const float prop = fallen + (arm.wields ? std::lerp(turnOfBlade, turnOfRaisedBlade, raised) * swung
                                            : tiltOfLoad * std::sin(swung));
    return {shoulder, elbow, elbow + forearm, turn - saturated(fallen + swung - prop, mostWrist), prop};
}

Member Projector::legFromTheSide(const Glimpse& glimpse, const Attitude& attitude, int side) const {
    constexpr float give = 0.035F, usualFoot = 0.24F;  // legs
    const Member& drawn = m_drawn.legs[side];
    const Build::Foot& foot = m_build.feet[side];
    const QVector3D spot = spotOf(glimpse.sides[side]), way = spot - m_feet[side];
    const Point hip = attitude.onHips(drawn.root, m_drawn);
    Point ankle = drawn.end + Point(m_facing * way.z() + m_legSpread * way.x(), -spot.y()) * m_leg;
    if (m_isGait) {
        // Legs that were drawn side by side pass each other nearer the middle.
        const float middle = (m_drawn.legs[0].root.real() + m_drawn.legs[1].root.real()) / 2;
        ankle = {std::lerp(drawn.root.real(), middle, 0.75F) + m_facing * spot.z() * m_stepLength,
                 m_ground - foot.depth - std::max(0.F, spot.y()) * m_stepLength};
        if (!m_build.areLegsFree) ankle.real(drawn.end.real() + m_facing * spot.z() * m_stepLength);
    }
    // A long foot on a short leg rocks less, and each rocks on its own heel or toe.
    const float pitch = pitchOf(glimpse.sides[side].foot);
    const float share = std::clamp(usualFoot * m_leg / std::max(foot.right - foot.left, 1.F), 0.5F, 0.85F);
    const float turn = m_build.areLegsFree ? m_facing * pitch * share : 0;
    const Point pivot(0.8F * (turn > 0 ? foot.right : foot.left), foot.depth);
    ankle += pivot - pivot * turnBy(turn);
    if (!m_isGait) return {hip, drawnKneeOf(drawn, hip, ankle, give, -m_facing), ankle, turn};
    const float scale = (m_ground - foot.depth - drawn.root.imag() + m_rise) / drawn.length();
    const float kept = std::clamp(scale, 0.7F, 1.4F);
    return {hip, kneeOf(hip, ankle, drawn.upperLength() * kept, drawn.lowerLength() * kept, give, -m_facing), ankle,
            turn};
}

Member Projector::legFromTheFront(const Glimpse& glimpse, const Attitude& attitude, int side) const {
    const Member& drawn = m_drawn.legs[side];
    const Glimpse::Side& own = glimpse.sides[side];
    const Point hip = attitude.onHips(drawn.root, m_drawn);
    const float outward = side == 0 ? m_leftward : -m_leftward;
    const QVector3D way = spotOf(own) - m_feet[side];
    if (!m_isGait) {
        constexpr float give = 0.16F, slant = 0.75F;  // what a foot does towards the viewer, it does outwards
        const float lead = way.z() - (spotOf(glimpse.sides[1 - side]) - m_feet[1 - side]).z();
        const float ahead = std::hypot(std::max(lead, 0.F), 0.1F) - 0.1F;
        const Point ankle =
            drawn.end +
            Point(m_leftward * way.x() + outward * slant * ahead, -std::max(0.F, way.y())) *
                (m_build.areLegsFree ? m_leg : std::lerp(m_stepLength, m_leg, ramp(glimpse.seat.y(), 1, 1.1F)));
        const float swing = turnFrom(drawn.end - drawn.root, ankle - hip) * ramp(way.y(), 0.05F, 0.4F);
        return {hip, drawnKneeOf(drawn, hip, ankle, give, -outward), ankle, 0.7F * swing};
    }
    // Seen from a little above, the foot that is behind is higher up, and a lifted one higher still.
    constexpr float fromAbove = 0.1F, lifting = 1.15F, mostLift = 0.45F, liftInRobe = 0.045F;
    constexpr float narrowing = 0.45F;  // of the way from a wide stance to under the hips
    const float behind = std::max(0.F, glimpse.seat.z() + 0.1F - own.ankle.z());
    const float lift = saturated(lifting * std::max(0.F, own.ankle.y() - 0.01F) + fromAbove * behind, mostLift);
    if (!m_build.areLegsFree) {
        const float hem = std::max(liftInRobe * m_build.height, 2 * m_build.pixel) * saturated(lift / 0.2F, 1.2F);
        const Point ankle = drawn.end - Point(0, hem);
        return {hip, drawn.middle + (hip - drawn.root + ankle - drawn.end) / 2.F, ankle};
    }
    const float splay = std::max(0.F, outward * (drawn.end - drawn.root).real());
    const Point ankle(drawn.end.real() - outward * narrowing * splay + m_leftward * way.x() * m_leg / 2,
                      m_ground - m_build.feet[side].depth - lift * m_leg);
    // The thigh shortens as the knee comes forward, and the shin as the foot goes back.
    const float thigh = std::max(0.2F, glimpse.seat.y() - own.knee.y()),
                shin = std::max(0.2F, own.knee.y() - own.ankle.y());
    const float upper = drawn.upperLength() * std::sqrt(thigh), lower = drawn.lowerLength() * std::sqrt(shin);
    const Point crook = drawn.middle - mixed(drawn.root, drawn.end, drawn.upperLength() / drawn.length());
    constexpr float kneeOut = 0.12F;  // of the lift
    return {hip, mixed(hip, ankle, upper / (upper + lower)) + crook + outward * kneeOut * lift * m_leg, ankle};
}

Attitude Projector::attitudeAt(double share) const {
    const Glimpse glimpse = m_rehearsal.at(share);
    Attitude attitude = m_drawn;
    poseTrunk(glimpse, attitude);
    for (int side = 0; side < 2; ++side) {
        attitude.arms[side] = armOf(glimpse, attitude, side);
        attitude.legs[side] =
            m_facing == 0 ? legFromTheFront(glimpse, attitude, side) : legFromTheSide(glimpse, attitude, side);
    }
    return attitude;
}

Warp Projector::warpAt(double share) const {
    constexpr float leg = 0.45F, mostSquash = 0.25F;  // heights
    const Glimpse glimpse = m_rehearsal.at(share);
    const float facing = m_facing == 0 ? 1 : m_facing;
    const auto seen = [&](QVector3D way) { return facing * way.z() + (m_facing == 0 ? way.x() : 0); };
    const QVector3D hips = glimpse.hips * upward;
    const float fallen = ramp(-hips.y(), -0.8F, -0.2F), rise = (glimpse.seat.y() - m_seat.y()) * leg;
    const float tall = 1 + (1 - fallen) * saturated(std::min(rise, 0.F), mostSquash);
    const float roll = fallen * std::atan2(seen(hips), hips.y());
    return {.shift = {(1 - fallen) * seen(glimpse.seat - m_seat) * leg / 2,
                      -std::max(rise, 0.F) - std::abs(std::sin(roll)) * m_build.halfWidth / m_build.height},
            .bend = (1 - fallen) * 0.3F * seen(glimpse.chest * upward),
            .wide = 1 / std::sqrt(tall),
            .tall = tall,
            .roll = roll};
}

}  // namespace cw::puppet
