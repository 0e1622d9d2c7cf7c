#include "core/pixel/tidy_dots.h"

#include <QHash>

#include <algorithm>

namespace cw {

Dots::Dots(const QImage& hardPicture)
    : size(hardPicture.size()), stride(size.width() + 2 * margin), dots(size_t(stride) * (size.height() + 2 * margin)) {
    QHash<QRgb, int> numbers;
    for (int y = 0; y < size.height(); ++y) {
        const auto* line = reinterpret_cast<const QRgb*>(hardPicture.constScanLine(y));
        for (int x = 0, place = placeOf(0, y); x < size.width(); ++x, ++place) {
            if (qAlpha(line[x]) == 0) continue;
            int& number = x > 0 && line[x] == line[x - 1] ? dots[place - 1] : numbers[line[x]];
            if (number == clear) {
                number = int(colours.size());
                colours.push_back(line[x]);
                labs.push_back(toOklab(line[x]));
            }
            dots[place] = number;
        }
    }
}

QImage Dots::picture() const {
    QImage result(size, QImage::Format_ARGB32);
    for (int y = 0; y < size.height(); ++y) {
        auto* line = reinterpret_cast<QRgb*>(result.scanLine(y));
        for (int x = 0; x < size.width(); ++x) line[x] = colours[dots[placeOf(x, y)]];
    }
    return result;
}

int Dots::numberOf(QRgb colour) {
    const int number = int(std::ranges::find(colours, colour) - colours.begin());
    if (number == int(colours.size())) {
        colours.push_back(colour);
        labs.push_back(toOklab(colour));
    }
    return number;
}

bool isInkedRim(const Dots& dots, int place) {
    const float lightness = dots.labAt(place).l;
    constexpr float palestLine = 0.7F;
    if (lightness > palestLine) return false;
    return lightness < inkLightness ||
           std::ranges::any_of(
               dots.ring(),
               [&](int step) {
                   return dots.isInner(place + step) && dots.labAt(place + step).l > lightness + lineContrast;
               });
}

}  // namespace cw
