#include "core/sprite/hints/grab.h"

#include "core/sprite/hints/flow.h"
#include "core/sprite/matte/masks.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

cv::Mat1f distanceTo(const cv::Mat1b& mask) {
    cv::Mat1f distance;
    cv::distanceTransform(~mask, distance, cv::DIST_L2, cv::DIST_MASK_3);
    return distance;
}

/// The part of a frame in which the figure is sought. Its masks are of that part.
class Search {
public:
    Search(SmallClip& clip, int number, const cv::Rect& area, const Seeds& seeds)
        : picture(clip.picture(number)(area)), m_size(clip.picture(number).size()), m_area(area),
          m_kept(seeds.kept(area)), m_removed(seeds.removed(area)), m_change(clip.change(number, area)) {}

    const cv::Mat4b picture;

    /// By how much each pixel changes. How telling that is, is learnt: a still body on still scenery tells nothing.
    [[nodiscard]] cv::Mat1f changeOdds(const cv::Mat1b& figure, const cv::Mat1b& backdrop) const {
        constexpr int binCount = 10;
        constexpr float unseen = 0.01F;  // the share of a bin that was never seen
        const auto binOf = [](int change) {
            return change == SmallClip::unknownChange ? binCount - 1
                                                      : std::min(int(std::sqrt(float(change))), binCount - 2);
        };
        const auto sharesIn = [&](const cv::Mat1b& mask) {
            std::array<float, binCount> shares{};
            const float each = 1 / float(std::max(1, cv::countNonZero(mask)));
            forEachSetPixel(mask, [&](cv::Point at) { shares.at(binOf(m_change(at))) += each; });
            return shares;
        };
        const auto inFigure = sharesIn(figure), inBackdrop = sharesIn(backdrop);
        cv::Mat1f table(1, 256), odds;
        for (int change = 0; change < table.cols; ++change)
            table(change) = std::log((inFigure.at(binOf(change)) + unseen) / (inBackdrop.at(binOf(change)) + unseen));
        // What is always hidden is figure only by the word of the first pass, which must not confirm itself.
        table(SmallClip::unknownChange) /= 4;
        cv::LUT(m_change, table, odds);
        return odds;
    }

    /// The figure within `reach`, in the parts that touch `core` or a keep stroke.
    [[nodiscard]] cv::Mat1b cut(const cv::Mat1f& odds, const cv::Mat1b& reach, const cv::Mat1b& core) const {
        constexpr float stiffness = 10, beyondDoubt = 4;
        // Most pixels are plainly on one side with all their neighbours, and leaving them out saves most of the time.
        const cv::Mat1b figure = (shrunk(odds > beyondDoubt, 1) & reach & ~m_removed) | m_kept;
        const cv::Mat1b open = reach & ~figure & ~m_removed & ~shrunk(odds < -beyondDoubt, 1);
        cv::Mat1b found = cutGraph(picture, odds, open, figure, stiffness);
        const cv::Mat1b anchors = core | m_kept;
        for (const Region& part : regionsOf(found, Joins::SidesAndCorners))
            if (part.overlap(anchors) == 0) part.paint(found, 0);
        return found;
    }

    [[nodiscard]] cv::Mat1b inFrame(const cv::Mat1b& mask) const {
        cv::Mat1b whole(m_size, 0);
        mask.copyTo(whole(m_area));
        return whole;
    }

private:
    cv::Size m_size;
    cv::Rect m_area;
    cv::Mat1b m_kept, m_removed, m_change;
};

/// How the part `area` of the picture has moved from one frame to the next. The masks that it gives are of that part.
class Movement {
public:
    Movement(SmallClip& clip, int from, int to, const cv::Rect& area)
        : m_area(area), m_places(flowBack(clip.grey(to)(area), clip.grey(from)(area))) {
        constexpr int sameColour = 28;  // levels
        for (int y = 0; y < m_places.rows; ++y)
            for (int x = 0; x < m_places.cols; ++x) m_places(y, x) += cv::Vec2f(float(x), float(y));
        cv::Mat gaps;
        cv::absdiff(moved(clip.picture(from)), clip.picture(to)(area), gaps);
        cv::inRange(gaps, cv::Scalar(), cv::Scalar::all(sameColour), m_isSame);
    }

