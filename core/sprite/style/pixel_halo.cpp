#include "core/sprite/style/pixel_halo.h"

#include "core/media/mat_view.h"
#include "core/sprite/matte/masks.h"

namespace cw::pixels {
namespace {

/// Levels by which each pixel leans to green, or else to magenta.
cv::Mat1b tintOf(const cv::Mat4b& picture, bool isGreen) {
    cv::Mat1b tint(picture.size());
    std::transform(picture.begin(), picture.end(), tint.begin(), [&](const cv::Vec4b& pixel) {
        return cv::saturate_cast<uchar>(isGreen ? pixel[1] - std::max(pixel[0], pixel[2])
                                                : std::min(pixel[0], pixel[2]) - pixel[1]);
    });
    return tint;
}

}  // namespace

QImage withoutKeyTint(QImage native) {
    constexpr int plainTint = 16, ownTint = 8;           // levels
    constexpr double leastShare = 0.1, mostShare = 0.7;  // of the rim; less is an ornament
    cv::Mat4b picture = matView(native);
    const cv::Mat1b solid = alphaOf(picture) >= 128, inner = depthIn(solid, 2) >= 2;
    const cv::Mat1b rim = solid & ~inner & grown(inner, 1);
    for (const bool isGreen : {true, false}) {
        const cv::Mat1b tint = tintOf(picture, isGreen);
        const cv::Mat1b foreign = rim & (grown(tint & shrunk(solid, 1), 2) < ownTint);
        const double share =
            cv::countNonZero(foreign & (tint >= plainTint)) / std::max(1.0, double(cv::countNonZero(rim)));
        if (share < leastShare || share > mostShare) continue;
        forEachSetPixel(foreign, [&](cv::Point at) {
            picture(at) -= isGreen ? cv::Vec4b(0, tint(at), 0, 0) : cv::Vec4b(tint(at), 0, tint(at), 0);
        });
    }
    return native;
}

}  // namespace cw::pixels
