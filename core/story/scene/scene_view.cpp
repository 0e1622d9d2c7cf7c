#include "core/story/scene/scene_view.h"

#include "core/media/colour_numbers.h"
#include "core/pixel/palette/mapping.h"

#include <algorithm>
#include <cmath>

namespace cw {
namespace {

using Kind = SceneLayer::Kind;

/// Halves always go up, so that a sprite and a camera that move alike never part by a pixel.
int nearestPixel(double place) {
    return int(std::floor(place + 0.5));  // NOLINT(bugprone-incorrect-roundings)
}

int wrapped(int value, int length) {
    return (value % length + length) % length;
}

int roundedUp(int length, int step) {
    return (length + step - 1) / step;
}

/// The last key that is not after `frame`, or the first.
qsizetype keyBefore(const QList<SceneKey>& keys, int frame) {
    return std::max<qsizetype>(0, std::ranges::upper_bound(keys, frame, {}, &SceneKey::frame) - keys.begin() - 1);
}

/// The frame at which the animation that plays at `frame` began.
int startOfAnimation(const QList<SceneKey>& keys, int frame) {
    qsizetype index = keyBefore(keys, frame);
    while (index > 0 && keys[index - 1].animation == keys[index].animation && keys[index - 1].isShown) --index;
    return index == 0 ? 0 : keys[index].frame;
}

/// Files round durations to whole ms. A cell that was meant to last whole frames does, or a walk would hitch.
Time durationOf(const Cell& cell, int rate) {
    const Time frame = Time(std::chrono::seconds(1)) / rate, whole = (cell.duration + frame / 2) / frame * frame;
    return whole > Time() && abs(whole - cell.duration) < std::chrono::milliseconds(1) ? whole : cell.duration;
}

/// How many cells have begun before the one that is on screen after `frames`, through all its loops.
qint64 cellsPassed(const Animation& animation, int frames, int rate) {
    constexpr Time leeway = std::chrono::milliseconds(1);  // for that rounding, in cells of other lengths
    Time length{};
    for (const Cell& cell : animation.cells) length += durationOf(cell, rate);
    if (length <= Time()) return 0;
    Time left = Time(std::chrono::seconds(frames)) / rate + leeway;
    if (!animation.loops && left >= length) return animation.cells.size() - 1;
    qint64 passed = left / length * animation.cells.size();
    left %= length;
    for (const Cell& cell : animation.cells) {
        left -= durationOf(cell, rate);
        if (left < Time()) break;
        ++passed;
    }
    return passed;
}

std::shared_ptr<const Animation> animationOf(const SceneKey& key, const SceneArt& art) {
    const auto animation = key.animation.isEmpty() ? nullptr : art.animation(key.animation);
    return animation && !animation->cells.isEmpty() ? animation : nullptr;
}

/// Where some pixels lie on the screen: flipped first, and then turned.
struct Lie {
    QRect box;
    QSize size;  // before the turn
    bool isFlipped;
    int turns;

    /// Scenery has no pivot, and is placed by the corner that is at the top left after the turn.
    Lie(QSize own, std::optional<QPoint> pivot, const SceneKey& key, QPoint shift)
        : box(QPoint(), own), size(own), isFlipped(key.isFlipped), turns(wrapped(key.quarterTurns, 4)) {
        box = turned(box.translated(-pivot.value_or(QPoint())));
        box.moveTopLeft((pivot ? box.topLeft() : QPoint()) + key.place + shift);
    }

    /// About (0, 0).
    [[nodiscard]] QRect turned(QRect area) const {
        if (isFlipped) area.moveLeft(-area.x() - area.width());
        for (int turn = 0; turn < turns; ++turn)
            area = {-area.y() - area.height(), area.x(), area.height(), area.width()};
        return area;
    }

    /// The pixel that lies at (x, y) from the box's corner.
    [[nodiscard]] QPoint source(int x, int y) const {
        const int right = size.width() - 1, bottom = size.height() - 1;
        const QPoint at = turns == 0   ? QPoint(x, y)
                          : turns == 1 ? QPoint(y, bottom - x)
                          : turns == 2 ? QPoint(right - x, bottom - y)
                                       : QPoint(right - y, x);
        return isFlipped ? QPoint(right - at.x(), at.y()) : at;
    }
};

Lie lieOfGrid(const PixelScene& scene, const SceneLayer& layer, int frame) {
    const QSize cells = extentOf(layer.grid), tile = layer.grid.tile;
    constexpr qint64 longest = 1 << 30;  // px; it keeps sums of places within an int
    const auto side = [&](qint64 count, int each) { return int(std::min(longest, count * each)); };
    return {{side(cells.width(), tile.width()), side(cells.height(), tile.height())},
            {},
            keyAt(layer.keys, frame),
            cameraShift(scene, layer, frame)};
}

/// One layer at one frame.
class Plane {
public:
    Plane(const PixelScene& scene, const SceneLayer& layer, int frame, const SceneArt& art)
        : m_layer(layer), m_lie(lieOfGrid(scene, layer, frame)) {
        const SceneKey key = keyAt(layer.keys, frame);
        std::optional<QPoint> pivot;
        if (layer.kind != Kind::Sprite) {
            if (!layer.asset.isEmpty()) m_picture = art.picture(layer.asset);
        } else if (const auto animation = animationOf(key, art)) {
            const qint64 passed = cellsPassed(*animation, frame - startOfAnimation(layer.keys, frame), art.rate);
            m_picture = animation->cells[passed % animation->cells.size()].picture;
            pivot = animation->pivot;
        }
        if (layer.kind != Kind::Tiles) m_lie = Lie(m_picture.size(), pivot, key, cameraShift(scene, layer, frame));
    }

