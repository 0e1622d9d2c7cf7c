#include "core/pixel/grid/edges.h"

#include "core/media/mat_view.h"

#include <opencv2/core.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace cw {
namespace {

constexpr int stripThickness = 32;       // px of a level: 3 to 10 cells, over which a bent grid is still straight
constexpr int leastLevelSide = 24;       // px; a smaller level holds too few cells to tell anything
constexpr double pixelsReadWhole = 2e6;  // of a larger level, only some strips are read
constexpr float faintestStep = 0.75F;    // 8-bit levels; less is rounding
constexpr float strongStep = 60;         // 8-bit levels; past this, more contrast is little more evidence
constexpr float grainTimes = 3;          // steps within this many times the usual one are mostly grain

using Pixels = cv::Mat_<std::int32_t>;

/// Two pixels' sum, weighted by alpha, as lightness, two colour differences and alpha. Colour counts for less, since
/// codecs keep it at half size.
struct Line {
    std::array<std::vector<float>, 4> planes;
    std::vector<float> squaredSteps;  ///< from the pixel before

    explicit Line(int length) : squaredSteps(length) { planes.fill(std::vector<float>(length)); }

    void read(const std::int32_t* upper, const std::int32_t* lower) {
        const int length = int(squaredSteps.size());
        float *light = planes[0].data(), *warm = planes[1].data(), *cool = planes[2].data(), *cover = planes[3].data();
        const float cw = float(0.35);
        for (int x = 0; x < length; ++x) {
            const float above = float(upper[x] >> 24 & 255) * (1 / 510.F),
                        below = float(lower[x] >> 24 & 255) * (1 / 510.F);
            const auto channel = [&](int shift) {
                return above * float(upper[x] >> shift & 255) + below * float(lower[x] >> shift & 255);
            };
            const float red = channel(16), blue = channel(0), luma = 0.3F * red + 0.59F * channel(8) + 0.11F * blue;
            light[x] = luma;
            warm[x] = cw * (red - luma);
            cool[x] = cw * (blue - luma);
            cover[x] = 128 * (above + below);
        }
        float* steps = squaredSteps.data();
        for (int x = 1; x < length; ++x) {
            const auto squared = [x](const float* plane) {
                return (plane[x] - plane[x - 1]) * (plane[x] - plane[x - 1]);
            };
            steps[x] = squared(light) + squared(warm) + squared(cool) + squared(cover);
        }
    }

