#include "core/render/puppet/figure/flood.h"
#include "core/render/puppet/figure/joints.h"
#include "core/render/puppet/figure/ribbon.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

namespace cw::figure {
namespace {

using View = PuppetRecipe::View;

/// A line of spots, measured along its length.
class Route {
public:
    explicit Route(std::vector<Spot> spots) : m_spots(std::move(spots)), m_gone(m_spots.size(), 0) {
        for (size_t index = 1; index < m_spots.size(); ++index)
            m_gone[index] = m_gone[index - 1] + lengthOf(m_spots[index] - m_spots[index - 1]);
    }

    [[nodiscard]] float length() const { return m_gone.back(); }
    [[nodiscard]] Spot at(float gone) const {
        const size_t after =
            std::clamp<size_t>(std::ranges::lower_bound(m_gone, gone) - m_gone.begin(), 1, m_gone.size() - 1);
        return between(m_spots[after - 1], m_spots[after], ramp(gone, m_gone[after - 1], m_gone[after] + 1e-3F));
    }
    [[nodiscard]] float nearestTo(Spot spot) const {
        float best = 0;
        for (float gone = 0; gone < length(); ++gone)
            if (lengthOf(at(gone) - spot) < lengthOf(at(best) - spot)) best = gone;
        return best;
    }

private:
    std::vector<Spot> m_spots;
    std::vector<float> m_gone;
};

/// All that the search for an arm goes by.
struct Setting {
    const Chart& chart;
    const Trunk& trunk;
    const LegPair& legs;
    View view;
    float stature;  // px from chin to floor
    std::vector<Blot> hands;

