#include "core/render/puppet/figure/parting.h"

#include "core/render/puppet/figure/flood.h"
#include "core/render/puppet/figure/ribbon.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

namespace cw::figure {
namespace {

using View = PuppetRecipe::View;
using enum PuppetPart;

constexpr std::array armParts{RightArm, LeftArm}, legParts{RightLeg, LeftLeg}, propParts{RightProp, LeftProp};

constexpr uchar code(PuppetPart part) {
    return uchar(part);
}

/// The rungs from `first` on, as a mask.
cv::Mat1b maskOf(const Chart& chart, const Ribbon& ribbon, size_t first = 0) {
    cv::Mat1b mask(chart.solid.size(), 0);
    for (size_t index = first + 1; index < ribbon.rungs.size(); ++index) {
        const Rung &before = ribbon.rungs[index - 1], &rung = ribbon.rungs[index];
        const std::array<cv::Point, 4> corners{before.border(0), before.border(1), rung.border(1), rung.border(0)};
        cv::fillConvexPoly(mask, corners.data(), int(corners.size()), 255);
    }
    return mask & chart.solid;
}

/// The colours that something has been seen to have.
class Swatches {
public:
    void add(const Tone& tone) {
        if (!holds(tone, 4)) m_tones.push_back(tone);
    }
    [[nodiscard]] bool holds(const Tone& tone, float within = 7) const {
        return std::ranges::any_of(m_tones, [&](const Tone& own) { return differenceOf(own, tone) < within; });
    }

private:
    std::vector<Tone> m_tones;
};

/// The first rung, from the hip, at which the leg shows. Above that it is under a skirt; before a cape it goes on.
size_t hemOf(const Chart& chart, const Ribbon& leg, size_t ankle) {
    const auto patience = size_t(0.035F * chart.height());
    Swatches own;
    size_t hem = ankle;
    for (size_t index = ankle; index-- > 0 && hem - index <= patience + (hem == ankle ? patience : 0);) {
        const Rung& rung = leg.rungs[index];
        const std::array shares{0.25F, 0.4F, 0.5F, 0.6F, 0.75F};
        const auto inside = [&](float share) { return chart.toneAt(between(rung.border(0), rung.border(1), share)); };
        if (rung.isOpen[0] || rung.isOpen[1]) {
            for (const float share : shares) own.add(inside(share));
            hem = index;
            continue;
        }
        const auto alike = std::ranges::count_if(shares, [&](float share) { return own.holds(inside(share)); });
        const auto standsOut = [&](int side) {
            return !own.holds(chart.toneAt(rung.border(side, 4))) || !own.holds(chart.toneAt(rung.border(side, 7)));
        };
        if (alike >= 4 && (standsOut(0) || standsOut(1))) hem = index;
    }
    return hem < leg.rungs.size() / 5 ? 0 : hem;
}

/// Shapes a limb by its ribbon and then lets the drawing's lines settle each border.
class Parting {
public:
    Parting(const Chart& chart, const Armature& armature)
        : m_chart(chart), m_armature(armature), m_height(chart.height()), m_parts(chart.solid.size(), code(Nothing)) {
        m_parts.setTo(code(Body), chart.solid);
    }

    cv::Mat1b parts() {
        const int nearer = m_armature.view == View::FacingLeft ? 1 : 0;
        if (m_armature.areLegsFree) layLegs(nearer);
        layHead();
        for (const int side : {1 - nearer, nearer}) layArm(side);
        handOverScraps();
        layCloth();
        settleBorders();
        handOverScraps();
        takeInTheRest();
        return m_parts;
    }

private:
    [[nodiscard]] cv::Mat1b where(PuppetPart part) const { return m_parts == code(part); }

