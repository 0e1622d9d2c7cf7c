#include "core/sprite/slice/align.h"

#include "core/media/mat_view.h"
#include "core/sprite/slice/planes.h"
#include "core/sprite/stance.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

#include <span>

namespace cw {
namespace {

constexpr int workingHeight = 64;  // px of a pose while it is compared

/// The middle of the thick of the figure, to which an outstretched arm or a blade adds next to nothing.
double trunkOf(const Patch& cutout) {
    cv::Mat1b solid;
    cv::copyMakeBorder(alphaOf(matView(cutout.picture)) > 127, solid, 1, 1, 1, 1, cv::BORDER_CONSTANT, 0);
    const std::vector<Region> parts = regionsOf(solid, Joins::SidesAndCorners);
    if (parts.empty()) return cutout.box().center().x();
    const cv::Mat1b depth = depthIn(solid, 255);
    double moment = 0, mass = 0;
    std::ranges::max_element(parts, {}, &Region::area)->forEachPixel([&](cv::Point at) {
        mass += depth(at);
        moment += depth(at) * (at.x - 0.5);
    });
    return cutout.place.x() + moment / mass;
}

/// The pose about `footing`, small, premultiplied and a little blurred.
cv::Mat4f likenessOf(const Patch& cutout, QPointF footing, double scale) {
    const QRect area(-workingHeight, -workingHeight * 3 / 2, 2 * workingHeight, workingHeight * 3 / 2);
    const QImage small =
        onCanvas(resampled(cutout, footing, scale), area).convertToFormat(QImage::Format_ARGB32_Premultiplied);
    cv::Mat4f likeness;
    matView(small).convertTo(likeness, CV_32F);
    cv::GaussianBlur(likeness, likeness, {3, 3}, 0);
    return likeness;
}

struct Fit {
    double shift = 0;  ///< px by which the pose lies to the right
    double miss = 0;
};

/// Differences count by their size and not its square, so that the parts that stay decide, and not those that move.
Fit fitOf(const cv::Mat4f& pose, const cv::Mat4f& model) {
    constexpr int reach = workingHeight / 4;
    std::array<double, 2 * reach + 1> misses{};
    const cv::Rect middle(reach, 0, pose.cols - 2 * reach, pose.rows);
    for (int step = 0; step <= 2 * reach; ++step)
        misses.at(step) = cv::norm(pose(middle + cv::Point(step - reach, 0)), model(middle), cv::NORM_L1);
    const auto best = std::min_element(misses.begin() + 1, misses.end() - 1);
    const double slope = std::max(best[-1], best[1]) - *best;
    if (slope <= 0) return {0, *best};
    return {double(best - misses.begin() - reach) + std::clamp((best[-1] - best[1]) / (2 * slope), -0.5, 0.5), *best};
}

/// The lowest edge right under the trunk, if something beside it, such as a blade, reaches well below that.
std::optional<double> solesUnderTrunk(const Patch& cutout, QPointF footing, double height) {
    constexpr double reach = 0.18, leastDrop = 0.04, mostDrop = 0.35;  // of a pose's height
    const QRect strip(int(footing.x() - reach * height), cutout.place.y(), int(2 * reach * height) + 1,
                      cutout.picture.height());
    const std::optional<Stance> stance = stanceOf({onCanvas(cutout, strip), strip.topLeft()});
    const double drop = stance ? (footing.y() - stance->soles) / height : 0;
    return drop >= leastDrop && drop <= mostDrop ? std::optional(stance->soles) : std::nullopt;
}

/// Moves each footing to where its pose best matches the others.
void matchBodies(const std::vector<Patch>& cutouts, double height, std::vector<QPointF>& footings) {
    constexpr int rounds = 2;
    constexpr double plainlyBetter = 0.9;  // of the miss
    const double scale = workingHeight / height;
    std::vector<cv::Mat4f> likenesses;
    for (size_t pose = 0; pose < cutouts.size(); ++pose)
        likenesses.push_back(likenessOf(cutouts[pose], footings[pose], scale));
    cv::Mat4f sum(likenesses.front().size(), cv::Vec4f());
    for (const cv::Mat4f& likeness : likenesses) sum += likeness;
    for (int round = 0; round < rounds; ++round)
        for (size_t pose = 0; pose < cutouts.size(); ++pose) {
            QPointF& footing = footings[pose];
            sum -= likenesses[pose];
            const cv::Mat4f others = sum / double(cutouts.size() - 1);
            Fit fit = fitOf(likenesses[pose], others);
            if (const auto soles = round == 0 ? solesUnderTrunk(cutouts[pose], footing, height) : std::nullopt) {
                const Fit onSoles = fitOf(likenessOf(cutouts[pose], {footing.x(), *soles}, scale), others);
                if (onSoles.miss < plainlyBetter * fit.miss) std::tie(fit, footing.ry()) = std::pair(onSoles, *soles);
            }
            footing.rx() += fit.shift / scale;
            likenesses[pose] = likenessOf(cutouts[pose], footing, scale);
            sum += likenesses[pose];
        }
}

/// Puts the footings of a leap on the row's ground line. A row whose other poses share no line is only ragged.
void keepLeaps(std::span<QPointF> row, double height) {
    constexpr double leastLeap = 0.17, offTheGround = 0.05;  // of a pose's height
    const double ground = std::ranges::max(row, {}, &QPointF::y).y();
    const auto isUp = [&](const QPointF& footing) { return ground - footing.y() > offTheGround * height; };
    const auto first = std::ranges::find_if(row, isUp), end = std::find_if_not(first, row.end(), isUp);
    if (first == end || std::any_of(end, row.end(), isUp)) return;
    const auto isHigher = [](const QPointF& one, const QPointF& other) { return one.y() < other.y(); };
    const auto peak = std::min_element(first, end, isHigher);
    const bool isArc = std::is_sorted(peak, end, isHigher) &&
                       std::is_sorted(std::make_reverse_iterator(peak), std::make_reverse_iterator(first), isHigher);
    if (isArc && ground - peak->y() >= leastLeap * height)
        std::for_each(first, end, [&](QPointF& footing) { footing.setY(ground); });
}

}  // namespace

std::vector<QPoint> footingsOf(const std::vector<Patch>& cutouts, const std::vector<int>& rows) {
    std::vector<QPointF> footings;
    std::vector<double> heights;
    for (const Patch& cutout : cutouts) {
        const QRect box = cutout.box();
        const Stance stance = stanceOf(cutout).value_or(Stance{double(box.top()), box.bottom() + 1.0, 0});
        footings.emplace_back(trunkOf(cutout), stance.soles);
        heights.push_back(stance.soles - stance.top);
    }
    const double height = std::max(1.0, median(heights));
    if (cutouts.size() > 1) matchBodies(cutouts, height, footings);
    for (auto first = rows.begin(); first != rows.end();) {
        const auto end = std::upper_bound(first, rows.end(), *first);
        keepLeaps(std::span(footings).subspan(first - rows.begin(), end - first), height);
        first = end;
    }
    std::vector<QPoint> whole;
    for (const QPointF& footing : footings) whole.push_back(footing.toPoint());
    return whole;
}

}  // namespace cw
