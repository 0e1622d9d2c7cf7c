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
        const std::array arms{traceArm(0), traceArm(1)};
        layPoles();
        for (const int side : {1 - nearer, nearer})
            if (m_armature.isArmFree[side]) m_parts.setTo(code(armParts[side]), arms[side]);
        handOverScraps();
        layCloth();
        layStreamers();
        settleBorders();
        handOverScraps();
        takeInTheRest();
        return m_parts;
    }

private:
    [[nodiscard]] cv::Mat1b where(PuppetPart part) const { return m_parts == code(part); }

    void layLegs(int nearer) {
        const auto& legs = m_armature.legs;
        std::array<cv::Mat1b, 2> masks;
        const std::array<LegRibbon, 2> traced = legRibbonsOf(m_chart, legs);
        for (int side = 0; side < 2; ++side) {
            const cv::Mat1b whole = maskOf(m_chart, traced[side].ribbon);
            masks[side] = maskOf(m_chart, traced[side].ribbon, traced[side].hem);
            m_limbs |= whole;
            if (traced[side].isSkirted())
                m_thighs |= whole & ~masks[side];
            else
                m_waist = std::max(m_waist, traced[side].ribbon.rungs[traced[side].hem].centre.y);
        }
        m_parts.setTo(code(legParts[1 - nearer]), masks[1 - nearer]);
        m_parts.setTo(code(legParts[nearer]), masks[nearer]);
        if (isOneBehind(m_chart, legs)) {
            m_parts.setTo(code(legParts[nearer]), masks[1 - nearer]);
            return;
        }
        forEachSetPixel(masks[0] & masks[1], [&](cv::Point point) {
            m_parts(point) = code(legParts[legs[0].distanceTo(point) < legs[1].distanceTo(point) ? 0 : 1]);
        });
    }

    /// What is above the chin and closer to the skull than to the shoulders, so not a raised sword or a wing.
    void layHead() {
        const Spot chin = m_armature.chin, up = unitOf(chin - m_armature.pelvis);
        const int row = m_chart.pixelAt(chin).y;
        cv::Mat1b above = where(Body), skull(m_parts.size(), 0);
        // A jaw or a helmet may reach below the marker.
        above.rowRange(std::min(row + cvRound(0.07F * m_height), above.rows), above.rows) = 0;
        if (float(row - m_chart.box.y) < 0.04F * m_height) return;
        for (float gone = 0; gone < 0.6F * (chin.y - float(m_chart.box.y)); gone += 3) {
            const Spot spot = chin + unitOf(up + Spot(0, -2)) * gone;
            cv::circle(skull, spot, cvRound(std::min(m_chart.depthAt(spot), gone + 2)), 255, cv::FILLED);
        }
        skull.rowRange(std::max(row - 2, 0), skull.rows) = 0;
        cv::Mat1b crown = above.clone();
        crown.rowRange(std::max(row - cvRound(0.03F * m_height), 0), crown.rows) = 0;
        for (const Region& region : regionsOf(roundedOff(crown, 0.035F * m_height)))
            if (region.overlap(skull) > 0) region.paint(skull, 255);
        skull &= above;
        forEachSetPixel(above.clone(), [&](cv::Point point) {
            if (float(point.y) > chin.y + 0.07F * m_height - 0.5F * std::abs(float(point.x) - chin.x) && point.y > row)
                above(point) = 0;
        });
        m_parts.setTo(code(Head), skull);
        const Tone* const tones = m_chart.tones[0];
        const cv::Mat1b open = above & ~skull;
        spread(m_chart.solid & ~open, open,
               [&](int from, int to) { return 1.5F + differenceOf(tones[from], tones[to]); });
    }

    /// As a scarf or hair does in a side view.
    [[nodiscard]] bool streamsFromNeck(const Pole& pole) const {
        if (m_armature.view == View::Front) return false;
        const Spot neck = m_armature.neck;
        const float ahead = m_armature.view == View::FacingRight ? 1 : -1;
        return (between(pole.from, pole.to, 0.5F).x - neck.x) * ahead < -0.08F * m_height &&
               distanceToLine(neck, pole.from, pole.to) < 0.14F * m_height;
    }

    /// A hand and a hilt lie on the thighs where a sword crosses them, so there they hang together like a skirt.
    void holdThighsUnder(const cv::Mat1b& crossing) {
        for (int side = 0; side < 2; ++side) {
            cv::Mat1b thigh = where(legParts[side]);
            const cv::Rect box = cv::boundingRect(crossing & grown(thigh, 1));
            const float knee = m_armature.legs[side].bend.y;
            if (box.empty() || float(box.y) > knee) continue;
            thigh.rowRange(m_chart.pixelAt({0, std::min(knee, float(box.y + box.br().y) / 2 + 0.05F * m_height)}).y,
                           thigh.rows) = 0;
            m_parts.setTo(code(Body), thigh);
            m_thighs |= thigh;
        }
    }

    /// A pole goes with the hand that it passes through. Any other stays with the body, and bends with no cloth.
    void layPoles() {
        constexpr float grasp = 0.06F;  // heights from the middle of a hand to a pole that it holds
        const cv::Mat1b legs = where(LeftLeg) | where(RightLeg);
        for (const Pole& pole : m_chart.poles) {
            const Spot lower = pole.from.y > pole.to.y ? pole.from : pole.to;
            const bool endsInShin = lower.y > m_armature.legs[0].bend.y && legs(m_chart.pixelAt(lower)) != 0;
            if (endsInShin || streamsFromNeck(pole)) continue;
            const cv::Mat1b shaft = maskOf(m_chart, ribbonAlong(m_chart, {pole.from, pole.to}, pole.radius));
            const cv::Mat1b clear = shaft & ~m_chart.stout;
            if (cv::countNonZero(clear & m_limbs) * 2 > cv::countNonZero(clear)) continue;  // only a straight limb
            const auto distanceTo = [&](int side) {
                const LimbLine& arm = m_armature.arms[side];
                return m_armature.isArmFree[side] ? distanceToLine(between(arm.bend, arm.end, 1.2F), pole.from, pole.to)
                                                  : m_height;
            };
            const int side = distanceTo(0) <= distanceTo(1) ? 0 : 1;
            if (distanceTo(side) < grasp * m_height) {
                m_parts.setTo(code(propParts[side]), shaft);
            } else {
                m_parts.setTo(code(Body), shaft);
                m_still |= grown(shaft, 1);
                holdThighsUnder(shaft & legs);
            }
        }
    }

    cv::Mat1b traceArm(int side) {
        const Ribbon ribbon = armRibbonOf(m_chart, m_armature.arms[side], {m_armature.neck, m_armature.pelvis});
        cv::Mat1b mask = maskOf(m_chart, ribbon);
        // A hand that plainly hangs beside a thigh must not step with it.
        if (!m_armature.isArmFree[side] && m_armature.view == View::Front && ribbon.plainness(0.6F, 0.95F) > 0.6F &&
            m_armature.areLegsFree && m_armature.legs[side].distanceTo(m_armature.arms[side].end) > 0.05F * m_height)
            m_parts.setTo(code(Body), mask & where(legParts[side]));
        // A thumb sticks out of the ribbon, but is one patch of colour with the hand.
        const LimbLine& arm = m_armature.arms[side];
        const Tone hand = m_chart.toneAt(between(arm.bend, arm.end, 1.15F));
        const cv::Mat1b near = grown(mask, cvRound(0.04F * m_height));
        cv::Mat1b alike(mask.size(), 0), palm(mask.size(), 0);
        forEachSetPixel(grown(near, 1) & m_chart.solid, [&](cv::Point point) {
            alike(point) = differenceOf(m_chart.tones(point), hand) < 16 ? 255 : 0;
        });
        cv::line(palm, arm.end, between(arm.bend, arm.end, 1.3F), 255, 3);
        for (const Region& patch : regionsOf(alike))
            if (patch.overlap(palm) > 0 && patch.overlap(near) == patch.area) patch.paint(mask, 255);
        // An arm of one stroke has no shoulder, and would turn a bit of the body out with it.
        constexpr float strokeRadius = 0.014F, shoulderReach = 0.08F;  // heights
        if (m_armature.isArmFree[side] && ribbon.radius < strokeRadius * m_height) {
            cv::Mat1b shoulder(mask.size(), 0);
            cv::circle(shoulder, arm.root, cvRound(shoulderReach * m_height), 255, cv::FILLED);
            mask.setTo(0, shoulder & m_chart.stout);
        }
        // The farther arm shows only beside the body.
        if (m_armature.view == (side == 0 ? View::FacingLeft : View::FacingRight))
            mask &= ~(m_armature.isArmFree[side] ? bulk() : m_chart.stout);
        (m_armature.isArmFree[side] ? m_limbs : m_still) |= mask;
        return mask;
    }

    /// The largest discs that fit along the spine.
    [[nodiscard]] cv::Mat1b bulk() const {
        cv::Mat1b mask(m_parts.size(), 0);
        for (float share = 0; share <= 1; share += 0.05F) {
            const Spot spot = between(m_armature.neck, m_armature.pelvis, share);
            cv::circle(mask, spot, cvRound(m_chart.depthAt(spot)), 255, cv::FILLED);
        }
        return mask;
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
        constexpr float crumbArea = 0.002F;  // heights squared; too little to be a part by itself
        for (const PuppetPart part : {Body, Head, Skirt, Loose, LeftLeg, RightLeg, LeftArm, RightArm}) {
            const std::vector<Region> regions = regionsOf(where(part), Joins::SidesAndCorners);
            if (regions.empty()) continue;
            cv::Mat1b spine(m_parts.size(), 0);
            if (part == Body) cv::line(spine, m_armature.neck, m_armature.pelvis, 255, 3);
            const Region* main = &*std::ranges::max_element(
                regions, {}, [&](const Region& region) { return region.area + 1000 * region.overlap(spine); });
            for (const Region& region : regions) {
                const bool isSmall = float(region.area) < crumbArea * m_height * m_height;
                if (&region == main || (part != Body && !isSmall) || region.overlap(spine) > 0) continue;
                if (part == Body && region.overlap(m_still) * 2 > region.area &&
                    neighbourOf(region, code(Body)) >= Skirt)
                    continue;
                if (const PuppetPart heir = heirOf(region, neighbourOf(region, code(part)), isSmall); heir != Nothing)
                    region.paint(m_parts, code(heir));
            }
        }
    }

    [[nodiscard]] PuppetPart heirOf(const Region& scrap, PuppetPart neighbour, bool isSmall) const {
        if (!isSmall && scrap.overlap(m_thighs) * 3 > scrap.area) return Nothing;
        for (int side = 0; side < 2; ++side) {
            if (neighbour == armParts[side] && !isSmall) {
                const cv::Mat1b own = scrap.maskOf({{}, m_parts.size()}), arm = where(neighbour);
                const auto liesWithin = [&](float share) {
                    return cv::countNonZero(own & ~grown(arm, cvRound(share * m_height))) == 0;
                };
                if (liesWithin(m_armature.view == View::Front ? 0.035F : 0.015F)) return neighbour;
                if (liesWithin(0.045F)) return Nothing;  // a strip of the back, behind an arm that lies on the trunk
                int contact = 0, inHand = 0;
                forEachSetPixel(own & grown(arm, 1), [&](cv::Point point) {
                    ++contact;
                    const LimbLine& line = m_armature.arms[side];
                    inHand += (Spot(point) - between(line.bend, line.end, 0.7F)).dot(line.end - line.bend) > 0 ? 1 : 0;
                });
                return inHand * 10 > contact * 7 ? propParts[side] : Loose;
            }
            // A staff's head sits on its end. A cape runs along it, and a skirt hangs over the legs.
            if (neighbour == propParts[side] && !isSmall &&
                (float(scrap.overlap(grown(where(neighbour), 1))) > 0.16F * m_height || scrap.overlap(m_thighs) > 0))
                return Nothing;
            if (neighbour != legParts[side]) continue;
            const LimbLine& leg = m_armature.legs[side];
            const bool isOfFoot = float(scrap.box.y) > std::lerp(leg.bend.y, leg.end.y, 0.5F);
            // The corner of a tunic that hangs beside one thigh alone would else be left in the air.
            const bool isCorner = float(scrap.box.height) < 0.12F * m_height && scrap.overlap(m_still) == 0;
            if (!isOfFoot && (!(isSmall || isCorner) || isBetweenLegs(scrap))) return Nothing;
        }
        return neighbour;
    }

    [[nodiscard]] bool isBetweenLegs(const Region& scrap) const {
        const cv::Mat1b around = grown(scrap.maskOf({{}, m_parts.size()}), 1);
        return cv::countNonZero(around & where(LeftLeg)) > 0 && cv::countNonZero(around & where(RightLeg)) > 0;
    }

    /// What is left below the hips is a skirt if it hides the thighs, or else a cape, a coat's tails or a tail.
    void layCloth() {
        constexpr float leastCover = 0.002F;  // heights squared of thigh that a skirt hides
        constexpr float leastSeam = 0.1F,
                        leastDrop = 0.14F;  // heights along a leg, and in all; less is a pouch or a cuff
        if (!m_armature.areLegsFree) return;
        const float hips = std::max({m_armature.legs[0].root.y, m_armature.legs[1].root.y, m_waist});
        const float knees = std::min(m_armature.legs[0].bend.y, m_armature.legs[1].bend.y);
        const cv::Mat1b legs = grown(where(LeftLeg) | where(RightLeg), 1);
        cv::Mat1b below = where(Body) & ~m_still;
        below.rowRange(0, m_chart.pixelAt({0, hips}).y) = 0;
        for (const Region& region : regionsOf(below, Joins::SidesAndCorners)) {
            if (float(region.overlap(m_thighs)) > leastCover * m_height * m_height)
                region.paint(m_parts, code(Skirt));
            else if (float(region.overlap(legs)) > leastSeam * m_height &&
                     float(region.box.br().y) > std::lerp(hips, knees, 0.7F) &&
                     (float(region.box.height) > leastDrop * m_height || float(region.box.y) > hips + 2))
                region.paint(m_parts, code(Loose));
        }
    }

    /// Long, thin things that hang or stream from the head or the body: plaits, a scarf, a tail.
    void layStreamers() {
        constexpr float shortest = 0.08F;  // heights; less is a tuft or a corner
        if (!m_armature.areLegsFree) return;
        const cv::Mat1b own = where(Body) | where(Head) | where(Skirt);
        const cv::Mat1b &stout = m_chart.stout, roots = grown(stout, 1);
        cv::Mat1b kept = m_still | (m_chart.solid & ~own & ~stout);
        cv::line(kept, m_armature.chin, m_armature.pelvis, 255, 5);
        kept = grown(kept, 1);
        const cv::Mat1f away = distancesTo(stout);
        for (const Region& region : regionsOf(own & ~stout, Joins::SidesAndCorners)) {
            if (region.overlap(kept) > 0) continue;
            Spot tip, root;
            float farthest = 0, contact = 0;
            region.forEachPixel([&](cv::Point point) {
                if (roots(point) != 0) root += Spot(point), ++contact;
                if (away(point) > farthest) farthest = away(point), tip = point;
            });
            // What points up is a horn, an ear or a weapon.
            if (farthest > shortest * m_height && contact > 0 && tip.y * contact >= root.y)
                region.paint(m_parts, code(Loose));
        }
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
    float m_waist = 0;  // the row at which legs without a skirt begin
    cv::Mat1b m_parts;
    cv::Mat1b m_still{m_parts.size(), 0};   // poles, and arms that are not free: no cloth
    cv::Mat1b m_limbs{m_parts.size(), 0};   // all the free ones
    cv::Mat1b m_thighs{m_parts.size(), 0};  // where a skirt hides them
};

}  // namespace

cv::Mat1b partsOnChart(const Chart& chart, const Armature& armature) {
    return Parting(chart, armature).parts();
}

}  // namespace cw::figure
