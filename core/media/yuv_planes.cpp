#include "core/media/yuv_planes.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

// Every loop here keeps to 16 bits and has no branch, so that compilers give it eight or more pixels at a time.
namespace cw {
namespace {

using std::int16_t;
using std::uint16_t;
using std::uint8_t;

/// Samples times 256, which leaves room for the fraction of a mean.
using FineRow = std::vector<uint16_t>;
constexpr int fineBits = 8;

/// Red, green and blue are summed in 32nds of a level: the finest step at which no colour overflows 16 bits.
constexpr int sumBits = 5;

struct Weights {
    uint16_t luma;
    int16_t offset, redFromV, greenFromU, greenFromV, blueFromU;
};

Weights weightsFor(const YuvColours& colours) {
    const double red = colours.redShare, blue = colours.blueShare, green = 1 - red - blue;
    const double lumaGain = colours.fullRange ? 1 : 255.0 / 219, chromaGain = colours.fullRange ? 1 : 255.0 / 224;
    const double black = colours.fullRange ? 0 : 16;
    const auto fixed = [](double gain) { return int16_t(std::lround(gain * (1 << (16 - fineBits + sumBits)))); };
    // Half a level rounds the sum, and one step more makes up for the fractions that the products drop.
    const auto offset = int16_t(std::lround((0.5 - black * lumaGain) * (1 << sumBits)) + 1);
    return {uint16_t(fixed(lumaGain)),
            offset,
            fixed(2 * (1 - red) * chromaGain),
            fixed(-2 * (1 - blue) * blue / green * chromaGain),
            fixed(-2 * (1 - red) * red / green * chromaGain),
            fixed(2 * (1 - blue) * chromaGain)};
}

int16_t highHalf(int16_t a, int16_t b) {
    return int16_t((a * b) >> 16);
}

uint16_t toLevel(int16_t sum) {
    return uint16_t(std::min<int16_t>(std::max<int16_t>(int16_t(sum >> sumBits), 0), 255));
}

void convertRow(const uint16_t* y, const uint16_t* u, const uint16_t* v, Weights weights, int width, QRgb* pixels) {
    constexpr int neutral = 128 << fineBits;
    for (int x = 0; x < width; ++x) {
        const auto grey = int16_t(uint16_t((unsigned(y[x]) * weights.luma) >> 16) + weights.offset);
        const auto blueness = int16_t(u[x] - neutral), redness = int16_t(v[x] - neutral);
        const uint16_t red = toLevel(int16_t(grey + highHalf(redness, weights.redFromV)));
        const uint16_t green =
            toLevel(int16_t(grey + highHalf(blueness, weights.greenFromU) + highHalf(redness, weights.greenFromV)));
        const uint16_t blue = toLevel(int16_t(grey + highHalf(blueness, weights.blueFromU)));
        pixels[x] = QRgb(uint16_t(0xff00 | red)) << 16 | uint16_t(green << 8 | blue);
    }
}

/// Spreads one chroma plane over the pixels of an area, a row at a time.
class ChromaRows {
public:
    ChromaRows(const YuvPlanes& planes, Plane plane, const QRect& area)
        : m_plane(plane), m_shiftX(planes.chromaShiftX), m_shiftY(planes.chromaShiftY),
          m_lastColumn((planes.size.width() - 1) >> m_shiftX), m_lastRow((planes.size.height() - 1) >> m_shiftY),
          m_left(area.left() >> m_shiftX), m_count((area.right() >> m_shiftX) - m_left + 1),
          m_skip(area.left() - (m_left << m_shiftX)), m_blended(m_count + 2), m_spread(size_t(m_count) * 2) {}