    [[nodiscard]] QRect box() const { return m_lie.box; }

    /// The part of `area` in which it may show something.
    [[nodiscard]] QRect within(const QRect& area) const {
        if (m_picture.isNull() || box().isEmpty()) return {};
        const bool repeats = m_layer.repeats && m_layer.kind != Kind::Sprite;
        return area & (repeats ? QRect(area.x(), box().y(), area.width(), box().height()) : box());
    }

    /// Of a part that within() gave.
    [[nodiscard]] QImage pixels(const QRect& part) const {
        QImage shown(part.size(), QImage::Format_ARGB32);
        const auto* from = reinterpret_cast<const QRgb*>(m_picture.constBits());
        const qsizetype stride = m_picture.bytesPerLine() / qsizetype(sizeof(QRgb));
        const int width = box().width();
        // The cell that was looked up last, and its tile.
        QRect cell, tile;
        for (int y = 0; y < part.height(); ++y) {
            int across = wrapped(part.x() - box().x(), width);
            for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(shown.scanLine(y)), size_t(part.width()))) {
                QPoint at = m_lie.source(across, part.y() + y - box().y());
                if (++across == width) across = 0;
                if (m_layer.kind == Kind::Tiles) {
                    if (!isIn(cell, at)) std::tie(cell, tile) = cellAndTileAt(at);
                    at += tile.topLeft() - cell.topLeft();
                    if (!isIn(tile, at)) {
                        pixel = 0;
                        continue;
                    }
                }
                pixel = from[at.y() * stride + at.x()];
            }
        }
        return shown;
    }

private:
    /// QRect::contains() is not inline.
    static bool isIn(const QRect& area, QPoint at) {
        return at.x() >= area.left() && at.x() <= area.right() && at.y() >= area.top() && at.y() <= area.bottom();
    }

    [[nodiscard]] std::pair<QRect, QRect> cellAndTileAt(QPoint at) const {
        const TileGrid& grid = m_layer.grid;
        const int column = at.x() / grid.tile.width(), row = at.y() / grid.tile.height();
        return {{QPoint(column * grid.tile.width(), row * grid.tile.height()), grid.tile},
                tileArea(m_picture.size(), grid.tile, grid.cells.value(qsizetype(row) * grid.columns + column, -1))};
    }

    const SceneLayer& m_layer;
    Lie m_lie;
    QImage m_picture;
};

/// `share` is of 255. The alpha is that of `from`.
QRgb towards(QRgb from, QRgb to, int share) {
    const auto mix = [&](int one, int other) { return (one * (255 - share) + other * share + 127) / 255; };
    return qRgba(mix(qRed(from), qRed(to)), mix(qGreen(from), qGreen(to)), mix(qBlue(from), qBlue(to)), qAlpha(from));
}

/// Each colour becomes one other, so what was flat stays flat.
QImage dimmed(QImage picture, double dimming, QRgb backdrop, const Colours& palette) {
    const int share = qRound(255 * std::clamp(dimming, 0.0, 1.0));
    if (share == 0) return picture;
    for (int y = 0; y < picture.height(); ++y)
        for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(picture.scanLine(y)), size_t(picture.width())))
            pixel = towards(pixel, backdrop, share);
    return palette.isEmpty() ? picture : inPalette(std::move(picture), palette);
}

void layOver(QImage& screen, const QImage& picture, QPoint place) {
    for (int y = 0; y < picture.height(); ++y) {
        QRgb* to = reinterpret_cast<QRgb*>(screen.scanLine(place.y() + y)) + place.x();
        for (const QRgb pixel : pixelRow(picture, y)) {
            if (const int alpha = qAlpha(pixel); alpha != 0) *to = alpha == 255 ? pixel : towards(*to, pixel, alpha);
            ++to;
        }
    }
}

}  // namespace

SceneKey keyAt(const QList<SceneKey>& keys, int frame) {
    if (keys.isEmpty()) return {.frame = frame};
    const qsizetype index = keyBefore(keys, frame);
    SceneKey key = keys[index];
    if (frame > key.frame && index + 1 < keys.size()) {
        const SceneKey& next = keys[index + 1];
        const QPointF way = QPointF(next.place - key.place) * (frame - key.frame) / (next.frame - key.frame);
        key.place += QPoint(nearestPixel(way.x()), nearestPixel(way.y()));
    }
    key.frame = frame;
    return key;
}

