#include "core/render/puppet/figure/flood.h"
#include "core/render/puppet/figure/joints.h"
#include "core/render/puppet/figure/ribbon.h"
#include "core/sprite/statistics.h"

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
    [[nodiscard]] Spot shoulder(int side) const {
        const float out =
            std::min(view == View::Front ? 0.8F * trunk.halfWidth : 0.45F * trunk.halfWidth, 0.22F * stature);
        return {std::lerp(trunk.neck.x, trunk.chest.x, 0.5F) + (side == 0 ? -out : out),
                trunk.neck.y + 0.08F * stature};
    }
};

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
};

std::optional<Outreach> outreachOf(const Setting& setting, const std::vector<Spot>& branch, const cv::Mat1b& core) {
    const Chart& chart = setting.chart;
    const Trunk& trunk = setting.trunk;
    const float height = chart.height();
    const auto leaving = std::ranges::find_if(branch, [&](Spot spot) { return core(chart.pixelAt(spot)) == 0; });
    if (branch.end() - leaving < 0.07F * height) return {};
    const Spot root = *leaving, tip = branch.back();
    if (root.y > setting.legs.pelvis.y + 0.03F * height || (trunk.hasHead && root.y < trunk.chin.y - 0.02F * height))
        return {};
    if (!trunk.hasHead && root.y < float(chart.box.y) + 0.15F * height) return {};
    if (setting.legs.finding == LegPair::Finding::Free)
        for (const LimbLine& leg : setting.legs.lines)
            if (distanceToLine(tip, leg.bend, leg.end) < 0.05F * height || lengthOf(tip - leg.end) < 0.12F * height)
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
    if (length < 0.45F * usualLength) return {};
    reach.merit = shown - 0.3F * ramp(length / usualLength, 1.2F, 2.2F);
    if (trunk.hasHead) reach.merit -= 0.5F * ramp(reach.clear / usualLength, 0.7F, 1);
    // What streams out behind the neck of a figure in side view is a scarf, hair or a wing.
    const float back = setting.view == View::Front ? 0 : setting.view == View::FacingRight ? -1 : 1;
    const Spot way = unitOf(reach.route.at(usualLength) - shoulder);
    if (way.x * back > 0.75F) reach.merit -= 1;
    for (const Blot& hand : setting.hands)
        if (const float gone = reach.route.nearestTo(hand.centre);
            gone > 0.5F * usualLength && lengthOf(reach.route.at(gone) - hand.centre) < 0.04F * height) {
            reach.merit += 0.3F;
            break;
        }
    return reach;
}

/// The px along the route at which the hand ends and something that it holds begins.
float handEndOf(const Setting& setting, const Outreach& reach, float otherLength) {
    const Chart& chart = setting.chart;
    const float length = reach.route.length(), usual = setting.armLength();
    float thinnest = chart.height();
    for (float gone = reach.clear; gone < length; ++gone) {
        const float depth = chart.depthAt(reach.route.at(gone));
        if (depth > 0.085F * chart.height() && depth > 1.7F * thinnest && gone > 0.4F * usual) return gone;  // a shield
        thinnest = std::min(thinnest, depth);
    }
    if (length < 1.25F * std::max(otherLength, usual) || !setting.trunk.hasHead) return length;
    for (const Blot& hand : setting.hands)
        if (const float gone = reach.route.nearestTo(hand.centre);
            gone > 0.5F * usual && gone < 1.3F * usual &&
            lengthOf(reach.route.at(gone) - hand.centre) < 0.04F * chart.height())
            return gone + 0.08F * usual;
    return std::clamp(otherLength, 0.85F * usual, 1.2F * usual);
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
};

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
            const Spot wrist = tip - way * std::min(0.2F * length, 2 * extent);
            const Spot elbow = between(shoulder, wrist, 0.52F) + acrossOf(way) * (bow * length);
            if (chart.depthAt(shoulder) < 0.5F * radius || chart.depthAt(elbow) < 0.4F * radius) continue;
            const float share = length / setting.armLength();
            const float merit = ribbonAlong(chart, {shoulder, elbow, wrist}, radius).plainness(0.25F, 1) -
                                0.5F * std::abs(bow) - 0.03F * std::abs(shift) - ramp(share, 0.75F, 0.45F) -
                                ramp(share, 1.25F, 1.55F) - ramp(way.y, 0.75F, 0.3F);
            if (merit > best.merit) best = {{shoulder, elbow, wrist}, merit};
        }
    return best;
}

