#include "core/story/scene/scene_edits.h"

#include "core/base/size_limits.h"

#include <algorithm>
#include <cmath>

namespace cw {
namespace {

qsizetype indexOf(const PixelScene& scene, const QString& id) {
    const auto found = std::ranges::find(scene.layers, id, &SceneLayer::id);
    return found == scene.layers.end() ? -1 : found - scene.layers.begin();
}

QList<SceneKey>* keysToEdit(PixelScene& scene, const QString& id) {
    if (id == cameraOfScene) return &scene.camera;
    const qsizetype index = indexOf(scene, id);
    return index < 0 ? nullptr : &scene.layers[index].keys;
}

SceneLayer* tilesToEdit(PixelScene& scene, const QString& id) {
    const qsizetype index = indexOf(scene, id);
    return index >= 0 && scene.layers.at(index).kind == SceneLayer::Kind::Tiles ? &scene.layers[index] : nullptr;
}

void removeKeys(QList<SceneKey>& keys, int first, int last) {
    keys.removeIf([&](const SceneKey& key) { return key.frame >= first && key.frame <= last; });
}

void setKey(QList<SceneKey>& keys, SceneKey key) {
    key.frame = std::max(0, key.frame);
    removeKeys(keys, key.frame, key.frame);
    const QList<SceneKey>& sorted = keys;
    keys.insert(std::ranges::upper_bound(sorted, key.frame, {}, &SceneKey::frame), key);
}

/// Makes the cells `whole` the grid's. They hold those that it has.
void grow(SceneLayer& layer, const QRect& whole) {
    const QSize before = extentOf(layer.grid), tile = layer.grid.tile;
    QList<int> cells;
    for (int row = whole.top(); row <= whole.bottom(); ++row)
        for (int column = whole.left(); column <= whole.right(); ++column)
            cells.append(tileOfCell(layer.grid, {column, row}));
    layer.grid = {tile, whole.width(), cells};
    for (SceneKey& key : layer.keys) {
        // The px that were added at the left, top, right and bottom, as the key shows them.
        std::array added{-whole.left() * tile.width(), -whole.top() * tile.height(),
                         (whole.right() + 1 - before.width()) * tile.width(),
                         (whole.bottom() + 1 - before.height()) * tile.height()};
        if (key.isFlipped) std::swap(added[0], added[2]);
        std::ranges::rotate(added, added.begin() + (4 - key.quarterTurns % 4) % 4);
        key.place -= QPoint(added[0], added[1]);
    }
}

}  // namespace

const SceneLayer* findLayer(const PixelScene& scene, const QString& id) {
    const qsizetype index = indexOf(scene, id);
    return index < 0 ? nullptr : &scene.layers[index];
}

const QList<SceneKey>* findKeys(const PixelScene& scene, const QString& id) {
    if (id == cameraOfScene) return &scene.camera;
    const SceneLayer* layer = findLayer(scene, id);
    return layer ? &layer->keys : nullptr;
}

QString nextLayerId(const PixelScene& scene) {
    for (qsizetype number = scene.layers.size() + 1;; ++number)
        if (const QString id = QString("layer%1").arg(number); !findLayer(scene, id)) return id;
}

PixelScene withLayer(PixelScene scene, SceneLayer layer, int index) {
    if (layer.id.isEmpty() || findLayer(scene, layer.id)) layer.id = nextLayerId(scene);
    if (layer.keys.isEmpty()) layer.keys.append(SceneKey());
    scene.layers.insert(index < 0 || index > scene.layers.size() ? scene.layers.size() : index, layer);
    return scene;
}

PixelScene withLayerChanged(PixelScene scene, const SceneLayer& layer) {
    if (const qsizetype index = indexOf(scene, layer.id); index >= 0 && !layer.keys.isEmpty())
        scene.layers[index] = layer;
    return scene;
}

PixelScene withoutLayer(PixelScene scene, const QString& id) {
    if (const qsizetype index = indexOf(scene, id); index >= 0) scene.layers.removeAt(index);
    return scene;
}

PixelScene withLayerMoved(PixelScene scene, const QString& id, int index) {
    if (const qsizetype from = indexOf(scene, id); from >= 0)
        scene.layers.move(from, std::clamp<qsizetype>(index, 0, scene.layers.size() - 1));
    return scene;
}

PixelScene withLayerShifted(PixelScene scene, const QString& id, QPoint shift) {
    if (QList<SceneKey>* keys = keysToEdit(scene, id))
        for (SceneKey& key : *keys) key.place += shift;
    return scene;
}

PixelScene withSceneKey(PixelScene scene, const QString& id, const SceneKey& key) {
    if (QList<SceneKey>* keys = keysToEdit(scene, id)) setKey(*keys, key);
    return scene;
}

SceneKey keyToEdit(const PixelScene& scene, const QString& id, int frame) {
    const SceneLayer* layer = findLayer(scene, id);
    if (layer && layer->kind != SceneLayer::Kind::Sprite && layer->keys.size() == 1) return layer->keys.first();
    return keyAt(layer ? layer->keys : scene.camera, frame);
}

PixelScene withMoveAt(PixelScene scene, const QString& id, int frame, QPoint shift) {
    if (shift.isNull()) return scene;
    SceneKey key = keyToEdit(scene, id, frame);
    key.place += shift;
    return withSceneKey(scene, id, key);
}

PixelScene withSceneKeyMoved(PixelScene scene, const QString& id, int from, int to) {
    QList<SceneKey>* keys = keysToEdit(scene, id);
    if (!keys || std::ranges::count(*keys, from, &SceneKey::frame) == 0) return scene;
    SceneKey key = keyAt(*keys, from);
    removeKeys(*keys, from, from);
    key.frame = to;
    setKey(*keys, key);
    return scene;
}

PixelScene withoutSceneKey(PixelScene scene, const QString& id, int frame) {
    QList<SceneKey>* keys = keysToEdit(scene, id);
    if (keys && std::ranges::count(*keys, frame, &SceneKey::frame) < keys->size()) removeKeys(*keys, frame, frame);
    return scene;
}

PixelScene withSprite(PixelScene scene, const QString& name, const QString& animation, int frame, QSize screen) {
    const QPoint place = keyAt(scene.camera, frame).place + QPoint(screen.width() / 2, screen.height() * 5 / 6);
    SceneLayer sprite{.name = name, .kind = SceneLayer::Kind::Sprite};
    sprite.keys = {{.place = place, .animation = animation}};
    return withLayer(std::move(scene), sprite);
}

PixelScene carriedOn(PixelScene scene, int frame) {
    const auto hold = [frame](QList<SceneKey>& keys) {
        keys = {keyAt(keys, frame)};
        keys.first().frame = 0;
    };
    hold(scene.camera);
    for (SceneLayer& layer : scene.layers) hold(layer.keys);
    return scene;
}

int framesToWalk(QPoint way, const Animation& walk, int rate) {
    // Where no stride was measured: people walk about their own height in a second.
    const double speed = walk.strideSpeed.value_or(walk.pivot.y());
    return std::max(1, qRound(std::hypot(way.x(), way.y()) / std::max(1.0, std::abs(speed)) * rate));
}

PixelScene withWalk(PixelScene scene, const QString& id, int frame, QPoint goal, const Animation& walk, int rate) {
    QList<SceneKey>* keys = id == cameraOfScene ? nullptr : keysToEdit(scene, id);
    if (!keys) return scene;
    SceneKey start = keyAt(*keys, frame);
    const QPoint way = goal - start.place;
    if (way.isNull()) return scene;
    if (const int sides = way.x() * stepOf(walk.facing.value_or(Direction::East)).x(); sides != 0)
        start.isFlipped = sides < 0;
    start.isShown = true;
    SceneKey arrival = start;
    arrival.frame += framesToWalk(way, walk, rate);
    arrival.place = goal;
    start.animation = walk.id;
    if (arrival.animation.isEmpty()) arrival.animation = walk.id;
    removeKeys(*keys, start.frame, arrival.frame);
    setKey(*keys, start);
    setKey(*keys, arrival);
    return scene;
}

PixelScene withCameraFollowing(PixelScene scene, const QString& id, int first, int last) {
    const SceneLayer* layer = findLayer(scene, id);
    if (!layer || last <= first) return scene;
    const QPoint apart = keyAt(scene.camera, first).place - keyAt(layer->keys, first).place;
    QList<int> frames{first, last};
    for (const SceneKey& key : layer->keys)
        if (key.frame > first && key.frame < last) frames.append(key.frame);
    removeKeys(scene.camera, first, last);
    for (const int frame : std::as_const(frames))
        setKey(scene.camera, {.frame = frame, .place = keyAt(layer->keys, frame).place + apart});
    return scene;
}

SceneLayer cutIntoTiles(SceneLayer layer, QSize picture, QSize tile) {
    if (tile.isEmpty() || picture.isEmpty()) return layer;
    const int columns = (picture.width() - 1) / tile.width() + 1, rows = (picture.height() - 1) / tile.height() + 1;
    if (qint64(columns) * rows > mostGridCells) return layer;
    layer.kind = SceneLayer::Kind::Tiles;
    layer.grid = {tile, columns};
    for (int number = 0; number < columns * rows; ++number) layer.grid.cells.append(number);
    return layer;
}

SceneLayer asTileSet(SceneLayer layer, QSize screen, QSize tile) {
    layer = cutIntoTiles(std::move(layer), screen, tile);
    layer.grid.cells.fill(-1);
    layer.keys = {{}};
    return layer;
}

PixelScene withTilesPainted(PixelScene scene, const QString& id, QPoint from, QPoint to, int tile) {
    SceneLayer* layer = tilesToEdit(scene, id);
    if (!layer) return scene;
    const QSize had = extentOf(layer->grid);
    QRect whole(QPoint(), had);
    if (tile >= 0) {
        whole = {QPoint(std::min({0, from.x(), to.x()}), std::min({0, from.y(), to.y()})),
                 QPoint(std::max({had.width() - 1, from.x(), to.x()}), std::max({had.height() - 1, from.y(), to.y()}))};
        if (whole.width() > limits::pictureSide || qint64(whole.width()) * whole.height() > mostGridCells) return scene;
    }
    grow(*layer, whole);
    const QPoint way = to - from;
    const int steps = std::max({1, std::abs(way.x()), std::abs(way.y())});
    for (int step = 0; step <= steps; ++step)
        if (const QPoint cell = from + way * (double(step) / steps); !whole.isEmpty() && whole.contains(cell))
            layer->grid.cells[(cell.y() - whole.y()) * whole.width() + cell.x() - whole.x()] = std::max(-1, tile);
    return scene;
}

PixelScene withTileStroke(PixelScene scene, const QString& id, int frame, QLine stroke, int tile) {
    const SceneLayer* layer = tilesToEdit(scene, id);
    if (!layer) return scene;
    const auto cellOf = [&](QPoint place) { return cellAt(scene, *findLayer(scene, id), frame, place); };
    if (!layer->repeats) return withTilesPainted(scene, id, cellOf(stroke.p1()), cellOf(stroke.p2()), tile);
    const QPoint way = stroke.p2() - stroke.p1();
    const int steps = 1 + way.manhattanLength() / std::min(layer->grid.tile.width(), layer->grid.tile.height());
    for (int step = 0; step <= steps; ++step) {
        const QPoint cell = cellOf(stroke.p1() + way * (double(step) / steps));
        scene = withTilesPainted(std::move(scene), id, cell, cell, tile);
    }
    return scene;
}

PixelScene withTilesFilled(PixelScene scene, const QString& id, QPoint cell, int tile) {
    SceneLayer* layer = tilesToEdit(scene, id);
    if (!layer) return scene;
    TileGrid& grid = layer->grid;
    const QRect whole(QPoint(), extentOf(grid));
    const int old = tileOfCell(grid, cell), painted = std::max(-1, tile);
    if (whole.isEmpty() || old == painted) return scene;
    grid.cells.resize(qsizetype(whole.width()) * whole.height(), -1);
    for (QList<QPoint> open{cell}; !open.isEmpty();) {
        const QPoint at = open.takeLast();
        if (!whole.contains(at) || tileOfCell(grid, at) != old) continue;
        grid.cells[at.y() * grid.columns + at.x()] = painted;
        open << at + QPoint(1, 0) << at - QPoint(1, 0) << at + QPoint(0, 1) << at - QPoint(0, 1);
    }
    return scene;
}

int tileOfCell(const TileGrid& grid, QPoint cell) {
    const bool isInside = cell.x() >= 0 && cell.x() < grid.columns && cell.y() >= 0;
    return isInside ? grid.cells.value(qsizetype(cell.y()) * grid.columns + cell.x(), -1) : -1;
}

}  // namespace cw
