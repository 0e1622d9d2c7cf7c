#pragma once

#include "core/media/colour_numbers.h"
#include "core/pixel/oklab.h"

#include <QRandomGenerator>
#include <QSet>

#include <algorithm>

namespace cw::test {

template <class Painter> QImage paintedBy(QSize size, Painter colourAt) {
    QImage picture(size, QImage::Format_ARGB32);
    for (int y = 0; y < size.height(); ++y)
        for (int x = 0; x < size.width(); ++x) picture.setPixel(x, y, colourAt(x, y));
    return picture;
}

inline QList<QRgb> randomColours(QRandomGenerator& random, int count) {
    QList<QRgb> colours;
    while (colours.size() < count)
        if (const QRgb colour = random.generate() | 0xff000000; !colours.contains(colour)) colours.append(colour);
    return colours;
}

inline QRgb withGrain(QRgb colour, int levels, QRandomGenerator& random) {
    const auto moved = [&](int level) { return std::clamp(level + random.bounded(-levels, levels + 1), 0, 255); };
    const int red = moved(qRed(colour)), green = moved(qGreen(colour)), blue = moved(qBlue(colour));
    return qRgb(red, green, blue);
}

inline QSet<QRgb> coloursIn(const QImage& picture) {
    QSet<QRgb> colours;
    for (int y = 0; y < picture.height(); ++y)
        for (const QRgb pixel : pixelRow(picture, y)) colours.insert(pixel);
    return colours;
}

inline float distanceTo(const QList<QRgb>& palette, QRgb colour) {
    float least = INFINITY;
    for (const QRgb entry : palette) least = std::min(least, (toOklab(entry) - toOklab(colour)).length());
    return least;
}

}  // namespace cw::test
