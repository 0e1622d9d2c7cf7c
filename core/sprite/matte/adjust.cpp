#include "core/sprite/matte/adjust.h"

#include "core/sprite/matte/haze.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

/// Sets to `value` the stretches of `candidates` that touch `side`.
void spreadFrom(const cv::Mat1b& side, const cv::Mat1b& candidates, uchar value, cv::Mat1b& bare) {
    const cv::Mat1b beside = grown(side, 1);
    for (const Region& region : regionsOf(candidates))
        if (region.overlap(beside) > 0) region.paint(bare, value);
}

/// Gives each pixel whose alpha is about to rise to `after` the colour of the neighbour that it rises to.
void spreadColour(const cv::Mat1b& before, const cv::Mat1b& after, cv::Mat4b& cutout) {
    static const std::array<cv::Point, 8> steps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
    std::vector<std::pair<cv::Point, cv::Vec4b>> changes;
    forEachSetPixel(after > before, [&](cv::Point at) {
        const auto isSource = [&](cv::Point step) {
            return cv::Rect({}, before.size()).contains(at + step) && before(at + step) == after(at);
        };
        changes.emplace_back(at, cutout(at + *std::ranges::find_if(steps, isSource)));
    });
    for (const auto& [at, colour] : changes) cutout(at) = colour;
}

}  // namespace

void shiftBare(const Plate& plate, float tolerance, cv::Mat1b& bare) {
    if (tolerance > 0) {
        constexpr float widest = 70;  // levels above noise; a strong shadow or a blotch of spill
        const cv::Mat1b faint = plate.smoothDistance <= float(plate.smoothNoise) + widest * tolerance;
        // Only a key colour is backdrop wherever it shows. Shrunk, so that it cannot seep in along an outline.
        if (plate.kind == BackdropKind::Coloured)
            bare |= faint;
        else
            spreadFrom(bare, opened(faint, 1) & ~bare, 255, bare);
    } else if (tolerance < 0) {
        const float least = std::lerp(float(hazeLimit(plate)), float(plate.smoothNoise) / 2 + 1, -tolerance);
        const cv::Mat1b figure = ~bare;
        spreadFrom(figure, opened(plate.smoothDistance > least, 2) & bare, 0, bare);
    }
}

void shiftAlpha(float tolerance, cv::Mat4b& cutout) {
    if (tolerance == 0) return;
    constexpr float mostClipped = 115;  // levels; under half, so that an edge stays soft
    const float clear = mostClipped * std::max(tolerance, 0.F), solid = 255 + mostClipped * std::min(tolerance, 0.F);
    std::array<uchar, 256> shifted{};
    for (int alpha = 0; alpha < 256; ++alpha)
        shifted.at(alpha) = uchar(cvRound(255 * ramp(float(alpha), clear, solid)));
    for (int y = 0; y < cutout.rows; ++y)
        for (int x = 0; x < cutout.cols; ++x) cutout(y, x)[3] = shifted[cutout(y, x)[3]];
}

void restoreTint(float share, const cv::Mat4b& source, cv::Mat4b& cutout) {
    cv::Mat4b mixed;
    cv::addWeighted(source, share, cutout, 1 - share, 0, mixed);
    cv::insertChannel(alphaOf(cutout), mixed, 3);
    mixed.copyTo(cutout);
}

void moveOutline(int steps, cv::Mat4b& cutout) {
    if (steps == 0) return;
    cv::Mat1b alpha = alphaOf(cutout);
    for (int step = 0; step < std::abs(steps); ++step) {
        // Two crosses to each square add up to an octagon, which is near enough to a circle.
        const cv::Mat shape = cv::getStructuringElement(step % 3 == 1 ? cv::MORPH_RECT : cv::MORPH_CROSS, {3, 3});
        cv::Mat1b moved;
        cv::morphologyEx(alpha, moved, steps > 0 ? cv::MORPH_DILATE : cv::MORPH_ERODE, shape);
        if (steps > 0) spreadColour(alpha, moved, cutout);
        alpha = moved;
    }
    cv::insertChannel(alpha, cutout, 3);
}

}  // namespace cw
