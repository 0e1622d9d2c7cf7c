#include "core/render/puppet/figure/ribbon.h"

#include "core/sprite/statistics.h"

#include <numbers>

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
        exits[index] = int(chart.runFrom(rung.centre, way, float(most) + 1));
        for (int offset = 0; offset <= most; ++offset) {
            const float share = float(offset) / std::max(ribbon.radius, 2.F);
            float own = offset == exits[index]  ? outlineMerit
                        : offset > exits[index] ? -1
                                                : chart.edgeAt(rung.centre + way * float(offset), way) * 0.8F;
            own -= strayCost * std::abs(share - 1) * (offset == exits[index] ? 0.6F : 1.F);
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

struct Shaft {
    float length = 0, clear = 0;  // px in all, and with nothing on either side
};

/// How far a bar of `radius` can be followed from `start`.
Shaft shaftFrom(const Chart& chart, Spot start, Spot way, float radius, float grip) {
    const Spot across = acrossOf(way);
    Shaft shaft;
    float merit = 0, best = 0, clear = 0;
    for (float gone = grip; merit > best - 0.07F * chart.height(); ++gone) {
        const Spot spot = start + way * gone;
        if (!chart.isSolid(spot)) break;
        const auto sideAt = [&](float sign) {
            if (!chart.isSolid(spot + across * (sign * (radius + 2)))) return 1.01F;
            return std::max(chart.edgeAt(spot + across * (sign * radius), across),
                            chart.edgeAt(spot + across * (sign * (radius + 1)), across));
        };
        const float plainness = std::min(sideAt(-1), sideAt(1));
        if (plainness > 1) ++clear;
        merit += plainness > 1 ? 1 : plainness - 0.55F;
        if (merit > best) best = merit, shaft = {gone, clear};
    }
    return shaft;
}

}  // namespace

float Ribbon::plainness(float from, float to) const {
    std::array<float, 2> sums{};
    const auto first = size_t(from * float(rungs.size() - 1)), last = size_t(to * float(rungs.size() - 1));
    for (size_t index = first; index <= last; ++index)
        for (int side = 0; side < 2; ++side) sums[side] += rungs[index].edge[side];
    return std::min(sums[0], sums[1]) / float(last - first + 1);
}

Ribbon ribbonAlong(const Chart& chart, const std::vector<Spot>& line, float radius) {
    Ribbon ribbon{rungsAlong(line), radius};
    std::vector<float> radii;
    const float widest = 2.6F * radius;
    for (Rung& rung : ribbon.rungs) {
        moveOntoFigure(chart, rung, 1.5F * radius);
        const float one = chart.runFrom(rung.centre, rung.across, widest),
                    other = chart.runFrom(rung.centre, -rung.across, widest);
        if (one == 0 || std::max(one, other) >= widest) continue;
        radii.push_back((one + other) / 2);
    }
    if (radii.size() * 6 > ribbon.rungs.size()) ribbon.radius = std::min(quantile(radii, 0.45), 1.8F * radius);
    for (int side = 0; side < 2; ++side) traceBorder(chart, ribbon, side, cvRound(2.1F * ribbon.radius) + 3);
    return ribbon;
}

std::optional<Pole> poleThrough(const Chart& chart, Spot hand, Spot elbow, float reach) {
    constexpr int turns = 90;
    const float height = chart.height();
    const Spot toElbow = unitOf(elbow - hand);
    std::optional<Pole> pole;
    float best = 0;
    for (int turn = 0; turn < turns; ++turn) {
        const float angle = std::numbers::pi_v<float> * float(turn) / turns;
        const Spot way(std::cos(angle), std::sin(angle));
        for (const float shift : {0.F, -0.5F, 0.5F, -1.F, 1.F})
            for (const float radius : {0.01F * height, 0.022F * height}) {
                const Spot start = hand + acrossOf(way) * (shift * reach);
                const auto follow = [&](Spot onward) {
                    return onward.dot(toElbow) > 0.9F ? Shaft() : shaftFrom(chart, start, onward, radius, reach);
                };
                const Shaft ahead = follow(way), behind = follow(-way);
                const float length = ahead.length + behind.length, clear = ahead.clear + behind.clear;
                const float merit = length + clear - 4 * radius;
                if (length < 0.27F * height || clear < 0.12F * height || merit <= best) continue;
                best = merit;
                pole = {start - way * behind.length, start + way * ahead.length, radius};
            }
    }
    return pole;
}

}  // namespace cw::figure
