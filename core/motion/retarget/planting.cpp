#include "core/motion/retarget/planting.h"

#include "core/motion/mocap/footfalls.h"
#include "core/motion/retarget/clearance.h"

namespace cw::mocap {
namespace {

using enum BoneRole;

constexpr double fadeTime = 0.25;      // s in which a foot that has left the ground gets back to its own path
constexpr double settleTime = 0.1;     // s over which the hips give way to the legs
constexpr float straightest = 0.998F;  // share of a leg's length; a knee that locks would snap

/// The point of a foot that touches the ground first, and how high the ankle is then.
struct Support {
    QVector3D point{};
    float height = 0;
};

Support supportOf(const Sole& sole, const QQuaternion& turn) {
    const QVector3D down = turn.conjugated() * legAxis;
    const QVector3D lowest = std::ranges::max(sole.outline, {}, [&](QVector3D point) { return dot(point, down); });
    if (sole.toeLength == 0) return {lowest, dot(lowest, down)};
    // Toes that bend stay flat while the heel rises, so the foot hinges on their joint.
    const Support onToes{sole.ball, dot(sole.ball, down) + sole.ball.y() + sole.depth};
    const bool isHeelUp = down.z() > 0 && down.y() < 0;
    return isHeelUp || onToes.height > dot(lowest, down) ? onToes : Support{lowest, dot(lowest, down)};
}

/// In degrees; positive with the heel up.
float pitchOf(const QQuaternion& foot) {
    const QVector3D ahead = about(upward, -headingOf(foot)) * foot * forward;
    return qRadiansToDegrees(std::atan2(-ahead.y(), ahead.z()));
}

/// Follows `values` on a leash of the length `slack`, and so stands still while they only waver.
std::vector<float> slackened(std::vector<float> values, float slack) {
    for (float held = values.front(); float& value : values)
        value = held = std::clamp(held, value - slack, value + slack);
    return values;
}

/// One leg through the whole performance.
struct Leg {
    int side = 0;
    std::vector<Run> footfalls{};
    std::vector<QQuaternion> feet{};
    std::vector<QVector3D> hips{};    ///< from the seat
    std::vector<QVector3D> free{};    ///< the ankle, from the seat, if the bones point as the source's do
    std::vector<float> spans{};       ///< from the hip to that
    std::vector<QVector3D> ankles{};  ///< where it is to be, in the world
    std::vector<float> lifts{};       ///< the room that it needs above the ground
    std::vector<float> pivots{};      ///< from 0 to 1 as it gets onto its ball to swivel
    std::vector<float> handicaps{};   ///< for each point of its tread, how much higher it counts than it is
};

/// What a foot's skin does in one frame.
struct Touch {
    float height = 0;  ///< of its lowest point
    QVector3D slip{};  ///< of the lowest part, since the frame before
};

std::vector<QVector3D> skinned(const std::vector<SkinPoint>& points, const std::vector<Placing>& placings,
                               const Marionette& marionette) {
    std::vector<std::optional<QMatrix4x4>> moves(placings.size());
    std::vector<QVector3D> places;
    places.reserve(points.size());
    for (const auto& [place, influence] : points) {
        QVector3D sum;
        for (int index = 0; index < Influence::most && influence.shares[index] > 0; ++index) {
            const int bone = influence.bones[index];
            if (!moves[bone]) {
                moves[bone].emplace().translate(placings[bone].head);
                moves[bone]->rotate(placings[bone].move);
                moves[bone]->translate(-marionette.restHead(bone));
            }
            sum += moves[bone]->map(place) * influence.shares[index];
        }
        places.push_back(sum);
    }
    return places;
}

/// What is within `band` of the lowest point counts as touching, so a flat foot is held by its middle.
Touch touchOf(const std::vector<QVector3D>& before, const std::vector<QVector3D>& now,
              const std::vector<float>& handicaps, float band) {
    const auto heightOf = [&](size_t index) { return std::max(before[index].y(), now[index].y()) + handicaps[index]; };
    Touch touch{now.front().y()};
    float lowest = heightOf(0), total = 0;
    for (size_t index = 0; index < now.size(); ++index) {
        touch.height = std::min(touch.height, now[index].y());
        lowest = std::min(lowest, heightOf(index));
    }
    for (size_t index = 0; index < now.size(); ++index) {
        const float weight = std::max(1 - (heightOf(index) - lowest) / band, 0.0F);
        touch.slip += level(now[index] - before[index]) * weight;
        total += weight;
    }
    touch.slip /= total;
    return touch;
}

/// The skin of a thick shin dips below the sole as the ankle bends. Were it held, the whole foot would skate round
/// it, so it is held only if the foot's own skin is clearly off the ground.
std::vector<float> handicapsOf(const Marionette& marionette, const Bulk& bulk, int side) {
    constexpr float clearlyOff = 0.006F;  // of the height
    std::vector<float> handicaps;
    for (const SkinPoint& point : bulk.treads[side]) {
        const bool isShin = marionette.roleOf(point.influence.bones[0]) == int(onSide(LeftShin, side));
        handicaps.push_back(isShin ? clearlyOff * bulk.height : 0);
    }
    return handicaps;
}

/// For each of a planted foot's `headings`, from 0 while it stands still to 1 around a swivel.
std::vector<float> pivotsOf(const std::vector<float>& headings, int radius) {
    constexpr float clearTurn = 6;  // degrees within the radius
    const int last = int(headings.size()) - 1;
    std::vector<float> pivots;
    for (int frame = 0; frame <= last; ++frame)
        pivots.push_back(eased(
            std::abs(headings[std::min(frame + radius, last)] - headings[std::max(frame - radius, 0)]) / clearTurn));
    return envelopeOf(pivots, radius);
}

/// Hips that are broad for their legs would swing the feet off the ground, so they turn less against them.
void calmHips(Performance& performance, const Physique& physique) {
    constexpr float broadest = 0.5F;  // legs between the hip joints; a person's are 0.22 apart
    const float excess =
        1 - broadest * physique.leg / physique.joints[LeftThigh].distanceToPoint(physique.joints[RightThigh]);
    if (!(excess > 0)) return;
    std::vector<QVector3D> lefts;
    for (const Moment& moment : performance.moments)
        lefts.push_back(level(moment.turns[LeftFoot] * leftward + moment.turns[RightFoot] * leftward));
    lefts = smoothed(lefts, performance.framesIn(fadeTime));
    for (size_t frame = 0; frame < lefts.size(); ++frame) {
        QQuaternion& hips = performance.moments[frame].turns[Hips];
        const float uprightness = eased(2 * (hips * upward).y());
        hips = QQuaternion::slerp(hips, aimed(hips, leftward, lefts[frame]), excess * uprightness);
    }
}

class Planter {
public:
    Planter(Performance& performance, const Marionette& marionette, const Bulk& bulk)
        : m_performance(performance), m_moments(performance.moments), m_marionette(marionette),
          m_physique(marionette.physique()), m_bulk(bulk), m_count(int(m_moments.size())) {
        for (int side = 0; side < 2; ++side)
            m_legs[side] = {.side = side,
                            .footfalls = footfallsOf(performance, side),
                            .handicaps = handicapsOf(marionette, bulk, side)};
        const float ankleHeight = bulk.ground + (bulk.soles[0].depth + bulk.soles[1].depth) / 2;
        for (Moment& moment : m_moments) {
            moment.seat = moment.seat * m_physique.leg + upward * ankleHeight;
            const std::vector<Placing> placings = marionette.placed(moment.turns, {});
            m_lowestSeats.push_back(sinkingOf(placings, marionette, bulk));
            for (Leg& leg : m_legs) {
                leg.feet.push_back(moment.turns[onSide(LeftFoot, leg.side)]);
                leg.hips.push_back(placings[m_physique.map[onSide(LeftThigh, leg.side)]].head);
                leg.free.push_back(placings[m_physique.map[onSide(LeftFoot, leg.side)]].head);
                leg.spans.push_back(leg.free.back().distanceToPoint(leg.hips.back()));
            }
        }
    }

