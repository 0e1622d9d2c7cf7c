#include "core/pixel/clip/noise.h"

#include <array>
#include <cmath>

namespace cw {
namespace {

constexpr int channels = 4;

uchar apart(uchar one, uchar other) {
    return uchar(std::max(one, other) - std::min(one, other));
}

/// The most levels between each pixel of a row and one of its four neighbours.
void contrastOf(const QImage& means, int y, std::vector<uchar>& scratch, uchar* __restrict contrast) {
    const int width = means.width(), bytes = width * channels;
    const uchar *row = means.constScanLine(y), *above = means.constScanLine(std::max(y - 1, 0)),
                *below = means.constScanLine(std::min(y + 1, means.height() - 1));
    scratch.resize(bytes);
    uchar* __restrict most = scratch.data();
    for (int at = 0; at < bytes; ++at) most[at] = std::max(apart(row[at], above[at]), apart(row[at], below[at]));
    for (int at = channels; at < bytes; ++at) most[at] = std::max(most[at], apart(row[at], row[at - channels]));
    for (int at = 0; at < bytes - channels; ++at) most[at] = std::max(most[at], apart(row[at], row[at + channels]));
    for (int x = 0; x < width; ++x, most += channels)
        contrast[x] = std::max(std::max(most[0], most[1]), std::max(most[2], most[3]));
}

/// Counts of whole numbers from 0 to 255.
class LevelCounts {
public:
    void add(int level) {
        ++m_counts[std::min(level, 255)];
        ++m_total;
    }
    /// With each level spread over those that round to it. It is 0 if most are.
    [[nodiscard]] float median() const {
        float rest = float(m_total) / 2;
        if (float(m_counts[0]) >= rest) return 0;
        int level = 0;
        while (float(m_counts[level]) < rest) rest -= float(m_counts[level++]);
        return float(level) - 0.5F + rest / float(m_counts[level]);
    }

private:
    std::array<int, 256> m_counts{};
    int m_total = 0;
};

}  // namespace

ClipNoise noiseOf(const QList<QImage>& frames, double pitch, bool mayBeClean) {
    constexpr int rowsOfEach = 24;
    constexpr int mostFlatContrast = 24, leastEdgeContrast = 48;  // levels
    constexpr int steps = 255;                                    // in which a share of the contrast is counted
    LevelCounts onFlats, onEdges;
    std::vector<uchar> scratch, contrast;
    for (qsizetype at = 1; at + 1 < frames.size(); ++at) {
        const QImage &before = frames[at - 1], &now = frames[at], &after = frames[at + 1];
        const int stride = std::max(1, before.height() / rowsOfEach);
        contrast.resize(before.width());
        for (int y = int(at % stride); y < before.height(); y += stride) {
            contrastOf(now, y, scratch, contrast.data());
            const auto* own = reinterpret_cast<const QRgb*>(now.constScanLine(y));
            const auto* one = reinterpret_cast<const QRgb*>(before.constScanLine(y));
            const auto* other = reinterpret_cast<const QRgb*>(after.constScanLine(y));
            for (int x = 0; x < before.width(); ++x) {
                if (own[x] == 0) continue;
                // From halfway between its neighbours in time, so that a fade does not count.
                const QRgb halfway = (one[x] & other[x]) + ((one[x] ^ other[x]) >> 1 & 0x7f7f7f7f);
                const int change = levelsApart(own[x], halfway);
                if (contrast[x] <= mostFlatContrast) onFlats.add(change);
                if (contrast[x] >= leastEdgeContrast) onEdges.add(change * steps / contrast[x]);
            }
        }
    }
    // Times the usual change that noise seldom passes. Shake differs more, as it depends on an edge's direction.
    constexpr float flatReach = 3, shakeReach = 5;
    // Where all moves, motion is what has been measured; more than this is not put down to noise.
    constexpr float leastShakePx = 0.4F, mostShakePx = 0.7F;
    const ClipNoise most{float(10 + 20 / pitch), float(0.08 + mostShakePx / pitch)};
    const ClipNoise least = mayBeClean ? ClipNoise() : ClipNoise{6, float(0.06 + leastShakePx / pitch)};
    const float flat = flatReach * onFlats.median();
    if (mayBeClean && flat == 0) return {};
    return {std::clamp(flat, least.flat, most.flat),
            std::clamp(shakeReach * onEdges.median() / steps, least.shake, most.shake)};
}

std::vector<uchar> leewayOf(const QImage& means, const ClipNoise& noise) {
    std::array<uchar, 256> byContrast{};
    for (int contrast = 0; contrast < 256; ++contrast)
        byContrast[contrast] = uchar(std::min(255.F, std::hypot(noise.flat, noise.shake * float(contrast)) + 0.5F));
    std::vector<uchar> leeway(size_t(means.width()) * means.height()), scratch;
    for (int y = 0; y < means.height(); ++y) contrastOf(means, y, scratch, &leeway[size_t(y) * means.width()]);
    for (uchar& each : leeway) each = byContrast[each];
    return leeway;
}

}  // namespace cw