QPoint cameraShift(const PixelScene& scene, const SceneLayer& layer, int frame) {
    const QPoint camera = keyAt(scene.camera, frame).place;
    return -QPoint(nearestPixel(camera.x() * layer.parallax),
                   layer.isLevel ? camera.y() : nearestPixel(camera.y() * layer.parallax));
}

QImage drawScene(const PixelScene& scene, int frame, const SceneArt& art) {
    return drawScene(scene, frame, art, QRect(QPoint(), art.size));
}

QImage drawScene(const PixelScene& scene, int frame, const SceneArt& art, const QRect& area) {
    QImage screen(area.size(), QImage::Format_ARGB32);
    screen.fill(scene.backdrop | ~RGB_MASK);
    for (const SceneLayer& layer : scene.layers) {
        if (!keyAt(layer.keys, frame).isShown) continue;
        const Plane plane(scene, layer, frame, art);
        if (const QRect part = plane.within(area); !part.isEmpty())
            layOver(screen, dimmed(plane.pixels(part), layer.dimming, scene.backdrop, art.palette),
                    part.topLeft() - area.topLeft());
    }
    return screen;
}

QRect boxOfLayer(const PixelScene& scene, const SceneLayer& layer, int frame, const SceneArt& art) {
    return Plane(scene, layer, frame, art).box();
}

QString layerAt(const PixelScene& scene, int frame, QPoint screen, const SceneArt& art) {
    for (auto layer = scene.layers.crbegin(); layer != scene.layers.crend(); ++layer) {
        if (!keyAt(layer->keys, frame).isShown) continue;
        const Plane plane(scene, *layer, frame, art);
        const QRect part = plane.within({screen, screen});
        if (!part.isEmpty() && qAlpha(plane.pixels(part).pixel(0, 0)) > 0) return layer->id;
    }
    return {};
}

QPoint cellAt(const PixelScene& scene, const SceneLayer& layer, int frame, QPoint screen) {
    const Lie lie = lieOfGrid(scene, layer, frame);
    QPoint inBox = screen - lie.box.topLeft();
    if (layer.repeats && lie.box.width() > 0) inBox.setX(wrapped(inBox.x(), lie.box.width()));
    const QPoint at = lie.source(inBox.x(), inBox.y());
    const auto count = [](int place, int side) { return (place - wrapped(place, side)) / side; };
    return {count(at.x(), layer.grid.tile.width()), count(at.y(), layer.grid.tile.height())};
}

QRect boxOfCell(const PixelScene& scene, const SceneLayer& layer, int frame, QPoint cell) {
    const Lie lie = lieOfGrid(scene, layer, frame);
    const QSize tile = layer.grid.tile;
    return lie.turned({QPoint(cell.x() * tile.width(), cell.y() * tile.height()), tile})
        .translated(lie.box.topLeft() - lie.turned({QPoint(), lie.size}).topLeft());
}

QSize extentOf(const TileGrid& grid) {
    return grid.columns > 0 ? QSize(grid.columns, roundedUp(int(grid.cells.size()), grid.columns)) : QSize(0, 0);
}

QRect tileArea(QSize picture, QSize tile, int number) {
    if (number < 0 || picture.isEmpty() || tile.isEmpty()) return {};
    const int columns = roundedUp(picture.width(), tile.width());
    if (number / columns >= roundedUp(picture.height(), tile.height())) return {};
    return QRect(QPoint(number % columns * tile.width(), number / columns * tile.height()), tile) &
           QRect(QPoint(), picture);
}

QList<FilmEvent> eventsOfScene(const PixelScene& scene, int first, int end, const SceneArt& art) {
    QList<FilmEvent> events;
    for (int frame = first; frame < end; ++frame) {
        // Two of a kind at one frame would only be one that is louder.
        QStringList names;
        for (const SceneLayer& layer : scene.layers) {
            if (layer.kind != Kind::Sprite) continue;
            const SceneKey key = keyAt(layer.keys, frame);
            const auto animation = key.isShown ? animationOf(key, art) : nullptr;
            if (!animation) continue;
            // A cell that is too short to be seen is heard all the same.
            const int played = frame - startOfAnimation(layer.keys, frame);
            const qint64 count = animation->cells.size(), last = cellsPassed(*animation, played, art.rate);
            const qint64 before = played == 0 ? -1 : cellsPassed(*animation, played - 1, art.rate);
            for (qint64 cell = std::max(before, last - count) + 1; cell <= last; ++cell)
                names += animation->cells[cell % count].marks.events;
        }
        names.removeDuplicates();
        for (const QString& name : std::as_const(names)) events.append({frame, name});
    }
    return events;
}

}  // namespace cw
