#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

/// Which triangle is nearest at each sample. It is all whole numbers, so no compiler or processor can change it.
namespace cw::raster {

constexpr int sampleCount = 8;
constexpr unsigned allSamples = (1U << sampleCount) - 1;
constexpr int subpixels = 16;  // along a pixel's side
constexpr int greatestDepth = 1 << 28;

/// One number for each of a pixel's samples.
using Lanes = std::array<std::int32_t, sampleCount>;

/// In subpixels from a pixel's corner, nearest to its middle first. No two share a row or a column, so an edge that is
/// nearly level or upright still has every shade.
constexpr Lanes sampleXs{9, 7, 13, 5, 3, 1, 11, 15}, sampleYs{5, 11, 9, 3, 13, 7, 15, 1};

struct Corner {
    std::int32_t x = 0, y = 0;  ///< subpixels, from 0 to 2^18 and a little over
    std::int32_t depth = 0;     ///< from 1 to greatestDepth, which is the nearest
};
using Corners = std::array<Corner, 3>;

/// Twice the area in subpixels. With y down, it is negative for corners that are seen anticlockwise.
[[nodiscard]] inline std::int64_t doubleArea(const Corner& a, const Corner& b, const Corner& c) {
    return std::int64_t(b.x - a.x) * (c.y - a.y) - std::int64_t(b.y - a.y) * (c.x - a.x);
}

/// Those of the standard library branch, which small triangles make hard to foresee.
[[nodiscard]] inline int leastOf(int a, int b, int c) {
    const int lesser = a < b ? a : b;
    return lesser < c ? lesser : c;
}
[[nodiscard]] inline int mostOf(int a, int b, int c) {
    return -leastOf(-a, -b, -c);
}

struct Samples {
    Lanes depths{};
    Lanes owners{};  ///< a triangle's place plus one; 0 where there is none
};

/// A band of a picture's rows. Of two triangles with one edge, exactly one gets each sample on it.
class SampleGrid {
public:
    /// Called with the samples of one pixel, a bit for each, at which a triangle is not hidden.
    using Visitor = std::function<void(int x, int y, unsigned mask, const Lanes& depths)>;

    /// Empties it.
    void cover(int width, int top, int height);
    /// At equal depths the later triangle wins. The corners may come in either order.
    void fill(const Corner& a, const Corner& b, const Corner& c, std::int32_t owner);
    /// As fill() for each of `chosen` in turn, with its place among `triangles` plus one as the owner, but quicker.
    void fillEach(std::span<const Corner> corners, std::span<const std::array<std::uint32_t, 3>> triangles,
                  std::span<const int> chosen);
    /// Changes nothing itself.
    void visit(const Corner& a, const Corner& b, const Corner& c, const Visitor& visitor);

    [[nodiscard]] int width() const { return m_width; }
    [[nodiscard]] int top() const { return m_top; }
    [[nodiscard]] int height() const { return m_height; }
    [[nodiscard]] std::size_t placeOf(int x, int y) const { return std::size_t(y - m_top) * m_width + x; }
    [[nodiscard]] Samples& at(int x, int y) { return m_pixels[placeOf(x, y)]; }
    [[nodiscard]] const Samples& at(int x, int y) const { return m_pixels[placeOf(x, y)]; }

private:
    int m_width = 0, m_top = 0, m_height = 0;
    std::vector<Samples> m_pixels;
};

}  // namespace cw::raster
