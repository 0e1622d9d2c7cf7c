#include "core/sprite/consistency/rim.h"

#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

namespace cw::consistency {
namespace {

/// The lightness of each px from the rim inwards, for as long as they are solid.
std::vector<float> profileAt(const Slide& slide, const RimPoint& point, int reach) {
    // Each step is to the next row or column, so that no px is met twice.
    const cv::Point2f step = -point.outwards / std::max(std::abs(point.outwards.x), std::abs(point.outwards.y));
    std::vector<float> profile;
    for (int depth = 0; depth <= reach; ++depth) {
        const cv::Point place = point.place + cv::Point(step * float(depth));
        if (!slide.solid(place)) break;
        profile.push_back(slide.lightness(place));
    }
    return profile;
}

void judge(RimPoint& point, const Slide& slide) {
    constexpr double usualReach = 0.04, boldestLine = 0.12;  // of the figure's longer side
    constexpr float linedRatio = 0.75F, bareRatio = 0.88F;   // of the lightness inside
    constexpr float leastDrop = 0.1F, lightestLine = 0.55F;  // lightness
    constexpr float darkestBare = 0.4F;                      // anything darker may be a line on a dark part
    const std::vector<float> profile = profileAt(slide, point, std::max(3, cvRound(boldestLine * slide.side())));
    if (profile.size() < 3) return;
    // A soft rim is mixed with what lay outside it, so its line may start one px in.
    const auto darkest = std::min_element(profile.begin(), profile.begin() + (slide.isCrisp() ? 1 : 2));
    const float edge = *darkest;
    const auto pastLine = std::find_if(darkest, profile.end(), [&](float each) { return each - edge > leastDrop / 2; });
    auto end =
        profile.begin() + std::min<qsizetype>(std::ssize(profile), std::max(2, cvRound(usualReach * slide.side())) + 1);
    if (edge <= darkestBare && pastLine != profile.end())
        end = std::max(end, pastLine + (pastLine + 1 == profile.end() ? 1 : 2));
    const float inside = *std::max_element(darkest + 1, end);
    if (edge > darkestBare && edge > bareRatio * inside) point.kind = RimPoint::Kind::Bare;
    if (edge > lightestLine || edge > linedRatio * inside || inside - edge < leastDrop) return;
    point.kind = RimPoint::Kind::Lined;
    auto width = float(pastLine - darkest);
    // A soft line's px are partly line: as much as they are darker than what lies inside.
    if (!slide.isCrisp()) {
        width = 0;
        for (auto each = profile.begin(); each != std::min(end, pastLine + 1); ++each)
            width += std::clamp((inside - *each) / (inside - edge), 0.F, 1.F);
    }
    point.weight = width * float(slide.scale);
}

}  // namespace

std::vector<RimPoint> rimOf(const Slide& slide) {
    constexpr double smoothing = 1.2;  // px; stairs become a slope
    constexpr float leastSlope = 4;    // levels a px; a one-px whisker has no outside
    if (slide.isEmpty()) return {};
    cv::Mat1b inner;
    cv::erode(slide.solid, inner, cv::getStructuringElement(cv::MORPH_CROSS, {3, 3}));
    cv::Mat1b smooth;
    cv::GaussianBlur(slide.solid, smooth, {5, 5}, smoothing, 0, cv::BORDER_CONSTANT);
    std::vector<RimPoint> rim;
    forEachSetPixel(slide.solid & ~inner, [&](cv::Point at) {
        const cv::Point2f slope(float(smooth(at.y, at.x - 1) - smooth(at.y, at.x + 1)),
                                float(smooth(at.y - 1, at.x) - smooth(at.y + 1, at.x)));
        const auto length = float(cv::norm(slope));
        if (length >= 2 * leastSlope) judge(rim.emplace_back(RimPoint{at, slope / length}), slide);
    });
    return rim;
}

std::optional<bool> Outlining::isOutlined() const {
    // Dark hair and shoes pass for a line on up to a third of a bare rim.
    constexpr double mostlyLined = 0.55, mostlyBare = 0.45, littleBare = 0.12, littleLined = 0.33;
    if (lined >= mostlyLined && bare <= littleBare) return true;
    if (bare >= mostlyBare && lined <= littleLined) return false;
    return {};
}

bool isInShade(const RimPoint& point, QPoint towardsLight) {
    constexpr float turnedAway = -0.3F;  // the cosine; artists differ on where the light ends
    const cv::Point2f light(float(towardsLight.x()), float(towardsLight.y()));
    return point.outwards.dot(light) <= turnedAway * float(cv::norm(light));
}

Outlining outliningOf(const std::vector<RimPoint>& rim, QPoint towardsLight) {
    constexpr int fewest = 12;  // px; a dot has no outline to speak of
    std::vector<float> weights;
    double count = 0, bare = 0;
    for (const RimPoint& point : rim) {
        if (!isInShade(point, towardsLight)) continue;
        ++count;
        if (point.kind == RimPoint::Kind::Bare) ++bare;
        if (point.kind == RimPoint::Kind::Lined) weights.push_back(point.weight);
    }
    if (count < fewest) return {};
    // A dark part beside a line looks like more of it, so the thinner stretches tell its width.
    return {double(weights.size()) / count, bare / count, quantile(weights, 0.25)};
}

}  // namespace cw::consistency