    /// From shoulder to fingertips, in a figure of usual build.
    [[nodiscard]] float armLength() const { return 0.5F * stature; }
    [[nodiscard]] float armRadius() const { return 0.035F * chart.height(); }
    [[nodiscard]] Ribbon ribbonOf(const LimbLine& arm) const {
        return armRibbonOf(chart, arm, {trunk.neck, legs.pelvis});
    }
    [[nodiscard]] Spot shoulder(int side) const {
        const float out = std::min(view == View::Front ? 0.8F * trunk.halfWidth : 0.45F * trunk.halfWidth,
                                   std::max(0.12F * stature, 0.62F * trunk.headWidth));
        return {std::lerp(trunk.neck.x, trunk.chest.x, 0.5F) + (side == 0 ? -out : out),
                trunk.neck.y + 0.08F * stature};
    }
};

/// Without the shoulder and the fingers, which have no two plain sides.
float plainnessOf(const Ribbon& arm) {
    return arm.plainness(0.22F, 0.85F);
}

/// The middle lines from the chest to each tip that sticks well out.
std::vector<std::vector<Spot>> branchesOf(const Chart& chart, Spot chest) {
    const int width = chart.solid.cols;
    const cv::Point start = chart.pixelAt(chest);
    if (chart.solid(start) == 0) return {};
    const std::vector<int> sources{start.y * width + start.x};
    const float* const depth = chart.depth[0];
    const Flood direct = floodFrom(sources, chart.solid, [](int, int) { return 1.F; });
    const Flood medial = floodFrom(sources, chart.solid, [&](int, int to) { return 1 / (depth[to] * depth[to]); });
    // From the farthest pixel in: a tip is one that nothing farther has yet claimed.
    std::vector<std::vector<Spot>> branches;
    cv::Mat1b claimed(chart.solid.size(), 0);
    constexpr size_t mostBranches = 24;
    for (auto tip = direct.order.rbegin(); tip != direct.order.rend() && branches.size() < mostBranches; ++tip) {
        if (claimed.data[*tip] != 0 || direct.costs[*tip] < 0.15F * chart.height()) continue;
        std::vector<Spot> branch;
        for (int index = *tip; index != sources[0]; index = medial.from[index]) {
            const cv::Point point(index % width, index / width);
            branch.emplace_back(point);
            const int reach = cvRound(depth[index] + 0.035F * chart.height());
            claimed(cv::Rect(point.x - reach, point.y - reach, 2 * reach + 1, 2 * reach + 1) &
                    cv::Rect({}, claimed.size())) = 255;
        }
        std::ranges::reverse(branch);
        branches.push_back(std::move(branch));
    }
    return branches;
}

/// An arm that stands clear of the body, with whatever it holds.
struct Outreach {
    Route route;      // from the shoulder
    float clear = 0;  // px along it at which it leaves the body
    float merit = 0;
    int side = 0;
    bool streamsBack = false;
};

/// The px along `route` at which the farthest patch of skin within an arm's length ends.
std::optional<float> handOn(const Setting& setting, const Route& route) {
    constexpr float nearest = 0.5F, farthest = 1.4F, mostAside = 0.04F;  // of an arm's length, twice; heights
    std::optional<float> end;
    for (const Blot& hand : setting.hands) {
        const float gone = route.nearestTo(hand.centre), share = gone / setting.armLength();
        if (share < nearest || share > farthest ||
            lengthOf(route.at(gone) - hand.centre) > mostAside * setting.chart.height())
            continue;
        end = std::max(end.value_or(0),
                       std::min(route.length(), gone + 0.55F * float(std::max(hand.box.width, hand.box.height))));
    }
    return end;
}

/// The px along `route` at which it turns onto a pole, which the hand holds there.
std::optional<float> gripOn(const Setting& setting, const Route& route) {
    const float step = 0.07F * setting.chart.height();
    for (float gone = 0.3F * setting.armLength(); gone + step < route.length(); ++gone)
        for (const Pole& pole : setting.chart.poles) {
            const auto distanceAt = [&](float along) { return distanceToLine(route.at(along), pole.from, pole.to); };
            if (distanceAt(gone) < pole.radius + 1 && distanceAt(gone + step) < pole.radius + 0.3F * step &&
                distanceAt(gone - step) > 0.5F * step &&
                std::abs(unitOf(route.at(gone) - route.at(gone - step)).dot(unitOf(pole.to - pole.from))) < 0.8F)
                return gone;
        }
    return {};
}

std::optional<Outreach> outreachOf(const Setting& setting, const std::vector<Spot>& branch, const cv::Mat1b& core) {
    constexpr float leastClear = 0.07F;              // heights; less is a pouch or a shoulder plate
    constexpr float crownOfLump = 0.24F;             // heights; what starts above it is an ear or a feeler
    constexpr float onShin = 0.05F, onFoot = 0.12F;  // heights; a tip that near belongs to the leg
    constexpr float shortestArm = 0.45F;             // of the usual length
    constexpr float streaming = 0.75F;               // the cosine to straight back, at which no arm is carried
    const Chart& chart = setting.chart;
    const Trunk& trunk = setting.trunk;
    const float height = chart.height();
    const auto leaving = std::ranges::find_if(branch, [&](Spot spot) { return core(chart.pixelAt(spot)) == 0; });
    if (branch.end() - leaving < leastClear * height) return {};
    const Spot root = *leaving, tip = branch.back();
    if (root.y > setting.legs.pelvis.y + 0.03F * height || (trunk.hasHead && root.y < trunk.chin.y - 0.02F * height))
        return {};
    const bool leadsToHead =
        trunk.hasHead && std::ranges::any_of(branch, [&](Spot spot) {
            return spot.y < trunk.chin.y && std::abs(spot.x - trunk.chin.x) < 0.35F * trunk.headWidth;
        });
    if (leadsToHead) return {};
    if (!trunk.hasHead && root.y < float(chart.box.y) + crownOfLump * height) return {};
    if (setting.legs.finding == LegPair::Finding::Free)
        for (const LimbLine& leg : setting.legs.lines)
            if (distanceToLine(tip, leg.bend, leg.end) < onShin * height || lengthOf(tip - leg.end) < onFoot * height)
                return {};

    const Spot onward = *(leaving + std::min<std::ptrdiff_t>(branch.end() - leaving - 1, cvRound(0.06F * height)));
    const int side = onward.x < trunk.chest.x ? 0 : 1;
    const float radius = chart.depthAt(onward);
    Spot shoulder = root - unitOf(onward - root) * std::max(radius, 0.015F * height);
    // Only the forearm may be clear of the body, or of a cape.
    const Spot usual = setting.shoulder(side);
    if (trunk.hasHead && lengthOf(shoulder - usual) > 0.1F * setting.stature && radius > 0.014F * height)
        shoulder = usual;
    std::vector<Spot> spots{shoulder};
    for (auto spot = leaving; branch.end() - spot > 3; spot += 3) spots.push_back(*spot);
    spots.push_back(tip);
    Outreach reach{Route(spots), lengthOf(root - shoulder), 0, side};

    const float length = reach.route.length(), usualLength = setting.armLength();
    const float shown = (std::min(length, usualLength) - reach.clear) / usualLength;
    if (length < shortestArm * usualLength) return {};
    reach.merit = shown - 0.3F * ramp(length / usualLength, 1.2F, 2.2F);
    if (trunk.hasHead) reach.merit -= 0.5F * ramp(reach.clear / usualLength, 0.7F, 1);
    // What streams out behind the neck of a figure in side view is a scarf, hair or a wing.
    const float back = setting.view == View::Front ? 0 : setting.view == View::FacingRight ? -1 : 1;
    const Spot way = unitOf(reach.route.at(usualLength) - shoulder);
    reach.streamsBack = way.x * back > streaming;
    if (const auto hand = handOn(setting, reach.route)) {
        reach.merit = (std::min(*hand, usualLength) - reach.clear) / usualLength + 0.15F;
        reach.streamsBack = false;
    }
    return reach;
}

/// The px along the route at which the hand ends and something that it holds begins.
float handEndOf(const Setting& setting, const Outreach& reach, float otherLength) {
    constexpr float shieldRadius = 0.085F, shieldSwell = 1.7F;  // heights, and times the wrist's; a fist is less
    constexpr float longestArm = 1.25F;  // of the other or the usual one; the rest is something held
    const Chart& chart = setting.chart;
    const float length = reach.route.length(), usual = setting.armLength();
    if (const auto grip = gripOn(setting, reach.route); grip && (setting.trunk.face || length > 1.2F * otherLength))
        return *grip;
    float thinnest = chart.height();
    for (float gone = reach.clear; gone < length; ++gone) {
        const float depth = chart.depthAt(reach.route.at(gone));
        if (depth > shieldRadius * chart.height() && depth > shieldSwell * thinnest && gone > 0.4F * usual)
            return gone;  // a shield
        thinnest = std::min(thinnest, depth);
    }
    if (const auto hand = handOn(setting, reach.route); hand && *hand > 0.7F * usual) return *hand;
    if (length < longestArm * std::max(otherLength, usual) || !setting.trunk.hasHead) return length;
    return std::clamp(otherLength, 0.85F * usual, 1.2F * usual);
}

/// Whether the route comes back to the body, as an arm on a hip does. Its far end then need not be a hand.
bool isLoop(const Setting& setting, const Outreach& reach, float length) {
    const Chart& chart = setting.chart;
    const Spot middle = reach.route.at(std::lerp(reach.clear, length, 0.35F));
    cv::Mat1b cut = chart.solid.clone(), ends(cut.size(), 0);
    cv::circle(cut, middle, cvRound(1.6F * chart.depthAt(middle)) + 3, 0, cv::FILLED);
    ends(chart.pixelAt(reach.route.at(length))) = ends(chart.pixelAt(setting.trunk.chest)) = 255;
    return std::ranges::any_of(regionsOf(cut, Joins::SidesAndCorners),
                               [&](const Region& region) { return region.overlap(ends) == 2; });
}

LimbLine lineAlong(const Route& route, float length) {
    const Spot shoulder = route.at(0), wrist = route.at(0.82F * length);
    // A bent arm has its elbow at the bend.
    float elbow = 0.43F * length, farthest = 0.06F * length;
    for (float gone = 0.3F * length; gone < 0.58F * length; ++gone)
        if (const float aside = distanceToLine(route.at(gone), shoulder, wrist); aside > farthest)
            farthest = aside, elbow = gone;
    return {shoulder, route.at(elbow), wrist};
}

struct Tracing {
    LimbLine line;
    float merit = 0;
    float unevenness = 0;  // of its width; between two plain lines, the even one is the arm
};

float unevennessOf(const Ribbon& ribbon) {
    std::vector<float> widths;
    for (const Rung& rung : ribbon.rungs) widths.push_back(rung.width());
    return (quantile(widths, 0.85) - quantile(widths, 0.25)) / (median(widths) + 1);
}

/// The arm that lies against the body and ends in `hand`, by its inner outlines.
Tracing armDownTo(const Setting& setting, int side, const Blot& hand) {
    const Chart& chart = setting.chart;
    const float radius = setting.armRadius();
    Tracing best;
    for (const float shift : {0.F, -1.F, 1.F})
        for (const float bow : {0.F, -0.08F, 0.08F, -0.18F, 0.18F}) {
            const Spot shoulder = setting.shoulder(side) + Spot(shift * radius, 0);
            // A bare arm is one patch with its hand, which is then its far end.
            const Spot way = unitOf(hand.centre - shoulder);
            const float extent =
                0.5F * std::max(std::abs(way.x) * float(hand.box.width), std::abs(way.y) * float(hand.box.height));
            const Spot tip = hand.centre + way * extent;
            const float length = lengthOf(tip - shoulder);
            const Spot wrist = tip - way * (0.18F * length);
            const Spot elbow = between(shoulder, wrist, 0.52F) + acrossOf(way) * (bow * length);
            const auto staysOn = [&](float share) {
                return chart.depthAt(between(shoulder, elbow, share)) > 0.55F * radius &&
                       chart.depthAt(between(elbow, wrist, share)) > 0.25F * radius;
            };
            if (!std::ranges::all_of(std::array{0.F, 0.25F, 0.5F, 0.75F}, staysOn)) continue;
            const float share = length / setting.armLength();
            const Ribbon ribbon = setting.ribbonOf({shoulder, elbow, wrist});
            const float merit = plainnessOf(ribbon) - 0.5F * std::abs(bow) - 0.035F * std::abs(shift) -
                                ramp(share, 0.75F, 0.45F) - ramp(share, 1.25F, 1.55F) - ramp(way.y, 0.75F, 0.3F);
            const Tracing tracing{{shoulder, elbow, wrist}, merit, unevennessOf(ribbon)};
            if (tracing.merit - 0.25F * tracing.unevenness > best.merit - 0.25F * best.unevenness) best = tracing;
        }
    if (best.merit <= 0) return best;
    const std::vector<Rung> rungs = setting.ribbonOf(best.line).rungs;
    const auto offsetAt = [&](size_t index) {
        return between(rungs[index].border(0), rungs[index].border(1), 0.5F) - rungs[index].centre;
    };
    best.line.root += offsetAt(rungs.size() / 4);
    best.line.bend += offsetAt(rungs.size() / 2);
    return best;
}

/// Two small ends that hang level beside the hips: gloves or paws, which no colour marks as hands.
std::vector<Blot> glovesOf(const Chart& chart, const Trunk& trunk, float stature) {
    const float height = chart.height();
    const int size = std::max(2, cvRound(0.05F * height));
    std::array<std::optional<Blot>, 2> gloves;
    for (const Run& run : runsOf(chart.solid)) {
        const cv::Point end((run.left + run.right) / 2, run.y);
        const float down = (float(run.y) - trunk.chin.y) / stature, out = float(end.x) - trunk.chest.x;
        if (down < 0.42F || down > 0.7F || std::abs(out) < 0.6F * trunk.halfWidth || run.right - run.left > 2 * size)
            continue;
        if (cv::countNonZero(chart.solid(cv::Rect(run.left, run.y + 1, run.right - run.left, 1))) > 0) continue;
        const Spot centre = Spot(end) - Spot(0, float(size) / 2);
        if (chart.depthAt(centre) > 0.015F * height)
            gloves[out < 0 ? 0 : 1] = {centre, {end.x - size / 2, end.y - size, size, size}, size * size, {}};
    }
    if (!gloves[0] || !gloves[1] || std::abs(gloves[0]->centre.y - gloves[1]->centre.y) > 0.04F * height) return {};
    return {*gloves[0], *gloves[1]};
}

std::vector<Blot> handsOf(const Chart& chart, const Trunk& trunk, float stature) {
    constexpr float highest = 0.15F, lowest = 0.72F;  // statures below the chin; beyond them it is a neck or a knee
    constexpr float leastArea = 0.0006F, mostArea = 0.05F;  // statures squared: a button, and a bare chest
    std::vector<Blot> hands = trunk.face ? skinBlotsOf(chart, trunk.face->tone) : std::vector<Blot>();
    // The face may be paler than they are, or have been taken with pale hair.
    if (trunk.face)
        for (const Blot& blot : skinBlotsOf(chart, {}))
            if (std::ranges::none_of(hands, [&](const Blot& hand) { return hand.box.contains(blot.centre); }) &&
                differenceOf(blot.tone, trunk.face->tone) < 30)
                hands.push_back(blot);
    std::erase_if(hands, [&](const Blot& blot) {
        const float down = (blot.centre.y - trunk.chin.y) / stature, area = float(blot.area) / (stature * stature);
        return blot.box.width > 2.5 * blot.box.height || down < highest || down > lowest || area < leastArea ||
               area > mostArea || float(blot.box.br().y) > trunk.chin.y + 0.7F * stature;
    });
    std::ranges::stable_sort(hands, std::greater{}, &Blot::area);
    hands.resize(std::min<size_t>(hands.size(), 8));
    return hands.empty() && trunk.hasHead ? glovesOf(chart, trunk, stature) : hands;
}

/// In a front view, the patch that lies farthest out beside the trunk.
std::optional<Spot> outermostHand(const Setting& setting, int side) {
    std::optional<Spot> hand;
    float farthest = 0.8F * setting.trunk.halfWidth;
    for (const Blot& blot : setting.hands)
        if (const float out = (blot.centre.x - setting.trunk.chest.x) * (side == 0 ? -1.F : 1.F); out > farthest)
            farthest = out, hand = blot.centre;
    return setting.view == View::Front ? hand : std::nullopt;
}

LimbLine guessedArm(const Setting& setting, int side) {
    const Spot shoulder = setting.shoulder(side);
    if (const auto hand = outermostHand(setting, side))
        return {shoulder, between(shoulder, *hand, 0.47F), between(shoulder, *hand, 0.9F)};
    const auto wayAt = [&](float slant) { return unitOf({side == 0 ? -slant : slant, 1}) * setting.armLength(); };
    float slant = setting.view == View::Front ? 0.2F : 0;
    while (slant > 0 && setting.chart.depthAt(shoulder + wayAt(slant) * 0.8F) < 0.7F * setting.armRadius())
        slant -= 0.02F;
    const Spot way = wayAt(slant);
    return {shoulder, shoulder + way * 0.42F, shoulder + way * 0.8F};
}

/// What a disc wider than any arm can reach from the chest. A stick figure's is its middle line.
cv::Mat1b coreOf(const Chart& chart, const Trunk& trunk, Spot pelvis) {
    const float radius = std::min(0.72F * trunk.halfWidth, 0.11F * chart.height());
    cv::Mat1b spine(chart.solid.size(), 0), centres(chart.solid.size(), 0);
    cv::line(spine, trunk.neck, pelvis, 255, 5);
    for (const Region& region : regionsOf(chart.depth > radius))
        if (region.overlap(spine) > 0) region.paint(centres, 255);
    return spine | (distancesTo(centres) <= radius);
}

/// The best on either side.
std::array<std::optional<Outreach>, 2> outreachesOf(const Setting& setting) {
    constexpr float leastMerit = 0.3F;
    constexpr float sameRoot = 0.05F;  // heights; fingers and props branch from one arm
    constexpr size_t mostRoots = 4;    // two arms and two wings; more is an insect, a star or a scribble
    const Chart& chart = setting.chart;
    const cv::Mat1b core = coreOf(chart, setting.trunk, setting.legs.pelvis);
    std::array<std::optional<Outreach>, 2> best, streaming;
    std::vector<Spot> roots;
    for (const std::vector<Spot>& branch : branchesOf(chart, setting.trunk.chest)) {
        const auto reach = outreachOf(setting, branch, core);
        if (!reach || reach->merit <= leastMerit) continue;
        if (auto& kept = (reach->streamsBack ? streaming : best)[reach->side]; !kept || reach->merit > kept->merit)
            kept = reach;
        const Spot root = reach->route.at(reach->clear);
        if (std::ranges::none_of(roots, [&](Spot other) { return lengthOf(other - root) < sameRoot * chart.height(); }))
            roots.push_back(root);
    }
    if (roots.size() > mostRoots) return {};
    // What streams back is an arm after all if it is just like the other one.
    for (int side = 0; side < 2; ++side) {
        if (best[side] || !best[1 - side] || !streaming[side] || setting.legs.isMidStride) continue;
        const Route &own = streaming[side]->route, &other = best[1 - side]->route;
        const auto isAlikeAt = [&](float share) {
            return differenceOf(chart.toneAt(own.at(share * own.length())),
                                chart.toneAt(other.at(share * other.length()))) < 18;
        };
        if ((isAlikeAt(0.5F) || isAlikeAt(0.85F)) && std::abs(std::log(own.length() / other.length())) < 0.5F)
            best[side] = streaming[side];
    }
    return best;
}

/// The best line to a hand that is not the `other` arm's.
Tracing armOnBody(const Setting& setting, int side, const ArmFinding& other) {
    Tracing best;
    for (const Blot& hand : setting.hands) {
        const float out = (hand.centre.x - setting.trunk.chest.x) * (side == 0 ? -1.F : 1.F);
        if (out < (setting.view == View::Front ? 0.6F : -0.6F) * setting.trunk.halfWidth) continue;
        if (other.isFree && lengthOf(hand.centre - other.line.end) < 0.08F * setting.chart.height()) continue;
        // A pale sleeve or a bare forearm has the hand itself just beyond it.
        const auto goesOn = [&](const Blot& next) {
            const Spot beyond = next.centre - Spot(hand.centre.x, float(hand.box.br().y));
            return beyond.y > 0 && lengthOf(beyond) < 0.08F * setting.chart.height();
        };
        // From the front, a patch with another beside it and farther out is a pocket or a trim.
        const auto isFartherOut = [&](const Blot& next) {
            const Spot apart = (next.centre - hand.centre) / setting.chart.height();
            return setting.view == View::Front && apart.x * (side == 0 ? -1.F : 1.F) > 0.04F &&
                   std::abs(apart.y) < 0.12F;
        };
        if (std::ranges::any_of(setting.hands, goesOn) || std::ranges::any_of(setting.hands, isFartherOut)) continue;
        if (const Tracing tracing = armDownTo(setting, side, hand); tracing.merit > best.merit) best = tracing;
    }
    return best;
}

}  // namespace

std::array<ArmFinding, 2> findArms(const Chart& chart, const Trunk& trunk, const LegPair& legs, View view) {
    constexpr float mostlyClear = 0.39F;  // an arm with less of its length on the body needs no outline there
    constexpr float sureArm = 0.9F,
                    sureWithoutFace = 0.85F;  // the plainness that outweighs a missed hand, or no person
    // From the front an arm swings little, so there is less to gain by cutting it from the body.
    const float leastPlainness = view == View::Front ? 0.76F : 0.68F;
    const float stature = chart.floor() - trunk.chin.y;
    const Setting setting{chart, trunk, legs, view, stature, handsOf(chart, trunk, stature)};
    const auto isFar = [&](int side) { return view == (side == 0 ? View::FacingLeft : View::FacingRight); };
    const std::array<std::optional<Outreach>, 2> reaches = outreachesOf(setting);
    std::array<ArmFinding, 2> arms{{{guessedArm(setting, 0)}, {guessedArm(setting, 1)}}};
    for (int side = 0; side < 2; ++side) {
        const auto& reach = reaches[side];
        if (!reach) continue;
        const float length = handEndOf(setting, *reach, reaches[1 - side] ? reaches[1 - side]->route.length() : 0);
        const LimbLine line = lineAlong(reach->route, length);
        // An arm that is largely on the body must show there too: it may be under a cloak.
        const float onBody = reach->clear / length;
        const float plainness = setting.ribbonOf(line).plainness(0.15F, std::clamp(onBody, 0.2F, 1.F));
        arms[side] = {line, onBody < mostlyClear ||
                                (!isFar(side) && plainness > std::lerp(0.5F, 0.78F, ramp(onBody, 0.4F, 0.65F)))};
        // A route that misses the hand on its side leads along something else, such as a bow.
        if (!handOn(setting, reach->route) &&
            (isLoop(setting, *reach, length) ||
             (trunk.face && outermostHand(setting, side) && !gripOn(setting, reach->route) &&
              plainnessOf(setting.ribbonOf(line)) < sureArm)))
            arms[side].isFree = false;
    }
    for (int side = 0; side < 2; ++side) {
        if (arms[side].isFree || isFar(side)) continue;
        const Tracing tracing = armOnBody(setting, side, arms[1 - side]);
        if (tracing.merit > (reaches[side] ? leastPlainness : 0.1F))
            arms[side] = {tracing.line, tracing.merit > leastPlainness};
    }
    // On a lump, what is far longer than the other arm is a tail.
    constexpr float mostUnequal = 1.8F;
    for (int side = 0; side < 2 && !trunk.hasHead; ++side)
        if (arms[1 - side].isFree && arms[side].line.length() > mostUnequal * arms[1 - side].line.length())
            arms[side].isFree = false;
    // Nothing tells where the shoulders of such a body are.
    if (legs.areStilts) arms[0].isFree = arms[1].isFree = false;
    // With neither legs nor a face to say that this is a person, one thing that sticks out may be anything.
    if (legs.finding != LegPair::Finding::Free && !trunk.face && !std::ranges::all_of(arms, [&](const ArmFinding& arm) {
            return arm.isFree && plainnessOf(setting.ribbonOf(arm.line)) > sureWithoutFace;
        }))
        arms[0].isFree = arms[1].isFree = false;
    return arms;
}

}  // namespace cw::figure
