#include "core/sprite/check/palette.h"

#include "core/sprite/matte/masks.h"

#include <algorithm>

namespace cw::check {

Palette paletteOf(const cv::Mat4b& pixels, const cv::Mat1b& counted) {
    constexpr int binBits = 3, dropped = 8 - binBits;
    constexpr size_t mostSwatches = 64;
    constexpr float brightnessWeight = 0.7F;  // light and shade change with the pose more than hues do
    std::vector<cv::Vec4d> sums(size_t(1) << (3 * binBits));
    double count = 0;
    forEachSetPixel(counted, [&](cv::Point place) {
        const cv::Vec4b pixel = pixels(place);
        sums[(pixel[0] >> dropped << binBits | pixel[1] >> dropped) << binBits | pixel[2] >> dropped] +=
            cv::Vec4d(pixel[0], pixel[1], pixel[2], 1);
        ++count;
    });
    Palette palette;
    for (const cv::Vec4d& sum : sums) {
        if (sum[3] == 0) continue;
        const cv::Vec4f mean = sum / sum[3];
        const float luma = 0.114F * mean[0] + 0.587F * mean[1] + 0.299F * mean[2];
        palette.push_back({{brightnessWeight * luma, mean[0] - luma, mean[2] - luma}, float(sum[3] / count)});
    }
    std::ranges::stable_sort(palette, std::greater(), &Swatch::share);
    palette.resize(std::min(palette.size(), mostSwatches));
    return palette;
}

double brightnessOf(const Palette& palette) {
    double sum = 0;
    for (const Swatch& swatch : palette) sum += double(swatch.share * swatch.colour[0]);
    return sum;
}

double colourShift(const Palette& from, const Palette& to) {
    constexpr float shareSought = 0.4F;  // of each colour; the rest may be hidden
    double total = 0;
    std::vector<std::pair<float, float>> offers;  // distance and share
    for (const Swatch& swatch : from) {
        offers.clear();
        for (const Swatch& other : to) offers.emplace_back(float(cv::norm(other.colour - swatch.colour)), other.share);
        std::ranges::sort(offers);
        float lacking = swatch.share * shareSought;
        for (const auto& [distance, share] : offers) {
            total += double(std::min(lacking, share) * distance / shareSought);
            lacking -= share;
            if (lacking <= 0) break;
        }
    }
    return total;
}

}  // namespace cw::check
