#include "core/pixel/grid/grid.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace cw {

QImage withNoiseMerged(const QImage& native) {
    constexpr int binSide = 4;  // 8-bit levels
    const auto binOf = [](QRgb pixel) {
        return qRgba(qRed(pixel) / binSide, qGreen(pixel) / binSide, qBlue(pixel) / binSide, qAlpha(pixel));
    };
    std::map<QRgb, QRgb> firsts;
    QImage merged = native;
    for (int y = 0; y < merged.height(); ++y)
        for (int x = 0; x < merged.width(); ++x)
            merged.setPixel(x, y, firsts.try_emplace(binOf(native.pixel(x, y)), native.pixel(x, y)).first->second);
    return merged;
}

}  // namespace cw
