#include "core/sprite/matte/effect.h"

#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

namespace cw {
namespace {

/// Light adds to black, so its brightest channel is the least alpha that can show it.
cv::Vec4b asLight(const cv::Vec3f& light) {
    const float brightest = std::max({light[0], light[1], light[2], 1.F});
    const cv::Vec3b colour = light * (255 / brightest);
    return {colour[0], colour[1], colour[2], cv::saturate_cast<uchar>(brightest)};
}

}  // namespace

void unmixEffect(const Plate& plate, cv::Mat4b& cutout) {
    constexpr float brightestLitBlack = 48;  // luma; a flash lifts and tints the whole backdrop
    const bool isOnBlack = colourAt(plate.backdrop, {}).y < brightestLitBlack &&
                           colourAt(plate.backdrop, {}).chroma().length() < brightestLitBlack;
    const auto noise = float(plate.noise);
    cutout = cv::Vec4b();
    forEachSetPixel(plate.distance > 0, [&](cv::Point at) {
        const Ycc delta = plate.deltaAt(at);
        if (isOnBlack) {
            cv::Vec4b& pixel = cutout(at) = asLight(delta.bgr());
            pixel[3] = cv::saturate_cast<uchar>(float(pixel[3]) * ramp(pixel[3], noise, 4 * noise));
        } else if (plate.distance(at) > plate.noise) {
            const Ycc backdrop = colourAt(plate.backdrop, at);
            const float strength = delta.length(), reach = std::max(strength, reachInGamut(backdrop, delta.unit()));
            const float trust = ramp(plate.distance(at), noise, 3 * noise);
            cutout(at) = (backdrop + delta.unit() * reach).bgra(trust * strength / reach);
        }
    });
}

void fadeByBrightness(cv::Mat4b& cutout) {
    forEachSetPixel(alphaOf(cutout) > 0, [&](cv::Point at) {
        const cv::Vec4f pixel = cutout(at);
        cutout(at) = asLight(cv::Vec3f(pixel[0], pixel[1], pixel[2]) * (pixel[3] / 255));
    });
}

}  // namespace cw
