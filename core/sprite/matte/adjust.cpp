#include "core/sprite/matte/adjust.h"

#include "core/sprite/matte/haze.h"
#include "core/sprite/statistics.h"

#include <QRgb>

namespace cw {
namespace {

/// Sets to `value` the stretches of `candidates` that touch `side`.
void spreadFrom(const cv::Mat1b& side, const cv::Mat1b& candidates, uchar value, cv::Mat1b& bare) {
    const cv::Mat1b beside = grown(side, 1);
    for (const Region& region : regionsOf(candidates))
        if (region.overlap(beside) > 0) region.paint(bare, value);
}

/// Alpha is a pixel's highest byte, so the greatest pixel is the most solid.
template <class Pick> void stepOutline(bool withCorners, cv::Mat4b& cutout, Pick pick) {
    cv::Mat4b before;
    cv::copyMakeBorder(cutout, before, 1, 1, 1, 1, cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
    const int width = cutout.cols, corner = withCorners ? 1 : 0;
    for (int y = 0; y < cutout.rows; ++y) {
        const QRgb *above = before.ptr<QRgb>(y) + 1, *row = before.ptr<QRgb>(y + 1) + 1,
                   *below = before.ptr<QRgb>(y + 2) + 1;
        QRgb* __restrict out = cutout.ptr<QRgb>(y);
        for (int x = 0; x < width; ++x) {
            const QRgb upper = pick(above[x], pick(above[x - corner], above[x + corner]));
            const QRgb lower = pick(below[x], pick(below[x - corner], below[x + corner]));
            const QRgb picked = pick(pick(upper, lower), pick(row[x], pick(row[x - 1], row[x + 1])));
            out[x] = picked >> 24 > row[x] >> 24 ? picked : (picked & ~RGB_MASK) | (row[x] & RGB_MASK);
        }
    }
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
    // Two crosses to each square add up to an octagon, which is near enough to a circle.
    for (int step = 0; step < std::abs(steps); ++step)
        if (steps > 0)
            stepOutline(step % 3 == 1, cutout, [](QRgb one, QRgb other) { return std::max(one, other); });
        else
            stepOutline(step % 3 == 1, cutout, [](QRgb one, QRgb other) { return std::min(one, other); });
}

}  // namespace cw
