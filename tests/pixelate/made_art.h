#pragma once

#include "tests/support/catch.h"

#include <QDir>
#include <QImage>
#include <QRandomGenerator>
#include <QSet>

#include <algorithm>
#include <array>
#include <cmath>

/// Pictures and clips whose truth is known.
namespace cw::test {

template <class Colour> QImage pictureBy(QSize size, Colour colourAt) {
    QImage picture(size, QImage::Format_ARGB32);
    for (int y = 0; y < size.height(); ++y)
        for (int x = 0; x < size.width(); ++x) reinterpret_cast<QRgb*>(picture.scanLine(y))[x] = colourAt(x, y);
    return picture;
}

/// Pixel art at 1x, in six colours.
inline QImage mosaic(QSize size, quint32 seed) {
    constexpr std::array inks{0xff20183cU, 0xff9c3c50U, 0xffe89858U, 0xff48905cU, 0xff5078d0U, 0xfff0ecd8U};
    QRandomGenerator dice(seed);
    return pictureBy(size, [&](int, int) { return inks[dice.bounded(int(inks.size()))]; });
}

/// Soft waves, with no grid.
inline QImage wash(QSize size) {
    return pictureBy(size, [](int x, int y) {
        const auto wave = [&](double across, double down) { return int(128 + 100 * std::sin(x * across + y * down)); };
        return qRgb(wave(0.031, 0.012), wave(-0.009, 0.027), wave(0.017, -0.021));
    });
}

/// Each channel is off by up to `levels`.
inline QImage grainy(const QImage& picture, int levels, quint32 seed) {
    QRandomGenerator dice(seed);
    const auto stirred = [&](int level) { return std::clamp(level + dice.bounded(-levels, levels + 1), 0, 255); };
    return pictureBy(picture.size(), [&](int x, int y) {
        const QRgb pixel = picture.pixel(x, y);
        const int red = stirred(qRed(pixel)), green = stirred(qGreen(pixel));
        return qRgba(red, green, stirred(qBlue(pixel)), qAlpha(pixel));
    });
}

inline QImage withBlock(const QImage& picture, const QRect& block, QRgb colour) {
    return pictureBy(picture.size(), [&](int x, int y) { return block.contains(x, y) ? colour : picture.pixel(x, y); });
}

inline QSet<QRgb> distinctIn(const QImage& picture) {
    QSet<QRgb> colours;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x) colours.insert(picture.pixel(x, y));
    return colours;
}

/// The share of pixels that differ by more than `levels` in some channel.
inline double shareApart(const QImage& one, const QImage& other, int levels = 0) {
    REQUIRE(one.size() == other.size());
    int apart = 0;
    for (int y = 0; y < one.height(); ++y)
        for (int x = 0; x < one.width(); ++x)
            apart += std::ranges::any_of(std::array{0, 8, 16, 24}, [&](int shift) {
                return std::abs(int(one.pixel(x, y) >> shift & 255) - int(other.pixel(x, y) >> shift & 255)) > levels;
            });
    return double(apart) / one.width() / one.height();
}

inline QString savedPicture(const QImage& picture, const QString& path) {
    REQUIRE(picture.save(path));
    return path;
}

inline QString savedRun(const QList<QImage>& frames, const QString& folder) {
    REQUIRE(QDir().mkpath(folder));
    for (int number = 0; number < frames.size(); ++number)
        savedPicture(frames[number], QDir(folder).filePath(QString("%1.png").arg(number, 4, 10, QChar('0'))));
    return folder;
}

}  // namespace cw::test
