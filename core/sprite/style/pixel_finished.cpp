#include "core/sprite/style/pixel_finished.h"

#include <set>

namespace cw {

std::optional<Colours> coloursIfFinished(const QList<Patch>& frames) {
    std::set<QRgb> colours;
    for (const Patch& frame : frames)
        for (int y = 0; y < frame.picture.height(); ++y) {
            const auto* line = reinterpret_cast<const QRgb*>(frame.picture.constScanLine(y));
            for (int x = 0; x < frame.picture.width(); ++x) {
                if (qAlpha(line[x]) == 0 || (x > 0 && line[x] == line[x - 1])) continue;
                colours.insert(line[x]);
                if (qAlpha(line[x]) < 255 || colours.size() > largestPalette) return {};
            }
        }
    return Colours(colours.begin(), colours.end());
}

}  // namespace cw