    void layLegs(int nearer) {
        const auto& legs = m_armature.legs;
        const float apart = std::max(lengthOf(legs[0].bend - legs[1].bend), lengthOf(legs[0].end - legs[1].end));
        const bool isOneBehind = apart < 0.02F * m_height;
        const float radius =
            isOneBehind ? 0.055F * m_height : std::clamp(0.5F * apart, 0.025F * m_height, 0.055F * m_height);
        std::array<cv::Mat1b, 2> masks;
        for (int side = 0; side < 2; ++side) {
            const LimbLine& leg = legs[side];
            const Spot down = unitOf(unitOf(leg.end - leg.bend) + Spot(0, 1));
            const Spot sole = leg.end + down * m_chart.runFrom(leg.end, down, 0.16F * m_height);
            const Ribbon ribbon = ribbonAlong(m_chart, {leg.root, leg.bend, leg.end, sole}, radius);
            const size_t ankle =
                std::min(ribbon.rungs.size() - 1, size_t(lengthOf(leg.bend - leg.root) + lengthOf(leg.end - leg.bend)));
            const size_t hem = hemOf(m_chart, ribbon, ankle);
            m_hasSkirt = m_hasSkirt || hem > 0;
            masks[side] = maskOf(m_chart, ribbon, hem);
        }
        m_parts.setTo(code(legParts[1 - nearer]), masks[1 - nearer]);
        m_parts.setTo(code(legParts[nearer]), masks[nearer]);
        if (isOneBehind) {
            m_parts.setTo(code(legParts[nearer]), masks[1 - nearer]);
            return;
        }
        const auto distanceTo = [](const LimbLine& leg, Spot spot) {
            return std::min(distanceToLine(spot, leg.root, leg.bend), distanceToLine(spot, leg.bend, leg.end));
        };
        forEachSetPixel(masks[0] & masks[1], [&](cv::Point point) {
            m_parts(point) = code(legParts[distanceTo(legs[0], point) < distanceTo(legs[1], point) ? 0 : 1]);
        });
    }

    /// All that is above the chin and hangs together with the skull. A figure that is one lump has none.
    void layHead() {
        const Spot chin = m_armature.chin;
        const cv::Point skull = m_chart.pixelAt(chin - Spot(0, 0.04F * m_height));
        cv::Mat1b above = where(Body);
        above.rowRange(m_chart.pixelAt(chin).y + 1, above.rows) = 0;
        for (const Region& region : regionsOf(above, Joins::SidesAndCorners))
            if (std::ranges::any_of(region.runs, [&](const Run& run) {
                    return run.y == skull.y && run.left - 3 <= skull.x && skull.x < run.right + 3;
                }))
                region.paint(m_parts, code(Head));
    }

    void layArm(int side) {
        const LimbLine& arm = m_armature.arms[side];
        const bool isFree = m_armature.isArmFree[side];
        const float length = lengthOf(arm.bend - arm.root) + lengthOf(arm.end - arm.bend);
        const Spot way = unitOf(arm.end - arm.bend), tip = arm.end + way * (0.24F * length);
        const Ribbon ribbon =
            ribbonAlong(m_chart, {arm.root - unitOf(arm.bend - arm.root) * (0.06F * length), arm.bend, arm.end, tip},
                        0.035F * m_height);
        m_hands[side] = between(arm.end, tip, 0.5F);
        if (const auto pole =
                poleThrough(m_chart, m_hands[side], arm.bend, std::max(ribbon.radius, 0.02F * m_height))) {
            const cv::Mat1b shaft = maskOf(m_chart, ribbonAlong(m_chart, {pole->from, pole->to}, pole->radius + 1));
            if (isFree || cv::countNonZero(shaft & (where(LeftLeg) | where(RightLeg))) * 3 < cv::countNonZero(shaft))
                m_parts.setTo(code(propParts[side]), shaft);
        }
        const cv::Mat1b mask = maskOf(m_chart, ribbon);
        if (isFree)
            m_parts.setTo(code(armParts[side]), mask);
        else
            m_still |= grown(mask, 3);
    }

