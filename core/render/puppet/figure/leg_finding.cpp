#include "core/render/puppet/figure/ribbon.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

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

/// The figure, cut through between feet that touch below a gap between the legs.
cv::Mat1b withFeetParted(const Chart& chart, const Trunk& trunk) {
    constexpr float leastGap = 0.05F;                       // heights; a lower hole is a buckle or a lace
    constexpr float tallestFoot = 0.2F, mostAside = 0.12F;  // heights; a hole beyond them is under an arm
    const float height = chart.height();
    cv::Mat1b mask = chart.solid.clone();
    for (const Region& gap : regionsOf(~chart.solid)) {
        const Run& lowest = gap.runs.back();
        if (gap.touchesBorderOf(mask.size()) || float(gap.box.height) < leastGap * height ||
            float(lowest.y) < chart.floor() - tallestFoot * height ||
            std::abs(middleOf(lowest) - trunk.chest.x) > mostAside * height)
            continue;
        const Spot start(middleOf(lowest), float(lowest.y + 1));
        const auto runAlong = [&](Spot way) { return chart.runFrom(start, way, height) * (1 + 2 * std::abs(way.x)); };
        const Spot way = std::ranges::min(
            {Spot(0, 1), unitOf({-0.25F, 1}), unitOf({0.25F, 1}), unitOf({-0.5F, 1}), unitOf({0.5F, 1})}, {}, runAlong);
        cv::line(mask, start - way, start + way * (chart.runFrom(start, way, height) + 1), 0, 2);
    }
    return mask;
}

