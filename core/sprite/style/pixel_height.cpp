#include "core/sprite/style/pixel_height.h"

#include "core/media/mat_view.h"
#include "core/pixel/grid/grid.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/still/pixel_blocks.h"
#include "core/sprite/style/pixel_finished.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>

namespace cw {
namespace {

/// The mean luma of the figure at each depth from 1 px, for as far as it has any, up to `deepest`.
std::vector<double> lumaByDepth(const QImage& picture, int deepest) {
    const QImage framed = picture.copy(picture.rect().adjusted(-1, -1, 1, 1));
    cv::Mat1b luma;
    cv::Mat1f depth;
    cv::cvtColor(matView(framed), luma, cv::COLOR_BGRA2GRAY);
    cv::distanceTransform(alphaOf(matView(framed)) >= 128, depth, cv::DIST_L2, 3);
    std::vector<double> sums(deepest + 1), counts(deepest + 1), means;
    for (int at = 0; at < int(depth.total()); ++at)
        if (const int layer = cvRound(depth(at)); layer <= deepest) sums[layer] += luma(at), ++counts[layer];
    for (int layer = 1; layer <= deepest && counts[layer] > 0; ++layer) means.push_back(sums[layer] / counts[layer]);
    return means;
}

}  // namespace

int exactCellOf(const Patch& cutout) {
    if (cutout.picture.isNull() || !coloursIfFinished({cutout})) return 0;
    const int side = blockSideOf(cutout.picture);
    if (std::max(cutout.picture.width(), cutout.picture.height()) > side * largestPixelArt) return 0;
    // An uneven or blurred enlargement may have few colours too, but no whole blocks.
    return side == 1 && findGrid({cutout.picture}, Job()).outcome == GridSearch::Outcome::Found ? 0 : side;
}

int heightByOutline(const Patch& cutout, double span) {
    constexpr double leastContrast = 40;             // levels
    constexpr double blurGain = 1.1;                 // by which a filmed line is wider than it was drawn
    constexpr int least = 64, most = 96, step = 16;  // px; the measure is no finer than a step
    constexpr int leastWidth = 3;                    // px; a thinner line is all blur
    if (cutout.picture.isNull()) return 0;
    const std::vector<double> luma = lumaByDepth(cutout.picture, std::clamp(int(3 * span / least), 1, 255));
    if (std::ssize(luma) < 2 * leastWidth) return 0;
    const auto ink = std::min_element(luma.begin(), luma.begin() + std::ssize(luma) / 2);
    const double fill = *std::max_element(ink, luma.end()), halfway = (*ink + fill) / 2;
    if (fill - *ink < leastContrast) return 0;
    const auto beyond = std::find_if(ink, luma.end(), [&](double mean) { return mean > halfway; });
    const double width = double(beyond - luma.begin()) + 0.5 - (*beyond - halfway) / (*beyond - beyond[-1]);
    const int height = step * cvRound(blurGain * span / width / step);
    return width >= leastWidth && height >= least && height <= most + step ? std::min(height, most) : 0;
}

}  // namespace cw
