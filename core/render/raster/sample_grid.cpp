#include "core/render/raster/sample_grid.h"

#include "core/base/wide.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace cw::raster {
namespace {

constexpr int blockSide = 64;  // px, across which no edge's measure outgrows 32 bits

/// A measure that changes evenly across the picture. It may wrap round outside its triangle, where it is not used.
struct Ramp {
    using Values = std::array<std::uint32_t, sampleCount>;

    std::uint32_t perX = 0, perY = 0;  // for a subpixel

    [[nodiscard]] std::uint32_t over(int x, int y) const { return perX * std::uint32_t(x) + perY * std::uint32_t(y); }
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
    /// Of the two triangles along an edge, the one to its right or below it has the samples on it.
    [[nodiscard]] int lossOfTies() const { return int(2 * perX + int(perY > 0) <= 0); }
    [[nodiscard]] std::int32_t at(int x, int y) const {
        constexpr std::int64_t distant = 1 << 30;  // its sign holds throughout a block
        const std::int64_t measure = std::int64_t(perX) * (x - from.x) + std::int64_t(perY) * (y - from.y);
        return std::int32_t(std::clamp(measure - lossOfTies(), -distant, distant));
    }
    /// The same for an edge and a place that are within one block.
    [[nodiscard]] std::uint32_t nearbyAt(int x, int y) const {
        return ramp().over(x - from.x, y - from.y) - std::uint32_t(lossOfTies());
    }
    [[nodiscard]] bool shutsOut(std::int32_t atCorner) const {
        return atCorner + (std::max(perX, 0) + std::max(perY, 0)) * blockSide * subpixels < 0;
    }
};

/// The pixels round a triangle, or some of them, with its measures at their top left corner.
struct Block {
    int left, top, columns, rows;
    Ramp one, two, three, depth;
    std::uint32_t atOne, atTwo, atThree, atDepth;
};

/// Calls `take(x, y, pixel, outside, depths)` for the pixels round a triangle. `outside` is negative at the samples
/// that it does not cover.
template <class Taker> void sweep(SampleGrid& grid, const Block& block, Taker take) {
    const auto [left, top, columns, rows, one, two, three, depth, firstOne, firstTwo, firstThree, firstDepth] = block;
    const Ramp::Values ones = one.atSamples(firstOne), twos = two.atSamples(firstTwo),
                       threes = three.atSamples(firstThree), depths = depth.atSamples(firstDepth);
    Samples* const corner = &grid.at(left, top);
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
            take(left + column, top + row, pixels[column], outside, here);
        }
    }
}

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

    for (int blockTop = top; blockTop < bottom; blockTop += blockSide)
        for (int blockLeft = left; blockLeft < right; blockLeft += blockSide) {
            const int cornerX = blockLeft * subpixels, cornerY = blockTop * subpixels;
            const std::int32_t atAb = ab.at(cornerX, cornerY), atBc = bc.at(cornerX, cornerY),
                               atCa = ca.at(cornerX, cornerY);
            if (right - left > blockSide && (ab.shutsOut(atAb) || bc.shutsOut(atBc) || ca.shutsOut(atCa))) continue;
            sweep(grid,
                  {blockLeft, blockTop, std::min(blockSide, right - blockLeft), std::min(blockSide, bottom - blockTop),
                   ab.ramp(), bc.ramp(), ca.ramp(), depth, std::uint32_t(atAb), std::uint32_t(atBc),
                   std::uint32_t(atCa), std::uint32_t(a.depth) + depth.over(cornerX - a.x, cornerY - a.y)},
                  take);
        }
}

auto claimFor(std::int32_t owner) {
    return [owner](int, int, Samples& pixel, const Lanes& outside, const Lanes& depths) {
        CW_LANES
        for (int sample = 0; sample < sampleCount; ++sample) {
            const std::int32_t keeps = outside[sample] >> 31 | -std::int32_t(pixel.depths[sample] > depths[sample]);
            pixel.depths[sample] = (pixel.depths[sample] & keeps) | (depths[sample] & ~keeps);
            pixel.owners[sample] = (pixel.owners[sample] & keeps) | (owner & ~keeps);
        }
    };
}

CW_WIDE void fillIn(SampleGrid& grid, const Corner& a, const Corner& b, const Corner& c, std::int32_t owner) {
    sweep(grid, a, b, c, claimFor(owner));
}

/// Triangles side by side. Setting a small one up takes longer than filling it, so eight are set up at once.
struct Sheaf {
    static constexpr int most = 64;
    using Row = std::array<std::int32_t, most>;
    struct Points {
        Row xs, ys, depths;

        [[nodiscard]] Corner at(int index) const { return {xs[index], ys[index], depths[index]}; }
        void set(int index, const Corner& corner) {
            xs[index] = corner.x;
            ys[index] = corner.y;
            depths[index] = corner.depth;
        }
    };
    struct Measures {
        std::array<std::uint32_t, most> perX, perY, first;

