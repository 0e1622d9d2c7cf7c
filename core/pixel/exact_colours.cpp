#include "core/pixel/exact_colours.h"

#include "core/pixel/palette/making.h"

#include <set>
#include <span>

namespace cw {

Colours exactColoursOf(const QList<QImage>& pictures, int most) {
    std::set<QRgb> found;
    QRgb last = 0;
    for (const QImage& picture : pictures)
        for (int y = 0; y < picture.height(); ++y) {
            for (const QRgb pixel : std::span(reinterpret_cast<const QRgb*>(picture.constScanLine(y)), picture.width()))
                if (std::exchange(last, pixel) != pixel && qAlpha(pixel) > 0) found.insert(pixel | qRgb(0, 0, 0));
            if (std::ssize(found) > most) return {};
        }
    return inRamps({found.begin(), found.end()});
}

}  // namespace cw
