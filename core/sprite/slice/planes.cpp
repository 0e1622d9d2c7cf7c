#include "core/sprite/slice/planes.h"

#include "core/sprite/statistics.h"

namespace cw {

cv::Mat1b strongestChannel(const cv::Mat4b& picture) {
    cv::Mat1b strongest(picture.size());
    const int width = picture.cols;
    for (int y = 0; y < picture.rows; ++y) {
        const uchar* __restrict in = picture.ptr(y);
        uchar* __restrict out = strongest[y];
        for (int x = 0; x < width; ++x) out[x] = std::max(std::max(in[4 * x], in[4 * x + 1]), in[4 * x + 2]);
    }
    return strongest;
}

int levelsApart(const cv::Vec4b& one, const cv::Vec4b& other) {
    return std::max({std::abs(one[0] - other[0]), std::abs(one[1] - other[1]), std::abs(one[2] - other[2])});
}

cv::Vec4b medianColour(const std::vector<cv::Vec4b>& colours) {
    cv::Vec4b middle;
    std::vector<uchar> levels(colours.size());
    for (int channel = 0; channel < 4; ++channel) {
        std::ranges::transform(colours, levels.begin(), [&](const cv::Vec4b& colour) { return colour[channel]; });
        middle[channel] = median(levels);
    }
    return middle;
}

int sampledQuantile(const cv::Mat1b& plane, double share) {
    constexpr int samplesPerSide = 150;
    std::vector<uchar> levels;
    for (int y = 0; y < plane.rows; y += 1 + plane.rows / samplesPerSide)
        for (int x = 0; x < plane.cols; x += 1 + plane.cols / samplesPerSide) levels.push_back(plane(y, x));
    return quantile(levels, share);
}

cv::Mat1b maskOf(const Region& region, const cv::Rect& area) {
    cv::Mat1b mask(area.size(), 0);
    for (const Run& run : region.runs) {
        const int left = std::max(run.left - area.x, 0), right = std::min(run.right - area.x, area.width);
        const int y = run.y - area.y;
        if (y >= 0 && y < area.height && left < right) std::fill(mask[y] + left, mask[y] + right, 255);
    }
    return mask;
}

cv::Mat1b filled(const cv::Mat1b& mask, int largest) {
    cv::Mat1b whole = mask.clone();
    for (const Region& hole : regionsOf(~mask))
        if (hole.area <= largest && !hole.touchesBorderOf(mask.size())) hole.paint(whole, 255);
    return whole;
}

}  // namespace cw
