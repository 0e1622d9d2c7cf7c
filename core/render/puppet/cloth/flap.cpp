#include "core/render/puppet/cloth/flap.h"

#include <map>

namespace cw::puppet {
namespace {

using enum PuppetPart;

constexpr float firmHold = 6, slackHold = 0.15F;

int sideOf(PuppetPart part) {
    return int(part == RightArm || part == RightLeg || part == RightProp);
}

/// A bone that has been turned, and perhaps foreshortened along its drawn axis.
struct Bearing {
    Point axis{0, 1};
    float stretch = 1, turn = 0;

    static Bearing between(Point drawn, Point posed) {
        return {unitOf(drawn), lengthOf(posed) / lengthOf(drawn), turnFrom(drawn, posed)};
    }
    [[nodiscard]] Point shaped(Point way) const { return way + axis * ((stretch - 1) * along(way, axis)); }
};

/// The way from a joint, `share` of the way from one bone's to the next one's. Angles are blended, and not places, so
/// the limb keeps its width.
Point roundJoint(Point way, const Bearing& before, const Bearing& after, float share) {
    return mixed(before.shaped(way), after.shaped(way), share) *
           turnBy(before.turn + share * shortest(after.turn - before.turn));
}

/// From 0 for a bounce to 1 for a crouch, in which what hangs down would go through the ground unless it gave.
float sinkingOf(const Harness& harness, const Attitude& attitude) {
    return ramp((attitude.pelvis - harness.drawn.pelvis).imag() / harness.height, 0.04F, 0.12F);
}

/// How far the legs have moved at each level, for what hangs over them.
class Drape {
public:
    /// What `hangsFree` is not touched by the legs, and gives only when it would reach the ground.
    Drape(const Harness& harness, const Attitude& attitude, bool hangsFree)
        : m_harness(harness), m_hipsTurn(attitude.hipsTurn) {
        const Attitude& drawn = harness.drawn;
        const auto& [left, right] = drawn.legs;
        m_levels = {drawn.pelvis.imag(), (left.middle + right.middle).imag() / 2, (left.end + right.end).imag() / 2};
        for (size_t level = 1; level < m_levels.size(); ++level)
            m_levels[level] = std::max(m_levels[level], m_levels[level - 1] + 0.02F * harness.height);
        const Point seat = attitude.pelvis - drawn.pelvis;
        const float share = hangsFree ? sinkingOf(harness, attitude) : 1;
        for (int side = 0; side < 2; ++side)
            m_shifts[side] = {seat, mixed(seat, attitude.legs[side].middle - drawn.legs[side].middle, share),
                              mixed(seat, attitude.legs[side].end - drawn.legs[side].end, share)};
        m_middle = (left.end + right.end).real() / 2;
        m_leftward = left.end.real() < right.end.real() ? -1 : 1;
        m_between = std::max(0.04F * harness.height, harness.areLegsFree ? std::abs((left.end - right.end).real()) : 0);
    }

