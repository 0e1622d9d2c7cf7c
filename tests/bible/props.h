#pragma once

#include "core/pixel/palette/palette.h"

#include <QImage>
#include <QSet>

namespace cw::test {

/// Upright bars of those colours.
inline QImage barsOf(const Colours& colours) {
    constexpr int side = 16;  // px
    QImage picture(side * int(colours.size()), side, QImage::Format_ARGB32);
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x) picture.setPixel(x, y, colours[x / side]);
    return picture;
}

/// With their alpha, but for the wholly clear.
inline QSet<QRgb> coloursIn(const QImage& picture) {
    QSet<QRgb> colours;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            if (qAlpha(picture.pixel(x, y)) > 0) colours.insert(picture.pixel(x, y));
    return colours;
}

inline bool isDrawnIn(const QImage& picture, const Colours& palette) {
    const QSet<QRgb> shown = coloursIn(picture);
    return shown.size() > 1 && QSet<QRgb>(palette.begin(), palette.end()).contains(shown);
}

inline const Colours dusk{0xff1a1428, 0xff5a2d46, 0xffc8643c, 0xfff0c890, 0xff3c64a0};

/// The least that counts as a file of weights.
inline QByteArray someWeights() {
    const QByteArray header = R"({"w":{"dtype":"U8","shape":[4],"data_offsets":[0,4]}})";
    return char(header.size()) + QByteArray(7, 0) + header + "abcd";
}

/// The pictures of a ZIP whose entries are stored as they are.
inline QList<QImage> picturesInZip(const QByteArray& zip) {
    QList<QImage> pictures;
    for (qsizetype at = zip.indexOf("\x89PNG"); at >= 0; at = zip.indexOf("\x89PNG", at + 1))
        pictures.append(QImage::fromData(zip.mid(at), "png"));
    return pictures;
}

}  // namespace cw::test