    [[nodiscard]] cv::Mat1b carry(const cv::Mat1b& mask) const { return moved(mask) > 127; }
    /// Without the pixels that have changed colour on the way.
    [[nodiscard]] cv::Mat1b carrySurely(const cv::Mat1b& mask) const { return carry(mask) & m_isSame; }

private:
    [[nodiscard]] cv::Mat moved(const cv::Mat& whole) const {
        cv::Mat part;
        cv::remap(whole(m_area), part, m_places, cv::noArray(), cv::INTER_LINEAR, cv::BORDER_REPLICATE);
        return part;
    }

    cv::Rect m_area;
    cv::Mat2f m_places;
    cv::Mat1b m_isSame;
};

}  // namespace

cv::Mat1b grabFigure(SmallClip& clip, int number, const Seeds& seeds, const KnownColours& known) {
    constexpr int rounds = 6;
    // In lengths of the stroke, from it: where the body is likely to end, and where a tail or a sword has to.
    constexpr float likelyReach = 0.3F, fullReach = 0.9F;
    constexpr float oddsPerLength = 3;
    const cv::Rect all({}, seeds.kept.size()), strokes = cv::boundingRect(seeds.kept);
    const auto length = float(std::max({strokes.width, strokes.height, std::min(all.width, all.height) / 3}));
    const Search search(clip, number, all, seeds);
    const cv::Mat1f away = distanceTo(seeds.kept) / length;
    const cv::Mat1b reach = away < fullReach;
    cv::Mat1b figure = (away < likelyReach / 2) & ~seeds.removed, backdrop = (away > likelyReach) | seeds.removed;
    for (int round = 0; round < rounds; ++round) {
        auto [figureColours, backdropColours] = known;
        figureColours.add(search.picture, figure, 1);
        backdropColours.add(search.picture, backdrop, 1);
        const cv::Mat1f odds = colourOdds(search.picture, figureColours, backdropColours) +
                               search.changeOdds(figure, backdrop) + (likelyReach - away) * oddsPerLength;
        figure = search.cut(odds, reach, seeds.kept);
        backdrop = ~grown(figure, 1);
    }
    return figure;
}

Grab followFigure(SmallClip& clip, const Grab& before, int number, const Seeds& seeds, const KnownColours& known) {
    constexpr float swing = 0.25F;  // of the figure's size; how far a limb can get from where the flow puts it
    // Odds that the flow lends, by depth in or distance from the figure that it expects. Colour can outweigh them.
    constexpr float oddsPerPixel = 0.5F, trustInside = 0.6F, trustOutside = 1.5F;
    constexpr float strokeOdds = 9;
    constexpr float recentWeight = 0.25F;  // lets the light change, but not so that stray scenery is learnt
    const cv::Rect body = cv::boundingRect(before.figure);
    const float reach = swing * float(std::max(body.width, body.height));
    const cv::Rect area = padded(body | cv::boundingRect(seeds.kept), 2 + int(reach)) & cv::Rect({}, seeds.kept.size());
    const Search search(clip, number, area, seeds);
    const Movement movement(clip, before.frame, number, area);
    const cv::Mat1b kept = (movement.carrySurely(before.carried.kept) & ~seeds.removed(area)) | seeds.kept(area);
    const cv::Mat1b removed = (movement.carrySurely(before.carried.removed) & ~seeds.kept(area)) | seeds.removed(area);
    const cv::Mat1b expected = (movement.carry(before.figure) | kept) & ~removed, backdrop = ~grown(expected, 2);
    const cv::Mat1f outside = distanceTo(expected), inside = distanceTo(~expected);

    auto [figureColours, backdropColours] = known;
    figureColours.add(clip.picture(before.frame)(area), before.figure(area), recentWeight);
    backdropColours.add(search.picture, backdrop, 1);
    cv::Mat1f odds = colourOdds(search.picture, figureColours, backdropColours) + search.changeOdds(expected, backdrop);
    odds += cv::min(inside * oddsPerPixel, trustInside);
    odds -= cv::min(outside * oddsPerPixel, trustOutside);
    cv::add(odds, strokeOdds, odds, kept);
    odds.setTo(-strokeOdds, removed);
    return {number,
            search.inFrame(search.cut(odds, outside < reach, inside > 1)),
            {search.inFrame(kept), search.inFrame(removed)}};
}

}  // namespace cw
