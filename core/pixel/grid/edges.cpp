#include "core/pixel/grid/edges.h"

#include "core/media/mat_view.h"

#include <opencv2/core.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>

namespace cw {
namespace {

constexpr int stripThickness = 32;       // px of a level: 3 to 10 cells, over which a bent grid is still straight
constexpr int leastLevelSide = 24;       // px; a smaller level holds too few cells to tell anything
constexpr double pixelsReadWhole = 2e6;  // of a larger level, only some strips are read
constexpr float faintestStep = 0.75F;    // 8-bit levels; less is rounding
constexpr float strongStep = 120;        // 8-bit levels; past this, more contrast is little more evidence
constexpr float grainTimes = 3;          // steps within this many times the usual one are mostly grain

constexpr float colourShare = 0.5F;  // against lightness, since codecs keep colour at half size

constexpr float mostGrain = 20;         // 8-bit levels; clean art has no small steps to measure it by
constexpr float leastWeight = 0.0003F;  // lighter marks are not kept

constexpr float mostSlant = 1;  // squared tangent; a flatter edge belongs to the other axis

using PixelWords = cv::Mat_<std::int32_t>;

/// Two rows of pixels, weighted by alpha and averaged, as lightness, two colour differences and alpha.
struct RowPair {
    std::array<std::vector<float>, 4> planes;
    std::vector<float> squaredSteps;   ///< from the pixel before
    std::vector<float> squaredShears;  ///< from the upper row to the lower

    explicit RowPair(int length) : squaredSteps(length), squaredShears(length) {
        planes.fill(std::vector<float>(length));
    }

