#include "core/pixel/reduce_samples.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>

namespace cw::reduction {
namespace {

constexpr int mostSamples = 4;  // a side; finer ones change no pixel

/// The source pixels under one sample, and the share of it that each covers.
struct Cover {
    int first = 0;
    std::vector<float> shares;
};

/// Of samples `from` up to `to`, out of `count` that divide the `length` px from `start`.
std::vector<Cover> coversOf(double start, double length, int count, int from, int to, int sourceCount) {
    std::vector<Cover> covers;
    const double step = length / count;
    for (int sample = from; sample < to; ++sample) {
        const double left = start + std::clamp(sample, 0, count - 1) * step, right = left + step;
        Cover cover{cvFloor(std::clamp<double>(left, 0, sourceCount)), {}};
        for (int source = cover.first; source < sourceCount && source < right; ++source)
            cover.shares.push_back(float((std::min(right, source + 1.0) - std::max<double>(left, source)) / step));
        covers.push_back(std::move(cover));
    }
    return covers;
}

void average(const QImage& picture, const std::vector<Cover>& across, const std::vector<Cover>& down, Samples& to) {
    to.colour = cv::Mat3f(int(down.size()), int(across.size()), cv::Vec3f());
    to.alpha = cv::Mat1b(to.colour.size(), 0);
    const int left = across.front().first, right = across.back().first + int(across.back().shares.size());
    std::vector<cv::Vec4f> line(right - left);
    for (int y = 0; y < to.colour.rows; ++y) {
        std::ranges::fill(line, cv::Vec4f());
        int row = down[y].first;
        for (const float share : down[y].shares) {
            const auto* source = reinterpret_cast<const QRgb*>(picture.constScanLine(row++)) + left;
            for (cv::Vec4f& sum : line) {
                const QRgb pixel = *source++;
                if (qAlpha(pixel) == 0) continue;
                sum += cv::Vec4f(float(qBlue(pixel)), float(qGreen(pixel)), float(qRed(pixel)), 1) *
                       (share * float(qAlpha(pixel)));
            }
        }
        for (int x = 0; x < to.colour.cols; ++x) {
            cv::Vec4f sum;
            int column = across[x].first - left;
            for (const float share : across[x].shares) sum += line[column++] * share;
            if (sum[3] < 1) continue;
            to.colour(y, x) = cv::Vec3f(sum[0], sum[1], sum[2]) / sum[3];
            to.alpha(y, x) = cv::saturate_cast<uchar>(sum[3]);
        }
    }
}

cv::Mat discOf(int width) {
    cv::Mat1b disc(width, width, 1);
    if (width > 3) disc(0, 0) = disc(0, width - 1) = disc(width - 1, 0) = disc(width - 1, width - 1) = 0;
    return disc;
}

cv::Mat1b morphed(const cv::Mat1b& plane, cv::MorphTypes how, const cv::Mat& shape) {
    cv::Mat1b result;
    cv::morphologyEx(plane, result, how, shape, {-1, -1}, 1, cv::BORDER_REPLICATE);
    return result;
}

/// The mean of the figure's `luma` within two pixels or so.
cv::Mat1b surroundings(const cv::Mat1b& luma, const cv::Mat1b& inside, int side) {
    const cv::Size window(3 * side | 1, 3 * side | 1);
    cv::Mat1f sum, count;
    cv::boxFilter(luma & inside, sum, CV_32F, window);
    cv::boxFilter(inside, count, CV_32F, window);
    cv::Mat1b mean;
    cv::divide(sum, count + 1e-3, mean, 255, CV_8U);
    return mean;
}

void findThinFeatures(Samples& samples) {
    cv::Mat1f exactLuma;
    cv::transform(samples.colour, exactLuma, cv::Matx13f(0.114F, 0.587F, 0.299F));
    cv::Mat1b luma;
    exactLuma.convertTo(luma, CV_8U);
    const cv::Mat1b inside = samples.alpha >= 128, outside = ~inside;
    const cv::Mat disc = discOf((samples.side + 1) | 1);  // which fits into nothing that is one pixel wide
    const cv::Mat1b ridges = morphed(luma | outside, cv::MORPH_BLACKHAT, disc) & inside;
    const cv::Mat1b rim = morphed(outside, cv::MORPH_DILATE, discOf((samples.side + 2) | 1));
    // The gap between two dark lines is no light line, unless it is lighter than the wider surroundings too.
    const cv::Mat1b usual = surroundings(luma, inside, samples.side);
    samples.contour = ridges & rim;
    samples.dark = cv::min(cv::Mat(ridges & ~rim), cv::Mat(2 * (usual - luma)));
    samples.light = cv::min(cv::Mat(morphed(luma | outside, cv::MORPH_TOPHAT, disc) & inside), cv::Mat(luma - usual));
    samples.thin = morphed(samples.alpha, cv::MORPH_TOPHAT, disc);
    samples.shore = morphed(outside, cv::MORPH_DILATE, cv::getStructuringElement(cv::MORPH_CROSS, {3, 3})) & inside;
}

}  // namespace

Samples samplesOf(const QImage& picture, const QRectF& area, QSize size, const QRect& pixels) {
    Samples samples;
    const double pitch = std::max(area.width() / size.width(), area.height() / size.height());
    const int side = samples.side = pitch >= 2.5 ? mostSamples : 2;
    average(picture,
            coversOf(area.left(), area.width(), side * size.width(), side * pixels.left(), side * (pixels.right() + 1),
                     picture.width()),
            coversOf(area.top(), area.height(), side * size.height(), side * pixels.top(), side * (pixels.bottom() + 1),
                     picture.height()),
            samples);
    findThinFeatures(samples);
    return samples;
}

}  // namespace cw::reduction
