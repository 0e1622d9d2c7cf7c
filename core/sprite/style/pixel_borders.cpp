#include "core/sprite/style/pixel_borders.h"

#include "core/media/mat_view.h"
#include "core/sprite/statistics.h"

#include <opencv2/core.hpp>

#include <complex>
#include <map>
#include <numbers>

namespace cw::pixels {
namespace {

using Wave = std::complex<float>;

constexpr float turn = 2 * std::numbers::pi_v<float>;

/// Of a premultiplied pixel over white.
int greyOf(const cv::Vec4b& pixel) {
    return pixel[0] + pixel[1] + pixel[2] - 3 * pixel[3];
}

/// The sharpest points of change along the rows of premultiplied `pixels`, which are padded by two clear px.
std::vector<Border> bordersIn(const cv::Mat4b& pixels, cv::Point2d corner, double scale) {
    constexpr float noise = 24, plain = 200;  // levels, summed over the channels
    std::vector<Border> borders;
    std::vector<float> change(pixels.cols);
    for (int y = 0; y < pixels.rows; ++y) {
        const uchar* line = pixels.ptr(y);
        for (int x = 1; x < pixels.cols; ++x) {
            int sum = 0;
            for (int value = 4 * x; value < 4 * x + 4; ++value) sum += std::abs(line[value] - line[value - 4]);
            change[x] = float(sum);
        }
        for (int x = 2; x < pixels.cols - 1; ++x) {
            const float before = change[x - 1], here = change[x], after = change[x + 1];
            if (here <= noise || here <= before || here < after) continue;
            const float between = 0.5F * (before - after) / (before - 2 * here + after);
            borders.push_back({float((corner.x + x + between) * scale), float((corner.y + y + 0.5) * scale),
                               std::sqrt(ramp(here, noise, plain)) * float(std::min(scale, 1.0)),
                               greyOf(pixels(y, x)) < greyOf(pixels(y, x - 1))});
        }
    }
    return borders;
}

/// How well the borders keep a beat of `rate` to the pixel, in blocks that are small enough to move as one.
double beatOf(const std::vector<Border>& borders, float rate) {
    constexpr float block = 10;  // px
    std::map<std::pair<int, int>, Wave> sums;
    for (const auto& [across, along, strength, darkens] : borders)
        sums[{cvFloor(along / block), cvFloor(across / block)}] += std::polar(strength, turn * rate * across);
    double power = 0;
    for (const auto& [place, sum] : sums) power += std::norm(sum);
    return power;
}

float phaseOf(const std::vector<Border>& borders, float from) {
    Wave sum;
    for (const auto& border : borders)
        if (border.across >= from) sum += std::polar(border.strength, turn * border.across);
    return std::arg(sum) / turn;
}

}  // namespace

Borders::Borders(const Patch& cutout, QPointF origin, double scale) {
    constexpr int padding = 2;
    const QImage padded = cutout.picture.copy(cutout.picture.rect().adjusted(-padding, -padding, padding, padding))
                              .convertToFormat(QImage::Format_ARGB32_Premultiplied);
    const QPointF corner = cutout.place - QPoint(padding, padding) - origin;
    upright = bordersIn(matView(padded), {corner.x(), corner.y()}, scale);
    level = bordersIn(matView(padded).t(), {corner.y(), corner.x()}, scale);
}

double Borders::beat(double rate) const {
    return beatOf(upright, float(rate)) + beatOf(level, float(rate));
}

double Borders::regularity() const {
    // A long straight edge keeps every beat, so the pixel's own must stand out from a slower and a faster one.
    return 2 * beat(1) / std::max(1e-6, beat(0.81) + beat(1.19));
}

double Borders::bestZoom(double leeway) const {
    constexpr int tries = 6;  // each way
    constexpr double plainGain = 1.02;
    const auto fitAt = [&](double zoom) {
        double fit = 0;
        for (const std::vector<Border>* borders : {&upright, &level}) {
            Wave sum;
            for (const Border& border : *borders)
                sum += std::polar(border.strength, turn * float(zoom) * border.across);
            fit += std::abs(sum);
        }
        return fit;
    };
    double best = 1, bestFit = plainGain * fitAt(1);
    for (int step = -tries; step <= tries; ++step)
        if (const double zoom = 1 + leeway * step / tries, fit = fitAt(zoom); fit > bestFit) best = zoom, bestFit = fit;
    return best;
}

void Borders::widenLines() {
    for (std::vector<Border>* borders : {&upright, &level})
        for (size_t index = 1; index < borders->size(); ++index) {
            Border &one = (*borders)[index - 1], &other = (*borders)[index];
            if (one.along != other.along || one.darkens == other.darkens || other.across - one.across >= 1) continue;
            const float middle = (one.across + other.across) / 2;
            one.across = middle - 0.5F;
            other.across = middle + 0.5F;
            ++index;
        }
}

QPointF Borders::phase() const {
    constexpr float feet = 8;  // px
    float lowest = -INFINITY;
    for (const Border& border : level) lowest = std::max(lowest, border.across);
    return {phaseOf(upright, -INFINITY), phaseOf(level, lowest - feet)};
}

}  // namespace cw::pixels