/// Sweeps up from the floor. A stalk ends where it meets another of some length, so toes and heels end none.
std::vector<Stalk> stalksOf(const Chart& chart, const cv::Mat1b& mask) {
    const float stub = 0.035F * chart.height();
    std::vector<std::vector<Run>> rows(size_t(chart.solid.rows));
    for (const Run& run : runsOf(mask)) rows[run.y].push_back(run);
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
    constexpr float flare = 1.4F, leastJut = 0.025F;  // times, and heights; a calf widens less
    const int foot = cvRound(0.04F * height), span = std::max(2, cvRound(0.025F * height));
    for (int row = foot; row < int(stalk.rows.size()); ++row) {
        const Run &below = stalk.rows[std::max(row - span, foot * 2 / 3)], &here = stalk.rows[row];
        if (widthOf(here) < flare * widthOf(below) + leastJut * height) continue;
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
    return 1 - ramp(lowest, 0, 0.15F) - ramp(lifted, 0.04F, 0.24F) - 0.7F * ramp(unequal, 0.3F, 1.1F) -
           ramp(aside, 0.06F, 0.3F) - 0.5F * ramp(unlike, 8, 40);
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

/// Moves the knee of a leg that is so bent or slanted that its bones would leave the figure.
void keepInside(const Chart& chart, LimbLine& leg, float radius) {
    const auto fitOf = [&](Spot knee) {
        float sum = 0, count = 0;
        for (float share = 0; share <= 1; share += 0.05F, count += 2)
            sum += std::min(chart.depthAt(between(leg.root, knee, share)), radius) +
                   std::min(chart.depthAt(between(knee, leg.end, share)), radius);
        return sum / count / radius;
    };
    const Spot first = leg.bend, across = acrossOf(unitOf(leg.end - leg.root));
    float best = fitOf(first) + 0.04F;
    for (float share = 0.42F; share < 0.6F; share += 0.04F)
        for (float aside = -0.15F * chart.height(); aside < 0.15F * chart.height(); ++aside) {
            const Spot knee = between(leg.root, leg.end, share) + across * aside;
            if (const float fit = fitOf(knee) - lengthOf(knee - first) / chart.height(); fit > best)
                best = fit, leg.bend = knee;
        }
}

/// Where the gap that `gap` lies in ends above, if the trunk is one stroke of a pen or a crayon.
std::optional<Spot> crotchOfStick(const Chart& chart, const Trunk& trunk, Spot gap) {
    constexpr float strokeRadius = 0.022F;  // heights
    if (trunk.halfWidth > strokeRadius * chart.height()) return {};
    const auto clearFrom = [&](float way) {
        float gone = 0;
        while (gone < chart.height() && !chart.isSolid(gap + Spot(way * gone, 0))) ++gone;
        return gone;
    };
    for (; gap.y > trunk.chest.y; --gap.y) {
        if (chart.isSolid(gap)) return gap - Spot(0, trunk.halfWidth);
        const float left = clearFrom(-1), right = clearFrom(1);
        if (std::max(left, right) >= chart.height()) return gap;
        gap.x += (right - left) / 2;
    }
    return {};
}

void placeApart(const Chart& chart, const Trunk& trunk, const std::array<Stalk, 2>& stalks, LegPair& legs) {
    constexpr float widestStance = 0.3F;  // heights between the ankles of someone who stands
    const float fork = std::min(stalks[0].top(), stalks[1].top()),
                width = (stalks[0].width(0.3) + stalks[1].width(0.3)) / 2;
    float hips = hipHeightOf(chart, trunk, fork, width);
    std::array<Spot, 2> tops;
    for (int side = 0; side < 2; ++side)
        tops[side] = stalks[side].at(stalks[side].top() + std::min(0.5F * width, 0.25F * stalks[side].length()));
    const float hidden = ramp(fork - hips, 0, 0.6F * (chart.floor() - hips));
    float middle = std::lerp((tops[0].x + tops[1].x) / 2, trunk.chest.x, 0.5F * hidden);
    const float spread = (tops[1].x - tops[0].x) / 2;
    float apart = spread;
    if (trunk.hasHead) {
        apart =
            std::lerp(spread, std::min(spread, std::max(0.5F * width, 0.45F * trunk.halfWidth)), 0.3F + 0.6F * hidden);
        // Legs that slant towards each other go on doing so under a coat.
        const auto slantOf = [&](int side) {
            const Spot low = stalks[side].at(std::lerp(stalks[side].bottom(), tops[side].y, 0.35F));
            return (tops[side].x - low.x) / std::max(1.F, low.y - tops[side].y);
        };
        apart = std::min(apart, std::max(0.4F * width, spread - (slantOf(0) - slantOf(1)) / 2 * (fork - hips)));
    }
    // A trunk of one stroke hides no thighs, so the legs start where they meet it.
    if (const auto crotch = crotchOfStick(chart, trunk, between(tops[0], tops[1], 0.5F))) {
        middle = crotch->x;
        hips = crotch->y;
        apart = 1;
    }
    legs.pelvis = {middle, hips - 0.04F * (chart.floor() - hips)};
    for (int side = 0; side < 2; ++side) {
        const Stalk& stalk = stalks[side];
        LimbLine& line = legs.lines[side];
        line.root = {middle + (side == 0 ? -apart : apart), hips};
        line.end = stalk.at(ankleOf(stalk, stalk.bottom() - hips));
        const float knee = std::lerp(hips, line.end.y, 0.52F);
        line.bend = knee >= tops[side].y ? stalk.at(knee)
                                         : between(line.root, tops[side], (knee - hips) / (tops[side].y - hips));
        keepInside(chart, line, std::max(1.5F, 0.4F * width));
        legs.toes += std::clamp(4 * toeOf(stalk, line.end.y), -1.F, 1.F) / 2;
    }
    legs.isMidStride = legs.lines[1].end.x - legs.lines[0].end.x > widestStance * chart.height();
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

/// Whether the bulk of the figure is much longer than it is high, as a beast's or a car's is.
bool liesLevel(const Chart& chart) {
    constexpr double leastOblong = 1.25, leastLength = 0.6;  // of its own height, and the figure's; a big head is less
    const std::vector<Region> bulks = regionsOf(roundedOff(chart.solid, 0.6F * chart.thickest));
    if (bulks.empty()) return false;
    const cv::Rect box = std::ranges::max_element(bulks, {}, &Region::area)->box;
    return box.width > leastOblong * box.height && box.width > leastLength * chart.box.height;
}

/// How many stalks stand on the ground and are like `leg`.
std::ptrdiff_t countLike(const Chart& chart, const std::vector<Stalk>& stalks, const Stalk& leg) {
    constexpr float farLeg = 0.09F;  // heights by which perspective lifts one
    constexpr float leastWidth = 0.6F, leastLength = 0.5F,
                    alike = 25;  // of the leg's, and in tone; a staff falls short
    return std::ranges::count_if(stalks, [&](const Stalk& stalk) {
        return stalk.bottom() > chart.floor() - farLeg * chart.height() && stalk.width() > leastWidth * leg.width() &&
               stalk.length() > leastLength * leg.length() &&
               differenceOf(toneOf(chart, stalk), toneOf(chart, leg)) < alike;
    });
}

/// From 0 to 1: how plainly a line runs up the middle of a stalk, as between two legs that touch.
float seamOf(const Chart& chart, const Stalk& stalk) {
    float best = 0;
    for (float low = 0.3F; low < 0.71F; low += 0.05F)
        for (float high = 0.35F; high < 0.66F; high += 0.05F) {
            float sum = 0;
            for (const Run& row : stalk.rows) {
                const float share = std::lerp(low, high, (stalk.bottom() - float(row.y)) / stalk.length());
                sum += chart.edgeAt({float(row.left) + share * widthOf(row), float(row.y)}, {1, 0});
            }
            best = std::max(best, sum / stalk.length());
        }
    return best;
}

/// One stalk may as well be a robe, a stem or a handle. Legs are slimmer, and stand under a body and a head.
bool passesForBothLegs(const Chart& chart, const Trunk& trunk, Stalk stalk) {
    constexpr float widestLegs = 0.42F;                     // statures; more is a robe
    constexpr float slimmer = 0.85F;                        // of the body, where no face says that this is a person
    constexpr float plainSeam = 0.4F, widestSeamed = 1.1F;  // a line between them allows for wide trousers
    const float stature = chart.floor() - trunk.chin.y;
    stalk.rows.resize(std::min(stalk.rows.size(), size_t(0.28F * stature) + 1));
    const float width = stalk.width(0.4), seam = seamOf(chart, stalk), body = 2 * trunk.halfWidth;
    if (!trunk.face && (!trunk.isNeckPlain || width > slimmer * body)) return false;
    return width < widestLegs * stature && width < (seam > plainSeam ? widestSeamed : 1.F) * body;
}

/// Each row of `region` from its first pixel to its last, so toes and claws make one foot.
Stalk stalkOf(const Region& region) {
    Stalk stalk;
    for (const Run& run : region.runs)
        if (stalk.rows.empty() || stalk.rows.back().y != run.y)
            stalk.rows.push_back(run);
        else
            stalk.rows.back().right = run.right;
    std::ranges::reverse(stalk.rows);
    return stalk;
}

/// Two long, thin legs that are all that reaches the floor from under a body. They are taken whole, since the sweep
/// of stalksOf() breaks them up at long toes and upturned feet.
std::optional<std::array<Stalk, 2>> stiltsOf(const Chart& chart) {
    constexpr float shortest = 0.12F, highestFoot = 0.12F;  // heights
    constexpr float mostUnequal = 1.6F, alike = 25;         // times in length; in tone
    constexpr float strokeWidth = 0.03F;  // heights; under a level body, a wider leg may hide a second one
    const std::vector<Region> bulks = regionsOf(chart.stout);
    if (bulks.empty()) return {};
    const cv::Mat1b bulk = std::ranges::max_element(bulks, {}, &Region::area)->maskOf({{}, chart.solid.size()});
    const cv::Mat1b near = grown(bulk, 3);
    const float height = chart.height();
    std::vector<Stalk> stilts;
    for (const Region& region : regionsOf(chart.solid & ~grown(bulk, 1), Joins::SidesAndCorners)) {
        if (float(region.box.br().y) < chart.floor() - highestFoot * height ||
            float(region.box.height) < shortest * height)
            continue;
        // A staff is held below its top.
        if (near(region.runs[0].y, region.runs[0].left) == 0) return {};
        stilts.push_back(stalkOf(region));
    }
    if (stilts.size() != 2) return {};
    std::ranges::sort(stilts, {}, [](const Stalk& stalk) { return stalk.at(stalk.top()).x; });
    const Stalk &one = stilts[0], &other = stilts[1];
    const auto shinOf = [&](const Stalk& stalk) { return chart.toneAt(stalk.at((stalk.top() + stalk.bottom()) / 2)); };
    if (std::max(one.length(), other.length()) > mostUnequal * std::min(one.length(), other.length()) ||
        differenceOf(shinOf(one), shinOf(other)) > alike ||
        (liesLevel(chart) && std::max(one.width(0.3), other.width(0.3)) > strokeWidth * height))
        return {};
    return std::array{one, other};
}

LegPair legsAmongStalks(const Chart& chart, const Trunk& trunk) {
    constexpr float highestFoot = 0.3F;  // heights; what ends above it is a hand or a sleeve
    constexpr float leastMerit = 0.15F;  // below it, a pair is as likely a leg and a staff
    constexpr double squatWidth = 1.2;   // heights; a lump that is wider, on legs shorter than `squatLegs`, is a beast
    constexpr float squatLegs = 0.15F;
    constexpr float onFloor = 0.06F, underChest = 0.15F;  // heights by which legs that are together may miss either
    // Less than this is a foot under a hem.
    const float shortest = std::max(0.07F * chart.height(), 0.12F * (chart.floor() - trunk.chin.y));
    const float height = chart.height();
    std::vector<Stalk> stalks;
    for (Stalk& stalk : stalksOf(chart, withFeetParted(chart, trunk)))
        if (stalk.bottom() > chart.floor() - highestFoot * height) stalks.push_back(belowHem(std::move(stalk), height));
    std::ranges::stable_sort(stalks, {}, [](const Stalk& stalk) { return stalk.at(stalk.top()).x; });

    LegPair legs;
    std::optional<std::array<Stalk, 2>> pair;
    float best = leastMerit;
    for (size_t one = 0; one < stalks.size(); ++one)
        for (size_t other = one + 1; other < stalks.size(); ++other)
            if (const float merit = meritAsLegs(chart, trunk, stalks[one], stalks[other]); merit > best)
                best = merit, pair = {stalks[one], stalks[other]};
    if (pair) {
        placeApart(chart, trunk, *pair, legs);
        float length = std::max((*pair)[0].length(), (*pair)[1].length());
        if (length < shortest) {
            // They may go on before a cape.
            const auto [one, other] = legRibbonsOf(chart, legs.lines);
            length = std::max(length, 0.6F * float(std::min(one.ribbon.rungs.size() - one.hem,
                                                            other.ribbon.rungs.size() - other.hem)));
        }
        const bool isSquat =
            !trunk.hasHead && chart.box.width > squatWidth * chart.box.height && length < squatLegs * height;
        legs.finding = isSquat || liesLevel(chart) ||
                               countLike(chart, stalks, (*pair)[(*pair)[0].width() < (*pair)[1].width() ? 0 : 1]) > 2
                           ? LegPair::Finding::TooMany
                       : length < shortest ? LegPair::Finding::TooShort
                                           : LegPair::Finding::Free;
        return legs;
    }

    const Stalk* both = nullptr;
    for (const Stalk& stalk : stalks)
        if (stalk.bottom() > chart.floor() - onFloor * height &&
            std::abs(stalk.at(stalk.top()).x - trunk.chest.x) < underChest * height &&
            (!both || stalk.width() > both->width()))
            both = &stalk;
    const bool isUpright = trunk.hasHead && !liesLevel(chart);
    if (both && isUpright && both->length() > shortest && passesForBothLegs(chart, trunk, *both)) {
        placeTogether(chart, trunk, *both, legs);
        legs.finding = LegPair::Finding::Free;
        return legs;
    }
    placeByGuess(chart, trunk, legs);
    legs.finding = isUpright && (trunk.face || trunk.isNeckPlain) ? LegPair::Finding::Hidden : LegPair::Finding::None;
    return legs;
}

}  // namespace

LegPair findLegs(const Chart& chart, const Trunk& trunk) {
    const LegPair legs = legsAmongStalks(chart, trunk);
    const auto stilts = legs.finding == LegPair::Finding::Free ? std::nullopt : stiltsOf(chart);
    if (!stilts) return legs;
    LegPair thin;
    placeApart(chart, trunk, *stilts, thin);
    thin.finding = LegPair::Finding::Free;
    thin.areStilts = true;
    return thin;
}

}  // namespace cw::figure
