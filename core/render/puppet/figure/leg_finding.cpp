#include "core/render/puppet/figure/joints.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

#include <numeric>

namespace cw::figure {
namespace {

float middleOf(const Run& run) {
    return float(run.left + run.right - 1) / 2;
}

float widthOf(const Run& run) {
    return float(run.right - run.left);
}

/// Something that hangs or stands clear on both sides: a leg, a staff, a hem's corner. Its rows, from the bottom up.
struct Stalk {
    std::vector<Run> rows;

    [[nodiscard]] float bottom() const { return float(rows.front().y); }
    [[nodiscard]] float top() const { return float(rows.back().y); }
    [[nodiscard]] float length() const { return float(rows.size()); }
    [[nodiscard]] const Run& rowAt(float y) const {
        return rows[std::clamp(cvRound(bottom() - y), 0, int(rows.size()) - 1)];
    }
    [[nodiscard]] Spot at(float y) const { return {middleOf(rowAt(y)), y}; }
    [[nodiscard]] float width(double share = 0.5) const {
        std::vector<float> widths;
        for (const Run& row : rows) widths.push_back(widthOf(row));
        return quantile(widths, share);
    }
};

/// Sweeps up from the floor. A stalk ends where it meets another of some length, so toes and heels end none.
std::vector<Stalk> stalksOf(const Chart& chart) {
    const float stub = 0.035F * chart.height();
    std::vector<std::vector<Run>> rows(size_t(chart.solid.rows));
    for (const Run& run : runsOf(chart.solid)) rows[run.y].push_back(run);
    struct Growth {
        Stalk stalk;
        Run front;
        bool hasEnded = false;
    };
    std::vector<Stalk> ended;
    std::vector<Growth> growing;
    for (int y = chart.box.br().y - 1; y >= chart.box.y; --y) {
        std::vector<Growth> next;
        std::vector<bool> goesOn(growing.size(), false);
        for (const Run& run : rows[y]) {
            std::vector<size_t> below;
            for (size_t index = 0; index < growing.size(); ++index)
                if (growing[index].front.left <= run.right && run.left <= growing[index].front.right)
                    below.push_back(index);
            const auto isLong = [&](size_t index) {
                return growing[index].hasEnded || growing[index].stalk.length() > stub;
            };
            Growth growth{{}, run, std::ranges::count_if(below, isLong) > 1};
            if (!below.empty() && !growth.hasEnded) {
                const size_t main = *std::ranges::max_element(below, {}, [&](size_t index) {
                    return growing[index].hasEnded ? chart.height() : growing[index].stalk.length();
                });
                growth.hasEnded = growing[main].hasEnded;
                // Where it forks upwards, as at a foot's tip or a hollow, it goes on in the wider branch.
                const Run& front = growing[main].front;
                const auto shared = [&](const Run& each) {
                    return std::min(each.right, front.right) - std::max(each.left, front.left);
                };
                if (&*std::ranges::max_element(rows[y], {}, shared) != &run) continue;
                growth.stalk = growing[main].stalk;
                for (const size_t index : below) goesOn[index] = true;
            }
            if (!growth.hasEnded) growth.stalk.rows.push_back(run);
            next.push_back(std::move(growth));
        }
        for (size_t index = 0; index < growing.size(); ++index)
            if (!goesOn[index] && !growing[index].hasEnded) ended.push_back(growing[index].stalk);
        growing = std::move(next);
    }
    for (const Growth& growth : growing)
        if (!growth.hasEnded) ended.push_back(growth.stalk);
    std::erase_if(ended, [&](const Stalk& stalk) { return stalk.length() <= stub; });
    return ended;
}

/// A stalk runs on into the hem or the body above it. This is the part below the first sudden widening past the foot.
Stalk belowHem(Stalk stalk, float height) {
    const int foot = cvRound(0.04F * height), span = std::max(2, cvRound(0.025F * height));
    for (int row = foot; row < int(stalk.rows.size()); ++row) {
        const Run &below = stalk.rows[std::max(row - span, foot * 2 / 3)], &here = stalk.rows[row];
        if (widthOf(here) < 1.4F * widthOf(below) + 0.025F * height) continue;
        int last = row;
        while (last > row - span && last > 1 && widthOf(stalk.rows[last - 1]) > 1.15F * widthOf(below) + 1) --last;
        stalk.rows.resize(size_t(last));
        break;
    }
    return stalk;
}

Tone toneOf(const Chart& chart, const Stalk& stalk) {
    Tone sum;
    float count = 0;
    for (const Run& row : stalk.rows)
        for (int x = row.left; x < row.right; ++x, ++count) sum += chart.tones(row.y, x);
    return sum / count;
}

/// Above 0 for two stalks that pass for one figure's legs.
float meritAsLegs(const Chart& chart, const Trunk& trunk, const Stalk& one, const Stalk& other) {
    const float height = chart.height();
    const float lowest = (chart.floor() - std::max(one.bottom(), other.bottom())) / height;
    const float lifted = std::abs(one.bottom() - other.bottom()) / height;
    const float unequal = std::abs(std::log((one.width() + 2) / (other.width() + 2)));
    const float aside = std::abs((one.at(one.top()).x + other.at(other.top()).x) / 2 - trunk.chest.x) / height;
    const float unlike = differenceOf(toneOf(chart, one), toneOf(chart, other));
    return 1 - 3 * lowest - ramp(lifted, 0.04F, 0.24F) - 0.7F * ramp(unequal, 0.3F, 1.1F) - ramp(aside, 0.06F, 0.3F) -
           0.5F * ramp(unlike, 8, 40);
}

/// How far the foot sticks out to the right of the shin, as a share of the foot's length.
float toeOf(const Stalk& stalk, float ankle) {
    const Run& shin = stalk.rowAt(ankle - 2);
    int left = shin.left, right = shin.right;
    for (const Run& row : stalk.rows)
        if (float(row.y) > ankle) left = std::min(left, row.left), right = std::max(right, row.right);
    return float((right - shin.right) - (shin.left - left)) / float(right - left);
}

/// The narrowest row just above the foot.
float ankleOf(const Stalk& stalk, float legLength) {
    float best = stalk.bottom() - std::min(0.12F * legLength, 0.7F * stalk.length());
    const float highest = std::max(stalk.top() + 1, stalk.bottom() - 0.3F * legLength);
    for (float y = best; y > highest; --y)
        if (widthOf(stalk.rowAt(y)) < 0.88F * widthOf(stalk.rowAt(best))) best = y;
    return best;
}

float hipHeightOf(const Chart& chart, const Trunk& trunk, float fork, float legWidth) {
    const float stature = chart.floor() - trunk.chin.y;
    const float atFork = fork - std::max(0.5F * legWidth, 0.03F * stature);
    if (!trunk.hasHead) return atFork;
    // The larger the head, the shorter the legs.
    const float share = 0.47F + 0.11F * ramp(stature / chart.height(), 0.55F, 0.85F);
    return std::max(std::min(atFork, chart.floor() - share * stature), trunk.neck.y + 0.15F * stature);
}

void placeApart(const Chart& chart, const Trunk& trunk, const std::array<Stalk, 2>& stalks, LegPair& legs) {
    const float fork = std::min(stalks[0].top(), stalks[1].top()),
                width = (stalks[0].width(0.3) + stalks[1].width(0.3)) / 2;
    const float hips = hipHeightOf(chart, trunk, fork, width);
    std::array<Spot, 2> tops;
    for (int side = 0; side < 2; ++side)
        tops[side] = stalks[side].at(stalks[side].top() + std::min(0.5F * width, 0.25F * stalks[side].length()));
    const float hidden = ramp(fork - hips, 0, 0.6F * (chart.floor() - hips));
    const float middle = std::lerp((tops[0].x + tops[1].x) / 2, trunk.chest.x, 0.5F * hidden);
    const float spread = (tops[1].x - tops[0].x) / 2;
    const float apart =
        trunk.hasHead
            ? std::lerp(spread, std::min(spread, std::max(0.5F * width, 0.45F * trunk.halfWidth)), 0.3F + 0.6F * hidden)
            : spread;
    legs.pelvis = {middle, hips - 0.04F * (chart.floor() - hips)};
    for (int side = 0; side < 2; ++side) {
        const Stalk& stalk = stalks[side];
        LimbLine& line = legs.lines[side];
        line.root = {middle + (side == 0 ? -apart : apart), hips};
        line.end = stalk.at(ankleOf(stalk, stalk.bottom() - hips));
        const float knee = std::lerp(hips, line.end.y, 0.52F);
        line.bend = knee >= tops[side].y ? stalk.at(knee)
                                         : between(line.root, tops[side], (knee - hips) / (tops[side].y - hips));
        legs.toes += std::clamp(4 * toeOf(stalk, line.end.y), -1.F, 1.F) / 2;
    }
}

void placeTogether(const Chart& chart, const Trunk& trunk, const Stalk& stalk, LegPair& legs) {
    const float hips = hipHeightOf(chart, trunk, chart.floor(), 0);
    const float ankle = ankleOf(stalk, stalk.bottom() - hips), knee = std::lerp(hips, ankle, 0.52F);
    const float top = std::max(stalk.top(), hips);
    const Spot seat(std::lerp(stalk.at(top).x, trunk.chest.x, 0.5F * ramp(top - hips, 0, 0.5F * (ankle - hips))), hips);
    const Spot bend = knee >= top ? stalk.at(knee) : between(seat, stalk.at(top), (knee - hips) / (top - hips));
    legs.pelvis = seat - Spot(0, 0.04F * (chart.floor() - hips));
    legs.toes = std::clamp(4 * toeOf(stalk, ankle), -1.F, 1.F);
    legs.areTogether = true;
    for (int side = 0; side < 2; ++side) {
        const auto aside = [&](float y) {
            return Spot((side == 0 ? -0.25F : 0.25F) * widthOf(stalk.rowAt(std::max(y, top + 2))), 0);
        };
        legs.lines[side] = {seat + aside(knee), bend + aside(knee), stalk.at(ankle) + aside(ankle)};
    }
}

void placeByGuess(const Chart& chart, const Trunk& trunk, LegPair& legs) {
    const float hips = chart.floor() - 0.5F * (chart.floor() - trunk.chin.y), length = chart.floor() - hips;
    legs.pelvis = {trunk.chest.x, hips - 0.04F * length};
    for (int side = 0; side < 2; ++side) {
        const float x = trunk.chest.x + (side == 0 ? -0.4F : 0.4F) * trunk.halfWidth;
        legs.lines[side] = {{x, hips}, {x, hips + 0.45F * length}, {x, hips + 0.87F * length}};
    }
}

/// A beast stands on more than two like legs, or on two that are far apart under a long, level back.
bool isBeast(const Chart& chart, const std::vector<Stalk>& stalks, const std::array<Stalk, 2>& pair) {
    const float height = chart.height(), width = std::min(pair[0].width(), pair[1].width());
    const auto standing = std::ranges::count_if(stalks, [&](const Stalk& stalk) {
        return stalk.bottom() > chart.floor() - 0.08F * height && stalk.width() > 0.6F * width &&
               differenceOf(toneOf(chart, stalk), toneOf(chart, pair[0])) < 25;
    });
    const float fork = std::min(pair[0].top(), pair[1].top());
    const float span = pair[1].at(pair[1].top()).x - pair[0].at(pair[0].top()).x;
    const Spot belly((pair[1].at(fork).x + pair[0].at(fork).x) / 2, fork - 0.06F * height);
    return standing > 2 || span > 0.75F * (chart.runFrom(belly, {0, -1}, height) + 0.06F * height) + 0.1F * height;
}

}  // namespace

LegPair findLegs(const Chart& chart, const Trunk& trunk) {
    constexpr float shortest = 0.075F;  // of the height; less than this is a foot under a hem
    const float height = chart.height();
    std::vector<Stalk> stalks;
    for (Stalk& stalk : stalksOf(chart))
        if (stalk.bottom() > chart.floor() - 0.3F * height) stalks.push_back(belowHem(std::move(stalk), height));
    std::ranges::stable_sort(stalks, {}, [](const Stalk& stalk) { return stalk.at(stalk.top()).x; });

    LegPair legs;
    std::optional<std::array<Stalk, 2>> pair;
    float best = 0.15F;
    for (size_t one = 0; one < stalks.size(); ++one)
        for (size_t other = one + 1; other < stalks.size(); ++other)
            if (const float merit = meritAsLegs(chart, trunk, stalks[one], stalks[other]); merit > best)
                best = merit, pair = {stalks[one], stalks[other]};
    if (pair) {
        placeApart(chart, trunk, *pair, legs);
        const float length = std::max((*pair)[0].length(), (*pair)[1].length());
        legs.finding = isBeast(chart, stalks, *pair) ? LegPair::Finding::TooMany
                       : length < shortest * height  ? LegPair::Finding::TooShort
                                                     : LegPair::Finding::Free;
        return legs;
    }

    const Stalk* both = nullptr;
    for (const Stalk& stalk : stalks)
        if (stalk.bottom() > chart.floor() - 0.06F * height &&
            std::abs(stalk.at(stalk.top()).x - trunk.chest.x) < 0.15F * height &&
            (!both || stalk.width() > both->width()))
            both = &stalk;
    if (both && trunk.hasHead) {
        const float stature = chart.floor() - trunk.chin.y;
        Stalk shins = *both;
        shins.rows.resize(std::min(shins.rows.size(), size_t(0.3F * stature) + 1));
        if (both->length() > shortest * height && shins.width() < 0.3F * stature &&
            shins.width() < 1.7F * trunk.halfWidth) {
            placeTogether(chart, trunk, *both, legs);
            legs.finding = LegPair::Finding::Free;
            return legs;
        }
    }
    placeByGuess(chart, trunk, legs);
    const bool isUpright = trunk.hasHead && chart.box.height > chart.box.width;
    legs.finding = isUpright ? LegPair::Finding::Hidden : LegPair::Finding::None;
    return legs;
}

}  // namespace cw::figure
