#pragma once

#include "core/sprite/set/move_set.h"

#include <QRandomGenerator>

namespace cw::test {

/// Names that a careless writer would take for syntax or for a path.
inline const QStringList awkwardNames{"say \"hi\"", "../../up",    "a/b\\c", "café 日本語", "it's: #1 & <b>",
                                      "two\nlines", "]] -- %1 $x", "CON",    "true",        "</script>"};

/// A move set in which every cell is a different patch of noise, with uneven times and some marks. The first
/// animation loops, and after that every other one.
inline MoveSet madeSet(unsigned seed, const QStringList& names = {"idle", "attack", "walk"}, QSize size = {24, 32}) {
    QRandomGenerator random(seed);
    MoveSet set;
    for (const QString& name : names) {
        Animation& animation = set.emplace_back(Animation{.name = name,
                                                          .pivot = {size.width() / 2, size.height() - 2},
                                                          .loops = set.size() % 2 == 0,
                                                          .action = name});
        for (int count = random.bounded(2, 7); count > 0; --count) {
            QImage picture(size, QImage::Format_ARGB32);
            picture.fill(0);
            const QPoint corner{random.bounded(size.width() / 2), random.bounded(size.height() / 2)};
            const QRect patch(corner,
                              size / 4 + QSize{random.bounded(size.width() / 4), random.bounded(size.height() / 4)});
            for (int y = patch.top(); y <= patch.bottom(); ++y)
                for (int x = patch.left(); x <= patch.right(); ++x)
                    picture.setPixel(x, y,
                                     (random.generate() & 0xffffffU) | (y == patch.top() ? 0x80000000U : 0xff000000U));
            const int index = int(animation.cells.size());
            animation.cells.append({picture, fromSeconds(random.bounded(1, 5) / 24.0), index, {}, index});
        }
        animation.cells[1].marks = {{name}, {{name, QRect(1, -20, 8, 5)}}, {{name, QPoint(-3, -12)}}};
    }
    return set;
}

/// The same as pixel art: hard, in twelve colours of which the last is not used.
inline MoveSet madePixelSet(unsigned seed, const QStringList& names = {"idle", "attack", "walk"},
                            QSize size = {24, 32}) {
    QRandomGenerator random(seed);
    QList<QRgb> palette(12);
    for (QRgb& colour : palette) colour = random.generate() | 0xff000000U;
    MoveSet set = madeSet(seed, names, size);
    for (Animation& animation : set) {
        animation.isPixelArt = true;
        animation.palette = palette;
        for (Cell& cell : animation.cells)
            for (int y = 0; y < size.height(); ++y)
                for (int x = 0; x < size.width(); ++x)
                    if (const QRgb pixel = cell.picture.pixel(x, y); pixel != 0)
                        cell.picture.setPixel(x, y, palette[pixel % (palette.size() - 1)]);
    }
    return set;
}

}  // namespace cw::test