    /// The fine samples for pixel row `y`, from the area's left edge.
    const uint16_t* row(int y) {
        const int own = y >> m_shiftY, other = std::clamp(own + (y % 2 != 0 ? m_shiftY : -m_shiftY), 0, m_lastRow);
        const uint8_t *nearer = m_plane.row(own), *farther = m_plane.row(other);
        const auto quarters = [&](int x) { return uint16_t(3 * nearer[x] + farther[x]); };
        const int left = m_left, count = m_count;
        uint16_t *blended = m_blended.data() + 1, *spread = m_spread.data();
        if (m_shiftX == 0) {
            for (int x = 0; x < count; ++x) spread[x] = uint16_t(quarters(left + x) << (fineBits - 2));
            return spread;
        }
        blended[-1] = quarters(std::max(left - 1, 0));
        for (int x = 0; x < count; ++x) blended[x] = quarters(left + x);
        blended[count] = quarters(std::min(left + count, m_lastColumn));
        for (qsizetype x = 0; x < count; ++x) {
            spread[2 * x] = uint16_t((3 * blended[x] + blended[x - 1]) << (fineBits - 4));
            spread[2 * x + 1] = uint16_t((3 * blended[x] + blended[x + 1]) << (fineBits - 4));
        }
        return spread + m_skip;
    }

private:
    Plane m_plane;
    int m_shiftX, m_shiftY, m_lastColumn, m_lastRow;
    int m_left, m_count;  ///< the chroma columns under the area
    int m_skip;           ///< 1 if the area starts at the second pixel of a column
    FineRow m_blended, m_spread;
};

/// The fine means of one plane's blocks, a row of blocks at a time. A block's sides are powers of two.
class BlockMeans {
public:
    BlockMeans(Plane plane, QSize block, int count)
        : m_plane(plane), m_block(block), m_sums(size_t(count) * block.width()), m_halved(m_sums.size()) {}

    const uint16_t* row(int blockRow) {
        auto count = qsizetype(m_sums.size());
        uint16_t *sums = m_sums.data(), *halved = m_halved.data();
        const int top = blockRow * m_block.height();
        std::copy_n(m_plane.row(top), count, sums);
        for (int y = 1; y < m_block.height(); ++y) {
            const uint8_t* samples = m_plane.row(top + y);
            for (qsizetype x = 0; x < count; ++x) sums[x] = uint16_t(sums[x] + samples[x]);
        }
        for (int width = m_block.width(); width > 1; width /= 2) {
            count /= 2;
            for (qsizetype x = 0; x < count; ++x) halved[x] = uint16_t(sums[2 * x] + sums[2 * x + 1]);
            std::swap(sums, halved);
        }
        const auto gain = uint16_t((1 << fineBits) / (m_block.width() * m_block.height()));
        for (qsizetype x = 0; x < count; ++x) sums[x] = uint16_t(sums[x] * gain);
        return sums;
    }

private:
    Plane m_plane;
    QSize m_block;
    FineRow m_sums, m_halved;
};

}  // namespace

QImage toPicture(const YuvPlanes& planes, const QRect& area) {
    QImage picture(area.size(), QImage::Format_ARGB32);
    if (picture.isNull()) return picture;
    const Weights weights = weightsFor(planes.colours);
    const int width = area.width();
    ChromaRows u(planes, planes.u, area), v(planes, planes.v, area);
    FineRow luma(width);
    for (int y = area.top(); y <= area.bottom(); ++y) {
        auto* pixels = reinterpret_cast<QRgb*>(picture.scanLine(y - area.top()));
        std::transform(planes.y.row(y) + area.left(), planes.y.row(y) + area.left() + width, luma.begin(),
                       [](uint8_t sample) { return uint16_t(sample << fineBits); });
        convertRow(luma.data(), u.row(y), v.row(y), weights, width, pixels);
        if (!planes.alpha.first) continue;
        const uint8_t* alpha = planes.alpha.row(y) + area.left();
        for (int x = 0; x < width; ++x) pixels[x] = (pixels[x] & RGB_MASK) | QRgb(alpha[x]) << 24;
    }
    return picture;
}

bool canShrinkPlanes(const YuvPlanes& planes, int factor) {
    constexpr int largestFactor = 16;  // the sum of a larger block overflows 16 bits
    return !planes.alpha.first && factor >= 2 && factor <= largestFactor && std::has_single_bit(unsigned(factor));
}

QImage shrinkPlanes(const YuvPlanes& planes, int factor) {
    QImage picture(planes.size.width() / factor, planes.size.height() / factor, QImage::Format_ARGB32);
    const Weights weights = weightsFor(planes.colours);
    const int width = picture.width();
    const QSize chromaBlock(factor >> planes.chromaShiftX, factor >> planes.chromaShiftY);
    BlockMeans y(planes.y, {factor, factor}, width), u(planes.u, chromaBlock, width), v(planes.v, chromaBlock, width);
    for (int row = 0; row < picture.height(); ++row)
        convertRow(y.row(row), u.row(row), v.row(row), weights, width, reinterpret_cast<QRgb*>(picture.scanLine(row)));
    return picture;
}

}  // namespace cw
