#include "core/render/raster/outline.h"

#include "core/base/wide.h"

#include <algorithm>

namespace cw::raster {
namespace {

CW_WIDE Samples inkedBy(const Samples* pixel, const std::vector<int>& steps, std::int32_t gap) {
    Samples inked = *pixel;
    for (const int step : steps) {
        const Samples &one = pixel[step], &other = pixel[-step];
        CW_LANES
        for (int sample = 0; sample < sampleCount; ++sample) {
            const std::int32_t isFirst = -std::int32_t(one.depths[sample] > other.depths[sample]);
            const std::int32_t own = pixel->depths[sample], nearer = std::max(one.depths[sample], other.depths[sample]),
                               farther = std::min(one.depths[sample], other.depths[sample]);
            const std::int32_t owner = (one.owners[sample] & isFirst) | (other.owners[sample] & ~isFirst) | inkBit;
            // A steep slope falls as far on the other side as it rises on this one, and a step does not.
            const std::int32_t takes = -std::int32_t(nearer - own - std::max(0, own - farther) > gap) &
                                       -std::int32_t(nearer > inked.depths[sample]);
            inked.depths[sample] = (nearer & takes) | (inked.depths[sample] & ~takes);
            inked.owners[sample] = (owner & takes) | (inked.owners[sample] & ~takes);
        }
    }
    return inked;
}

}  // namespace

Outliner::Outliner(int width, std::int32_t gap, int gridWidth) : m_gap(gap) {
    for (int y = 0; y <= width; ++y)
        for (int x = y == 0 ? 1 : -width; x <= width; ++x)
            // A little over the width, which rounds the disc; at 1 px it still has no corners.
            if (x * x + y * y < width * (width + 1)) m_steps.push_back(y * gridWidth + x);
}

Samples Outliner::inked(const Samples* pixel) const {
    return inkedBy(pixel, m_steps, m_gap);
}

void harden(SampleGrid& grid) {
    for (int y = grid.top(); y < grid.top() + grid.height(); ++y)
        for (int x = 0; x < grid.width(); ++x) {
            Samples& pixel = grid.at(x, y);
            if (std::ranges::count(pixel.owners, 0) > sampleCount / 2) {
                pixel = {};
                continue;
            }
            int chosen = 0;
            while (pixel.owners[chosen] == 0) ++chosen;
            const std::int32_t depth = pixel.depths[chosen], owner = pixel.owners[chosen];
            pixel.depths.fill(depth);
            pixel.owners.fill(owner);
        }
}

}  // namespace cw::raster