    void run(bool keepsPace, const Job& job) {
        constexpr int mostRounds = 14;      // moving a foot bends its skin anew, a little less each time
        constexpr float settled = 0.0002F;  // of the height
        constexpr float laterShare = 0.7F;  // of a fault; a knee that is nearly straight answers a whole one twice over
        partFeet();
        for (Leg& leg : m_legs) {
            steadyFoot(leg);
            pinFoot(leg);
        }
        if (keepsPace) fitPace();
        fitHeight();
        for (Leg& leg : m_legs) swingFoot(leg);
        bendLegs();
        for (int round = 0; round < mostRounds; ++round) {
            job.checkpoint(double(round) / mostRounds);
            const float moved = holdSkin(round == 0 ? 1 : laterShare);
            bendLegs();
            if (moved < settled * m_bulk.height) break;
        }
    }

private:
    [[nodiscard]] float lengthOf(BoneRole left, int side) const {
        const BoneRole role = onSide(left, side);
        return m_physique.joints[role].distanceToPoint(m_physique.joints[size_t(role) + 1]);
    }
    [[nodiscard]] QVector3D freeAnkle(const Leg& leg, int frame) const {
        return m_moments[frame].seat + leg.free[frame];
    }
    [[nodiscard]] float restingHeight(const Leg& leg, int frame) const {
        return m_bulk.ground + supportOf(m_bulk.soles[leg.side], leg.feet[frame]).height;
    }
    /// Along the ground: the ankle's way or the ball's, whichever is longer.
    [[nodiscard]] float wayBetween(const Leg& leg, int frame, int other) const {
        const QVector3D way = level(leg.ankles[frame] - leg.ankles[other]), ball = usualBall * m_physique.leg;
        return std::max(way.length(), level(way + leg.feet[frame] * ball - leg.feet[other] * ball).length());
    }
    /// The room that a foot needs once it has come this `way` along the ground, or has as far to go.
    [[nodiscard]] float liftFor(float way) const {
        constexpr float mostLift = 0.007F;  // of the height, as in a person's walk
        constexpr float climb = 1.5F;
        const float top = mostLift * m_bulk.height;
        return top * std::tanh(climb * way / top);
    }
    /// How far the hips must rise for the leg to be `span` long.
    [[nodiscard]] float riseFor(const Leg& leg, int frame, float span) const {
        const QVector3D reach = m_moments[frame].seat + leg.hips[frame] - leg.ankles[frame];
        return std::sqrt(std::max(span * span - level(reach).lengthSquared(), 0.0F)) - reach.y();
    }

