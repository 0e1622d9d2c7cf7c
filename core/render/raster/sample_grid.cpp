#include "core/render/raster/sample_grid.h"

#include "core/render/raster/wide.h"

#include <algorithm>
#include <cstdlib>

namespace cw::raster {
namespace {

constexpr int blockSide = 64;  // px, across which no edge's measure outgrows 32 bits

/// A measure that changes evenly across the picture. It may wrap round outside its triangle, where it is not used.
struct Ramp {
    using Values = std::array<std::uint32_t, sampleCount>;

    std::uint32_t perX = 0, perY = 0;  // for a subpixel

    [[nodiscard]] Values atSamples(std::uint32_t atCorner) const {
        Values values;
        CW_LANES
        for (int sample = 0; sample < sampleCount; ++sample)
            values[sample] = atCorner + perX * std::uint32_t(sampleXs[sample]) + perY * std::uint32_t(sampleYs[sample]);
        return values;
    }
    [[nodiscard]] Values rowsDown(const Values& from, int rows) const {
        Values values;
        CW_LANES
        for (int sample = 0; sample < sampleCount; ++sample)
            values[sample] = from[sample] + perY * subpixels * std::uint32_t(rows);
        return values;
    }
};

/// Its measure is negative on the outer side.
struct Edge {
    std::int32_t perX, perY;
    Corner from;

    Edge(const Corner& start, const Corner& end) : perX(start.y - end.y), perY(end.x - start.x), from(start) {}

    [[nodiscard]] Ramp ramp() const { return {std::uint32_t(perX), std::uint32_t(perY)}; }
    [[nodiscard]] std::int32_t at(int x, int y) const {
        constexpr std::int64_t distant = 1 << 30;  // its sign holds throughout a block
        // Of the two triangles along an edge, the one to its right or below it has the samples on it.
        const bool ownsTies = std::int64_t(perX) * distant + perY > 0;
        const std::int64_t measure = std::int64_t(perX) * (x - from.x) + std::int64_t(perY) * (y - from.y);
        return std::int32_t(std::clamp(measure - int(!ownsTies), -distant, distant));
    }
    [[nodiscard]] bool shutsOut(std::int32_t atCorner) const {
        return atCorner + (std::max(perX, 0) + std::max(perY, 0)) * blockSide * subpixels < 0;
    }
};

/// Calls `take(x, y, pixel, outside, depths)` for the pixels round a triangle. `outside` is negative at the samples
/// that it does not cover.
template <class Taker>
void sweep(SampleGrid& grid, const Corner& a, const Corner& second, const Corner& third, Taker take) {
    const std::int64_t signedArea = doubleArea(a, second, third);
    if (signedArea == 0) return;
    const std::array others{&second, &third};
    const Corner &b = *others[signedArea < 0], &c = *others[signedArea > 0];
    const int left = leastOf(a.x, b.x, c.x) / subpixels;
    const int right = std::min(grid.width(), (mostOf(a.x, b.x, c.x) + subpixels - 1) / subpixels);
    const int top = std::max(grid.top(), leastOf(a.y, b.y, c.y) / subpixels);
    const int bottom = std::min(grid.top() + grid.height(), (mostOf(a.y, b.y, c.y) + subpixels - 1) / subpixels);

    const Edge ab(a, b), bc(b, c), ca(c, a);
    const double perArea = 1 / double(std::abs(signedArea));
    const double towardsB = double(b.depth - a.depth) * perArea, towardsC = double(c.depth - a.depth) * perArea;
    const Ramp depth{std::uint32_t(std::int64_t(towardsB * ca.perX + towardsC * ab.perX)),
                     std::uint32_t(std::int64_t(towardsB * ca.perY + towardsC * ab.perY))};
    const Ramp one = ab.ramp(), two = bc.ramp(), three = ca.ramp();

    for (int blockTop = top; blockTop < bottom; blockTop += blockSide)
        for (int blockLeft = left; blockLeft < right; blockLeft += blockSide) {
            const int cornerX = blockLeft * subpixels, cornerY = blockTop * subpixels;
            const std::int32_t atAb = ab.at(cornerX, cornerY), atBc = bc.at(cornerX, cornerY),
                               atCa = ca.at(cornerX, cornerY);
            if (right - left > blockSide && (ab.shutsOut(atAb) || bc.shutsOut(atBc) || ca.shutsOut(atCa))) continue;
            const Ramp::Values ones = one.atSamples(std::uint32_t(atAb)), twos = two.atSamples(std::uint32_t(atBc)),
                               threes = three.atSamples(std::uint32_t(atCa)),
                               depths =
                                   depth.atSamples(std::uint32_t(a.depth) + depth.perX * std::uint32_t(cornerX - a.x) +
                                                   depth.perY * std::uint32_t(cornerY - a.y));
            const int columns = std::min(blockSide, right - blockLeft), rows = std::min(blockSide, bottom - blockTop);
            Samples* const corner = &grid.at(blockLeft, blockTop);
            const std::ptrdiff_t stride = grid.width();
            for (int row = 0; row < rows; ++row) {
                Samples* pixels = corner + row * stride;
                Ramp::Values atOne = one.rowsDown(ones, row), atTwo = two.rowsDown(twos, row),
                             atThree = three.rowsDown(threes, row), atDepth = depth.rowsDown(depths, row);
                for (int column = 0; column < columns; ++column) {
                    Lanes outside, here;
                    CW_LANES
                    for (int sample = 0; sample < sampleCount; ++sample) {
                        outside[sample] = std::int32_t(atOne[sample] | atTwo[sample] | atThree[sample]);
                        here[sample] = std::int32_t(atDepth[sample]);
                        atOne[sample] += one.perX * subpixels;
                        atTwo[sample] += two.perX * subpixels;
                        atThree[sample] += three.perX * subpixels;
                        atDepth[sample] += depth.perX * subpixels;
                    }
                    take(blockLeft + column, blockTop + row, pixels[column], outside, here);
                }
            }
        }
}

CW_WIDE void fillIn(SampleGrid& grid, const Corner& a, const Corner& b, const Corner& c, std::int32_t owner) {
    sweep(grid, a, b, c, [owner](int, int, Samples& pixel, const Lanes& outside, const Lanes& depths) {
        CW_LANES
        for (int sample = 0; sample < sampleCount; ++sample) {
            const std::int32_t keeps = outside[sample] >> 31 | -std::int32_t(pixel.depths[sample] > depths[sample]);
            pixel.depths[sample] = (pixel.depths[sample] & keeps) | (depths[sample] & ~keeps);
            pixel.owners[sample] = (pixel.owners[sample] & keeps) | (owner & ~keeps);
        }
    });
}

}  // namespace

void SampleGrid::cover(int width, int top, int height) {
    m_width = width;
    m_top = top;
    m_height = height;
    m_pixels.clear();
    m_pixels.resize(std::size_t(width) * height);
}

void SampleGrid::fill(const Corner& a, const Corner& b, const Corner& c, std::int32_t owner) {
    fillIn(*this, a, b, c, owner);
}

void SampleGrid::visit(const Corner& a, const Corner& b, const Corner& c, const Visitor& visitor) {
    sweep(*this, a, b, c, [&](int x, int y, const Samples& pixel, const Lanes& outside, const Lanes& depths) {
        unsigned mask = 0;
        for (int sample = 0; sample < sampleCount; ++sample)
            mask |= unsigned(outside[sample] >= 0 && depths[sample] >= pixel.depths[sample]) << sample;
        if (mask != 0) visitor(x, y, mask, depths);
    });
}

}  // namespace cw::raster
