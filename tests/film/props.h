#pragma once

#include "core/media/clip.h"
#include "core/sound/synthesiser.h"
#include "core/story/film/film.h"
#include "tests/support/files.h"

#include <QSet>

namespace cw::test {

constexpr QRgb black = 0xff000000, white = 0xffffffff, red = 0xffd02020, green = 0xff20b040, blue = 0xff2040d0;

/// Each letter is a pixel, and rows have spaces between.
inline QImage pictureOf(const QString& letters) {
    const QHash<QChar, QRgb> colours{{'r', red}, {'g', green}, {'b', blue}, {'w', white}, {'k', black}};
    const QStringList rows = letters.split(' ');
    QImage picture(int(rows.first().size()), int(rows.size()), QImage::Format_ARGB32);
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x) picture.setPixel(x, y, colours.value(rows[y][x]));
    return picture;
}

/// The same back, with a dot for black and for clear.
inline QString lettersOf(const QImage& picture) {
    const QHash<QRgb, QChar> letters{{red, 'r'}, {green, 'g'}, {blue, 'b'}, {white, 'w'}, {black, '.'}, {0, '.'}};
    QString text;
    for (int y = 0; y < picture.height(); ++y, text += ' ')
        for (int x = 0; x < picture.width(); ++x) text += letters.value(picture.pixel(x, y), '?');
    return text.trimmed();
}

inline QImage flat(QSize size, QRgb colour) {
    QImage picture(size, QImage::Format_ARGB32);
    picture.fill(colour);
    return picture;
}

inline QSet<QRgb> coloursIn(const QImage& picture) {
    QSet<QRgb> colours;
    const auto* pixels = reinterpret_cast<const QRgb*>(picture.constBits());
    for (int index = 0, count = picture.width() * picture.height(); index < count; ++index)
        if (index == 0 || pixels[index] != pixels[index - 1]) colours.insert(pixels[index]);
    return colours;
}

/// A project's files, in memory.
struct Props {
    QHash<QString, QImage> pictures{};
    QHash<QString, Animation> animations{};
    QHash<QString, std::shared_ptr<const Clip>> clips{};
    Colours palette{};

    /// With a cell of a quarter of a second for each picture.
    Animation& add(const QString& id, const QStringList& cells, QPoint pivot) {
        Animation animation{.pivot = pivot, .loops = true, .id = id};
        for (const QString& cell : cells) animation.cells.append({pictureOf(cell), std::chrono::milliseconds(250)});
        return *animations.insert(id, animation);
    }

    [[nodiscard]] Film film(const Storyboard& board) const {
        FilmSources sources;
        sources.picture = [all = pictures](const QString& id) {
            if (!all.contains(id)) throw Error(id, "It is missing.", "Import it.");
            return all[id];
        };
        sources.clip = [all = clips](const QString& id) { return all[id]; };
        sources.animation = [all = animations](const QString& id, const Job&) {
            return all.contains(id) ? std::make_shared<const Animation>(all[id]) : nullptr;
        };
        sources.sound = [](const SoundSource& source, const Job&) {
            return source.asset.isEmpty() ? synthesise(source.chip) : Sound();
        };
        sources.path = [](const QString& id) { return id; };
        sources.palette = palette;
        return {board, sources};
    }

    [[nodiscard]] SceneArt art(QSize size) const { return film({.rate = 4, .nativeSize = size}).art(); }
};

}  // namespace cw::test