    /// People walk nearly on one line, where broad feet would pass through each other.
    void partFeet() {
        std::vector<float> gaps;
        const auto leftAt = [&](int frame) { return level(m_moments[frame].turns[Hips] * leftward); };
        for (int frame = 0; frame < m_count; ++frame)
            gaps.push_back(dot(m_legs[0].free[frame] - m_legs[1].free[frame], leftAt(frame)));
        const float wanted = std::min(m_bulk.soles[0].innerWidth + m_bulk.soles[1].innerWidth,
                                      m_physique.joints[LeftFoot].x() - m_physique.joints[RightFoot].x());
        const float lack = std::max(wanted - std::max(quantileOf(gaps, 0.5), 0.0F), 0.0F);
        for (Leg& leg : m_legs)
            for (int frame = 0; frame < m_count; ++frame)
                leg.free[frame] += leftAt(frame) * armAxis(leg.side).x() * lack / 2;
    }

    /// A planted foot rocks or swivels only if the source clearly does. A flat sole cannot swivel without scraping,
    /// so it then gets onto the inner edge of its ball, or of its heel if the toes are up. Otherwise it does not lean.
    void steadyFoot(Leg& leg) const {
        constexpr float leastSwivel = 25, leastRock = 6;  // degrees
        constexpr float pivotPitch = 10, pivotLean = 8;   // degrees
        std::vector<QVector3D> fixes(m_count);
        leg.pivots.resize(m_count);
        for (const Run& run : leg.footfalls) {
            const float start = headingOf(leg.feet[run.first]);
            std::vector<float> headings;
            for (int frame = run.first; frame <= run.last; ++frame)
                headings.push_back(wrapped(headingOf(leg.feet[frame]) - start));
            const bool swivels = quantileOf(headings, 0.9) - quantileOf(headings, 0.1) > leastSwivel;
            if (swivels)
                headings = smoothed(slackened(headings, leastSwivel / 4), m_performance.framesIn(settleTime / 2));
            else
                std::ranges::fill(headings, quantileOf(headings, 0.5));
            std::ranges::copy(pivotsOf(headings, m_performance.framesIn(settleTime)), leg.pivots.begin() + run.first);
            for (int frame = run.first; frame <= run.last; ++frame) {
                const float rock = pitchOf(leg.feet[frame]), pivot = leg.pivots[frame];
                const float pitch = rock * eased(std::abs(rock) / leastRock / 2);
                const float raise = std::max(pivotPitch - std::abs(pitch), 0.0F) * eased(1 + pitch / leastRock);
                const QQuaternion steady = about(upward, start + headings[frame - run.first]) *
                                           about(forward, armAxis(leg.side).x() * pivotLean * pivot) *
                                           about(leftward, pitch + raise * pivot);
                fixes[frame] = turnBetween(leg.feet[frame], steady);
            }
        }
        bridge(fixes, leg.footfalls, m_performance.framesIn(fadeTime));
        bridge(leg.pivots, leg.footfalls, m_performance.framesIn(fadeTime));
        for (int frame = 0; frame < m_count; ++frame) leg.feet[frame] = turnOf(fixes[frame]) * leg.feet[frame];
    }