    /// `follows` is the share that shows of what one leg does and the other does not.
    [[nodiscard]] Point of(Point point, float follows) const {
        const float y = std::min(point.imag(), m_levels[2]);
        const size_t upper = y < m_levels[1] ? 0 : 1;
        const float share = (y - m_levels[upper]) / (m_levels[upper + 1] - m_levels[upper]);
        const Point left = mixed(m_shifts[0][upper], m_shifts[0][upper + 1], share),
                    right = mixed(m_shifts[1][upper], m_shifts[1][upper + 1], share);
        const float depth = ramp(y, m_levels[0], m_levels[2]);
        // Cloth hangs straight down again below the hips, unless the figure lies.
        const float turn = m_hipsTurn * std::lerp(1 - depth, 1.F, ramp(std::abs(m_hipsTurn), 40 * degree, 80 * degree));
        const Point spine(m_harness.drawn.pelvis.real(), y);
        const float aside = 2 * ramp(point.real() - m_middle, -m_between, m_between) - 1;
        Point gap = (left - right) / 2.F;
        Point own = gap * (aside * m_leftward);
        if (m_harness.facing != 0) {
            // Whichever leg is ahead pushes the front of the hem.
            const float soft = 0.03F * m_harness.height;
            const float reach = std::clamp((point.real() - m_middle) / (0.12F * m_harness.height), -1.F, 1.F);
            own.real((std::hypot(gap.real(), soft) - soft) * reach);
        }
        return spine + (point - spine) * turnBy(turn) + (left + right) / 2.F + own * follows;
    }

private:
    const Harness& m_harness;
    float m_hipsTurn;
    std::array<float, 3> m_levels{};
    std::array<std::array<Point, 3>, 2> m_shifts{};
    float m_middle = 0, m_leftward = 1, m_between = 1;
};

}  // namespace

Flap::Flap(Piece piece, const Harness& harness)
    : m_piece(std::move(piece)), m_harness(harness),
      // A long, flat picture gets no more cells than a square one.
      m_side(std::max(
          {harness.isPixelArt ? 1 : 2, int(harness.height / 44), int(std::sqrt(double(m_piece.pixels.total())) / 48)})),
      m_lattice(m_piece.pixels, m_piece.place, m_side), m_ties(m_lattice.knots.size()) {
    switch (m_piece.part) {
    case LeftArm:
    case RightArm:
    case LeftLeg:
    case RightLeg:
        m_stiffener.emplace(m_lattice, tieLimb());
        break;
    case Loose:
    case Body:
    case Head:
    case Skirt:
        // A trunk of pixel art moves by whole px, which any smoothing would spoil.
        if (const std::vector<float> holds = m_piece.part == Loose ? tieLoose() : tieTrunk(); !harness.isPixelArt)
            m_stiffener.emplace(m_lattice, holds);
        break;
    default:
        break;
    }
}

bool Flap::isOnSeam(Point knot, uchar least) const {
    const cv::Rect round(int(knot.real()) - m_piece.place.x - m_side / 2,
                         int(knot.imag()) - m_piece.place.y - m_side / 2, m_side + 1, m_side + 1);
    const cv::Rect within = round & cv::Rect({}, m_piece.seams.size());
    for (int y = within.y; y < within.br().y; ++y)
        for (int x = within.x; x < within.br().x; ++x)
            if (m_piece.seams(y, x) >= least) return true;
    return false;
}

std::vector<float> Flap::tieLimb() {
    const Member& limb = m_piece.limb;
    const bool isLeg = m_piece.part == LeftLeg || m_piece.part == RightLeg;
    const Point upper = unitOf(limb.middle - limb.root), lower = unitOf(limb.end - limb.middle);
    const float radius = std::max(m_piece.radius, float(m_side) / 2);
    const float bend = std::min(1.2F * radius, 0.45F * std::min(limb.upperLength(), limb.lowerLength()));
    std::vector<float> holds;
    for (size_t index = 0; index < m_ties.size(); ++index) {
        const Point knot = m_lattice.knots[index], fromEnd = (knot - limb.end) * std::conj(lower);
        // Toes stick out sideways, and may lie higher than the ankle.
        const float toes = isLeg ? std::clamp(std::abs(fromEnd.imag()) - radius, 0.F, bend) : 0;
        auto& [root, middle, end] = m_ties[index].past;
        middle = ramp(along(knot - limb.middle, unitOf(upper + lower)), -bend, bend);
        end = middle * ramp(fromEnd.real() + toes, -0.9F * bend, 0.3F * bend);
        root = std::max(middle, ramp(along(knot - limb.root, upper), -0.5F * bend, 1.3F * bend));
        const bool isInJoint = (middle > 0 && middle < 1) || (root > 0.3F && root < 1);
        holds.push_back(isInJoint && end == 0 ? slackHold : firmHold);
    }
    // The forearm passes before the upper arm.
    std::ranges::stable_sort(m_lattice.cells, {}, [&](const Lattice::Cell& cell) {
        return m_ties[cell[0]].past[1] + m_ties[cell[2]].past[1] + m_ties[cell[0]].past[2];
    });
    return holds;
}

std::vector<float> Flap::tieTrunk() {
    constexpr float core = 0.12F, rim = 0.22F, locks = 0.14F;  // heights
    const Attitude& drawn = m_harness.drawn;
    const float height = m_harness.height, jaw = std::max(drawn.chin.imag(), drawn.neck.imag());
    // Beside free legs, what the body has below the waist is a hand or a staff, unless it is sewn to the skirt.
    const bool isCloth = m_piece.part != Body || !m_harness.areLegsFree;
    Points stitches;
    if (!isCloth)
        std::ranges::copy_if(m_lattice.knots, std::back_inserter(stitches),
                             [&](Point knot) { return isOnSeam(knot, skirtSeam); });
    std::vector<float> holds;
    for (size_t index = 0; index < m_ties.size(); ++index) {
        const Point knot = m_lattice.knots[index];
        if (!isCloth && knot.imag() > drawn.pelvis.imag()) {
            float nearest = height;
            for (const Point stitch : stitches) nearest = std::min(nearest, lengthOf(knot - stitch));
            m_ties[index].draped = 1 - ramp(nearest, 0.02F * height, core * height);
        }
        // Hair that falls over the chest lies still on it.
        if (m_piece.part == Head) m_ties[index].head = 1 - ramp(knot.imag(), jaw, jaw + locks * height);
        float distance = distanceTo(knot, drawn.pelvis, drawn.neck);
        for (const Member& leg : drawn.legs) distance = std::min(distance, distanceTo(knot, leg.root, leg.end));
        // What sticks far out, such as a staff that could not be told from the body, is left to stay straight.
        const float outlying =
            m_piece.part == Body && !isOnSeam(knot) ? ramp(distance, core * height, rim * height) : 0;
        holds.push_back(std::lerp(m_ties[index].head == 1 ? firmHold : 1.5F, 0.01F, outlying));
    }
    return holds;
}

std::vector<float> Flap::tieLoose() {
    constexpr float fastened = 0.1F, adrift = 0.25F;  // heights
    const float height = m_harness.height;
    const std::vector<int> islands = m_lattice.islands();
    // Each island is fastened where it first touches the body or the head, from the top.
    std::map<int, Points> roots;
    for (size_t index = 0; index < m_ties.size(); ++index)
        if (isOnSeam(m_lattice.knots[index])) roots[islands[index]].push_back(m_lattice.knots[index]);
    std::map<int, cv::Rect2f> spans;
    for (size_t index = 0; index < m_ties.size(); ++index)
        spans[islands[index]] |= cv::Rect2f(m_lattice.knots[index].real(), m_lattice.knots[index].imag(), 1, 1);
    std::map<int, float> lowest;  // of the roots
    const float neck = m_harness.drawn.neck.imag();
    for (auto& [island, points] : roots) {
        const float top = std::ranges::min(points, {}, [](Point point) { return point.imag(); }).imag();
        std::erase_if(points, [&](Point point) { return point.imag() > std::max(top + fastened * height, neck); });
        lowest[island] = std::ranges::max(points, {}, [](Point point) { return point.imag(); }).imag();
    }
    std::vector<float> holds;
    for (size_t index = 0; index < m_ties.size(); ++index) {
        const Point knot = m_lattice.knots[index];
        Tie& tie = m_ties[index];
        tie.fromRoot = {0, adrift * height};
        if (const auto own = roots.find(islands[index]); own != roots.end())
            tie.fromRoot = knot - std::ranges::min(own->second, {}, [&](Point root) { return lengthOf(knot - root); });
        tie.head = 1 - ramp(knot.imag(), neck - 0.04F * height, neck + 0.08F * height);
        // Pixel art sways by whole rows or whole columns, as its island hangs or streams.
        if (m_harness.isPixelArt) {
            const auto own = roots.find(islands[index]);
            const bool streams =
                own != roots.end() && spans[islands[index]].width > 1.3F * spans[islands[index]].height;
            tie.fromRoot = streams              ? Point(tie.fromRoot.real(), 0)
                           : own == roots.end() ? tie.fromRoot
                                                : Point(0, std::max(0.F, knot.imag() - lowest[islands[index]]));
        }
        holds.push_back(lengthOf(tie.fromRoot) < float(m_side) ? firmHold : 0.3F);
    }
    return holds;
}

Points Flap::limbGoals(const Member& posed, float trunkTurn) const {
    constexpr float mostTwist = 55 * degree;  // beyond it the limb's round end turns in its socket
    const Member& drawn = m_piece.limb;
    const Bearing upper = Bearing::between(drawn.middle - drawn.root, posed.middle - posed.root),
                  lower = Bearing::between(drawn.end - drawn.middle, posed.end - posed.middle);
    const float swing = shortest(upper.turn - trunkTurn);
    const float twist = saturated(swing, mostTwist) * (1 - ramp(std::abs(swing), 120 * degree, halfTurn));
    const Bearing socket{.turn = upper.turn - twist}, tip{.turn = posed.tipTurn};
    Points goals;
    goals.reserve(m_ties.size());
    for (size_t index = 0; index < m_ties.size(); ++index) {
        const Point knot = m_lattice.knots[index];
        const auto [root, middle, end] = m_ties[index].past;
        Point goal = posed.root + roundJoint(knot - drawn.root, socket, upper, root);
        // Each joint adds what it does to the bone before it.
        const auto add = [&](Point way, const Bearing& before, const Bearing& after, float share) {
            if (share > 0) goal += roundJoint(way, before, after, share) - roundJoint(way, before, after, 0);
        };
        add(knot - drawn.middle, upper, lower, middle);
        add(knot - drawn.end, lower, tip, end);
        goals.push_back(goal);
    }
    return goals;
}

Points Flap::trunkGoals(const Attitude& attitude) const {
    const Attitude& drawn = m_harness.drawn;
    const Drape drape(m_harness, attitude, m_piece.part == Loose);
    const float follows = m_piece.part == Loose ? 0 : !m_harness.areLegsFree ? 1 : m_harness.facing == 0 ? 0.5F : 0.75F;
    const float waist = drawn.pelvis.imag(), trunk = std::max(waist - drawn.neck.imag(), 0.05F * m_harness.height);
    const float sunk = sinkingOf(m_harness, attitude);
    const Point hipsTurn = turnBy(attitude.hipsTurn), chestTurn = turnBy(attitude.chestTurn);
    Points goals;
    goals.reserve(m_ties.size());
    for (size_t index = 0; index < m_ties.size(); ++index) {
        const Point knot = m_lattice.knots[index];
        Point goal = mixed(attitude.pelvis + (knot - drawn.pelvis) * hipsTurn,
                           attitude.neck + (knot - drawn.neck) * chestTurn, ramp(waist - knot.imag(), 0, 0.7F * trunk));
        if (knot.imag() > waist) goal = mixed(goal, drape.of(knot, follows), std::max(sunk, m_ties[index].draped));
        const float head = m_ties[index].head;
        goals.push_back(head > 0 ? mixed(goal, attitude.onHead(knot, drawn), head) : goal);
    }
    return goals;
}

/// Each knot is where its root was a moment ago, and a wave runs out along it. Both repeat as the motion does.
void Flap::addSway(Points& goals, const Cue& cue) const {
    constexpr float longest = 0.45F, waveLength = 0.9F, waveSize = 0.022F, sinking = 0.05F;  // heights
    const float height = m_harness.height;
    for (size_t index = 0; index < m_ties.size(); ++index) {
        const Point way = m_ties[index].fromRoot;
        const float distance = lengthOf(way) / height, share = std::min(distance / longest, 1.F);
        const float lag = share * float(cue.trail.size() - 1);
        const auto earlier = std::min(size_t(lag), cue.trail.size() - 2);
        const float wave = std::sin(cue.phase - 2 * halfTurn * distance / waveLength);
        const Point across = unitOf(way) * Point(0, 1);
        Point trail = mixed(cue.trail[earlier], cue.trail[earlier + 1], lag - float(earlier));
        if (m_harness.isPixelArt) trail = across * along(trail, across);
        Point& goal = goals[index];
        goal += (trail + across * (cue.flutter * waveSize * share * wave)) * height;
        // It lies on the ground, and does not go through it.
        if (const float ground = std::max(0.F, m_lattice.knots[index].imag()); goal.imag() > ground)
            goal.imag(ground + saturated(goal.imag() - ground, sinking * height));
    }
}

Points Flap::placed(const Cue& cue) const {
    const Attitude& attitude = cue.attitude;
    const PuppetPart part = m_piece.part;
    const bool isLeg = part == LeftLeg || part == RightLeg;
    const Member &drawn = m_piece.limb, &posed = (isLeg ? attitude.legs : attitude.arms)[sideOf(part)];
    Points places;
    if (part == LeftProp || part == RightProp) {
        constexpr float palm = 0.25F;  // forearms from the wrist
        const Point grip = (drawn.end - drawn.middle) * palm, hand = posed.end + grip * turnBy(posed.tipTurn);
        for (const Point knot : m_lattice.knots)
            places.push_back(hand + (knot - drawn.end - grip) * turnBy(posed.propTurn));
    } else if (isLeg || part == LeftArm || part == RightArm) {
        const Point middle = drawn.root + unitOf(drawn.middle - drawn.root) * posed.upperLength();
        const Member foreshortened{drawn.root, middle, middle + unitOf(drawn.end - drawn.middle) * posed.lowerLength()};
        places = m_stiffener->relaxed(limbGoals(posed, isLeg ? attitude.hipsTurn : attitude.chestTurn),
                                      limbGoals(foreshortened, 0));
    } else {
        places = trunkGoals(attitude);
        // Cloth may be pressed together, so what is loose resists only its own sway.
        const Points shapes = part == Loose ? places : m_lattice.knots;
        if (part == Loose) addSway(places, cue);
        if (m_stiffener) places = m_stiffener->relaxed(places, shapes);
    }
    for (Point& place : places) place = cue.warp.of(place, m_harness.height);
    return places;
}

}  // namespace cw::puppet
