#include "core/sprite/mend/line_up.h"

#include "core/media/mat_view.h"
#include "core/sprite/matte/masks.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

constexpr int tileReach = 7;  // px each way from a landmark that are compared

/// A point p goes to p * scale + shift.
struct Slide {
    double scale = 1;
    QPointF shift{};
    int votes = 0;

    [[nodiscard]] QPointF of(QPointF point) const { return point * scale + shift; }
};

/// One landmark, in px of the two canvases.
struct Sighted {
    QPointF redrawn, original;
};

struct Bulk {
    QPointF centre;
    double side;  // px; the root of the area
};

Bulk bulkOf(const Patch& patch) {
    const cv::Moments moments = cv::moments(alphaOf(matView(patch.picture)));
    return {patch.place + QPointF(moments.m10 / moments.m00 + 0.5, moments.m01 / moments.m00 + 0.5),
            std::sqrt(moments.m00 / 255)};
}

/// On mid grey, against which both an ink outline and a pale fill show.
cv::Mat3f flattened(const Patch& patch, const QRect& area) {
    const QImage part = onCanvas(patch, area);
    const cv::Mat4b pixels = matView(part);
    cv::Mat3f flat(pixels.size());
    std::transform(pixels.begin(), pixels.end(), flat.begin(), [](const cv::Vec4b& pixel) {
        return (cv::Vec3f(pixel[0], pixel[1], pixel[2]) - cv::Vec3f::all(128)) * (float(pixel[3]) / 255);
    });
    cv::GaussianBlur(flat, flat, {3, 3}, 0);
    return flat;
}

double peakOffset(float before, float at, float after) {
    const float bend = before - 2 * at + after;
    return bend < 0 ? 0.5 * (before - after) / bend : 0;
}

/// The original at one size, with the corners that are looked for in the redrawn figure.
class Landmarks {
public:
    /// `reach` is how far from the guess they are sought, in px at that size.
    Landmarks(const Patch& original, double scale, int reach, int most) : m_scale(scale), m_reach(reach) {
        const Patch sized = resampled(original, {}, scale);
        const int margin = reach + 2 * tileReach;
        m_area = sized.box().adjusted(-margin, -margin, margin, margin);
        m_picture = flattened(sized, m_area);
        cv::Mat1f grey;
        cv::cvtColor(m_picture, grey, cv::COLOR_BGR2GRAY);
        cv::Mat1b inside(grey.size(), 0);
        inside(toCv(sized.box().translated(-m_area.topLeft()))) = 255;
        constexpr double faintest = 0.01;  // of the strongest corner
        const double spacing =
            std::max(3.0, 0.5 * std::sqrt(double(sized.box().width()) * sized.box().height() / most));
        cv::goodFeaturesToTrack(grey, m_corners, most, faintest, spacing, inside);
    }

    [[nodiscard]] std::vector<Sighted> seek(const Patch& redrawn, const Slide& guess) const {
        constexpr double leastLikeness = 0.7;
        const QPointF origin = -guess.shift / guess.scale;
        const cv::Mat3f scene = flattened(resampled(redrawn, origin, guess.scale * m_scale), m_area);
        std::vector<Sighted> found;
        for (const cv::Point& corner : m_corners) {
            const cv::Rect tile = padded({corner, cv::Size(1, 1)}, tileReach);
            cv::Mat1f likeness;
            cv::matchTemplate(scene(padded(tile, m_reach)), m_picture(tile), likeness, cv::TM_CCOEFF_NORMED);
            double best = 0;
            cv::Point at;
            cv::minMaxLoc(likeness, nullptr, &best, nullptr, &at);
            if (best < leastLikeness || !padded({{}, likeness.size()}, -1).contains(at)) continue;
            const QPointF moved(
                at.x - m_reach + peakOffset(likeness(at.y, at.x - 1), likeness(at), likeness(at.y, at.x + 1)),
                at.y - m_reach + peakOffset(likeness(at.y - 1, at.x), likeness(at), likeness(at.y + 1, at.x)));
            const QPointF place = m_area.topLeft() + QPointF(corner.x + 0.5, corner.y + 0.5);
            found.push_back({origin + (place + moved) / (guess.scale * m_scale), place / m_scale});
        }
        return found;
    }

private:
    double m_scale;
    int m_reach;
    QRect m_area;
    cv::Mat3f m_picture;
    std::vector<cv::Point> m_corners;
};

