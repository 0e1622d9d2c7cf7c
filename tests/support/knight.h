#pragma once

#include <QDir>
#include <QPainter>
#include <QSet>
#include <QTemporaryDir>

namespace cw::test {

/// Px of the knight, before he was enlarged.
constexpr int knightHeight = 30;
constexpr QRgb tunic = 0xffc8372d, tunicShadow = 0xff8a2028, hose = 0xff2f55b8;

inline QImage knight(int bob) {
    constexpr QRgb line = 0xff201820, skin = 0xfff0c090, steel = 0xffb8bcc4, hoseShadow = 0xff1f3580;
    QImage picture(40, 40, QImage::Format_ARGB32);
    picture.fill(0xff20c040);
    QPainter painter(&picture);
    const auto block = [&](const QRect& box, QRgb colour, QRgb pattern) {
        painter.fillRect(box, QColor(line));
        for (int y = 1; y < box.height() - 1; ++y)
            for (int x = 1; x < box.width() - 1; ++x)
                painter.fillRect(box.x() + x, box.y() + y, 1, 1, QColor((x + 2 * y) % 5 < 2 ? pattern : colour));
    };
    block({14, 24, 6, 11}, hose, hoseShadow);
    block({21, 24, 6, 11}, hose, hoseShadow);
    block({12, 13 + bob, 17, 13}, tunic, tunicShadow);
    block({15, 5 + bob, 11, 9}, skin, skin);
    block({28, 8 + 2 * bob, 3, 15}, steel, steel);
    for (const int x : {20, 23}) painter.fillRect(x, 8 + bob, 1, 2, QColor(line));
    return picture;
}

/// A folder "idle" of a bobbing pixel-art knight, seven times enlarged and slightly blurred, on green.
inline QString knightClip() {
    static const QTemporaryDir scratch;
    const QString folder = scratch.filePath("idle");
    if (QDir(folder).exists()) return folder;
    QDir().mkpath(folder);
    for (int frame = 0; frame < 16; ++frame)
        knight(frame / 2 % 2)
            .scaled(600, 600)
            .scaled(280, 280, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
            .save(QString("%1/%2.png").arg(folder).arg(frame, 4, 10, QChar('0')));
    return folder;
}

inline QSet<QRgb> coloursIn(const QImage& picture) {
    QSet<QRgb> found;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            if (qAlpha(picture.pixel(x, y)) > 0) found.insert(picture.pixel(x, y));
    return found;
}

}  // namespace cw::test