    /// Rolls the foot through each footfall, at the place where it would have been on average.
    void pinFoot(Leg& leg) const {
        leg.ankles.resize(m_count);
        for (const Run& run : leg.footfalls) {
            QVector3D place, miss;
            for (int frame = run.first; frame <= run.last; ++frame) {
                if (frame > run.first) {
                    const QQuaternion &before = leg.feet[frame - 1], &now = leg.feet[frame];
                    const QVector3D pivot =
                        supportOf(m_bulk.soles[leg.side], QQuaternion::slerp(before, now, 0.5F)).point;
                    place += level(before * pivot - now * pivot);
                }
                leg.ankles[frame] = place + upward * restingHeight(leg, frame);
                miss += level(freeAnkle(leg, frame) - place) / float(run.last + 1 - run.first);
            }
            for (int frame = run.first; frame <= run.last; ++frame) leg.ankles[frame] += miss;
        }
    }

    /// Long feet and odd proportions cover more or less ground than the legs' length says.
    void fitPace() {
        constexpr float mostChange = 0.3F;  // of the speed
        const QVector3D step = m_performance.travel() / float(m_count - 1);
        float drift = 0, frames = 0;
        for (const Leg& leg : m_legs)
            for (const Run& run : leg.footfalls) {
                drift += dot(leg.ankles[run.last] - freeAnkle(leg, run.last) - leg.ankles[run.first] +
                                 freeAnkle(leg, run.first),
                             step);
                frames += float(run.last - run.first);
            }
        if (frames == 0 || step.isNull()) return;
        const float change = std::clamp(drift / frames / step.lengthSquared(), -mostChange, mostChange);
        for (int frame = 0; frame < m_count; ++frame) m_moments[frame].seat += step * change * float(frame);
        for (Leg& leg : m_legs) pinFoot(leg);
    }

    /// Raises or lowers the hips until the knees that bear weight are bent as the source's are.
    void fitHeight() {
        std::vector<float> rises(m_count), bearers(m_count);
        for (const Leg& leg : m_legs)
            for (const Run& run : leg.footfalls)
                for (int frame = run.first; frame <= run.last; ++frame) {
                    // A leg that is stretched out along the ground says little about the hips' height.
                    const float steepness = std::max((leg.hips[frame] - leg.free[frame]).normalized().y(), 0.0F);
                    const float plain = leg.ankles[frame].y() - freeAnkle(leg, frame).y();
                    const float weight = eased(2 * steepness - 1);
                    rises[frame] += plain + (riseFor(leg, frame, leg.spans[frame]) - plain) * weight;
                    ++bearers[frame];
                }
        std::vector<bool> isBorne;
        for (int frame = 0; frame < m_count; ++frame) {
            isBorne.push_back(bearers[frame] > 0);
            rises[frame] /= std::max(bearers[frame], 1.0F);
        }
        bridge(rises, runsOf(isBorne), m_performance.framesIn(1));
        rises = smoothed(rises, m_performance.framesIn(settleTime));
        std::vector<float> lacks;
        for (int frame = 0; frame < m_count; ++frame) {
            m_moments[frame].seat += upward * rises[frame];
            lacks.push_back(std::max(m_lowestSeats[frame] - m_moments[frame].seat.y(), 0.0F));
        }
        lacks = envelopeOf(lacks, m_performance.framesIn(settleTime / 2));
        for (int frame = 0; frame < m_count; ++frame) m_moments[frame].seat += upward * lacks[frame];
    }