std::vector<Blot> handsOf(const Chart& chart, const Trunk& trunk, float stature) {
    if (!trunk.face) return {};
    std::vector<Blot> hands = skinBlotsOf(chart, trunk.face->tone);
    std::erase_if(hands, [&](const Blot& blot) {
        const float down = (blot.centre.y - trunk.chin.y) / stature, area = float(blot.area) / (stature * stature);
        return down < 0.15F || down > 0.72F || area < 0.0006F || area > 0.025F ||
               float(blot.box.br().y) > trunk.chin.y + 0.78F * stature;
    });
    std::ranges::stable_sort(hands, std::greater{}, &Blot::area);
    hands.resize(std::min<size_t>(hands.size(), 6));
    return hands;
}

LimbLine guessedArm(const Setting& setting, int side) {
    const Spot shoulder = setting.shoulder(side);
    const Spot way = unitOf({setting.view != View::Front ? 0 : side == 0 ? -0.2F : 0.2F, 1}) * setting.armLength();
    return {shoulder, shoulder + way * 0.42F, shoulder + way * 0.8F};
}

}  // namespace

std::array<ArmFinding, 2> findArms(const Chart& chart, const Trunk& trunk, const LegPair& legs, View view) {
    constexpr float leastOutreach = 0.3F, leastPlainness = 0.62F;
    const float stature = chart.floor() - trunk.chin.y;
    const Setting setting{chart, trunk, legs, view, stature, handsOf(chart, trunk, stature)};
    // The body is what a disc wider than any arm can reach. A stick figure's is its middle line.
    cv::Mat1b core = roundedOff(chart.solid, std::min(0.72F * trunk.halfWidth, 0.1F * chart.height()));
    for (float share = 0; share <= 1; share += 0.01F) {
        const cv::Point point = chart.pixelAt(between(trunk.neck, legs.pelvis, share));
        core(cv::Rect(point.x - 3, point.y - 1, 7, 3) & cv::Rect({}, core.size())) = 255;
    }
    std::array<std::optional<Outreach>, 2> reaches;
    for (const std::vector<Spot>& branch : branchesOf(chart, trunk.chest))
        if (const auto reach = outreachOf(setting, branch, core); reach && reach->merit > leastOutreach)
            if (auto& best = reaches[reach->side]; !best || reach->merit > best->merit) best = reach;

    std::array<ArmFinding, 2> arms;
    for (int side = 0; side < 2; ++side) {
        arms[side].line = guessedArm(setting, side);
        if (const auto& reach = reaches[side]) {
            const float otherLength = reaches[1 - side] ? reaches[1 - side]->route.length() : 0;
            arms[side] = {lineAlong(reach->route, handEndOf(setting, *reach, otherLength)), true};
            continue;
        }
        const bool isFar = view == (side == 0 ? View::FacingLeft : View::FacingRight);
        if (isFar) continue;
        Tracing best;
        for (const Blot& hand : setting.hands) {
            const float out = (hand.centre.x - trunk.chest.x) * (side == 0 ? -1.F : 1.F);
            if (out < (view == View::Front ? 0.6F : -0.6F) * trunk.halfWidth) continue;
            if (const Tracing tracing = armDownTo(setting, side, hand); tracing.merit > best.merit) best = tracing;
        }
        if (best.merit > 0.5F * leastPlainness) arms[side] = {best.line, best.merit > leastPlainness};
    }
    return arms;
}

}  // namespace cw::figure
