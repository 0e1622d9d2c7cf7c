#include "core/sprite/hints/lineage.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

/// What a pixel was in the earlier frame.
enum Descent : uchar { Elsewhere, Near, Rival, Beside, Own, DescentCount };

class Lineage {
public:
    Lineage(const HintTarget& target, const HintTrace& from, const cv::Mat2f& flow, bool trustsFlow,
            const Closeup& closeup, cv::Point inWindow, const cv::Mat1b& like)
        : m_target(target), m_from(from), m_flow(flow), m_trustsFlow(trustsFlow), m_closeup(closeup),
          m_inWindow(inWindow), m_like(like), m_factor(from.window.width / flow.cols),
          m_before(from.window.size(), Rival) {
        constexpr float nearness = 0.05F;  // of the figure
        // A thing with no other of its colour about is known wherever it has gone.
        const bool isUnique = !target.likeness.colours.empty() && 8 * from.rivals.area < from.region.area;
        const cv::Mat1b own = from.region.maskOf(from.window), rivals = from.rivals.maskOf(from.window);
        m_before((from.searched & from.window) - from.window.tl()) = isUnique ? Near : Elsewhere;
        m_before.setTo(Near, grown(own, target.pixelsOf(nearness)));
        // Flow is right to about one of its own pixels.
        m_before.setTo(Rival, grown(rivals, m_factor));
        m_before.setTo(Beside, grown(own, m_factor) & ~rivals);
        m_before.setTo(Own, own);
    }

    /// What a stroke covered has no edge to go by, so each pixel answers for itself.
    [[nodiscard]] cv::Mat1b covered() const {
        constexpr int leastShownShare = 4;  // one part in so many; fewer pixels of its colour are chance
        cv::Mat1b own(m_like.size(), 0);
        for (int y = 0; y < own.rows; ++y)
            for (int x = 0; x < own.cols; ++x) own(y, x) = descentOf({x, y}) == Own ? 255 : 0;
        const cv::Mat1b shown = own & m_like;
        if (leastShownShare * cv::countNonZero(shown) < cv::countNonZero(own)) return cv::Mat1b(m_like.size(), 0);
        return own & ~opened(~shown, 1);
    }

    [[nodiscard]] cv::Mat1b patches() const {
        constexpr float widestBreak = 0.015F;  // of the figure, in an outline that was whole
        if (!m_target.canLeak()) return patchesAmong(m_like, true);
        cv::Mat1b found;
        const int widest = std::max(m_target.pixelsOf(widestBreak), m_target.seal * 3 / 2);
        for (const int seal : {m_target.seal, widest}) {
            const cv::Mat1b more = patchesAmong(m_like & ~m_closeup.outside(m_like, seal), seal == m_target.seal);
            if (found.empty() || cv::countNonZero(more) > 2 * cv::countNonZero(found)) found = more;
            if (2 * cv::countNonZero(found) >= m_from.region.area) break;
        }
        return found;
    }

private:
    [[nodiscard]] Descent descentOf(cv::Point at) const {
        const cv::Point place = at + m_inWindow;
        const cv::Vec2f step = m_flow(place.y / m_factor, place.x / m_factor) * float(m_factor);
        const cv::Point before = place + cv::Point(cvRound(step[0]), cvRound(step[1]));
        return cv::Rect({}, m_before.size()).contains(before) ? Descent(m_before(before)) : Rival;
    }

    /// Metal and fur have spots that are nearly the backdrop's colour, so a gap must match that as well as the hinted
    /// one did. Only one that is plainly the same gap may be murkier, as it is when it narrows.
    [[nodiscard]] bool isPureEnough(const Region& gap, int ownPixels) const {
        constexpr int grain = 2, murk = 22;  // levels
        const bool isSame = m_trustsFlow && 3 * ownPixels >= 2 * gap.area && gap.area <= 2 * m_from.region.area;
        return m_closeup.missOf(gap) <= m_target.miss + (isSame ? murk : grain);
    }

    [[nodiscard]] cv::Mat1b patchesAmong(const cv::Mat1b& like, bool admitsNewcomers) const {
        constexpr int mostGrowth = 3;                         // times its area
        constexpr float someWalls = 0.3F, mostWalls = 0.55F;  // their likeness to the known ones
        const auto wallsOf = [&](const Region& patch) { return m_target.walls.likenessOf(m_closeup, patch, m_like); };
        constexpr int leastArea = 12;  // px; a crumb is like any other, and would lead the search astray
        const int known = std::max(m_from.region.area, m_target.ruling.region.area);
        const bool isGap = m_target.ruling.kind == Ruling::Kind::Gap;
        cv::Mat1b found(like.size(), 0), parts(like.size(), 0);
        std::vector<Region> newcomers;
        for (const Region& patch : patchesIn(like, m_target.likeness.neck)) {
            if (patch.area < std::min(leastArea, m_target.ruling.region.area / 2)) continue;
            std::array<int, DescentCount> votes{};
            patch.forEachPixel([&](cv::Point at) { ++votes[descentOf(at)]; });
            const int own = votes[Own] + votes[Beside], rival = votes[Rival];
            const bool fits = isGap ? isPureEnough(patch, own) : patch.area <= mostGrowth * known;
            if (fits && own >= 2 * rival && 5 * own >= std::min(patch.area, m_from.region.area)) {
                // A small patch lands in a large one by chance.
                const bool isSmall = 4 * patch.area < known;
                if (wallsOf(patch) >= (isSmall ? mostWalls : someWalls)) patch.paint(found, 255);
            } else if (2 * votes[Own] >= m_from.region.area && !isGap) {
                // It has run together with something of its colour.
                patch.forEachPixel([&](cv::Point at) { parts(at) = descentOf(at) >= Beside ? 255 : 0; });
            } else if (fits && admitsNewcomers && 4 * rival <= patch.area && 3 * (own + votes[Near]) >= patch.area &&
                       (isGap || mostGrowth * patch.area >= m_from.region.area)) {
                newcomers.push_back(patch);
            }
        }
        // Flow loses what moves fast or has only just come into sight.
        if (!newcomers.empty() && cv::countNonZero(found | parts) == 0) {
            const Region& largest = *std::ranges::max_element(newcomers, {}, &Region::area);
            if (wallsOf(largest) >= mostWalls) largest.paint(found, 255);
        }
        return withTips(found, like, m_target.likeness.neck) | parts;
    }

    const HintTarget& m_target;
    const HintTrace& m_from;
    const cv::Mat2f& m_flow;
    bool m_trustsFlow;
    const Closeup& m_closeup;
    cv::Point m_inWindow;
    const cv::Mat1b& m_like;
    int m_factor;
    cv::Mat1b m_before;  // the Descent of each pixel of the trace's window
};

}  // namespace

cv::Mat1b heirsOf(const HintTarget& target, const HintTrace& from, const cv::Mat2f& flow, bool trustsFlow,
                  const Closeup& closeup, cv::Point inWindow, const cv::Mat1b& like) {
    const Lineage lineage(target, from, flow, trustsFlow, closeup, inWindow, like);
    return target.isPatch ? lineage.patches() : lineage.covered();
}

}  // namespace cw
