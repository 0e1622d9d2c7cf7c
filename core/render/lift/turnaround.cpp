#include "core/media/mat_view.h"
#include "core/render/lift/lifted_mesh.h"
#include "core/sprite/matte/masks.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

/// One of the figures on a sheet.
struct SheetView {
    QImage cutout;
    cv::Rect box;
    cv::Mat4b small;  ///< stretched to one size, and black where it is clear
};

constexpr int smallSide = 48;  // px

/// In reading order. Captions and swatches are too small to count.
std::vector<SheetView> viewsOn(const QImage& sheet) {
    constexpr double leastHeight = 0.8, leastArea = 0.3;  // of the largest figure's
    constexpr int joining = 300;                          // gaps under this part of the height lie within a figure
    constexpr size_t mostViews = 8;
    const cv::Mat4b pixels = matView(sheet);
    std::vector<Region> regions = regionsOf(grown(alphaOf(pixels) >= 128, sheet.height() / joining + 1));
    if (regions.empty()) return {};
    const Region largest = std::ranges::max(regions, {}, &Region::area);
    std::erase_if(regions, [&](const Region& region) {
        return region.box.height < leastHeight * largest.box.height || region.area < leastArea * largest.area ||
               leastHeight * region.box.height > largest.box.height;
    });
    if (regions.size() < 2 || regions.size() > mostViews) return {};
    const int top = regions.front().box.y;
    std::ranges::sort(regions, {}, [&](const Region& region) {
        return std::pair(std::lround(double(region.box.y - top) / largest.box.height), region.box.x);
    });
    std::vector<SheetView> views;
    for (const Region& region : regions) {
        SheetView& view = views.emplace_back(SheetView{sheet.copy(toQt(region.box)), region.box, {}});
        cv::Mat4b own = matView(view.cutout);
        own.setTo(0, ~region.maskOf(region.box) | (alphaOf(own) == 0));
        cv::resize(own, view.small, {smallSide, smallSide}, 0, 0, cv::INTER_AREA);
    }
    return views;
}

cv::Mat4b flipped(const cv::Mat4b& picture) {
    cv::Mat4b result;
    cv::flip(picture, result, 1);
    return result;
}

double overlapOf(const cv::Mat4b& one, const cv::Mat4b& other) {
    const cv::Mat a = alphaOf(one), b = alphaOf(other);
    return cv::sum(cv::min(a, b))[0] / std::max(cv::sum(cv::max(a, b))[0], 1.0);
}

/// Whether both show the same side, as the frames of an animation or a left and a right profile do.
bool showSameSide(const cv::Mat4b& one, const cv::Mat4b& other) {
    constexpr int plainChange = 40, leeway = 1;  // levels, and px that a frame may have moved
    constexpr double leastChanged = 0.025;       // of the figure: about the eyes and mouth
    const auto changedShare = [&](const cv::Mat4b& second) {
        const cv::Mat1b both = shrunk((alphaOf(one) > 250) & (alphaOf(second) > 250), leeway);
        cv::Mat low, high;
        const cv::Mat1b around = cv::Mat1b::ones(2 * leeway + 1, 2 * leeway + 1);
        cv::erode(second, low, around);
        cv::dilate(second, high, around);
        cv::Mat1b alike;
        cv::inRange(one, low - cv::Scalar::all(plainChange), high + cv::Scalar::all(plainChange), alike);
        return cv::countNonZero(both & ~alike) / std::max(1.0, double(cv::countNonZero(both)));
    };
    return std::min(changedShare(other), changedShare(flipped(other))) < leastChanged;
}

}  // namespace

std::optional<FrontAndBack> turnaroundIn(const QImage& cutout) {
    constexpr double leastOverlap = 0.75, leastSymmetry = 0.6;
    constexpr double likingForFirst = 0.03;  // sheets begin with the front, or have it second
    const std::vector<SheetView> views = viewsOn(cutout);
    std::optional<FrontAndBack> found;
    double best = 0;
    for (size_t first = 0; first < views.size(); ++first)
        for (size_t second = first + 1; second < views.size(); ++second) {
            const SheetView &front = views[first], &back = views[second];
            const auto [narrow, wide] = std::minmax(front.box.width, back.box.width);
            const double overlap = overlapOf(front.small, flipped(back.small)) * narrow / wide;
            const double symmetry = overlapOf(front.small, flipped(front.small));
            const double merit = overlap + symmetry - likingForFirst * double(first);
            if (overlap < leastOverlap || symmetry < leastSymmetry || merit <= best ||
                showSameSide(front.small, back.small))
                continue;
            best = merit;
            found = {front.cutout, back.cutout};
        }
    return found;
}

}  // namespace cw
