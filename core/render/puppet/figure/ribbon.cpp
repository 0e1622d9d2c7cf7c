#include "core/render/puppet/figure/ribbon.h"

#include "core/sprite/statistics.h"

#include <span>

namespace cw::figure {
namespace {

std::vector<Rung> rungsAlong(const std::vector<Spot>& line) {
    std::vector<Rung> rungs;
    for (size_t piece = 1; piece < line.size(); ++piece) {
        const int count = std::max(1, cvRound(lengthOf(line[piece] - line[piece - 1])));
        for (int step = 0; step < count; ++step)
            rungs.push_back({between(line[piece - 1], line[piece], float(step) / float(count)), {}});
    }
    rungs.push_back({line.back(), {}});
    constexpr int smoothing = 6;  // rungs either way, so that they fan round a bend
    const int last = int(rungs.size()) - 1;
    for (int index = 0; index <= last; ++index)
        rungs[index].across = acrossOf(
            unitOf(rungs[std::min(index + smoothing, last)].centre - rungs[std::max(index - smoothing, 0)].centre));
    return rungs;
}

/// A marker may be a little off a thin limb, and a drawn limb is seldom straight.
void moveOntoFigure(const Chart& chart, Rung& rung, float most) {
    for (float gone = 0; gone <= most; ++gone)
        for (const float way : {-gone, gone})
            if (chart.isSolid(rung.centre + rung.across * way)) {
                rung.centre += rung.across * way;
                return;
            }
}

/// The smooth line of offsets that lies most on edges, by dynamic programming.
void traceBorder(const Chart& chart, Ribbon& ribbon, int side, int most) {
    constexpr float outlineMerit = 1.3F, swerveCost = 0.22F, strayCost = 0.55F;
    const int count = int(ribbon.rungs.size());
    const float sign = side == 0 ? -1 : 1;
    cv::Mat1f merit(count, most + 1);
    std::vector<int> exits(size_t(count), 0);
    std::vector<float> carried(size_t(most) + 1, 0);
    for (int index = 0; index < count; ++index) {
        const Rung& rung = ribbon.rungs[index];
        const Spot way = rung.across * sign;
        const float taper = 1.1F - 0.35F * float(index) / float(count);
        exits[index] = int(chart.runFrom(rung.centre, way, float(most) + 1));
        for (int offset = 0; offset <= most; ++offset) {
            const float share = float(offset) / std::max(ribbon.radius * taper, 2.F);
            const float stray = strayCost * std::abs(share - 1);
            const float own = offset > exits[index] ? -1 - stray
                              : offset < exits[index]
                                  ? 0.9F * chart.edgeAt(rung.centre + way * float(offset), way) - stray
                              : rung.isAlone ? outlineMerit
                                             : 0.95F - stray;
            carried[offset] = merit(index, offset) = own + carried[offset];
        }
        for (int offset = 1; offset <= most; ++offset)
            carried[offset] = std::max(carried[offset], carried[offset - 1] - swerveCost);
        for (int offset = most; offset-- > 0;)
            carried[offset] = std::max(carried[offset], carried[offset + 1] - swerveCost);
    }
    int chosen = 0;
    for (int index = count; index-- > 0;) {
        const int after = chosen;
        const auto worth = [&](int offset) {
            return merit(index, offset) - (index + 1 == count ? 0 : swerveCost * float(std::abs(offset - after)));
        };
        for (int offset = 0; offset <= most; ++offset)
            if (worth(offset) > worth(chosen)) chosen = offset;
        Rung& rung = ribbon.rungs[index];
        // An outline's inner edge is not the limb's.
        rung.isOpen[side] = exits[index] <= most && exits[index] <= chosen + 2 + int(0.25F * ribbon.radius);
        rung.reach[side] = float(rung.isOpen[side] ? exits[index] : chosen);
        rung.edge[side] = rung.isOpen[side] ? 1 : chart.edgeAt(rung.border(side), rung.across);
    }
}

using Tones = std::array<Tone, 5>;

Tones tonesAcross(const Chart& chart, const Rung& rung) {
    const auto at = [&](float share) { return chart.toneAt(between(rung.border(0), rung.border(1), share)); };
    return {at(0.25F), at(0.4F), at(0.5F), at(0.6F), at(0.75F)};
}

/// The colours that something has been seen to have. Light and shade count for less than hue.
class Swatches {
public:
    void add(const Tone& tone) {
        if (!holds(tone, 3)) m_tones.push_back(tone);
    }
    [[nodiscard]] bool holds(const Tone& tone, float within = 6) const {
        return std::ranges::any_of(m_tones, [&](const Tone& own) {
            return differenceOf({own[0] / 2, own[1], own[2]}, {tone[0] / 2, tone[1], tone[2]}) < within;
        });
    }
    [[nodiscard]] bool fits(const Tones& tones) const {
        return std::ranges::count_if(tones, [&](const Tone& tone) { return !holds(tone); }) <= 1;
    }

private:
    std::vector<Tone> m_tones;
};

/// As Chart::runFrom(), but across gaps of up to `gap` px, as between a shin and the one behind it.
float spanFrom(const Chart& chart, Spot spot, Spot way, float gap) {
    float span = 0;
    for (float gone = 0; gone <= span + gap && gone < chart.height(); ++gone)
        if (chart.isSolid(spot + way * gone)) span = gone + 1;
    return span;
}

/// Follows a leg up from the ankle. It shows while there is a gap on its inner side, while the figure's outline runs
/// on smoothly on its outer side, or while its colours go on before other ones, as before a cape.
size_t hemOf(const Chart& chart, const Ribbon& leg, size_t ankle, const std::array<bool, 2>& isOuter,
             const LimbLine& other) {
    constexpr size_t span = 5;  // rungs within which a hem juts out
    const auto patience = size_t(0.045F * chart.height());
    const bool isSingle = isOuter[0] && isOuter[1];
    Swatches own;
    std::vector<float> runs;
    size_t hem = ankle;
    bool isGapWide = false;  // where it was last seen: a crotch narrows it, and a hem ends it bluntly
    for (size_t index = ankle + 1; index-- > 0 && hem - index <= patience;) {
        const Rung& rung = leg.rungs[index];
        float run = 0;
        bool hasGap = false;
        std::array<bool, 2> standsOut{};
        for (int side = 0; side < 2; ++side) {
            if (isOuter[side])
                run += spanFrom(chart, rung.centre, rung.across * (side == 0 ? -1.F : 1.F),
                                isSingle ? 0.025F * chart.height() : 0);
            else if (rung.isOpen[side])
                hasGap = true, isGapWide = other.distanceTo(rung.border(side)) > 3 * leg.radius + 3;
            for (const float beyond : {3.F, 6.F, 9.F}) {
                const Spot flank = rung.border(side, beyond);
                const bool isOtherLeg = !isOuter[side] && other.distanceTo(flank) < leg.radius;
                standsOut[side] = standsOut[side] || isOtherLeg ||
                                  (chart.isSolid(flank) ? !own.holds(chart.toneAt(flank)) : !isOuter[side]);
            }
        }
        const float before = runs.empty() ? run : runs[runs.size() - std::min(runs.size(), span)];
        const bool isSmooth = run <= before + std::max(3.5F, 0.42F * std::min(before, 2 * leg.radius)) &&
                              (!isSingle || runs.empty() || run < 1.75F * median(runs) + 3);
        if (isSmooth || (hasGap && rung.isAlone)) runs.push_back(run);
        if (hasGap || (isSmooth && !isGapWide)) {
            if (hem - index <= 1 && index + span < ankle + 1)
                for (const Tone& tone : tonesAcross(chart, leg.rungs[index + span])) own.add(tone);
            hem = index;
        } else if ((isSingle ? standsOut[0] || standsOut[1] : standsOut[0] && standsOut[1]) &&
                   own.fits(tonesAcross(chart, rung))) {
            hem = index;
        }
    }
    return hem < leg.rungs.size() / 5 ? 0 : hem;
}

bool crosses(Spot from, Spot to, const std::vector<Spot>& line) {
    if (line.size() != 2) return false;
    const auto parts = [](Spot start, Spot end, Spot one, Spot other) {
        return (end - start).cross(one - start) * (end - start).cross(other - start) <= 0;
    };
    return parts(from, to, line[0], line[1]) && parts(line[0], line[1], from, to);
}

/// The rung below the lowest line that crosses the top of a leg, such as a shirt's hem; else 0.
size_t waistOf(const Chart& chart, const Ribbon& leg) {
    for (size_t index = leg.rungs.size() / 6; index-- > 0;) {
        const Rung& rung = leg.rungs[index];
        const auto isCrossed = [&](float share) {
            return chart.edgeAt(between(rung.border(0), rung.border(1), share), acrossOf(rung.across)) > 0.6F;
        };
        if (std::ranges::all_of(std::array{0.25F, 0.4F, 0.6F, 0.75F}, isCrossed)) return index;
    }
    return 0;
}

/// The share of their length down to which cloth of the legs' own colours is stretched between them; else 0.
float webOf(const Chart& chart, const std::array<LegRibbon, 2>& legs) {
    constexpr int steps = 50, leastSteps = 8;  // a crotch takes fewer
    int count = 0, lowest = 0;
    for (int step = steps / 5; step < steps * 4 / 5; ++step) {
        const auto rungOf = [&](const Ribbon& leg) { return leg.rungs[leg.rungs.size() * size_t(step) / steps]; };
        const Rung one = rungOf(legs[0].ribbon), other = rungOf(legs[1].ribbon);
        const Spot middle = between(one.centre, other.centre, 0.5F);
        if (lengthOf(one.centre - other.centre) < 2 * (legs[0].ribbon.radius + legs[1].ribbon.radius) ||
            !chart.isSolid(middle))
            continue;
        Swatches own;
        for (const Rung& rung : {one, other})
            for (const Tone& tone : tonesAcross(chart, rung)) own.add(tone);
        if (own.holds(chart.toneAt(middle))) ++count, lowest = step;
    }
    return count < leastSteps ? 0 : float(lowest + 1) / steps;
}

LegRibbon legRibbonOf(const Chart& chart, const std::array<LimbLine, 2>& legs, int side) {
    const LimbLine &leg = legs[side], &other = legs[1 - side];
    const float height = chart.height(),
                apart = std::max(lengthOf(leg.bend - other.bend), lengthOf(leg.end - other.end));
    const bool isSingle = isOneBehind(chart, legs);
    const Spot down = unitOf(unitOf(leg.end - leg.bend) + Spot(0, 1));
    const Spot sole = leg.end + down * chart.runFrom(leg.end, down, 0.16F * height);
    const float radius = isSingle ? 0.06F * height : std::clamp(0.5F * apart, 0.025F * height, 0.055F * height);
    LegRibbon traced{ribbonAlong(chart, {leg.root, leg.bend, leg.end, sole}, radius,
                                 isSingle ? std::vector<Spot>() : std::vector{other.root, other.end})};
    const size_t ankle = std::min(traced.ribbon.rungs.size() - 1, size_t(leg.length()));
    const bool isLeftmost = leg.bend.x + leg.end.x < other.bend.x + other.end.x;
    traced.hem = hemOf(chart, traced.ribbon, ankle, {isSingle || isLeftmost, isSingle || !isLeftmost}, other);
    return traced;
}

}  // namespace

float Ribbon::plainness(float from, float to) const {
    std::array<float, 2> sums{};
    const auto first = size_t(from * float(rungs.size() - 1)), last = size_t(to * float(rungs.size() - 1));
    for (const Rung& rung : std::span(rungs).subspan(first, last - first + 1))
        if (rung.isAlone || !rung.isOpen[0] || !rung.isOpen[1])  // else it is the trunk's outline that shows
            for (int side = 0; side < 2; ++side) sums[side] += rung.edge[side];
    return std::min(sums[0], sums[1]) / float(last - first + 1);
}

Ribbon ribbonAlong(const Chart& chart, const std::vector<Spot>& line, float radius, const std::vector<Spot>& trunk) {
    Ribbon ribbon{rungsAlong(line), radius};
    std::vector<float> radii;
    const float widest = 2.6F * radius;
    for (Rung& rung : ribbon.rungs) {
        moveOntoFigure(chart, rung, 1.5F * radius);
        const float one = chart.runFrom(rung.centre, rung.across, widest),
                    other = chart.runFrom(rung.centre, -rung.across, widest);
        rung.isAlone = one > 0 && std::max(one, other) < widest &&
                       !crosses(rung.centre + rung.across * one, rung.centre - rung.across * other, trunk);
        if (rung.isAlone) radii.push_back((one + other) / 2);
    }
    if (radii.size() * 6 > ribbon.rungs.size()) ribbon.radius = std::min(quantile(radii, 0.45), 1.8F * radius);
    for (int side = 0; side < 2; ++side) traceBorder(chart, ribbon, side, cvRound(2.1F * ribbon.radius) + 3);
    return ribbon;
}

Ribbon armRibbonOf(const Chart& chart, const LimbLine& arm, const std::vector<Spot>& trunk) {
    const float length = arm.length();
    // The shoulder's cap goes with an arm that hangs.
    const Spot upper = unitOf(arm.bend - arm.root), cap = arm.root - upper * (0.08F * length * std::max(0.F, upper.y));
    const Spot tip = arm.end + unitOf(arm.end - arm.bend) * (0.24F * length);
    // In a side view the hand hangs beside the thigh.
    const std::vector<Spot> body{trunk[0], between(trunk[0], trunk[1], 1.6F)};
    return ribbonAlong(chart, {cap, arm.bend, arm.end, tip}, 0.035F * chart.height(), body);
}

bool isOneBehind(const Chart& chart, const std::array<LimbLine, 2>& legs) {
    constexpr float leastApart = 0.02F;  // heights; closer than this, no two legs fit side by side
    return std::max(lengthOf(legs[0].bend - legs[1].bend), lengthOf(legs[0].end - legs[1].end)) <
           leastApart * chart.height();
}

std::array<LegRibbon, 2> legRibbonsOf(const Chart& chart, const std::array<LimbLine, 2>& legs) {
    std::array traced{legRibbonOf(chart, legs, 0), legRibbonOf(chart, legs, 1)};
    // A thigh that is just like the other one shows if that does.
    auto& [whole, hidden] = traced;
    const bool isSwapped = whole.hem > hidden.hem;
    if (isSwapped) std::swap(whole, hidden);
    if (whole.hem == 0 && hidden.hem > 0) {
        Swatches own;
        for (const Rung& rung : whole.ribbon.rungs)
            for (const Tone& tone : tonesAcross(chart, rung)) own.add(tone);
        size_t alike = 0;
        for (const Rung& rung : std::span(hidden.ribbon.rungs).first(hidden.hem))
            alike += own.fits(tonesAcross(chart, rung)) ? 1 : 0;
        if (alike * 4 > hidden.hem * 3) hidden.hem = 0;
    }
    if (isSwapped) std::swap(whole, hidden);
    const float web = webOf(chart, traced);
    for (LegRibbon& leg : traced)
        if (leg.hem == 0) leg.hem = std::max(waistOf(chart, leg.ribbon), size_t(web * float(leg.ribbon.rungs.size())));
    return traced;
}

}  // namespace cw::figure