    /// How much of the step at `other` goes the way of that at `x`, times the latter's size.
    [[nodiscard]] float agreement(int x, int other) const {
        float sum = 0;
        for (const auto& plane : planes) sum += (plane[x] - plane[x - 1]) * (plane[other] - plane[other - 1]);
        return std::max(sum, 0.F);
    }
};

/// Adds a mark, weighted by its step, wherever the colour changes faster than on either side.
void markPeaks(const Line& line, float shrink, float along, std::vector<int>& peaks, EdgeStrip& strip) {
    const std::vector<float>& steps = line.squaredSteps;
    const int length = int(steps.size());
    int count = 0;
    for (int x = 2; x + 1 < length; ++x) {
        peaks[count] = x;
        count += int(steps[x] > std::max(steps[x - 1], faintestStep * faintestStep)) & int(steps[x] >= steps[x + 1]);
    }
    for (int index = 0; index < count; ++index) {
        const int x = peaks[index];
        const float before = line.agreement(x, x - 1), after = line.agreement(x, x + 1);
        const float slope = std::min(before, after), sum = before + steps[x] + after;
        const float offset = (after - before) / std::max(sum - 3 * slope, 1e-3F);
        strip.push_back({(float(x) + offset) * shrink, along, (sum - float(2) * slope) / std::sqrt(steps[x])});
    }
}

EdgeStrip marksOf(const Pixels& rows, int shrink, int firstRow) {
    EdgeStrip strip;
    Line line(rows.cols);
    std::vector<int> peaks(rows.cols);
    for (int y = 0; y < rows.rows; y += 2) {
        line.read(rows[y], rows[std::min(y + 1, rows.rows - 1)]);
        markPeaks(line, float(shrink), float((firstRow + y + 1) * shrink), peaks, strip);
    }
    return strip;
}

/// Half the size. Colours are averaged by their alpha.
Pixels halved(const Pixels& pixels) {
    Pixels half(pixels.rows / 2, pixels.cols / 2);
    const int width = half.cols;
    for (int y = 0; y < half.rows; ++y) {
        const std::int32_t *upper = pixels[2 * y], *lower = pixels[2 * y + 1];
        std::int32_t* out = half[y];
        for (int x = 0; x < width; ++x) {
            const std::int32_t a = upper[2 * x], b = upper[2 * x + 1], c = lower[2 * x], d = lower[2 * x + 1];
            const auto alpha = [](std::int32_t pixel) { return float(pixel >> 24 & 255); };
            const float cover = alpha(a) + alpha(b) + alpha(c) + alpha(d), share = 1 / (cover + 1e-3F);
            const auto channel = [&](int shift) {
                const auto part = [&](std::int32_t pixel) { return alpha(pixel) * float(pixel >> shift & 255); };
                return int((part(a) + part(b) + part(c) + part(d)) * share + 0.499F) << shift;
            };
            out[x] = int(cover / 4) << 24 | channel(16) | channel(8) | channel(0);
        }
    }
    return half;
}

/// Turns steps into weights: little for grain, and about the same for all strong edges.
void weigh(EdgeLevel& level) {
    constexpr int binsPerLevel = 4;
    std::array<int, 256> counts{};
    int total = 0;
    for (const auto& strips : level.strips)
        for (const EdgeStrip& strip : strips) {
            for (const EdgeMark& mark : strip) ++counts[std::min(int(mark.weight * binsPerLevel), 255)];
            total += int(strip.size());
        }
    int bin = 0;
    for (int seen = counts[0]; seen < total / 4;) seen += counts[++bin];
    const float grain = std::min(grainTimes * float(bin + 1) / binsPerLevel, float(20));
    for (auto& strips : level.strips)
        for (EdgeStrip& strip : strips)
            for (EdgeMark& mark : strip) {
                const float step = mark.weight;
                mark.weight = step * step * step / ((step * step + grain * grain) * (step + strongStep));
            }
}

}  // namespace

std::vector<EdgeLevel> findEdgeLevels(const QList<QImage>& pictures, const Job& job) {
    double area = 0;
    for (const QImage& picture : pictures) area += double(picture.width()) * picture.height();
    std::vector<EdgeLevel> levels(1);
    for (int number = 0; number < pictures.size(); ++number) {
        const cv::Mat4b view = matView(pictures[number]);
        Pixels pixels(view.rows, view.cols, reinterpret_cast<std::int32_t*>(view.data), view.step), turned;
        for (size_t depth = 0; !pixels.empty(); ++depth) {
            const int shrink = 1 << depth;
            if (depth == levels.size()) levels.push_back({shrink});
            const int stride = int(std::ceil(std::sqrt(area / pixelsReadWhole) / shrink));
            for (int axis = 0; axis < 2; ++axis) {
                const int extent = axis == 0 ? pixels.rows : pixels.cols;
                const int step = std::min(stride, extent / (4 * stripThickness) + 1);
                for (int from = number % step * stripThickness; from < extent; from += step * stripThickness) {
                    job.checkpoint((number + 1 - 1.0 / shrink) / double(pictures.size()));
                    const cv::Range range(from, std::min(from + stripThickness, extent));
                    if (axis == 1) cv::transpose(pixels.colRange(range), turned);
                    levels[depth].strips[axis].push_back(
                        marksOf(axis == 0 ? pixels.rowRange(range) : turned, shrink, from));
                }
            }
            if (std::max(pixels.rows, pixels.cols) < 2 * leastLevelSide) break;
            pixels = halved(pixels);
        }
    }
    for (EdgeLevel& level : levels) weigh(level);
    return levels;
}

}  // namespace cw