        [[nodiscard]] Ramp ramp(int index) const { return {perX[index], perY[index]}; }
        void set(int index, Ramp ramp, std::uint32_t atCorner) {
            perX[index] = ramp.perX;
            perY[index] = ramp.perY;
            first[index] = atCorner;
        }
    };

    Points as, bs, cs;
    Row lefts, tops, columns, rows;
    Row areOneBlock;  ///< if not, it is too large or too steep for 32 bits, and its measures mean nothing
    Measures ones, twos, threes, depths;

    void setUp(int index, int gridWidth, int gridTop, int gridEnd) {
        constexpr double steepest = 1 << 30;
        const Corner a = as.at(index), second = bs.at(index), third = cs.at(index);
        const auto signedArea = std::int32_t(Edge(a, second).ramp().over(third.x - a.x, third.y - a.y));
        const auto either = [turns = signedArea >> 31](int one, int other) { return one ^ ((one ^ other) & turns); };
        const Corner b{either(second.x, third.x), either(second.y, third.y), either(second.depth, third.depth)},
            c{either(third.x, second.x), either(third.y, second.y), either(third.depth, second.depth)};
        const int left = leastOf(a.x, b.x, c.x) / subpixels,
                  right = (mostOf(a.x, b.x, c.x) + subpixels - 1) / subpixels,
                  high = leastOf(a.y, b.y, c.y) / subpixels, low = (mostOf(a.y, b.y, c.y) + subpixels - 1) / subpixels;
        const int top = high > gridTop ? high : gridTop, cornerX = left * subpixels, cornerY = top * subpixels;
        lefts[index] = left;
        tops[index] = top;
        columns[index] = (right < gridWidth ? right : gridWidth) - left;
        rows[index] = ((low < gridEnd ? low : gridEnd) - top) & -int(signedArea != 0) & -int(columns[index] > 0);

        const Edge ab(a, b), bc(b, c), ca(c, a);
        ones.set(index, ab.ramp(), ab.nearbyAt(cornerX, cornerY));
        twos.set(index, bc.ramp(), bc.nearbyAt(cornerX, cornerY));
        threes.set(index, ca.ramp(), ca.nearbyAt(cornerX, cornerY));
        const double perArea = 1 / std::abs(double(signedArea | int(signedArea == 0)));
        const double towardsB = double(b.depth - a.depth) * perArea, towardsC = double(c.depth - a.depth) * perArea;
        const auto whole = [](double slope) {
            const double floored = slope > -steepest ? slope : -steepest;
            return std::int32_t(floored < steepest ? floored : steepest);
        };
        const std::int32_t perX = whole(towardsB * ca.perX + towardsC * ab.perX),
                           perY = whole(towardsB * ca.perY + towardsC * ab.perY);
        const Ramp depth{std::uint32_t(perX), std::uint32_t(perY)};
        depths.set(index, depth, std::uint32_t(a.depth) + depth.over(cornerX - a.x, cornerY - a.y));
        areOneBlock[index] = int(right - left <= blockSide) & int(low - high <= blockSide) &
                             int((std::abs(perX) | std::abs(perY)) < std::int32_t(steepest));
    }

    [[nodiscard]] Block blockOf(int index) const {
        return {lefts[index],      tops[index],       columns[index],      rows[index],
                ones.ramp(index),  twos.ramp(index),  threes.ramp(index),  depths.ramp(index),
                ones.first[index], twos.first[index], threes.first[index], depths.first[index]};
    }
};

/// At most a sheaf of them.
CW_WIDE void fillSheaf(SampleGrid& grid, const Corner* corners, const std::array<std::uint32_t, 3>* triangles,
                       std::span<const int> chosen) {
    Sheaf sheaf;
    const int count = int(chosen.size()), width = grid.width(), top = grid.top(), end = top + grid.height();
    for (int index = 0; index < count; ++index) {
        const auto [a, b, c] = triangles[chosen[index]];
        sheaf.as.set(index, corners[a]);
        sheaf.bs.set(index, corners[b]);
        sheaf.cs.set(index, corners[c]);
    }
    for (int index = 0; index < count; ++index) sheaf.setUp(index, width, top, end);
    for (int index = 0; index < count; ++index) {
        const auto claim = claimFor(chosen[index] + 1);
        if (sheaf.areOneBlock[index] == 0)
            sweep(grid, sheaf.as.at(index), sheaf.bs.at(index), sheaf.cs.at(index), claim);
        else if (sheaf.rows[index] > 0)
            sweep(grid, sheaf.blockOf(index), claim);
    }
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

void SampleGrid::fillEach(std::span<const Corner> corners, std::span<const std::array<std::uint32_t, 3>> triangles,
                          std::span<const int> chosen) {
    for (size_t first = 0; first < chosen.size(); first += Sheaf::most)
        fillSheaf(*this, corners.data(), triangles.data(),
                  chosen.subspan(first, std::min<size_t>(Sheaf::most, chosen.size() - first)));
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