    /// Between footfalls the foot keeps to its own path, and is lifted where it would scuff the ground.
    void swingFoot(Leg& leg) const {
        std::vector<QVector3D> offsets(m_count);
        for (int frame = 0; frame < m_count; ++frame) offsets[frame] = leg.ankles[frame] - freeAnkle(leg, frame);
        bridge(offsets, leg.footfalls, m_performance.framesIn(fadeTime));
        for (int frame = 0; frame < m_count; ++frame) leg.ankles[frame] = freeAnkle(leg, frame) + offsets[frame];
        std::vector<float>& lifts = leg.lifts;
        lifts.resize(m_count);
        const std::vector<Run>& runs = leg.footfalls;
        for (size_t next = 0; next <= runs.size() && !runs.empty(); ++next) {
            const int from = next > 0 ? runs[next - 1].last : -1, to = next < runs.size() ? runs[next].first : m_count;
            for (int frame = from + 1; frame < to; ++frame) {
                const float way = std::min(wayBetween(leg, frame, from < 0 ? to : from),
                                           wayBetween(leg, frame, to == m_count ? from : to));
                // The feet of a body that lies down may rest.
                const float uprightness = eased(2 * (m_moments[frame].turns[Hips] * upward).y());
                lifts[frame] = uprightness * liftFor(way);
            }
        }
        for (int frame = 0; frame < m_count; ++frame)
            leg.ankles[frame].setY(std::max(leg.ankles[frame].y(), restingHeight(leg, frame) + lifts[frame]));
    }

    /// A sole is not rigid where the shin or the toes share its weight, so the skin itself has the last word.
    /// Makes up for `share` of its faults, and returns the furthest that it has moved an ankle.
    float holdSkin(float share) {
        constexpr float touchBand = 0.0001F;  // of the height
        std::array<std::vector<Touch>, 2> touches;
        std::array<std::vector<QVector3D>, 2> before;
        for (const Moment& moment : m_moments) {
            const std::vector<Placing> placings = m_marionette.placed(moment.turns, moment.seat);
            for (int side = 0; side < 2; ++side) {
                std::vector<QVector3D> now = skinned(m_bulk.treads[side], placings, m_marionette);
                touches[side].push_back(touchOf(before[side].empty() ? now : before[side], now, m_legs[side].handicaps,
                                                touchBand * m_bulk.height));
                before[side] = std::move(now);
            }
        }
        return std::max(makeUpFor(m_legs[0], touches[0], share), makeUpFor(m_legs[1], touches[1], share));
    }

    /// A long toe may scrape while the ankle hardly moves, and so may the foot of a body that lies down. So a foot that
    /// is not planted is also lifted for the way that its lowest skin goes.
    void clearScrapes(Leg& leg, const std::vector<Touch>& touches) const {
        const int reach = m_performance.framesIn(fadeTime);
        const std::vector<Run>& runs = leg.footfalls;
        for (size_t next = 0; next <= runs.size(); ++next) {
            const int from = next > 0 ? runs[next - 1].last : -1, to = next < runs.size() ? runs[next].first : m_count;
            for (int frame = from + 1; frame < to; ++frame) {
                float come = 0, left = 0;
                for (int step = 0; step < reach; ++step) {
                    if (frame - step > from) come += touches[frame - step].slip.length();
                    if (frame + step < std::min(to, m_count - 1)) left += touches[frame + step + 1].slip.length();
                }
                leg.lifts[frame] = std::max(leg.lifts[frame], liftFor(std::min(come, left)));
            }
        }
    }

    float makeUpFor(Leg& leg, const std::vector<Touch>& touches, float share) const {
        clearScrapes(leg, touches);
        std::vector<QVector3D> fixes(m_count);
        for (const Run& run : leg.footfalls) {
            QVector3D slid, mean;
            for (int frame = run.first; frame <= run.last; ++frame) {
                if (frame > run.first) slid += touches[frame].slip;
                fixes[frame] = upward * (m_bulk.ground - touches[frame].height) - slid;
                mean += slid / float(run.last + 1 - run.first);
            }
            for (int frame = run.first; frame <= run.last; ++frame) fixes[frame] += mean;
        }
        bridge(fixes, leg.footfalls, m_performance.framesIn(fadeTime));
        for (int frame = 0; frame < m_count; ++frame) {
            fixes[frame].setY(std::max(fixes[frame].y(), m_bulk.ground + leg.lifts[frame] - touches[frame].height));
            leg.ankles[frame] += fixes[frame] * share;
        }
        return std::ranges::max(fixes, {}, &QVector3D::lengthSquared).length() * share;
    }

