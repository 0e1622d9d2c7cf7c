#include "core/sprite/still/still_halo.h"

#include "core/media/mat_view.h"
#include "core/sprite/matte/masks.h"

#include <opencv2/imgproc.hpp>

namespace cw {

void dropHalo(const Backdrop& backdrop, QImage& cutout) {
    constexpr int width = 2;                                     // px
    constexpr float mostDarker = 30, mostChroma = 20, ink = 90;  // levels from the backdrop
    if (backdrop.kind() != BackdropKind::White && backdrop.kind() != BackdropKind::Grey) return;
    cv::Mat4b pixels = matView(cutout);
    const cv::Mat1b shown = alphaOf(pixels) > 0;
    cv::Mat1b luma;
    cv::cvtColor(pixels, luma, cv::COLOR_BGRA2GRAY);
    const cv::Mat1b darkest = shrunk(luma | ~shown, width + 1);
    forEachSetPixel(shown & ~shrunk(alphaOf(pixels) >= 128, width), [&](cv::Point at) {
        const Ycc behind = backdrop.at(at), change = Ycc::fromBgr(pixels(at)) - behind;
        if (change.y > -mostDarker && change.chroma().length() < mostChroma && float(darkest(at)) < behind.y - ink)
            pixels(at) = {};
    });
}

}  // namespace cw