Slide fitted(const std::vector<Sighted>& pairs) {
    QPointF from, to;
    for (const Sighted& pair : pairs) {
        from += pair.redrawn / double(pairs.size());
        to += pair.original / double(pairs.size());
    }
    double shared = 0, own = 0;
    for (const Sighted& pair : pairs) {
        shared += QPointF::dotProduct(pair.redrawn - from, pair.original - to);
        own += QPointF::dotProduct(pair.redrawn - from, pair.redrawn - from);
    }
    const double scale = own > 0 ? shared / own : 0;
    return {scale, to - from * scale, int(pairs.size())};
}

/// The slide that most landmarks agree on to within `slack` px; no votes if there is none near the guess.
Slide agreed(const std::vector<Sighted>& found, const Slide& guess, double slack) {
    constexpr double mostZoom = 1.25;  // past this, tiles would not have looked alike
    const auto agreeing = [&](const Slide& slide) {
        std::vector<Sighted> pairs;
        std::ranges::copy_if(found, std::back_inserter(pairs), [&](const Sighted& pair) {
            const QPointF miss = slide.of(pair.redrawn) - pair.original;
            return QPointF::dotProduct(miss, miss) <= slack * slack;
        });
        return pairs;
    };
    Slide best{guess.scale, guess.shift, 0};
    const auto consider = [&](const std::vector<Sighted>& pairs, int bar) {
        Slide slide = fitted(pairs);
        if (slide.scale > guess.scale * mostZoom || slide.scale < guess.scale / mostZoom) return;
        slide.votes = int(agreeing(slide).size());
        if (slide.votes > bar) best = slide;
    };
    for (size_t one = 0; one < found.size(); ++one)
        for (size_t other = 0; other < one; ++other) consider({found[one], found[other]}, best.votes);
    for (int round = 0; round < 2 && best.votes > 1; ++round) consider(agreeing(best), 1);
    return best;
}

}  // namespace

LineUp lineUp(const Patch& redrawn, const Patch& original) {
    constexpr double roughSide = 48, fineSide = 130;  // px of bulk at which they are compared
    constexpr int roughReach = 22, fineReach = 6, roughCount = 50, fineCount = 120;
    constexpr double roughSlack = 1.2, fineSlack = 1;  // px at those sizes
    constexpr int leastVotes = 8;                      // unlike figures get up to 5 by chance
    const Bulk from = bulkOf(redrawn), to = bulkOf(original);
    const auto byBulk = [&](double zoom) {
        const double scale = zoom * to.side / from.side;
        return Slide{scale, to.centre - from.centre * scale};
    };
    const double roughScale = roughSide / to.side, fineScale = std::min(fineSide / to.side, 2.0);
    const Landmarks rough(original, roughScale, roughReach, roughCount),
        fine(original, fineScale, fineReach, fineCount);
    Slide best = byBulk(1);
    // A limb that was lost or gained changes the bulk.
    for (const double zoom : {1.0, 0.85, 1.18, 1.4}) {
        const Slide slide = agreed(rough.seek(redrawn, byBulk(zoom)), byBulk(zoom), roughSlack / roughScale);
        if (slide.votes > best.votes) best = slide;
    }
    for (int round = 0; round < 2; ++round) best = agreed(fine.seek(redrawn, best), best, fineSlack / fineScale);
    const bool isSure = best.votes >= leastVotes;
    if (!isSure) best = byBulk(1);
    return {-best.shift / best.scale, best.scale, isSure};
}

}  // namespace cw