    void read(const std::int32_t* upper, const std::int32_t* lower) {
        const int length = int(squaredSteps.size());
        float *__restrict light = planes[0].data(), *__restrict warm = planes[1].data(), *__restrict cool = planes[2].data(), *__restrict cover = planes[3].data(), *__restrict shears = squaredShears.data();
        const auto partsOf = [](std::int32_t pixel) {
            const float alpha = float(pixel >> 24 & 255) * (1 / 255.F), red = float(pixel >> 16 & 255),
                        blue = float(pixel & 255);
            const float luma = 0.3F * red + 0.59F * float(pixel >> 8 & 255) + 0.11F * blue;
            return std::array{alpha * luma, alpha * colourShare * (red - luma), alpha * colourShare * (blue - luma),
                              alpha * 128};
        };
        for (int x = 0; x < length; ++x) {
            const auto above = partsOf(upper[x]), below = partsOf(lower[x]);
            const auto shear = [&](int part) { return (above[part] - below[part]) * (above[part] - below[part]); };
            light[x] = (above[0] + below[0]) / 2;
            warm[x] = (above[1] + below[1]) / 2;
            cool[x] = (above[2] + below[2]) / 2;
            cover[x] = (above[3] + below[3]) / 2;
            shears[x] = shear(0) + shear(1) + shear(2) + shear(3);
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

/// A place where the colour changes faster than on either side.
struct ColourStep {
    EdgeMark mark;   ///< weighted only by how squarely it lies across the axis
    float size = 0;  ///< 8-bit levels
};

ColourStep stepAt(const RowPair& line, int x, float shrink, float along) {
    const float before = line.agreement(x, x - 1), own = line.squaredSteps[x], after = line.agreement(x, x + 1);
    const float slope = std::min(before, after), sum = before + own + after;
    const float offset = (after - before) / std::max(sum - 3 * slope, 1e-3F);
    // Cells have only upright and level sides, so a slanted edge counts for little: a sixteenth at 45 degrees.
    const float square = own / (own + (line.squaredShears[x - 1] + line.squaredShears[x]) / 2);
    const bool rises = line.planes[0][x] + line.planes[3][x] > line.planes[0][x - 1] + line.planes[3][x - 1];
    return {{(float(x) + offset) * shrink, along, square * square * square * square, rises},
            (sum - 2 * slope) / std::sqrt(own)};
}

std::vector<ColourStep> stepsOf(const PixelWords& rows, int shrink, int firstRow) {
    const int length = rows.cols;
    std::vector<ColourStep> steps;
    RowPair line(length);
    std::vector<int> isPeak(length), peaks(length);
    const float *sizes = line.squaredSteps.data(), *shears = line.squaredShears.data();
    for (int y = 0; y < rows.rows; y += 2) {
        line.read(rows[y], rows[std::min(y + 1, rows.rows - 1)]);
        // These loops have no branch, which grain would make unpredictable.
        for (int x = 2; x < length - 1; ++x)
            isPeak[x] = int(sizes[x] > faintestStep * faintestStep) & int(sizes[x] > sizes[x - 1]) &
                        int(sizes[x] >= sizes[x + 1]) & int(2 * mostSlant * sizes[x] > shears[x - 1] + shears[x]);
        int count = 0;
        for (int x = 2; x < length - 1; ++x) {
            peaks[count] = x;
            count += isPeak[x];
        }
        if (y == 0) steps.reserve(size_t(count) * stripThickness * 5 / 8);
        for (const int x : std::span(peaks).first(count))
            steps.push_back(stepAt(line, x, float(shrink), float((firstRow + y + 1) * shrink)));
    }
    return steps;
}

/// Half the size. Colours are averaged by their alpha.
PixelWords halved(const PixelWords& pixels) {
    PixelWords half(pixels.rows / 2, pixels.cols / 2);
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

/// For each axis, the steps of each strip.
using LevelSteps = std::array<std::vector<std::vector<ColourStep>>, 2>;

/// 8-bit levels below which a step is more likely grain than an edge.
float grainOf(const LevelSteps& level) {
    constexpr int binsPerLevel = 4;
    std::array<qint64, 256> counts{};
    for (const auto& strips : level)
        for (const auto& strip : strips)
            for (const ColourStep& step : strip) ++counts[std::min(int(step.size * binsPerLevel), 255)];
    const qint64 quarter = std::accumulate(counts.begin(), counts.end(), qint64(0)) / 4;
    int bin = 0;
    for (qint64 seen = counts[0]; seen < quarter;) seen += counts[++bin];
    return std::min(grainTimes * float(bin + 1) / binsPerLevel, mostGrain);
}

/// Grain weighs next to nothing, and all strong edges much the same.
EdgeLevel weighed(LevelSteps steps, int shrink) {
    const float grain = grainOf(steps);
    EdgeLevel level{shrink};
    for (int axis = 0; axis < 2; ++axis)
        for (auto& strip : steps[axis]) {
            EdgeStrip& marks = level.strips[axis].emplace_back();
            marks.reserve(strip.size());
            for (auto [mark, size] : std::exchange(strip, {})) {
                const float clearness = size * size / (size * size + grain * grain);
                mark.weight *= clearness * clearness * size / (size + strongStep);
                if (mark.weight > leastWeight) marks.push_back(mark);
            }
        }
    return level;
}

}  // namespace

std::vector<EdgeLevel> findEdgeLevels(const QList<QImage>& pictures, const Job& job) {
    double area = 0;
    for (const QImage& picture : pictures) area += double(picture.width()) * picture.height();
    std::vector<LevelSteps> steps(1);
    for (int number = 0; number < pictures.size(); ++number) {
        const cv::Mat4b view = matView(pictures[number]);
        PixelWords pixels(view.rows, view.cols, reinterpret_cast<std::int32_t*>(view.data), view.step), turned;
        for (size_t depth = 0; !pixels.empty(); ++depth) {
            const int shrink = 1 << depth;
            if (depth == steps.size()) steps.emplace_back();
            const int stride = int(std::ceil(std::sqrt(area / pixelsReadWhole) / shrink));
            for (int axis = 0; axis < 2; ++axis) {
                const int extent = axis == 0 ? pixels.rows : pixels.cols;
                const int step = std::min(stride, extent / (4 * stripThickness) + 1);
                for (int from = number % step * stripThickness; from < extent; from += step * stripThickness) {
                    job.checkpoint((number + 1 - 1.0 / shrink) / double(pictures.size()));
                    const cv::Range range(from, std::min(from + stripThickness, extent));
                    if (axis == 1) cv::transpose(pixels.colRange(range), turned);
                    steps[depth][axis].push_back(stepsOf(axis == 0 ? pixels.rowRange(range) : turned, shrink, from));
                }
            }
            if (std::max(pixels.rows, pixels.cols) < 2 * leastLevelSide) break;
            pixels = halved(pixels);
        }
    }
    std::vector<EdgeLevel> levels;
    for (LevelSteps& level : steps) levels.push_back(weighed(std::move(level), 1 << levels.size()));
    return levels;
}

}  // namespace cw
