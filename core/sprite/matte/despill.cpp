#include "core/sprite/matte/despill.h"

#include "core/sprite/matte/masks.h"

namespace cw {
namespace {

/// By px from the backdrop, the largest share of a pixel's chroma that can have come from it.
constexpr std::array mostSpill{0.8F, 0.8F, 0.55F, 0.4F, 0.27F, 0.19F, 0.13F};
constexpr int cleanDepth = int(mostSpill.size());

/// The nearest pixel that is too deep for spill, or the middle of a part that is thinner than that.
cv::Point furtherIn(const cv::Mat1b& depth, cv::Point at) {
    const cv::Rect inner = padded({{}, depth.size()}, -1);
    while (inner.contains(at) && depth(at) < cleanDepth) {
        const auto rise = [&](cv::Point step) { return std::clamp(depth(at + step) - depth(at - step), -1, 1); };
        const cv::Point next = at + cv::Point(rise({1, 0}), rise({0, 1}));
        if (depth(next) <= depth(at)) break;
        at = next;
    }
    return at;
}

}  // namespace

void despill(const Plate& plate, const cv::Mat1b& depth, cv::Mat4b& cutout) {
    constexpr int thinnestTrusted = 3;   // px of depth; a thinner part is tinted right through
    constexpr float otherMaterial = 90;  // levels of luma; an ink outline must not take the hue of what it encloses
    const Ycc key = colourAt(plate.backdrop, {depth.cols / 2, depth.rows / 2}).chroma(), axis = key.unit();
    const float keyStrength = key.length();
    forEachSetPixel((depth < cleanDepth) & grown(depth > 0, 1), [&](cv::Point at) {
        cv::Vec4b& pixel = cutout(at);
        if (pixel[3] == 0) return;
        const cv::Point deep = furtherIn(depth, at);
        const Ycc colour = Ycc::fromBgr(pixel), inside = colourAt(plate.smooth, deep);
        float wanted = inside.dot(axis);
        if (wanted < 0)
            wanted *= std::min(1.F, colour.y / std::max(inside.y, 1.F)) *
                      std::max(0.F, 1 - std::abs(colour.y - inside.y) / otherMaterial);
        else if (depth(deep) < thinnestTrusted)
            wanted = 0;
        const float excess = std::min(colour.dot(axis) - wanted, mostSpill[depth(at)] * (keyStrength - wanted));
        if (excess > 0) pixel = (colour - axis * excess).bgra(float(pixel[3]) / 255);
    });
}

}  // namespace cw