    /// The part that `region` has the longest border with.
    [[nodiscard]] PuppetPart neighbourOf(const Region& region, uchar own) const {
        std::array<int, code(Loose) + 1> borders{};
        region.forEachPixel([&](cv::Point point) {
            for (int y = -1; y <= 1; ++y)
                for (int x = -1; x <= 1; ++x) ++borders[m_parts(point.y + y, point.x + x)];
        });
        borders[own] = borders[code(Nothing)] = 0;
        return PuppetPart(std::ranges::max_element(borders) - borders.begin());
    }

    /// What a limb has cut off from the body goes with that limb: toes, a cuff, a shield. A cape does not.
    void handOverScraps() {
        const cv::Mat1b before = m_parts.clone();
        for (const PuppetPart part : {Body, Head, Skirt, Loose, LeftLeg, RightLeg, LeftArm, RightArm}) {
            const std::vector<Region> regions = regionsOf(where(part), Joins::SidesAndCorners);
            if (regions.empty()) continue;
            cv::Mat1b spine(m_parts.size(), 0);
            if (part == Body) cv::line(spine, m_armature.neck, m_armature.pelvis, 255, 3);
            const Region* main = &*std::ranges::max_element(
                regions, {}, [&](const Region& region) { return region.area + 1000 * region.overlap(spine); });
            for (const Region& region : regions) {
                const bool isSmall = float(region.area) < 0.002F * m_height * m_height;
                if (&region == main || (part != Body && !isSmall) || region.overlap(spine) > 0) continue;
                if (const PuppetPart heir = heirOf(region, neighbourOf(region, code(part)), isSmall); heir != Nothing)
                    region.paint(m_parts, code(heir));
            }
        }
    }

    [[nodiscard]] PuppetPart heirOf(const Region& scrap, PuppetPart neighbour, bool isSmall) const {
        for (int side = 0; side < 2; ++side) {
            const auto distanceTo = [&](Spot spot) {
                float least = m_height;
                scrap.forEachPixel([&](cv::Point point) { least = std::min(least, lengthOf(Spot(point) - spot)); });
                return least;
            };
            if (neighbour == armParts[side] && !isSmall && distanceTo(m_hands[side]) < 0.09F * m_height)
                return propParts[side];
            if (neighbour != legParts[side]) continue;
            const LimbLine& leg = m_armature.legs[side];
            const bool isOfFoot = float(scrap.box.y) > std::lerp(leg.bend.y, leg.end.y, 0.5F);
            if (!isOfFoot && (!isSmall || isBetweenLegs(scrap))) return Nothing;
        }
        return neighbour;
    }

    [[nodiscard]] bool isBetweenLegs(const Region& scrap) const {
        const cv::Mat1b around = grown(scrap.maskOf({{}, m_parts.size()}), 1);
        return cv::countNonZero(around & where(LeftLeg)) > 0 && cv::countNonZero(around & where(RightLeg)) > 0;
    }

    /// What is left below the hips is a skirt if it hides the thighs, or else a cape, a coat's tails or a tail.
    void layCloth() {
        if (!m_armature.areLegsFree) return;
        const float hips = std::max(m_armature.legs[0].root.y, m_armature.legs[1].root.y);
        const float knees = std::min(m_armature.legs[0].bend.y, m_armature.legs[1].bend.y);
        cv::Mat1b below = where(Body) & ~m_still;
        below.rowRange(0, m_chart.pixelAt({0, hips}).y) = 0;
        for (const Region& region : regionsOf(below, Joins::SidesAndCorners))
            if (float(region.box.br().y) > std::lerp(hips, knees, m_hasSkirt ? 0.3F : 0.7F))
                region.paint(m_parts, code(m_hasSkirt ? Skirt : Loose));
    }