    void keepInReach() {
        std::vector<float> drops(m_count);
        for (const Leg& leg : m_legs) {
            const float longest = straightest * (lengthOf(LeftThigh, leg.side) + lengthOf(LeftShin, leg.side));
            for (const Run& run : leg.footfalls)
                for (int frame = run.first; frame <= run.last; ++frame)
                    drops[frame] = std::max(drops[frame], -riseFor(leg, frame, std::max(longest, leg.spans[frame])));
        }
        drops = envelopeOf(drops, m_performance.framesIn(settleTime));
        for (int frame = 0; frame < m_count; ++frame) m_moments[frame].seat -= upward * drops[frame];
    }

    void bendLegs() {
        keepInReach();
        for (const Leg& leg : m_legs) bend(leg);
    }

    void bend(const Leg& leg) {
        constexpr float pivotCurl = 6;  // degrees by which the toes clear the ground in a swivel
        const Sole& sole = m_bulk.soles[leg.side];
        for (int frame = 0; frame < m_count; ++frame) {
            ByRole<QQuaternion>& turns = m_moments[frame].turns;
            bendLeg(turns[onSide(LeftThigh, leg.side)], turns[onSide(LeftShin, leg.side)],
                    lengthOf(LeftThigh, leg.side), lengthOf(LeftShin, leg.side),
                    leg.ankles[frame] - m_moments[frame].seat - leg.hips[frame]);
            const QQuaternion& foot = leg.feet[frame];
            turns[onSide(LeftFoot, leg.side)] = turns[onSide(LeftToes, leg.side)] = foot;
            if (sole.toeLength == 0) continue;
            // The toes bend only as far as the ground makes them.
            const float room = (leg.ankles[frame] + foot * sole.ball).y() - m_bulk.ground - leg.lifts[frame] -
                               sole.ball.y() - sole.depth;
            const float dip = qRadiansToDegrees(std::asin(std::clamp(-(foot * forward).y(), 0.0F, 1.0F)));
            const float allowed = qRadiansToDegrees(std::max(room, 0.0F) / sole.toeLength);
            turns[onSide(LeftToes, leg.side)] =
                foot * about(leftward, -std::max(dip - allowed, 0.0F) - pivotCurl * leg.pivots[frame]);
        }
    }

    Performance& m_performance;
    std::vector<Moment>& m_moments;
    const Marionette& m_marionette;
    const Physique& m_physique;
    const Bulk& m_bulk;
    int m_count;
    std::array<Leg, 2> m_legs;
    std::vector<float> m_lowestSeats;  // heights at which the trunk touches the ground
};

}  // namespace

void bendLeg(QQuaternion& thigh, QQuaternion& shin, float thighLength, float shinLength, QVector3D reach) {
    constexpr float kneecap = 0.1F;  // of the thigh; where the leg is straight, the kneecap tells the way
    const QVector3D knee = thigh * legAxis * thighLength, was = knee + shin * legAxis * shinLength;
    const QVector3D way = reach.normalized();
    if (way.isNull()) return;
    const QQuaternion swing = aimed({}, was, way);
    const QVector3D ahead = cross(way, swing * (thigh * leftward));
    const QVector3D out = across(swing * knee + ahead * kneecap * thighLength, way).normalized();
    const float span = std::clamp(reach.length(), std::abs(thighLength - shinLength), thighLength + shinLength);
    const float along = (span * span + thighLength * thighLength - shinLength * shinLength) / (2 * span);
    const QVector3D bent = way * along + out * std::sqrt(std::max(thighLength * thighLength - along * along, 0.0F));
    thigh = aimed(thigh, legAxis, bent);
    shin = aimed(shin, legAxis, way * span - bent);
}

Performance planted(Performance performance, const Marionette& marionette, const Bulk& bulk, bool keepsPace,
                    const Job& job) {
    calmHips(performance, marionette.physique());
    Planter(performance, marionette, bulk).run(keepsPace, job);
    return performance;
}

}  // namespace cw::mocap
