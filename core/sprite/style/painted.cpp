#include "core/sprite/style/painted.h"

#include "core/sprite/style/colour_lock.h"
#include "core/sprite/style/line_weight.h"

#include <cstdint>

namespace cw {
namespace {

/// From -1 to 1, and the same for a place in every frame.
float speckAt(int x, int y) {
    std::uint32_t bits = std::uint32_t(x) * 0x9e3779b1U + std::uint32_t(y) * 0x85ebca6bU;
    for (int round = 0; round < 2; ++round) bits = (bits ^ (bits >> 15)) * 0x2c1b3c6dU;
    return float(bits >> 8) / float(1 << 23) - 1;
}

/// Specks that are `size` px apart, with smooth slopes between them.
float fibreAt(QPoint place, double size) {
    const double x = place.x() / size, y = place.y() / size;
    const int left = int(std::floor(x)), top = int(std::floor(y));
    const auto along = [&](int row) { return std::lerp(speckAt(left, row), speckAt(left + 1, row), float(x - left)); };
    return std::lerp(along(top), along(top + 1), float(y - top));
}

/// It is fixed to the pivot, so that it does not boil as the frames play.
Patch withGrain(Patch frame, double share, double zoom) {
    constexpr double fullDepth = 0.16;  // of a colour's brightness; any more hides the shading
    constexpr double coarseSize = 2.6;  // px
    constexpr float coarseShare = 0.4F;
    constexpr int darkFloor = 24;  // levels that even black is grained by a share of
    for (int y = 0; y < frame.picture.height(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(frame.picture.scanLine(y));
        for (int x = 0; x < frame.picture.width(); ++x) {
            if (qAlpha(row[x]) == 0) continue;
            const QPoint place = frame.place + QPoint(x, y);
            const double depth =
                share * fullDepth * std::lerp(fibreAt(place, zoom), fibreAt(place, coarseSize * zoom), coarseShare);
            const auto grained = [&](int level) {
                return std::clamp(level + int(std::lround(depth * (level + darkFloor))), 0, 255);
            };
            row[x] = qRgba(grained(qRed(row[x])), grained(qGreen(row[x])), grained(qBlue(row[x])), qAlpha(row[x]));
        }
    }
    return frame;
}

}  // namespace

Patch asPainted(const Patch& frame, const Style& style, double zoom) {
    const StyleOptions& options = style.options;
    Patch painted = frame;
    if (frame.picture.isNull()) return painted;
    if (options.colourLock > 0 && !style.colours.isEmpty())
        painted.picture = lockedToColours(painted.picture, style.colours, float(options.colourLock) / 100);
    if (options.lineWeight != 0) painted = withLineWeight(painted, options.lineWeight, zoom);
    if (options.grain > 0) painted = withGrain(std::move(painted), options.grain / 100.0, zoom);
    return painted;
}

}  // namespace cw