    /// Pixels near a border go to the part that reaches them across the least change of colour.
    void settleBorders() {
        constexpr int doubt = 2;  // px
        cv::Mat1b lowest = m_parts.clone();
        lowest.setTo(255, m_chart.solid == 0);
        cv::Mat1b unsure = (grown(m_parts, doubt) != shrunk(lowest, doubt)) & m_chart.solid;
        // A thin part would be lost altogether.
        for (const PuppetPart part : {LeftArm, RightArm, LeftLeg, RightLeg, LeftProp, RightProp}) {
            const cv::Mat1b own = where(part);
            unsure.setTo(0, own & ~grown(own & ~unsure, doubt + 1));
        }
        const Tone* const tones = m_chart.tones[0];
        spread(m_chart.solid & ~unsure, unsure,
               [&](int from, int to) { return 2 + differenceOf(tones[from], tones[to]); });
        keepOutlines();
    }

    /// The dark line between two parts belongs to the one in front.
    void keepOutlines() {
        constexpr int widestLine = 2;
        cv::Mat1f light;
        cv::extractChannel(m_chart.tones, light, 0);
        light.setTo(100, m_chart.solid == 0);
        cv::Mat1f around;
        cv::morphologyEx(light, around, cv::MORPH_CLOSE, cv::Mat1b::ones(9, 9));
        const cv::Mat1b lines = (light < around * 0.7F - 2) & m_chart.solid;
        const auto claim = [&](PuppetPart part, const cv::Mat1b& behind) {
            m_parts.setTo(code(part), grownWithin(where(part), where(part) | (lines & behind), widestLine));
        };
        for (int side = 0; side < 2; ++side) claim(legParts[side], where(Loose));
        const cv::Mat1b legs = where(LeftLeg) | where(RightLeg);
        claim(Skirt, legs);
        for (int side = 0; side < 2; ++side)
            for (const PuppetPart part : {armParts[side], propParts[side]})
                claim(part, where(Body) | where(Skirt) | where(Loose) | legs);
    }

    template <class Cost> void spread(const cv::Mat1b& known, const cv::Mat1b& open, Cost cost) {
        std::vector<int> sources;
        forEachSetPixel(known & grown(open, 1),
                        [&](cv::Point point) { sources.push_back(point.y * open.cols + point.x); });
        const Flood flood = floodFrom(sources, open, cost);
        for (const int index : flood.order) m_parts.data[index] = m_parts.data[flood.from[index]];
    }

    /// Haze joins what it touches. A piece that stands apart, such as a spark, goes whole with the nearest part.
    void takeInTheRest() {
        spread(m_chart.solid, m_chart.shown & ~m_chart.solid, [](int, int) { return 1.F; });
        std::vector<cv::Point> rim;
        forEachSetPixel(m_chart.solid & ~shrunk(m_chart.solid, 1), [&](cv::Point point) { rim.push_back(point); });
        for (const Region& piece : regionsOf(grown(m_chart.shown & where(Nothing), 3))) {
            const cv::Point middle = (piece.box.tl() + piece.box.br()) / 2;
            const auto nearest = std::ranges::min_element(
                rim, {}, [&](cv::Point point) { return (point - middle).dot(point - middle); });
            PuppetPart part = nearest == rim.end() ? Body : PuppetPart(m_parts(*nearest));
            for (int side = 0; side < 2; ++side)
                part = part == armParts[side] ? propParts[side] : part == legParts[side] ? Body : part;
            piece.forEachPixel([&](cv::Point point) {
                if (m_chart.shown(point) != 0 && m_parts(point) == code(Nothing)) m_parts(point) = code(part);
            });
        }
        for (int side = 0; side < 2; ++side)
            if (!m_armature.isArmFree[side]) m_parts.setTo(code(Body), where(propParts[side]));
    }

    const Chart& m_chart;
    const Armature& m_armature;
    float m_height;
    cv::Mat1b m_parts;
    cv::Mat1b m_still{m_parts.size(), 0};  // arms that are not free, which are no cloth
    std::array<Spot, 2> m_hands;
    bool m_hasSkirt = false;
};

}  // namespace

cv::Mat1b partsOnChart(const Chart& chart, const Armature& armature) {
    return Parting(chart, armature).parts();
}

}  // namespace cw::figure
